// Takes every tool call through the same steps: find, check, queue, run against a deadline, render.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { Deadline } from '../common/deadline.ts';
import { Failure, ToolError } from '../common/errors.ts';
import { explain } from '../wording/index.ts';
import type { EngineKind } from '../common/settings.ts';
import { TIMES } from '../common/times.ts';
import { type Ending, record } from '../flows/recording.ts';
import type { Browser } from '../browser/browser.ts';
import { Call } from '../browser/call.ts';
import type { Client } from '../policy/files.ts';
import { handlesOf, withShortHandles } from '../browser/handles.ts';
import type { Session } from '../browser/session.ts';
import { TOOLS, withheldBy } from '../tools/catalogue.ts';
import type { Answer, Tool } from '../tools/tool.ts';
import { parseArguments } from './arguments.ts';
import { innerCalls } from './inner-calls.ts';
import { maskFor } from './masking.ts';
import { renderAnswer, renderError } from './results.ts';

export interface ToolCall {
  name: string;
  args: Record<string, unknown> | undefined;
  client: Client;
  signal: AbortSignal;
  report?(progress: string): void;
  /** Set on a flow's step, which runs in the turn of its run. It is told how the call ended. */
  inner?(ending: Ending): void;
}

function admit({ settings }: Session, { name, args }: ToolCall): { tool: Tool; args: Record<string, unknown> } {
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool) {
    const offered = TOOLS.filter((other) => !withheldBy(other, settings)).map((other) => other.name);
    throw new ToolError(
      'INVALID_ARGUMENT',
      `Unknown tool ${JSON.stringify(name.slice(0, 80))}. The tools are: ${offered.join(', ')}.`,
    );
  }
  const option = withheldBy(tool, settings);
  if (option) throw new ToolError('POLICY', `${name} is not available, because the server runs with ${option}.`);
  const parsed = parseArguments(tool, args, settings.classicTools);
  if (settings.readOnly && tool.effect === 'act' && !tool.isHarmless?.(parsed)) {
    throw new ToolError(
      'POLICY',
      `${name} cannot do that, because the server runs with --read-only. It can read and dismiss.`,
    );
  }
  return { tool, args: parsed };
}

/** An error knows only of its own step, and the call knows what was sent before it. */
function accountFor({ secrets }: Session, error: unknown, call: Call | null): Failure {
  const known =
    error instanceof Failure ? error : new ToolError('INTERNAL', `A fault in ie-mode-mcp: ${explain(error)}`);
  if (known !== error) process.stderr.write(secrets.mask(`${error instanceof Error ? error.stack : String(error)}\n`));
  return known.sent === 'no' && call && call.sent !== 'no' ? new Failure(known.code, known.outcome, call.sent) : known;
}

async function runToDeadline(work: Promise<Answer>, tool: Tool, call: Call): Promise<Answer> {
  const result = await new Deadline(call.deadline.remaining + TIMES.callBackstop).race(work);
  if (result !== 'late') return result.value;
  throw new ToolError(
    'TIMEOUT',
    'The call ran out of time. Check the page with browser_snapshot.',
    tool.effect === 'read' ? 'no' : 'unknown',
  );
}

/** A download may begin or end during any call, even one that fails. `earlier` is the browser that the call found. */
async function noteDownloads(session: Session, earlier: Browser | null, tool: Tool, call: Call): Promise<void> {
  const { browser, desktop } = session;
  // A bar that was in a tab before it was attached is the person's.
  await browser?.downloadBar.noteNews(desktop, call, tool.effect !== 'read' && browser === earlier);
  if (earlier && earlier !== browser) call.notify(...(await earlier.downloads.takeNews(call.deadline, true)));
  if (browser) call.notify(...(await browser.downloads.takeNews(call.deadline, false)));
}

export function dispatch(session: Session, request: ToolCall): Promise<CallToolResult> {
  const { settings } = session;
  const { client, report, inner } = request;
  const callTool = innerCalls((step) => dispatch(session, step), client);
  const inTurn: Session['inTurn'] = inner ? (work) => work() : (work) => session.inTurn(work);
  return inTurn(async () => {
    let call: Call | null = null;
    const log = session.runLog.begin(request.name, request.args);
    const earlier = handlesOf(session.browser);
    const isForReading = settings.output === 'text' && !settings.classicTools;
    const logged: typeof log = (result, error) =>
      log(isForReading ? withShortHandles(result, [...earlier, ...handlesOf(session.browser)]) : result, error);
    const ending: Omit<Ending, 'call'> = { name: request.name, args: {} };
    try {
      const { tool, args } = admit(session, request);
      ending.args = args;
      const limit = settings.timeoutMs + TIMES.callMargin + (tool.extraMs?.(args, settings) ?? 0);
      const current = (call = new Call(new Deadline(limit, request.signal), client));
      current.deadline.throwIfCancelled();
      current.notify(...session.takeCarried());
      const run = (): Promise<Answer> => tool.run(args, { session, settings, call: current, client, callTool, report });
      const { browser } = session;
      browser?.downloads.beginCall(tool.effect !== 'read');
      if (tool.effect !== 'read') await browser?.downloadBar.beforeAction(session.desktop);
      const isOffDesktop = typeof tool.offDesktop === 'function' ? tool.offDesktop(args) : tool.offDesktop;
      const work = isOffDesktop ? run() : session.withDesktop(args['engine'] as EngineKind | undefined, run);
      const answer = await runToDeadline(work, tool, current).finally(() =>
        noteDownloads(session, browser, tool, current),
      );
      ending.reply = 'data' in answer ? answer.data : {};
      return logged(renderAnswer(answer, current, settings, maskFor(session.secrets, request.args)));
    } catch (error) {
      const [aside, mask] = [call ?? { notices: [], late: null }, maskFor(session.secrets, request.args)];
      ending.error = accountFor(session, error, call);
      return logged(renderError(request.name, ending.error, aside, settings, mask), ending.error);
    } finally {
      (inner ?? record.bind(null, session))({ ...ending, call });
      if (call && request.signal.aborted) session.noteCancelled(request.name, call);
    }
  });
}
