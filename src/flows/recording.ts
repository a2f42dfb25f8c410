// Notes what an agent does in one browser, so that it can be saved as a flow. It is kept in memory only.
import { type Failure, messageOf } from '../common/errors.ts';
import { inputType } from '../reading/controls/fields.ts';
import { ourNameFor } from '../common/keys.ts';
import { documentsOf, has, keyOf } from '../reading/tree.ts';
import type { Browser } from '../browser/browser.ts';
import type { Call } from '../browser/call.ts';
import { handleFor } from '../browser/handles.ts';
import type { View } from '../browser/capture/capture.ts';
import type { Session } from '../browser/session.ts';
import { pageTextOf } from './recognising/page-text.ts';
import { popupOf, sight, type RecordedTarget } from './recognising/targets.ts';
import { windowsByAge } from './recognising/windows.ts';
import { isPassive, type Popup, type Step } from './steps.ts';

/** The keys of the tools' results that flows look at. */
export interface Reply {
  note?: string;
  text?: string;
  dialog?: { text: string; kind: string | null };
  failure?: Pick<Failure, 'code' | 'sent' | 'message'>;
  completed_refs?: string[];
  verified?: boolean;
  navigation_timed_out?: boolean;
  ready?: boolean;
  pages_read?: number;
}

/** How a call ended: with one of `reply` and `error`. `args` are empty if they were refused. */
export interface Ending {
  name: string;
  args: Record<string, unknown>;
  call: Call | null;
  reply?: Reply;
  error?: Failure;
}

/** One recorded step. Its values are still plain text, and its targets are in `sightings`. */
export interface RecordedStep {
  /** By which the agent can point at it. */
  number: number;
  step: Step;
  sightings: RecordedTarget[];
  /** The main window's address before it. */
  page: string;
  /** Why it cannot be replayed. */
  obstacle?: string;
  /** The code of the error that it ended with, after it had sent something. */
  failure?: string;
  loads: boolean;
  opensWindow: boolean;
  /** For a dialog's answer: whether there was a choice. Null where the driver does not tell. */
  isQuestion?: boolean | null;
  /** What the windows said before it, directly after it, and last before the next step. */
  said: { before: string; first: string; last: string };
}

interface Scene {
  views: Map<string, View>;
  windows: string[];
  current: string;
}

const MAX_STEPS = 500;
const MAX_TEXT = 30_000;
const REPLAYED =
  /^(start|navigate|open_page|history|close_window|resize|scroll|click|hover|press_key|fill|fill_many|select|set_checked|choose_file|prepare_legacy_row|wait_text|wait_ready|wait_for)$/;
const WITHOUT_WINDOW = /^(start|alert|downloads|state)$/;
const DEFAULTS: Record<string, unknown> = { action: 'click', gone: false, include_hidden: false, include_frames: true };

const recordings = new WeakMap<Session, Recording>();

function obstacleTo(tool: string, { args, reply }: Ending): string | undefined {
  if (tool === 'evaluate') return 'a script cannot be tied to a row, and may have done anything';
  if (tool === 'search') return 'a search is no part of the application';
  if (tool === 'dialog' && (args['button'] ?? args['value']) !== undefined) return 'a Windows dialog is not replayed';
  return (reply?.pages_read ?? 1) > 1 ? 'it turned the pages of a grid' : undefined;
}

function isReplayed(tool: string, { action, seconds }: Ending['args']): boolean {
  if (tool === 'alert') return action !== 'read';
  if (tool === 'state') return action === 'load';
  return tool === 'downloads' ? seconds !== 0 : REPLAYED.test(tool);
}

function stepFor(tool: string, args: Ending['args']): Step {
  const kept = Object.entries(args).filter(
    ([key, value]) => !/^(ref|handle|engine|show)$/.test(key) && value !== undefined && value !== DEFAULTS[key],
  );
  const step: Step = { do: tool, ...Object.fromEntries(kept) };
  if (step.key !== undefined) step.key = ourNameFor(step.key);
  if (tool !== 'wait_for' || step.text === undefined) return step;
  return { do: 'wait_text', text: step.text, seconds: step.seconds, ...(step.gone && { gone: true }) };
}

function textOf({ views }: Scene): string {
  const texts = [...views.values()].map(({ top }) => pageTextOf(top));
  // Messages stand above or below a long list.
  return texts
    .map((text) => (text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT / 2)}\n${text.slice(-MAX_TEXT / 2)}` : text))
    .join('\n');
}

function documentsIn({ views }: Scene): string[] {
  return [...views.values()].flatMap(({ top }) => documentsOf(top)).map(keyOf);
}

export class Recording {
  taken: RecordedStep[] = [];
  /** The number of the last step of each job that was saved already. */
  readonly jobEnds = new Set<number>();
  /** Why steps are missing from it. */
  gap: string | null = null;
  /** The dialog that the last step left open. */
  dialog: Reply['dialog'] = undefined;
  private scene: Scene = { views: new Map(), windows: [], current: '' };
  /** As it was when the last step began. */
  private origin: { documents: string[]; windows: string[] } | null = null;

  /** `earlier` is the last browser's, which can still be saved for as long as this one has no step. */
  constructor(
    readonly browser: Browser | null,
    public earlier: Recording | null,
  ) {}

  /** The main window as it was last seen. */
  get lastView(): View | undefined {
    return this.scene.views.get(this.scene.windows[0] ?? '');
  }

  note(session: Session, ending: Ending): void {
    const tool = ending.name.replace(/^browser_/, '');
    const { browser } = session;
    const aimed = ending.call?.aimed?.view;
    if (aimed) this.look({ ...this.scene, views: new Map(this.scene.views).set(aimed.window, aimed) });

    const taken = this.take(session, tool, ending);
    if (taken && this.taken.length >= MAX_STEPS) this.gap ??= `more than ${MAX_STEPS} steps were taken`;
    else if (taken) this.taken.push(taken);
    if (taken) this.earlier = null;
    if (taken) this.origin = { documents: documentsIn(this.scene), windows: this.scene.windows };
    if (ending.reply?.dialog || taken) this.dialog = ending.reply?.dialog;
    if (!browser) return;
    this.look({ views: new Map(browser.reported), windows: windowsByAge(browser), current: browser.windows.current });
    if (taken) taken.said.first = taken.said.last;
  }

  /** A replay is about to act, and what follows is no effect of the last step. */
  interrupt(): void {
    this.jobEnds.add(this.taken.length);
    this.origin = null;
  }

  /** Whatever has happened since the last step is put down to it. */
  private look(scene: Scene): void {
    this.scene = scene;
    const last = this.taken.at(-1);
    const { origin } = this;
    if (!last || !origin || this.gap) return;
    last.said.last = textOf(scene);
    last.loads ||= documentsIn(scene).some((key) => !origin.documents.includes(key));
    last.opensWindow ||= scene.windows.some((handle) => !origin.windows.includes(handle));
  }

  private popupAt(handle: string): Popup | undefined {
    const { views, windows } = this.scene;
    const view = views.get(handle);
    return view && windows.length > 0 && handle !== windows[0] ? popupOf(view.top) : undefined;
  }

  private take({ settings, browser }: Session, tool: string, ending: Ending): RecordedStep | null {
    const { args, call, reply, error } = ending;
    const obstacle = obstacleTo(tool, ending);
    if (!(obstacle ?? isReplayed(tool, args)) || error?.sent === 'no' || error?.code === 'NAVIGATION_FAILED')
      return null;
    const step = obstacle ? { do: tool } : stepFor(tool, args);
    // Closing the last window is the end of the job, and no part of it.
    if ((error && isPassive(step)) || !browser) return null;

    const { view, targets = [] } = call?.aimed ?? {};
    const named = typeof args['handle'] === 'string' ? handleFor(args['handle'], this.scene.windows) : null;
    const window = this.popupAt(view?.window ?? named ?? this.scene.current);
    let sightings = view ? targets.map(({ element }) => sight(view.top, element, window, tool === 'fill')) : [];
    if (step.fields && reply?.completed_refs) {
      // The field at which a dialog came has been sent.
      const count =
        reply.completed_refs.length + Number(reply.failure?.code === 'DIALOG_OPEN' && reply.failure.sent !== 'no');
      [step.fields, sightings] = [step.fields.slice(0, count), sightings.slice(0, count)];
      if (count === 0) return null;
    }
    if (window && sightings.length === 0 && !WITHOUT_WINDOW.test(tool)) step.window = window;
    if (settings.input && /^(click|fill|fill_many|select|set_checked)$/.test(tool)) step['mode'] ??= settings.input;
    // A second click on a box that the last row left ticked would clear it.
    const [first] = targets;
    if (tool === 'click' && !step.action && first && inputType(first.element) === 'checkbox')
      Object.assign(step, { do: 'set_checked', checked: !has(first.element, 'checked') });
    const kind = this.dialog?.kind;
    if (tool === 'alert') step.dialog = reply?.text ?? this.dialog?.text ?? '';

    const said = this.taken.at(-1)?.said.last ?? '';
    return {
      number: this.taken.length + 1,
      step,
      sightings,
      page: this.lastView?.top.url ?? '',
      obstacle,
      failure: error?.code,
      loads: false,
      opensWindow: false,
      isQuestion: kind ? kind !== 'alert' : null,
      said: { before: said, first: said, last: said },
    };
  }
}

export function recordingOf(session: Session): Recording {
  const { browser } = session;
  const known = recordings.get(session);
  if (known && (!browser || browser === known.browser)) return known;
  const recording = new Recording(browser, known?.taken.length ? known : (known?.earlier ?? null));
  recordings.set(session, recording);
  return recording;
}

export function record(session: Session, ending: Ending): void {
  try {
    recordingOf(session).note(session, ending);
  } catch (error) {
    // The action has been sent, and its answer must not be lost.
    recordingOf(session).gap ??= `${ending.name} could not be recorded (${messageOf(error).slice(0, 200)})`;
  }
}
