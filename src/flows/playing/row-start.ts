// Brings the browser to where a row begins, with nothing left of the row before.
import { Deadline } from '../../common/deadline.ts';
import { Failure, hasCode, ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { quoted } from '../../reading/render.ts';
import type { Browser } from '../../browser/browser.ts';
import type { Session } from '../../browser/session.ts';
import { newLines } from '../recognising/page-text.ts';
import { pathOf } from '../recognising/targets.ts';
import { NEGATION, SUCCESS, TROUBLE, ZERO_COUNT } from '../recognising/words.ts';
import {
  describeStep,
  describeTarget,
  entersData,
  type Flow,
  isPassive,
  parametersIn,
  type Step,
  type Target,
  targetsOf,
  textsOfTarget,
  valuesOf,
} from '../steps.ts';
import { filledIn, secretsOf } from '../templates.ts';
import type { Stage } from './stage.ts';
import { forPerson, playStep, type Values } from './step-player.ts';

/** Browsers in which a row stopped halfway. It outlasts a call, since the next one goes on in the same browser. */
const spoiled = new WeakSet<Browser>();

export function requireSecrets({ secrets }: Session, steps: Step[]): void {
  for (const variable of steps.flatMap(valuesOf).flatMap(secretsOf)) secrets.asShown(`$${variable}`);
}

function deniesSuccess(line: string): boolean {
  return (SUCCESS.test(line) || /\baffected\b/i.test(line)) && (NEGATION.test(line) || ZERO_COUNT.test(line));
}

/** The first new line that reads like a complaint, for a message. */
export function complaintIn(before: string, after: string): string {
  const line = newLines(before, after).find((text) => text.length < 300 && (TROUBLE.test(text) || deniesSuccess(text)));
  return line ? ` The page says ${quoted(line, 200)}.` : '';
}

export class RowStart {
  /** The page is as the once-only steps, or loading the row's page, left it. */
  isFresh = false;
  /** Beginning where the last row ended has proved not to be enough. */
  mustReset = false;
  private page: string | undefined;
  private windows: string[];
  private isOurs = false;
  private hasMissed = false;
  private hasPlayed = false;
  /** A password is never tried twice, since that can lock the account. */
  private failure: unknown;
  private readonly first: Step | undefined;
  /** The row's first target. Null where a row begins with an address. */
  private readonly entry: Target | null;
  private readonly password: Target | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly flow: Flow,
  ) {
    this.first = flow.each_row.find((step) => targetsOf(step).length > 0 || !isPassive(step));
    this.entry = (this.first && targetsOf(this.first)[0]) ?? null;
    this.password = flow.once.flatMap(targetsOf).find(({ role }) => role === 'password');
    this.page = this.entry?.window ? undefined : flow.row_page;
    this.windows = stage.windows;
  }

  /** Whether every row begins with the same target, so that its absence says where the browser is. */
  private get hasFixedEntry(): boolean {
    return !!this.entry && parametersIn(textsOfTarget(this.entry)).length === 0;
  }

  /** Whether a fresh page can be had only by logging in again. */
  get costsLogin(): boolean {
    return !this.page && !!this.password;
  }

  async reach(values: Values): Promise<void> {
    const { browser } = this.stage.session;
    if (!browser) return this.setUp(values);
    browser.scope = null;
    const isThere = async (): Promise<boolean> =>
      this.isFresh || (!spoiled.has(browser) && (await this.canStay(values))) || this.reload(values);
    if (!(await isThere().catch((error: unknown) => this.recover(error)))) await this.setUp(values);
  }

  /** A dialog that was open before the run is the agent's to answer. One that a row has left is ours. */
  private async recover(error: unknown): Promise<false> {
    if (this.hasPlayed && hasCode(error, 'DIALOG_OPEN')) await this.stage.dismissDialogs();
    else if (
      hasCode(error, 'NO_SESSION') ||
      (this.isOurs && hasCode(error, 'TIMEOUT', 'OUTCOME_UNKNOWN', 'DRIVER_ERROR'))
    )
      await this.stage.call('close');
    else if (!hasCode(error, 'NAVIGATION_FAILED')) throw error;
    return false;
  }

  private async canStay({ cells }: Values): Promise<boolean> {
    if (this.mustReset) return false;
    const [view] = await this.stage.viewsOf(undefined, cells);
    const origins = [this.flow.row_page, ...[...this.flow.once, ...this.flow.each_row].map(({ url }) => url)];
    // A test system may look just like the real one.
    const isSameSite =
      this.isOurs || origins.some((url) => url && URL.parse(url)?.origin === URL.parse(view?.top.url ?? '')?.origin);
    if (!isSameSite || !this.entry) return isSameSite;
    return (!!this.first?.loads || !this.page) && this.stage.shows(this.entry, cells);
  }

  async reset(values: Values): Promise<void> {
    if (!(await this.reload(values))) await this.setUp(values);
  }

  /** An address with a fragment only moves within the page that is there. */
  private async load(url: string): Promise<void> {
    await this.stage.enter(undefined, {});
    if (url.includes('#')) await this.stage.leave('navigate', { url: url.replace(/#.*/s, '') });
    await this.stage.leave('navigate', { url });
  }

  private async reload(values: Values): Promise<boolean> {
    if (!this.page) return false;
    await this.load(this.page);
    await this.stage.dismissDialogs();
    const isThere = await this.isAtEntry(values);
    // Unless the login has merely expired, this page cannot be loaded again. Only a second miss tells which.
    if (!isThere && this.hasMissed) this.page = undefined;
    this.hasMissed = !isThere;
    if (isThere) this.arrive();
    return isThere;
  }

  private arrive(): void {
    this.isFresh = true;
    spoiled.delete(this.stage.session.requireBrowser());
  }

  private async isAtEntry({ cells }: Values, graceMs = 0): Promise<boolean> {
    const { stage, entry, password } = this;
    const grace = new Deadline(graceMs);
    const answer = await stage.until(stage.patienceMs, async () => {
      if (entry && (await stage.shows(entry, cells))) return true;
      if (password && (await stage.shows(password, {}))) return grace.passed ? false : undefined;
      return !this.hasFixedEntry || undefined;
    });
    return !!answer;
  }

  /** A browser that is logged in already skips the login form, and a notice may be shown only once. */
  private async isPast(step: Step, { cells }: Values): Promise<boolean> {
    const [target] = targetsOf(step);
    if (!target) return false;
    const grace = new Deadline(TIMES.skippedStep);
    const answer = await this.stage.until(this.stage.patienceMs, async () => {
      if (await this.stage.shows(target, {})) return false;
      const isAtEntry = !this.hasFixedEntry || (!!this.entry && (await this.stage.shows(this.entry, cells)));
      return (grace.passed && isAtEntry) || undefined;
    });
    return !!answer;
  }

  private async setUp(values: Values): Promise<void> {
    if (this.failure) throw this.failure;
    await this.playOnce(values).catch((error: unknown) => {
      throw (this.failure = error);
    });
  }

  private async playOnce(values: Values): Promise<void> {
    const { stage, flow } = this;
    requireSecrets(stage.session, flow.once);
    const isNew = !stage.session.browser;
    const address =
      flow.row_page ?? (this.first?.url && filledIn(this.first.url, {}).replace(/(\/\/[^/]+\/).*/s, '$1'));
    const steps = flow.once[0]?.do === 'start' || !isNew ? flow.once : [{ do: 'start', url: address }, ...flow.once];
    this.isOurs ||= isNew;
    let [before, hasTyped] = ['', false];
    for (const [index, step] of steps.entries()) {
      try {
        if (step.do === 'start' && !isNew) {
          if (this.isOurs) await stage.closeWindowsBut([]);
          await this.load(filledIn(step.url ?? '', {}));
        } else if (await this.isPast(step, values)) {
          if (!hasTyped) break;
        } else {
          if (entersData(step)) [before, hasTyped] = [stage.lastText(), true];
          const played = await playStep(stage, [step, ...steps.slice(index + 1)], values);
          if (played.isLoading) await stage.arrived(played.before);
        }
      } catch (error) {
        if (!(error instanceof Failure) || error.code === 'CANCELLED') throw error;
        if (this.isOurs && !isNew && !hasTyped) return (await stage.call('close'), this.playOnce(values));
        const message = `The once-only step ${index + 1} (${describeStep(step)}) failed. ${forPerson(error)}`;
        throw new ToolError(error.code, message + (hasTyped ? complaintIn(before, stage.lastText()) : ''), error.sent);
      }
    }
    if (!(await this.isAtEntry(values, TIMES.skippedStep))) {
      const isAtLogin = !!this.password && (await stage.shows(this.password, {}));
      const lack =
        this.entry && this.hasFixedEntry && !isAtLogin
          ? `${describeTarget(this.entry)}, with which a row begins, is missing`
          : 'the login form is still there. Check the user and the password';
      throw new ToolError(
        'STALE_REF',
        `After the once-only steps ${lack}.${hasTyped ? complaintIn(before, await stage.text()) : ''}`,
      );
    }
    // The address may hold this login's own id.
    const [view] = await stage.viewsOf(undefined, {});
    if (this.page && view && pathOf(view.top.url) === pathOf(this.page) && !view.top.url.includes('***'))
      this.page = view.top.url;
    this.windows = stage.windows;
    this.arrive();
  }

  /** Whatever cannot be tidied now is met again when the next row begins. */
  async tidy(isSpoiled: boolean): Promise<void> {
    const { browser } = this.stage.session;
    [this.isFresh, this.hasPlayed] = [false, true];
    if (!browser) return;
    if (isSpoiled) spoiled.add(browser);
    try {
      if (isSpoiled) await this.stage.dismissDialogs();
      await this.stage.closeWindowsBut(this.windows);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      spoiled.add(browser);
    }
  }
}
