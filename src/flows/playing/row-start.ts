// Brings the browser to where a row begins, with nothing left of the row before.
import { Deadline } from '../../common/deadline.ts';
import { Failure, hasCode } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { Session } from '../../browser/session.ts';
import { complaintIn } from '../recognising/proof.ts';
import { hasShape, shapeOf } from '../recognising/save-proof.ts';
import { pathOf } from '../recognising/targets.ts';
import {
  describeStep,
  describeTarget,
  entersData,
  type Flow,
  isPassive,
  parametersIn,
  type Step,
  type StepTarget,
  targetsOf,
  textsOfTarget,
  valuesOf,
} from '../steps.ts';
import { filledIn, secretsOf } from '../templates.ts';
import { tabAddressesOf } from './given-tab.ts';
import type { FlowPages } from './pages.ts';
import { isCalledFor } from './skipping.ts';
import { playStep, type Values } from './step-player.ts';

export function requireSecrets({ secrets }: Session, steps: Step[]): void {
  for (const variable of steps.flatMap(valuesOf).flatMap(secretsOf)) secrets.asShown(`$${variable}`);
}

export class RowStart {
  /** The page is as the once-only steps, or loading the row's page, left it. */
  private hasFreshPage = false;
  /** Beginning where the last row ended has proved not to be enough. */
  private mustReset = false;
  private page: string | undefined;
  private windows: string[];
  private isOurs = false;
  private hasMissed = false;
  private hasPlayed = false;
  /** A password is never tried twice, since that can lock the account. */
  private failure: unknown;
  private readonly first: Step | undefined;
  /** The row's first target. Null where a row begins with an address. */
  private readonly entry: StepTarget | null;
  private readonly password: StepTarget | undefined;

  constructor(
    private readonly pages: FlowPages,
    private readonly flow: Flow,
  ) {
    const isSure = (step: Step): boolean => !step.optional && step.line !== 'later';
    this.first = flow.each_row.find((step) => isSure(step) && (targetsOf(step).length > 0 || !isPassive(step)));
    this.entry = (this.first && targetsOf(this.first)[0]) ?? null;
    this.password = flow.once.flatMap(targetsOf).find(({ role }) => role === 'password');
    this.page = this.entry?.window ? undefined : flow.row_page;
    this.windows = pages.windows;
  }

  get isFresh(): boolean {
    return this.hasFreshPage;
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
    if (this.pages.isAttached && !this.pages.session.browser) await this.pages.attach(tabAddressesOf(this.flow));
    const { browser } = this.pages.session;
    if (!browser) return this.setUp(values);
    browser.views.selectFrame(null);
    const isThere = async (): Promise<boolean> =>
      this.hasFreshPage || (!browser.flows.isSpoiled && (await this.canStay(values))) || this.reload(values);
    if (!(await isThere().catch((error: unknown) => this.recover(error)))) await this.setUp(values);
  }

  /** A dialog that was open before the run is the agent's to answer. One that a row has left is ours. */
  private async recover(error: unknown): Promise<false> {
    if (this.hasPlayed && hasCode(error, 'DIALOG_OPEN')) await this.leaveDialogs();
    else if (
      (hasCode(error, 'NO_SESSION') && !this.pages.isAttached) ||
      (this.isOurs && hasCode(error, 'TIMEOUT', 'OUTCOME_UNKNOWN', 'DRIVER_ERROR'))
    )
      await this.pages.closeBrowser();
    else if (!hasCode(error, 'NAVIGATION_FAILED')) throw error;
    return false;
  }

  /** Below mode 9 a field that alerts whenever it is left does so without end, and only a new browser gets away. */
  private async leaveDialogs(): Promise<void> {
    const { pages, page } = this;
    await pages.dismissDialogs();
    try {
      await (page ? pages.load(page) : pages.state());
    } catch (error) {
      if (!hasCode(error, 'DIALOG_OPEN') || pages.isAttached) throw error;
      await pages.closeBrowser();
    }
  }

  private async canStay({ cells }: Values): Promise<boolean> {
    if (this.mustReset) return false;
    const [view] = await this.pages.viewsOf(undefined, cells);
    const origins = [this.flow.row_page, ...[...this.flow.once, ...this.flow.each_row].map(({ url }) => url)];
    // A test system may look just like the real one.
    const isSameSite =
      this.isOurs || origins.some((url) => url && URL.parse(url)?.origin === URL.parse(view?.top.url ?? '')?.origin);
    if (!isSameSite || !this.entry) return isSameSite;
    return (!!this.first?.loads || !this.page) && !!(await this.pages.find(this.entry, cells));
  }

  async reset(values: Values): Promise<void> {
    this.mustReset = true;
    if (!(await this.reload(values))) await this.setUp(values);
  }

  async reload(values: Values): Promise<boolean> {
    if (!this.page) return false;
    if (!(await this.pages.load(this.page))) await this.pages.dismissDialogs();
    const isThere = await this.isAtEntry(values);
    // Unless the login has merely expired, this page cannot be loaded again. Only a second miss tells which.
    if (!isThere && this.hasMissed) this.page = undefined;
    this.hasMissed = !isThere;
    if (isThere) this.arrive();
    return isThere;
  }

  private arrive(): void {
    this.hasFreshPage = true;
    this.pages.session.requireBrowser().flows.noteSpoiled(false);
  }

  private async isAtEntry({ cells }: Values, graceMs = 0): Promise<boolean> {
    const { pages, entry, password } = this;
    const grace = new Deadline(graceMs);
    const answer = await pages.until(pages.patienceMs, async () => {
      if (entry && (await pages.find(entry, cells))) return true;
      if (password && (await pages.find(password, {}))) return grace.passed ? false : undefined;
      return !this.hasFixedEntry || undefined;
    });
    return !!answer;
  }

  /**
   * The index of the next step to play. A browser that is logged in already skips the login form, and a notice may be
   * shown only once. It is the number of steps if the page is where a row begins.
   */
  private async nextOf(steps: Step[], index: number, { cells }: Values): Promise<number> {
    const { pages, entry } = this;
    const [target] = targetsOf(steps[index] as Step);
    if (!target) return index;
    const grace = new Deadline(TIMES.skippedStep);
    const next = await pages.until(pages.patienceMs, async () => {
      if (await pages.find(target, {})) return index;
      if (!grace.passed) return undefined;
      if (entry && this.hasFixedEntry && (await pages.find(entry, cells))) return steps.length;
      return (await this.shownAfterLogin(steps, index)) ?? (this.hasFixedEntry ? undefined : steps.length);
    });
    return next ?? index;
  }

  /** The first step after the login whose target is there, if the login is yet to come and its form is not showing. */
  private async shownAfterLogin(steps: Step[], index: number): Promise<number | undefined> {
    const { pages, password } = this;
    const typed = steps.findIndex((step) => targetsOf(step).some((target) => target === password));
    const sent = steps.findIndex((step, at) => at > typed && !entersData(step) && !isPassive(step));
    if (!password || typed < index || sent < 0 || (await pages.find(password, {}))) return undefined;
    for (const [at, step] of steps.entries()) {
      const [target] = targetsOf(step);
      if (at > sent && target && (await pages.find(target, {}))) return at;
    }
    return undefined;
  }

  /** The person's tab needs no password until it shows the login form. */
  private requireLogin(steps: Step[]): void {
    try {
      requireSecrets(this.pages.session, steps);
    } catch (error) {
      throw error instanceof Failure ? new Failure(error.code, { is: 'tabSignedOut', cause: error.outcome }) : error;
    }
  }

  private async setUp(values: Values): Promise<void> {
    if (this.failure) throw this.failure;
    await this.playOnce(values).catch((error: unknown) => {
      throw (this.failure = error);
    });
  }

  /** The once-only steps. Without a browser they must begin with a start. */
  private onceSteps(isNew: boolean): Step[] {
    const { once, row_page: page } = this.flow;
    const url = page ?? filledIn(this.first?.url ?? '', {}).replace(/(\/\/[^/]+\/).*/s, '$1');
    return once[0]?.do === 'start' || !isNew ? once : [{ do: 'start', url }, ...once];
  }

  private async playOnce(values: Values): Promise<void> {
    const { pages } = this;
    if (!pages.isAttached) requireSecrets(pages.session, this.flow.once);
    const isNew = !pages.session.browser;
    const steps = this.onceSteps(isNew);
    this.isOurs ||= isNew;
    /** What the windows said before the last entry. */
    let beforeTyping: string | undefined;
    let next = 0;
    pages.session.browser?.entered.forget();
    for (const [index, step] of steps.entries()) {
      try {
        if (index < next || !(await isCalledFor(pages, steps, index, values))) continue;
        if (step.do === 'start' && !isNew) {
          if (this.isOurs) await pages.closeWindowsBut([]);
          await pages.load(filledIn(step.url, {}));
        } else if ((next = await this.nextOf(steps, index, values)) > index) {
          // After a login, only this one step is known to be needless.
          if (beforeTyping !== undefined) next = index + 1;
        } else {
          if (entersData(step)) {
            this.requireLogin(steps.slice(index));
            beforeTyping = pages.lastState().text;
          }
          const played = await playStep(pages, steps, index, values);
          if (played.isLoading) await pages.arrived(played.before);
        }
      } catch (error) {
        if (!(error instanceof Failure) || error.code === 'CANCELLED') throw error;
        if (this.isOurs && !isNew && beforeTyping === undefined)
          return (await pages.closeBrowser(), this.playOnce(values));
        const complaint = beforeTyping === undefined ? undefined : complaintIn(beforeTyping, pages.lastState().text);
        const facts = { number: index + 1, step: describeStep(step), cause: error.outcome, complaint };
        throw new Failure(error.code, { is: 'onceStepFailed', ...facts }, error.sent);
      }
    }
    await this.requireAtEntry(values, beforeTyping);
  }

  /** The once-only steps may end on another page than the one that every later row begins from. */
  private async isElsewhere(): Promise<boolean> {
    const [view] = await this.pages.viewsOf(undefined, {});
    return !!this.page && !!view && !hasShape(view.top.url, shapeOf(this.page));
  }

  private async requireAtEntry(values: Values, beforeTyping: string | undefined): Promise<void> {
    const { pages } = this;
    const isThere = await this.isAtEntry(values, TIMES.skippedStep);
    const isAtLogin = !isThere && !!this.password && !!(await pages.find(this.password, {}));
    if (!isAtLogin && (await this.isElsewhere())) {
      if (!(await this.reload(values))) {
        this.page = undefined;
        return this.playOnce(values);
      }
    } else if (!isThere) {
      const entry = this.entry && this.hasFixedEntry && !isAtLogin ? describeTarget(this.entry) : undefined;
      const complaint = beforeTyping === undefined ? undefined : complaintIn(beforeTyping, await pages.text());
      throw new Failure('STALE_REF', { is: 'notAtRowStart', entry, complaint });
    }
    // The address may hold this login's own id.
    const [view] = await pages.viewsOf(undefined, {});
    if (this.page && view && pathOf(view.top.url) === pathOf(this.page) && !view.top.url.includes('***'))
      this.page = view.top.url;
    this.windows = pages.windows;
    this.arrive();
  }

  /** Whatever cannot be tidied now is met again when the next row begins. */
  async tidy(isSpoiled: boolean): Promise<void> {
    const { browser } = this.pages.session;
    [this.hasFreshPage, this.hasPlayed] = [false, true];
    if (!browser) return;
    if (isSpoiled) browser.flows.noteSpoiled(true);
    try {
      if (isSpoiled) await this.pages.dismissDialogs();
      await this.pages.closeWindowsBut(this.windows);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      browser.flows.noteSpoiled(true);
    }
  }
}
