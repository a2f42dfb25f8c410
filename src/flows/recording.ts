// Notes what an agent does in one browser, so that it can be saved as a flow. It is kept in memory only.
import { tablesAt } from '../actions/reading/tables.ts';
import type { CallResult } from '../actions/run-call.ts';
import type { Browser } from '../browser/browser.ts';
import type { Keeping, Kept } from '../browser/delivery/entered-values.ts';
import { handleFor } from '../browser/handles.ts';
import type { Target, View } from '../browser/tab.ts';
import type { ErrorCode, Outcome } from '../common/errors.ts';
import type { Dialog } from '../engines/engine.ts';
import { inputType } from '../reading/controls/fields.ts';
import { isDisputed } from '../reading/controls/toggle-states.ts';
import { documentsOf, has, keyOf, type PageDocument, topOf } from '../reading/tree.ts';
import { isAwaiting, newMessages, type PageState, stateOf } from './recognising/page-state.ts';
import { isUnderWay } from './recognising/proof.ts';
import { type RecordedTarget, recordTable, recordTarget } from './recognising/recorded-targets.ts';
import { popupOf } from './recognising/targets.ts';
import { type AnyStep, isPassive, type Popup, traitsOf } from './steps.ts';

/** Why a step cannot be replayed. */
export type Obstacle = 'script' | 'search' | 'desktopDialog' | 'paging' | 'passwordKey' | 'passwordInAddress';

/** What a call did. */
export interface Deed {
  /** Without its targets. Null for a call that only looked. */
  step: AnyStep | null;
  obstacle?: Obstacle;
  /** The handle of the window that it named. */
  window?: string;
  /** The dialog that it left open. */
  dialog?: Dialog;
  /** The kind of a call that wrote a file, and is no step. */
  unrecorded?: string;
}

/** One recorded step. Its values are still plain text. */
export interface RecordedStep {
  /** By which the agent can point at it. */
  number: number;
  step: AnyStep;
  targets: RecordedTarget[];
  /** The main window's address before it. */
  page: string;
  obstacle?: Obstacle;
  /** The code of the error that it ended with, after it had sent something. */
  failure?: ErrorCode;
  loads: boolean;
  opensWindow: boolean;
  kept?: Kept;
  /** For a dialog's answer: whether there was a choice. Null where the driver does not tell. */
  isQuestion?: boolean | null;
  /** What the windows said before it, directly after it, and last before the next step. */
  said: { before: string; first: string; last: string };
  /** The same three moments in full. */
  seen: { before?: PageState; first?: PageState; last?: PageState };
  /** The windows at those moments, the main one first. Only the latest steps have them. */
  tops: { before?: PageDocument[]; first?: PageDocument[]; last?: PageDocument[] };
  /** For each target that is a list, its options. */
  offered: (string[] | undefined)[];
}

/** What a flow is drafted from. */
export type Recorded = Pick<Recording, 'steps' | 'jobEnds' | 'gap' | 'dialog' | 'lastView' | 'unrecorded'>;

interface Scene {
  views: Map<string, View>;
  windows: string[];
  current: string;
}

const MAX_STEPS = 500;
/** Whole pages are too large to keep for every step. */
export const STEPS_WITH_PAGES = 60;

function documentsIn({ views }: Scene): string[] {
  return [...views.values()].flatMap(({ top }) => documentsOf(top)).map(keyOf);
}

function topsOf({ views, windows }: Scene): PageDocument[] {
  return windows.flatMap((handle) => views.get(handle)?.top ?? []);
}

/** A click on a check box is recorded as the state that it gave. A second click would clear what the last row ticked. */
function asToggle(step: AnyStep, target: Target | undefined): Partial<AnyStep> | undefined {
  const isToggled =
    step.do === 'click' &&
    !(step.action ?? step.modifiers ?? step.x ?? step.y) &&
    target &&
    inputType(target.element) === 'checkbox' &&
    !isDisputed(target.element);
  return isToggled ? { do: 'set_checked', checked: !has(target.element, 'checked') } : undefined;
}

export class Recording {
  readonly steps: RecordedStep[] = [];
  /** The number of the last step of each job that was saved already. */
  readonly jobEnds = new Set<number>();
  /** The calls that wrote a file and are no steps, each with the number of the step before it. */
  readonly unrecorded: { kind: string; after: number }[] = [];
  /** Why steps are missing from it. */
  gap: Outcome | null = null;
  /** The dialog that the last step left open. */
  dialog: Dialog | undefined;
  private scene: Scene = { views: new Map(), windows: [], current: '' };
  /** As it was when the last step began. */
  private origin: { documents: string[]; windows: string[]; keeping?: Keeping } | null = null;

  constructor(readonly browser: Browser | null) {}

  /** The main window as it was last seen. */
  get lastView(): View | undefined {
    return this.scene.views.get(this.scene.windows[0] ?? '');
  }

  /** `browser` is null once the call has closed it, which is the end of the job and no part of it. */
  note(browser: Browser | null, ended: CallResult<unknown>, deed: Deed): void {
    const { call, failure } = ended;
    const aimed = call.aimed?.view;
    if (aimed) this.noteView(aimed, browser?.downloads.begunInCall);
    if (!browser) return;

    const { step, unrecorded: kind } = deed;
    if (kind && !failure && this.unrecorded.length < MAX_STEPS)
      this.unrecorded.push({ kind, after: this.steps.length });
    const didNothing = failure?.sent === 'no' || failure?.code === 'NAVIGATION_FAILED';
    const recorded = step && !didNothing && !(failure && isPassive(step)) && this.record(browser, ended, step, deed);
    if (recorded) {
      if (this.steps.length < MAX_STEPS) this.steps.push(recorded);
      else this.noteGap({ is: 'tooManySteps', most: MAX_STEPS });
      const old = this.steps.at(-1 - STEPS_WITH_PAGES);
      if (old) old.tops = {};
      const keeping = /^(click|press_key|alert)$/.test(recorded.step.do) ? browser.entered.keeping() : undefined;
      this.origin = { documents: documentsIn(this.scene), windows: this.scene.windows, keeping };
    }
    if (deed.dialog || recorded) this.dialog = deed.dialog;
    this.look({ views: browser.lastViews(), windows: browser.windows.byAge, current: browser.windows.current });
    if (!recorded) return;
    const { said, seen, tops } = recorded;
    [said.first, seen.first, tops.first] = [said.last, seen.last, tops.last];
  }

  /** Whether the last step's answer may have come only after the last look. */
  get mayHaveMissedAnswer(): boolean {
    const { before, last } = this.steps.at(-1)?.seen ?? {};
    if (!before || !last || !this.origin || this.dialog) return false;
    return isAwaiting(before, last) || newMessages(before, last).every(({ text }) => isUnderWay(text));
  }

  /** For a look that was no call of the agent's. The `later` downloads began only after it. */
  noteView(view: View, later = 0): void {
    this.look({ ...this.scene, views: new Map(this.scene.views).set(view.window, view) }, later);
  }

  noteGap(cause: Outcome): void {
    this.gap ??= cause;
  }

  endJob(): void {
    this.jobEnds.add(this.steps.length);
  }

  /** A replay is about to act, and what follows is no effect of the last step. */
  interrupt(): void {
    this.endJob();
    this.origin = null;
  }

  /** Whatever has happened since the last step is put down to it. */
  private look(scene: Scene, laterDownloads = 0): void {
    this.scene = scene;
    const last = this.steps.at(-1);
    const { origin } = this;
    if (!last || !origin || this.gap) return;
    const downloads = this.browser?.downloads.all ?? [];
    last.seen.last = stateOf(
      [...scene.views.values()],
      this.browser?.engine.requests?.latest(),
      downloads.slice(0, downloads.length - laterDownloads),
    );
    last.tops.last = topsOf(scene);
    last.kept = origin.keeping?.(scene.views);
    last.said.last = last.seen.last.text;
    last.loads ||= documentsIn(scene).some((key) => !origin.documents.includes(key));
    last.opensWindow ||= scene.windows.some((handle) => !origin.windows.includes(handle));
  }

  /** The pop-up in which a step was done: its targets' window, the one that it named, or the current one. */
  private popupFor(view: View | undefined, named: string | undefined): Popup | undefined {
    const { views, windows, current } = this.scene;
    const handle = view?.window ?? (named === undefined ? null : handleFor(named, windows)) ?? current;
    const seen = views.get(handle);
    return seen && windows.length > 0 && handle !== windows[0] ? popupOf(seen.top) : undefined;
  }

  private record({ settings }: Browser, ended: CallResult<unknown>, given: AnyStep, deed: Deed): RecordedStep {
    const { view, targets = [] } = ended.call.aimed ?? {};
    const window = this.popupFor(view, deed.window);
    const step = { ...given };
    if (window && targets.length === 0 && !traitsOf(step).anyWindow) step.window = window;
    if (settings.input && traitsOf(step).hasMode) step.mode ??= settings.input;
    if (step.do === 'alert') step.dialog ??= this.dialog?.text ?? '';

    const reached = targets.slice(0, step.fields?.length);
    const described = ({ element }: Target): RecordedTarget =>
      step.do === 'read_table'
        ? recordTable(topOf(element), tablesAt(element)[0] ?? element, window)
        : recordTarget(topOf(element), element, window, step.do === 'fill');
    const kind = this.dialog?.kind;
    const said = this.steps.at(-1)?.said.last ?? '';
    return {
      number: this.steps.length + 1,
      step: { ...step, ...asToggle(step, targets[0]) },
      targets: reached.map(described),
      page: this.lastView?.top.url ?? '',
      obstacle: deed.obstacle,
      failure: ended.failure?.code,
      loads: false,
      opensWindow: false,
      isQuestion: kind ? kind !== 'alert' : null,
      said: { before: said, first: said, last: said },
      seen: { before: this.steps.at(-1)?.seen.last },
      tops: { before: topsOf(this.scene) },
      offered: ended.call.offered,
    };
  }
}
