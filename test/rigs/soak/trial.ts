// One order under one fault, placed by an agent that does what the answers tell it to.
import type { Caller } from '../../../src/selftest/caller.ts';
import { type Application, CONFIRMATION, type Form, FORMS, type Mischief } from './application.ts';
import type { Random } from './random.ts';

export const TIMEOUT_S = 4;
export const SERVER_ARGUMENTS = ['--output', 'json', '--timeout', String(TIMEOUT_S)];
/** As documented: --timeout, and 10 s for looking at the page. The rest is for the answer to travel. */
const DEADLINE_MS = (TIMEOUT_S + 10) * 1000 + 2000;
const MAX_ATTEMPTS = 3;
const MAX_OPENINGS = 8;
const MAX_DIALOGS = 4;

/** A server with its browser, and the faults that can be done to them. */
export interface Rig {
  name: string;
  mode: number;
  weights: Record<string, number>;
  /** A server with a browser. With `anew`, or after a kill, the old one is replaced. */
  ready(home: string, anew: boolean): Promise<Caller>;
  /** Readies a fault for the next call. `page` does a page's own mischief. */
  arm(fault: string, random: Random, hooks: { onStrike(): void; page(mischief: Mischief): void }): void;
  calm(): Promise<void>;
  /** Gives the number of processes that were left behind. */
  close(): Promise<number>;
}

type Claim = 'done' | 'not sent' | 'unknown';

export interface Trial {
  rig: string;
  ticket: string;
  form: Form;
  fault: string;
  struck: boolean;
  /** What the answers said of each attempt. */
  claims: Claim[];
  overdue: number;
  transcript: string[];
}

const GESTURES = [
  ['browser_click', 'Book', {}],
  ['browser_click', 'Book', { mode: 'native' }],
  ['browser_click', 'Book', { mode: 'dom' }],
  ['browser_click', 'Customer', { action: 'submit' }],
  ['browser_press_key', 'Customer', { key: 'ENTER' }],
] as const;

class Agent {
  constructor(
    public caller: Caller,
    private readonly trial: Trial,
  ) {}

  async call(name: string, args = {}) {
    const began = performance.now();
    const { text } = await this.caller
      .attempt(name, args)
      .catch(() => ({ text: '{"error":{"code":"SERVER_GONE","sent":"unknown"}}' }));
    const took = Math.round(performance.now() - began);
    if (took > DEADLINE_MS) this.trial.overdue++;
    this.trial.transcript.push(`${name} ${JSON.stringify(args)} (${took} ms) ${text.slice(0, 900)}`);
    return JSON.parse(text);
  }

  /** Answers the dialogs that follow an action, and gives what is known of it in the end. */
  async conclude(answer: any, form: Form): Promise<Claim> {
    const claimOf = ({ error }: any): Claim => (!error ? 'done' : error.sent === 'no' ? 'not sent' : 'unknown');
    let claim = claimOf(answer);
    let isUnconfirmed = answer.witnessed === false && !!answer.dialog;
    let isAccepted = form !== 'confirmed post';
    for (let last = answer, count = 0; count < MAX_DIALOGS; count++) {
      const read = last.dialog ?? (await this.call('browser_alert'));
      if (read.error) break;
      last = await this.call('browser_alert', { action: 'accept' });
      if (read.text === CONFIRMATION) {
        isAccepted ||= !last.error;
        if (claimOf(last) === 'unknown') return 'unknown';
        if (!last.error) [claim, isUnconfirmed] = ['done', false];
      }
      // The answer that followed the dialog is the one that settles an input which the dialog kept from being confirmed.
      const notices = String(last.notices);
      if (/never reached the page/.test(notices)) claim = 'not sent';
      else if (/Only the start|has not reached|could not tell/.test(notices)) claim = 'unknown';
      if (!last.error && !last.dialog && !/loading|could not be read/.test(last.note)) isUnconfirmed = false;
    }
    return claim === 'done' && (isUnconfirmed || !isAccepted) ? 'unknown' : claim;
  }
}

function refOf(snapshot: any, label: string) {
  return snapshot.controls?.find((control: any) => control.label === label)?.ref;
}

export async function runTrial(rig: Rig, application: Application, random: Random): Promise<Trial> {
  const [form, fault, [tool, label, args]] = [random.pick(FORMS), random.weighted(rig.weights), random.pick(GESTURES)];
  const { ticket, url } = application.order(form);
  const trial: Trial = { rig: rig.name, ticket, form, fault, struck: false, claims: [], overdue: 0, transcript: [] };
  const agent = new Agent(await rig.ready(application.home, false), trial);

  const open = async () => {
    for (let tries = 0; tries < MAX_OPENINGS; tries++) {
      let page = await agent.call('browser_navigate', { url });
      if (page.navigation_timed_out) page = await agent.call('browser_snapshot');
      if (refOf(page, label)) return refOf(page, label);
      const isBlocked = page.dialog || page.error?.code === 'DIALOG_OPEN';
      if (isBlocked && !(await agent.call('browser_alert', { action: 'dismiss' })).error) continue;
      agent.caller = await rig.ready(application.home, true);
    }
    throw new Error(`The order's page did not open on ${rig.name}:\n${trial.transcript.join('\n')}`);
  };

  let ref = await open();
  rig.arm(fault, random, { onStrike: () => (trial.struck = true), page: (what) => application.provoke(ticket, what) });
  for (;;) {
    const claim = await agent.conclude(await agent.call(tool, { ref, ...args }), form);
    trial.claims.push(claim);
    if (claim !== 'not sent' || trial.claims.length === MAX_ATTEMPTS) break;
    // It repeats on the same page where it can, since that is where a late input would still land.
    ref = refOf(await agent.call('browser_snapshot'), label) ?? (await open());
  }
  await rig.calm();
  await agent.call('browser_snapshot');
  application.provoke(ticket);
  return trial;
}
