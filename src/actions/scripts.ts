// Runs the caller's script in the page, once, and follows it to its end.
import { randomUUID } from 'node:crypto';
import type { ScriptRun } from '../browser/action-memory.ts';
import { type Address, agentFrames, retryWhileNavigating } from '../browser/page-agent-client.ts';
import type { Tab } from '../browser/tab.ts';
import type { Deadline } from '../common/deadline.ts';
import { causeOf, Failure } from '../common/errors.ts';
import type { Settings } from '../common/settings.ts';
import { TIMES } from '../common/times.ts';
import { type Dialog, DialogOpen, EngineFailure, failedAs } from '../engines/engine.ts';
import type { Copy, ScriptState } from '../page/protocol.ts';
import { blockedOriginOf, outsideOrigins } from '../policy/origins.ts';
import type { Secrets } from '../policy/secrets/secrets.ts';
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

function masked(secrets: Secrets, value: unknown): unknown {
  const mask = (item: unknown): unknown => masked(secrets, item);
  if (typeof value === 'string') return secrets.maskOutput(value);
  if (Array.isArray(value)) return value.map(mask);
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map((entry) => entry.map(mask)));
}

/** Also stores what the script left in `kept`. */
function endFrom({ browser: { engine, scripts, secrets }, call }: Tab, state: ScriptState | null): ScriptEnd {
  if (!state) return { end: 'lost' };
  if (state.state === 'rejected')
    throw new Failure('INVALID_ARGUMENT', { is: 'scriptNotCompiled', said: state.message, inIe: engine.kind === 'ie' });
  if (state.state === 'unknown') return { end: 'unknown' };
  if (!('kept' in state)) return { end: 'running' };
  if (state.kept?.cut) call.notify({ is: 'keptTooLarge' });
  else if (state.kept) scripts.keep(state.kept.value as object);
  if (state.state === 'threw') return { end: 'threw', message: secrets.maskOutput(state.message) };
  const result = { ...state.result, value: masked(secrets, state.result.value) };
  return { end: 'returned', result, truthy: state.truthy };
}

async function askState({ browser }: Tab, run: ScriptRun, deadline: Deadline): Promise<ScriptState | null> {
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

/** Runs it in the document of the element at `address`, and waits for its end until `wait` has passed. */
export async function runScript(tab: Tab, script: Script, address: Address, wait: Deadline): Promise<ScriptEnd> {
  const { agent, windows, scripts } = tab.browser;
  const deadline = tab.call.deadline.within(wait.remaining + TIMES.lastScriptPoll);
  await windows.focus(deadline);
  if (!(await retryWhileNavigating(deadline, () => agent.enter(agentFrames(address), deadline))))
    return { end: 'gone' };

  const run = { window: tab.window, address, token: randomUUID() };
  // A page is handed the kept values only if the script asks for them.
  const request = { id: address.id, token: run.token, body: script.body, kept: script.usesKept ? scripts.kept : null };
  let state: ScriptState | null;
  let isSent = false;
  try {
    const started = await agent.askAbout(address, 'startScript', request, deadline).catch((error: unknown) => {
      // A dialog or a navigation takes the answer away, and the agent may still know it.
      if (failedAs(error, 'moved', 'window') && error.mayHaveRun) return 'interrupted' as const;
      throw error;
    });
    isSent = true;
    if (started && started !== 'interrupted' && 'refused' in started) return { end: 'gone' };
    state = started === 'interrupted' ? await askState(tab, run, deadline) : started;
    // chromedriver may run a script again in the next page, so "no agent" does not prove that it never ran.
    if (!state) return { end: 'unknown' };
    for (let polls = 1; state && /^(scheduled|running)$/.test(state.state) && !wait.passed; polls++) {
      await wait.pause(Math.min(TIMES.scriptPoll * polls, TIMES.slowScriptPoll));
      state = await askState(tab, run, deadline);
    }
  } catch (error) {
    if (!isSent && !(error instanceof EngineFailure && error.mayHaveRun)) throw error;
    scripts.noteUnfinished(run);
    if (error instanceof DialogOpen) return { end: 'dialog', dialog: error.dialog };
    throw tab.unknownOutcome({ is: 'scriptUnanswered', cause: causeOf(error) });
  }
  const end = endFrom(tab, state);
  scripts.noteUnfinished(end.end === 'running' ? run : null);
  return end;
}

/** Adds a notice of how a script ended that outlasted its own call. With none, it costs no command. */
export async function concludeScript(tab: Tab): Promise<void> {
  const { browser, call } = tab;
  const run = browser.scripts.unfinishedIn(tab.window);
  if (!run) return;
  const end = endFrom(tab, await askState(tab, run, call.deadline));
  if (end.end === 'running') return;
  browser.scripts.noteUnfinished(null);
  if (end.end === 'threw') call.notify({ is: 'earlierScriptThrew', thrown: end.message });
  if (end.end === 'returned') call.notify({ is: 'earlierScriptReturned', value: end.result.value });
}

/** The root of the selected frame, or else of the top page, found with no capture. */
async function rootInScope(tab: Tab): Promise<Address> {
  const { deadline } = tab.call;
  const { allowedOrigins } = tab.settings;
  const frame = tab.selectedFrame;
  const status = await retryWhileNavigating(deadline, () => tab.status(deadline, { sameOriginOnly: !frame }));
  const document = status.find(({ frames }) => `${frames.at(-1)?.agent}:${frames.at(-1)?.id}` === frame) ?? status[0];
  for (const { url } of [status[0], document]) {
    const blocked = blockedOriginOf(allowedOrigins, url);
    if (blocked) throw outsideOrigins(allowedOrigins, blocked);
  }
  const { key, id, frames } = document;
  const agent = key.slice(0, key.lastIndexOf(':'));
  const holder = frames.at(-1);
  return { agent, id, frames, depth: holder?.agent === agent ? holder.depth + 1 : 0 };
}

/** Checks the server's options and the syntax. */
export async function admitScript({ allowScript, readOnly }: Settings, source: string): Promise<Script> {
  if (readOnly || !allowScript) throw new Failure('POLICY', { is: 'scriptsForbidden', readOnly });
  return prepareScript(source);
}

/**
 * Gives a wait its probe, which runs the script anew in the selected frame.
 * A script's error is an answer, since what it reaches for may not have loaded yet.
 */
export async function scriptCondition(
  tab: Tab,
  source: string,
): Promise<(wait: Deadline) => Promise<{ holds: boolean; error?: string }>> {
  const script = await admitScript(tab.settings, source);
  return async (wait) => {
    const end = await runScript(tab, script, await rootInScope(tab), wait);
    tab.browser.scripts.noteUnfinished(null);
    if (end.end === 'dialog') throw new DialogOpen(end.dialog, true);
    if (end.end === 'threw') return { holds: false, error: end.message };
    return { holds: end.end === 'returned' && end.truthy };
  };
}
