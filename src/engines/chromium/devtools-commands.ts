// Scripts and plain input for a window's top page, over the browser's own pipe. chromedriver spends 5 ms on each
// script, 25 on entering a frame and 60 on a text, nearly all of it on checks that the page agent has just made.
import { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import { NOTES_PROPERTY, type Point } from '../../page/protocol.ts';
import { EngineFailure, failedAs, type PlainGesture } from '../engine.ts';
import { toFailure } from '../webdriver/failures.ts';
import type { Shortcuts } from '../webdriver/webdriver-engine.ts';
import type { Attached, DevTools } from './devtools.ts';
import { keyEventsFor } from './key-events.ts';

interface Evaluated {
  result: { value?: unknown };
  exceptionDetails?: { text: string; exception?: { description?: string } };
}

const DATE_SEPARATOR = /[ ./:-]/;

/** As a driver gives a field the focus: with the caret behind its text. A number box has no caret to set. */
const FOCUS = `if(!e)return 'gone';
var d=e.ownerDocument;
if(e.getRootNode().activeElement===e&&d.hasFocus())return 'ready';
if(d.activeElement&&d.activeElement!==e&&d.activeElement.blur)d.activeElement.blur();
e.focus();
try{e.setSelectionRange(e.value.length,e.value.length)}catch(x){}
return e.disabled?'disabled':'ready';`;

function press(button: 'left' | 'right', clickCount: number): object[] {
  return [
    { type: 'mousePressed', button, clickCount, buttons: button === 'left' ? 1 : 2, force: 0.5 },
    { type: 'mouseReleased', button, clickCount },
  ];
}

const PRESSES: Record<PlainGesture, object[]> = {
  click: press('left', 1),
  double: [...press('left', 1), ...press('left', 2)],
  right: press('right', 1),
  hover: [],
};

/**
 * Each stroke waits for the one before it, so that none is left queued behind a dialog, to arrive once that is answered.
 * Input keeps to a call's time, but goes on if the call is cancelled, which must not leave a button down.
 */
export class DevToolsCommands implements Shortcuts {
  /** Ends the command under way, with null for a dialog. The browser would not answer it. */
  private waiting: { session: string; end(failure: EngineFailure | null): void } | undefined;
  /** How many dialogs have opened. One may do so between two commands, with none under way to be ended. */
  private dialogs = 0;

  constructor(
    private readonly devtools: DevTools,
    private readonly scriptTimeoutMs: number,
  ) {
    devtools.on<Attached>('Target.detachedFromTarget', ({ sessionId }) =>
      this.interrupt(sessionId, new EngineFailure('window', { is: 'driverWindowClosed' }, true)),
    );
    const died = (): EngineFailure => new EngineFailure('dead', { is: 'browserDied' }, true);
    devtools.on('Inspector.targetCrashed', (_, session) => this.interrupt(session, died()));
    devtools.onClose(() => this.waiting?.end(died()));
    devtools.on('Page.javascriptDialogOpening', () => {
      this.dialogs++;
      this.waiting?.end(null);
    });
  }

  reaches(window: string): boolean {
    return this.devtools.isOpen && !!this.devtools.sessionOf(window);
  }

  async script(window: string, source: string, argument: string): Promise<unknown> {
    const expression = `(function(){${source}\n})(${JSON.stringify(argument)})`;
    return this.evaluate(window, expression, new Deadline(this.scriptTimeoutMs));
  }

  async point(window: string, { x, y }: Point, gesture: PlainGesture, deadline: Deadline): Promise<void> {
    // A pointer that is already there raises no event, so a hover comes in from a pixel away.
    const approach = gesture === 'hover' ? [{ type: 'mouseMoved', x: x + 1 }] : [];
    const limit = new Deadline(deadline.remaining);
    for (const event of [...approach, { type: 'mouseMoved' }, ...PRESSES[gesture]])
      if (!(await this.command(window, 'Input.dispatchMouseEvent', [{ x, y, ...event }], limit))) return;
  }

  async type(window: string, field: string, text: string, deadline: Deadline): Promise<void> {
    const { dialogs } = this;
    const state = await this.evaluate(window, `(function(e){${FOCUS}})((function(){${field}})())`, deadline);
    if (state === 'disabled')
      throw new EngineFailure('refused', { is: 'driverRefused', said: 'the field is disabled' }, false);
    if (state === 'gone') throw new EngineFailure('moved', { is: 'pageBeingReplaced' }, false);
    if (!state) return;
    const limit = new Deadline(deadline.remaining);
    let last = '';
    for (const character of text) {
      const separator = /\d/.test(last) && DATE_SEPARATOR.test(character) ? character : '';
      const next = await this.nextKey(window, field, separator, limit, dialogs);
      last = character;
      if (next === 'passed') continue;
      if (!next || !(await this.command(window, 'Input.dispatchKeyEvent', keyEventsFor(character), limit))) return;
    }
  }

  /**
   * Waits for the timers that the last key has set. Nothing once the field has gone, or more than so many `dialogs` have
   * opened: no key may land in the next page, or follow a question. `passed`: the box has moved past that separator by
   * itself and has selected its next part, which the key would skip.
   */
  private async nextKey(
    window: string,
    field: string,
    separator: string,
    limit: Deadline,
    dialogs: number,
  ): Promise<'ready' | 'passed' | undefined> {
    const patience = limit.within(TIMES.keyTimersRunning);
    const hasPassed = `e.selectionEnd>e.selectionStart&&e.value[e.selectionStart-1]===${JSON.stringify(separator)}`;
    const ask = async (): Promise<unknown> => {
      if (this.dialogs > dialogs) return null;
      const isDue = `e.ownerDocument.defaultView.${NOTES_PROPERTY}?.awaitsKeyTimer(${patience.passed})`;
      const script = `(e=>e&&(${isDue}?'wait':${hasPassed}?'passed':'ready'))((function(){${field}})())`;
      const state = await this.evaluate(window, script, limit);
      return state === 'wait' ? undefined : state;
    };
    const state = await patience.until(ask, { every: TIMES.keyTimerPoll }).catch((error: unknown) => {
      if (!failedAs(error, 'moved', 'other')) throw error;
    });
    return state === 'ready' || state === 'passed' ? state : undefined;
  }

  /** Null when a dialog has interrupted it. */
  private async evaluate(window: string, expression: string, limit: Deadline): Promise<unknown> {
    const done = await this.command<Evaluated>(
      window,
      'Runtime.evaluate',
      [{ expression, returnByValue: true }],
      limit,
    );
    if (!done?.exceptionDetails) return done?.result.value ?? null;
    const { exception, text } = done.exceptionDetails;
    const [said = ''] = (exception?.description ?? text).split('\n');
    throw new EngineFailure('script', { is: 'driverFailed', said }, true);
  }

  /** Sends the command once for each of `all`, and gives the last result. */
  private async command<Result>(
    window: string,
    method: string,
    all: object[],
    limit: Deadline,
  ): Promise<Result | null> {
    const session = this.devtools.sessionOf(window);
    if (!session) throw new EngineFailure('window', { is: 'driverWindowClosed' }, true);
    const interruption = new Promise<null>((resolve, reject) => {
      this.waiting = { session, end: (failure) => (failure ? reject(failure) : resolve(null)) };
    });
    const replies = Promise.all(all.map((params) => this.devtools.send(method, params, session)));
    const reply = await limit.race(Promise.race([replies, interruption])).finally(() => (this.waiting = undefined));
    if (reply === 'late') throw new EngineFailure('timeout', { is: 'browserDidNotAnswer' }, true);
    const { error } = reply.value?.find((one) => one.error) ?? {};
    if (error) throw toFailure(new Error(error.message));
    return (reply.value?.at(-1)?.result as Result | undefined) ?? null;
  }

  /** The driver then answers for that window, and says what has become of it. */
  private interrupt(session: string, failure: EngineFailure): void {
    if (this.waiting?.session === session) this.waiting.end(failure);
  }
}
