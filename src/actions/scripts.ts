// Runs a caller's script in the page, once, and says truthfully what became of it.
import { randomUUID } from 'node:crypto';
import type { Deadline } from '../common/deadline.ts';
import { messageOf, ToolError } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { type Dialog, DialogOpen, EngineFailure, failedAs } from '../engines/engine.ts';
import type { Copy, ScriptState } from '../page/protocol.ts';
import { pageText, quoted } from '../reading/render.ts';
import { type Address, agentFrames, retryWhileNavigating } from '../browser/page-agent-client.ts';
import type { Browser } from '../browser/browser.ts';
import type { Call } from '../browser/call.ts';
import { unknownOutcome } from '../browser/delivery/input-errors.ts';
import { blockedOriginOf, outsideOrigins } from '../policy/origins.ts';
import { pageStatus } from '../browser/capture/page-status.ts';
import { prepareScript, type Script } from './script-source.ts';

export type ScriptEnd =
  | { end: 'returned'; result: Copy; truthy: boolean }
  | { end: 'threw'; message: string }
  | { end: 'dialog'; dialog: Dialog }
  /** Its page went away before it told the value. */
  | { end: 'lost' }
  /** Its element or page had gone before it was sent. */
  | { end: 'gone' }
  /** The driver's answer was lost, and the page knows nothing of it. */
  | { end: 'unknown' }
  | { end: 'running' };

interface Run {
  window: string;
  address: Address;
  token: string;
}

interface Memory {
  kept: object;
  /** A script whose call ended before it did. */
  open: Run | null;
}

const LATE_TEXT = 1000;
const memories = new WeakMap<Browser, Memory>();

function memoryOf(browser: Browser): Memory {
  if (!memories.has(browser)) memories.set(browser, { kept: {}, open: null });
  return memories.get(browser) as Memory;
}

function masked({ secrets }: Browser, value: unknown): unknown {
  const mask = (item: unknown): unknown => {
    if (typeof item === 'string') return secrets.maskOutput(item);
    if (Array.isArray(item)) return item.map(mask);
    if (!item || typeof item !== 'object') return item;
    return Object.fromEntries(Object.entries(item).map((entry) => entry.map(mask)));
  };
  return mask(value);
}

function ending(browser: Browser, call: Call, state: ScriptState | null): ScriptEnd {
  if (!state) return { end: 'lost' };
  if (state.state === 'rejected') {
    const hint = browser.engine.kind === 'ie' ? ' IE takes ES5, and below document mode 9 only ES3.' : '';
    const message = `The page could not compile the script: ${quoted(state.message, 300)}.${hint} Nothing was run.`;
    throw new ToolError('INVALID_ARGUMENT', message);
  }
  if (state.state === 'unknown') return { end: 'unknown' };
  if (!('kept' in state)) return { end: 'running' };
  if (state.kept?.cut) call.notify('kept has grown too large or too deep, so it stays as it was before.');
  else if (state.kept) memoryOf(browser).kept = state.kept.value as object;
  if (state.state === 'threw') return { end: 'threw', message: browser.secrets.maskOutput(state.message) };
  const result = { ...state.result, value: masked(browser, state.result.value) };
  return { end: 'returned', result, truthy: state.truthy };
}

async function askState(browser: Browser, run: Run, deadline: Deadline): Promise<ScriptState | null> {
  try {
    return await retryWhileNavigating(deadline, async () => {
      await browser.agent.useWindow(run.window, deadline);
      return browser.agent.askAbout(run.address, 'scriptState', { token: run.token }, deadline);
    });
  } catch (error) {
    if (!failedAs(error, 'window')) throw error;
    // This fails if the whole browser has gone.
    await browser.windows.refresh(deadline);
    return null;
  }
}

/** Runs it in the document of the element at `address`, and waits for its end until `patience` has passed. */
export async function runScript(
  browser: Browser,
  call: Call,
  script: Script,
  address: Address,
  patience: Deadline,
): Promise<ScriptEnd> {
  const { agent: line, windows } = browser;
  const memory = memoryOf(browser);
  const deadline = call.deadline.within(patience.remaining + TIMES.lastScriptPoll);
  await windows.focus(deadline);
  if (!(await retryWhileNavigating(deadline, () => line.enter(agentFrames(address), deadline)))) return { end: 'gone' };

  const run = { window: windows.current, address, token: randomUUID() };
  // A page is handed the kept values only if the script asks for them.
  const request = { id: address.id, token: run.token, body: script.body, kept: script.usesKept ? memory.kept : null };
  let state: ScriptState | null;
  let isSent = false;
  try {
    const started = await line.askAbout(address, 'startScript', request, deadline).catch((error: unknown) => {
      // A dialog or a navigation takes the answer away, and the agent may still know it.
      if (failedAs(error, 'moved', 'window') && error.mayHaveRun) return 'interrupted' as const;
      throw error;
    });
    isSent = true;
    if (started && started !== 'interrupted' && 'refused' in started) return { end: 'gone' };
    state = started === 'interrupted' ? await askState(browser, run, deadline) : started;
    // chromedriver may run a script again in the next page, so "no agent" does not prove that it never ran.
    if (!state) return { end: 'unknown' };
    for (let polls = 0; state && /^(scheduled|running)$/.test(state.state) && !patience.passed; polls++) {
      await patience.pause(Math.min(TIMES.scriptPoll * (polls + 1), TIMES.slowScriptPoll));
      state = await askState(browser, run, deadline);
    }
  } catch (error) {
    if (!isSent && !(error instanceof EngineFailure && error.mayHaveRun)) throw error;
    memory.open = run;
    if (error instanceof DialogOpen) return { end: 'dialog', dialog: error.dialog };
    const stuck = 'If it never ends, only browser_close frees the page.';
    throw unknownOutcome(browser, call, `The script was sent, and has not answered. ${messageOf(error)} ${stuck}`);
  }
  const end = ending(browser, call, state);
  memory.open = end.end === 'running' ? run : null;
  return end;
}

export function valueText({ value }: Copy): string {
  return JSON.stringify(value) ?? 'undefined';
}

/** Tells the end of a script that a dialog or the deadline came before. With none, it costs no command. */
export async function concludeScript(browser: Browser, call: Call): Promise<void> {
  const memory = memoryOf(browser);
  if (memory.open?.window !== browser.windows.current) return;
  const end = ending(browser, call, await askState(browser, memory.open, call.deadline));
  if (end.end === 'running') return;
  memory.open = null;
  if (end.end === 'threw') call.notify(`The earlier script then threw ${quoted(end.message, LATE_TEXT)}.`);
  if (end.end !== 'returned') return;
  const { value } = end.result;
  const text = typeof value === 'string' ? quoted(value, LATE_TEXT) : pageText(valueText(end.result), LATE_TEXT);
  call.notify(`The earlier script then returned ${text}.`);
}

/** The root of the frame that browser_frame selected, or else of the top page, found with no capture. */
async function rootInScope(browser: Browser, deadline: Deadline): Promise<Address> {
  const { windows, scope, settings } = browser;
  const frame = scope?.window === windows.current ? scope.frame : null;
  const pulse = await retryWhileNavigating(deadline, () =>
    pageStatus(browser, windows.current, deadline, { sameOriginOnly: !frame }),
  );
  const beat = pulse.find(({ frames }) => `${frames.at(-1)?.agent}:${frames.at(-1)?.id}` === frame) ?? pulse[0];
  for (const { url } of [pulse[0], beat]) {
    const barred = blockedOriginOf(settings.allowedOrigins, url);
    if (barred) throw outsideOrigins(settings.allowedOrigins, barred);
  }
  const agent = beat.key.slice(0, beat.key.lastIndexOf(':'));
  const holder = beat.frames.at(-1);
  return { agent, id: beat.id, frames: beat.frames, depth: holder?.agent === agent ? holder.depth + 1 : 0 };
}

export type Condition = (patience: Deadline) => Promise<{ holds: boolean; error?: string }>;

/**
 * For a wait: checks the options and the syntax once, and gives what to poll. Each poll runs the script anew, in the
 * selected frame. A script's error is an answer, since what it reaches for may not have loaded yet.
 */
export async function scriptCondition(browser: Browser, call: Call, source: string): Promise<Condition> {
  const { allowScript, readOnly } = browser.settings;
  if (readOnly || !allowScript) {
    const option = readOnly ? '--read-only' : 'no --allow-script';
    throw new ToolError('POLICY', `No script can be run, because the server runs with ${option}.`);
  }
  const script = await prepareScript(source);
  return async (patience) => {
    const end = await runScript(browser, call, script, await rootInScope(browser, call.deadline), patience);
    memoryOf(browser).open = null;
    if (end.end === 'dialog') throw new DialogOpen(end.dialog, true);
    if (end.end === 'threw') return { holds: false, error: end.message };
    return { holds: end.end === 'returned' && end.truthy };
  };
}
