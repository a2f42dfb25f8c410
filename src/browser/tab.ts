// The current window, as one call works in it: its refs, its captures and the delivery of input.
import type { Deadline } from '../common/deadline.ts';
import type { Settings } from '../common/settings.ts';
import type { Operation, Operations } from '../page/protocol.ts';
import { elementsByKey, keyOf, type PageDocument, type PageElement, rootsFrom } from '../reading/tree.ts';
import type { Browser } from './browser.ts';
import type { Call } from './call.ts';
import { type CaptureOptions, captureWindow, pinOf, requireAllowed } from './capture/capture.ts';
import type { View } from './capture/views.ts';
import { captureAndDiff, type DiffOptions, followWindows } from './capture/changes.ts';
import { type Baseline, type PageStatus, pageStatus, type StatusOptions } from './capture/page-status.ts';
import { type Locator, resolveRefs, type ViewOptions } from './capture/resolve-refs.ts';
import type { Target } from './identity/refs.ts';
import { type Looks, settle, type Settled } from './capture/settle.ts';
import { type Aftermath, deliver, type Delivery, type Receipt } from './delivery/deliver.ts';
import { unknownOutcome } from './delivery/input-errors.ts';
import { Finishing, type Typed } from './delivery/leaving.ts';
import { addressOf, retryWhileNavigating } from './page-agent-client.ts';
import type { Failure, Outcome } from '../common/errors.ts';
import type { WindowChanges } from '../reading/changes/change-list.ts';
import { captureDeferredRows, type Rows, rowsWithText } from './capture/deferred-rows.ts';
import { readSources, type SourceRoot, type Sources, type Wanted } from './capture/source.ts';
import { pickerFor, type Sender } from './delivery/file-picker.ts';
import type { LogEntry } from './log-book.ts';
import { noteProblems, showEntries, type ShownEntry } from './logs.ts';

export type { Aftermath, Delivery, Locator, Receipt, Target, View };

export class Tab {
  constructor(
    readonly browser: Browser,
    readonly call: Call,
  ) {}

  get settings(): Settings {
    return this.browser.settings;
  }

  get window(): string {
    return this.browser.windows.current;
  }

  /** The limit on one page load or one input. */
  get limit(): Deadline {
    return this.call.deadline.within(this.settings.timeoutMs);
  }

  /** A fresh capture. What has changed since the last answer becomes the call's late changes. */
  async view(options?: ViewOptions): Promise<View> {
    return (await this.resolveAll([], options)).view;
  }

  /** As `view`, with the elements that the locators stand for. A locator of another window makes that the current one. */
  resolveAll(locators: Locator[], options?: ViewOptions): Promise<{ view: View; targets: Target[] }> {
    return resolveRefs(this.browser, this.call, locators, options);
  }

  async resolve(locator: Locator, options?: ViewOptions): Promise<Target & { view: View }> {
    const { view, targets } = await this.resolveAll([locator], options);
    return { view, ...(targets[0] as Target) };
  }

  /** A fresh capture, and how every window differs from what was last reported. */
  changes(options: DiffOptions, deadline: Deadline): Promise<{ view: View; changes: WindowChanges[] }> {
    return captureAndDiff(this.browser, this.call, options, deadline);
  }

  /** A capture that is not reported, so that changes are still measured from before it. */
  capture(options: CaptureOptions, deadline = this.limit, window = this.window): Promise<View> {
    return captureWindow(this.browser, window, options, deadline);
  }

  /** As `capture`, with these elements or what stands for them in it, even among a long table's deferred rows. */
  async captureWith(wanted: PageElement[]): Promise<View> {
    const pins = wanted.map(pinOf);
    const view = requireAllowed(this, await this.capture({ deferRows: true, pins }));
    // What was drawn anew may lie in the rows of a long table that were left out.
    const isMissing = wanted.some((element) => !elementsByKey(view.top).has(keyOf(element)));
    return view.hasDeferredRows && isMissing ? this.capture({ deferRows: false, pins }) : view;
  }

  /** A window as it was last reported. */
  lastView(window = this.window): View | undefined {
    return this.browser.views.get(window);
  }

  /** Takes the values of password fields out of an address, if the settings say so. */
  maskAddress(url: string): string {
    return this.settings.masksAddresses ? this.browser.passwordNames.mask(url) : url;
  }

  /** The markup of captured elements. */
  sources(roots: SourceRoot[], wanted: Wanted, deadline = this.call.deadline, window = this.window): Promise<Sources> {
    return readSources(this.browser, window, roots, wanted, deadline);
  }

  /** The deferred rows in which the text may be shown, or be part of the markup. */
  rowsWithText(roots: PageElement[], text: string, deadline = this.call.deadline): Promise<Rows> {
    return rowsWithText(this.browser, roots, text, deadline);
  }

  /** The view with those deferred rows in it. What is `kept` stays in it too. */
  captureRows(view: View, rows: Rows, kept: PageElement[], deadline = this.call.deadline): Promise<View> {
    return captureDeferredRows(this.browser, view, rows, kept, deadline);
  }

  /** Log entries, masked and cut so that they may be shown. */
  showLogs(entries: LogEntry[]): Promise<ShownEntry[]> {
    return showEntries(this.browser, this.call, entries);
  }

  /** Adds notices of the script errors and failed requests that followed an action. */
  noteProblems(): Promise<void> {
    return noteProblems(this.browser, this.call);
  }

  /** For a page that has just loaded. */
  noteIeOnlyPage(): void {
    if (this.browser.logs.takeIeHint()) this.call.notify(this.browser.logs.ieHint(true));
  }

  /** Null where the driver can choose the file by itself, or the helper cannot reach the browser. */
  pickerFor(input: PageElement, file: string): Sender | null {
    return pickerFor(this.browser, input, file);
  }

  /** Fails while the page is between two documents. */
  status(deadline: Deadline, options?: StatusOptions, window = this.window): Promise<PageStatus> {
    return pageStatus(this.browser, window, deadline, options);
  }

  async settle(before: Baseline, reactionMs: number, deadline: Deadline, window = this.window): Promise<Settled> {
    return (await settle(this.browser, window, before, reactionMs, deadline)).page;
  }

  /** As `settle`, with fewer round trips. `view` is the capture that has ended the wait, if one has. */
  settleWith(
    looks: Looks,
    before: Baseline,
    reactionMs: number,
    deadline: Deadline,
  ): Promise<{ page: Settled; view?: View }> {
    return settle(this.browser, this.window, before, reactionMs, deadline, looks);
  }

  /** Lists the windows anew. If the current one has closed, another takes its place. */
  followWindows(deadline = this.call.deadline): Promise<void> {
    return followWindows(this.browser, this.call, deadline);
  }

  /** Makes a window the current one at the caller's wish, at its top document. It is then not reported as new. */
  switchTo(handle: string): void {
    const { windows, refs } = this.browser;
    windows.select(handle);
    windows.noteReported(handle);
    this.selectFrame(null);
    refs.expire();
  }

  /** For a window that the caller has closed, and so need not be told of. */
  forgetWindow(handle: string): void {
    this.browser.windows.noteReported(handle);
    this.browser.views.forget(handle);
  }

  /** Narrows reading to one frame, or with null to none. */
  selectFrame(frame: PageElement | null): void {
    this.browser.views.selectFrame(frame && { window: this.window, frame: keyOf(frame) });
  }

  /** The key of the frame that reading is narrowed to in this window. */
  get selectedFrame(): string | null {
    return this.browser.views.selectedFrameIn(this.window);
  }

  /** The selected frame's document, or the top one. */
  scope(view: View): PageDocument {
    const frame = this.browser.views.selectedFrameIn(view.window);
    const content = frame && elementsByKey(view.top).get(frame)?.content;
    if (content) return content;
    if (frame) this.call.notify({ is: 'selectedFrameGone' });
    this.selectFrame(null);
    return view.top;
  }

  /** What a snapshot, a search or a wait covers from a root: its frames too, if the settings say so. */
  coveredRoots(root: PageElement | null): PageElement[] {
    if (!root) return [];
    return this.settings.readsAcrossFrames ? rootsFrom(root) : [root];
  }

  /** Gives an element of this window its ref. */
  target(element: PageElement): Target {
    return { ref: this.browser.refs.issue(this.window, element), element };
  }

  /** Asks the element's page agent, again while the page is between two documents. Only for what is safe to repeat. */
  ask<Name extends Operation>(
    element: PageElement,
    op: Name,
    args: Operations[Name][0],
    deadline = this.call.deadline,
  ): Promise<Operations[Name][1] | null> {
    return retryWhileNavigating(deadline, () => this.browser.agent.askAbout(addressOf(element), op, args, deadline));
  }

  /** Sends one input, once. */
  deliver(target: Target, delivery: Delivery): Promise<Receipt> {
    return deliver(this.browser, this.call, target, delivery);
  }

  /** For an entry that itself saves: reads the other entered values again first. */
  async requireEntered(locators: Locator[]): Promise<void> {
    const { targets } = await this.resolveAll(locators);
    const [first, refills] = [targets[0] as Target, targets.map(({ element }) => element)];
    const input = { kind: 'fill' as const, refs: [first.ref] };
    const finishing = new Finishing(this.browser, this.call, first, { input, maySubmit: true, refills }, this.limit);
    await (await finishing.begin()).end();
  }

  get typedField(): Typed | null {
    return this.browser.typedField.current;
  }

  /** The field that was typed into has been left. */
  noteFieldLeft(): void {
    this.browser.typedField.leave();
  }

  /** Asks the page whether the last unconfirmed input arrived. True, with a notice, if that differs from our report. */
  confirmPendingInput(): Promise<boolean> {
    return this.browser.pendingInput.confirm(this.call);
  }

  /** Ends all refs, and gives the failure to throw. `cause` says what is not known. */
  unknownOutcome(cause: Outcome): Failure {
    return unknownOutcome(this.browser, this.call, cause);
  }
}
