// Passes calls to one Lightpanda child, which is started on first need and again after it ends. No call is sent twice.
import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import { mkdirSync } from 'node:fs';
import { Deadline } from '../common/deadline.ts';
import { Failure, messageOf, ToolError } from '../common/errors.ts';
import type { Mask } from '../common/log-files.ts';
import { ProcessLog } from '../common/process-log.ts';
import { RunLog } from '../common/run-log.ts';
import type { Settings } from '../common/settings.ts';
import { TIMES } from '../common/times.ts';
import { masker } from '../policy/secrets/secret-matcher.ts';
import { type Arguments, refuseScriptAddress, requireNewFile, unwrap, valuesNamed } from './arguments.ts';
import type { Child } from './child.ts';
import { fromRejection, fromResult } from './failures.ts';
import { describeDrift, type Drift, driftOf, isHarmless, KNOWN_TOOLS, PREFIX, runsScript } from './known-tools.ts';
import { type Binary, findLightpanda, launchOf, type Machine, THIS_MACHINE } from './locate.ts';
import { failure, passOn, withoutCookieValues } from './results.ts';

export interface RelayOptions {
  /** Given to Lightpanda after `mcp`. */
  extraArgs?: string[];
  runLog?: RunLog;
  machine?: Machine;
}

export interface Running {
  pid: number | null;
  identity: string;
  tools: number;
  drift: Drift;
}

const QUOTED_OUTPUT = 300;
/** A shorter value would be found all over any page. */
const SHORTEST_SECRET = 4;
const PAGE_LOST = 'The next call starts a new Lightpanda, with no page and no cookies.';

/** Lightpanda fills in $LP_NAME by itself, and leaves the value in its answers. This turns it back into the name. */
function placeholderMask(environment: NodeJS.ProcessEnv): Mask {
  const secrets = Object.entries(environment).filter(
    ([name, value = '']) => name.startsWith('LP_') && value.length >= SHORTEST_SECRET,
  );
  return masker(secrets.map(([name, value = '']) => [value, `$${name}`] as const));
}

/** Why these options rule the relay out; null when they do not. */
export function refusalOf({ allowedOrigins }: Settings): string | null {
  return allowedOrigins.length > 0
    ? 'The relay cannot hold Lightpanda to --allow-origin, so it does not run with that option.'
    : null;
}

export class Relay {
  /** Called when `tools()` would no longer give what it last gave. */
  onToolsChanged: () => void = () => {};
  onDrift: (description: string) => void = () => {};
  /** Why the last start failed; null once one has not. */
  startFailure: Failure | null = null;
  private readonly machine: Machine;
  private readonly mask: Mask;
  private readonly runLog: RunLog;
  private child: Child | null = null;
  private starting: Promise<Child> | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private listed: string | null = null;
  private reportedDrift: string | null = null;
  private isClosed = false;
  private readonly notices: string[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly options: RelayOptions = {},
  ) {
    this.machine = options.machine ?? THIS_MACHINE;
    this.mask = placeholderMask(this.machine.environment);
    this.runLog = options.runLog ?? new RunLog(settings, this.mask);
  }

  /** Null while no child is ready. */
  get running(): Running | null {
    const { child } = this;
    if (!child || child.ending || this.starting) return null;
    const names = child.tools.map(({ name }) => name);
    return { pid: child.pid, identity: child.identity, tools: names.length, drift: driftOf(names) };
  }

  locate(): Promise<Binary> {
    return findLightpanda(this.machine);
  }

  async start(): Promise<void> {
    await this.ready();
  }

  /** Without a child the known names are listed, so that a client connects and a call can tell what is wrong. */
  async tools(): Promise<Tool[]> {
    const tools = await this.ready().then(
      (child) => child.tools,
      (error: unknown) => {
        const description = `Unavailable for now (${error instanceof Failure ? error.code : 'INTERNAL'}). A call tries again, and says why if it fails.`;
        return KNOWN_TOOLS.map((name): Tool => ({ name, description, inputSchema: { type: 'object' } }));
      },
    );
    this.listed = JSON.stringify(tools);
    return this.offered(tools).map((tool) => ({ ...tool, name: PREFIX + tool.name }));
  }

  /** One call at a time. A cancelled one keeps its turn until Lightpanda has done with it. */
  call(name: string, args: Arguments | undefined, signal: AbortSignal): Promise<CallToolResult> {
    const turn = this.queue.then(async () => {
      // Lightpanda echoes what was filled in, so its answers are never stored.
      const endLog = this.runLog.begin(name, args);
      // The client drops the answer to a call that it cancelled.
      const notices = (): string[] => (signal.aborted ? [] : this.notices.splice(0));
      try {
        const result = passOn(await this.forward(name, args ?? {}, signal), notices(), this.mask);
        endLog({ isError: result.isError });
        return result;
      } catch (thrown) {
        const error =
          thrown instanceof Failure
            ? thrown
            : new ToolError('INTERNAL', `A fault in ie-mode-mcp: ${messageOf(thrown)}`);
        endLog({ failure: error });
        return failure(error, notices(), this.mask, this.settings);
      }
    });
    this.queue = turn.catch(() => {});
    return turn;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.child?.stop('the relay closed');
  }

  private offered(tools: Tool[]): Tool[] {
    return tools.filter((tool) => !this.whyWithheld(tool));
  }

  private whyWithheld(tool: Tool): string | null {
    if (this.settings.readOnly && !isHarmless(tool.name)) return 'with --read-only';
    return runsScript(tool) && !this.settings.allowScript ? 'without --allow-script' : null;
  }

  private toolNamed(name: string, { tools }: Child): Tool {
    const tool = tools.find((candidate) => PREFIX + candidate.name === name);
    const reason = tool && this.whyWithheld(tool);
    if (reason) throw new ToolError('POLICY', `${name} is not available, because the relay runs ${reason}.`);
    if (tool) return tool;
    if (KNOWN_TOOLS.some((known) => PREFIX + known === name))
      throw new ToolError(
        'UNSUPPORTED',
        `This Lightpanda has no ${name}. "ie-mode-mcp relay --check" shows its drift.`,
      );
    const names = this.offered(tools).map((other) => PREFIX + other.name);
    throw new ToolError(
      'INVALID_ARGUMENT',
      `Unknown tool ${JSON.stringify(name.slice(0, 80))}. The tools are: ${names.join(', ')}.`,
    );
  }

  private async forward(name: string, given: Arguments, signal: AbortSignal): Promise<CallToolResult> {
    const child = await this.ready();
    const tool = this.toolNamed(name, child);
    const args = unwrap(given, tool);
    if (tool.name === 'save') requireNewFile(args, this.settings.outputDir);
    if (!this.settings.allowScript || this.settings.readOnly) refuseScriptAddress(args);
    if (signal.aborted) throw new Failure('CANCELLED', { is: 'cancelled' });

    const asked = valuesNamed(args, 'timeout').map((value) =>
      Number(value) > 0 ? Number(value) + TIMES.relayGrace : 0,
    );
    const limit = Math.max(this.settings.timeoutMs, Math.min(Math.max(...asked), TIMES.longestRelayCall));
    const answer = await new Deadline(limit)
      .race(child.call(tool.name, args))
      .catch((error: unknown) => {
        if (!child.ending) throw fromRejection(error);
        const message = `Lightpanda stopped during the call (${child.ending}), which was not sent again. ${PAGE_LOST}`;
        throw new ToolError('PROCESS_NOT_READY', message + this.lastWords(child), 'unknown');
      })
      .finally(() => {
        if (signal.aborted)
          this.notices.push(`${name} was cancelled, but had reached Lightpanda. Look before you repeat it.`);
      });
    if (answer === 'late') {
      // It is ended, so that it cannot act after we have given up.
      await child.stop(`no answer in ${limit / 1000} s`);
      const message = `Lightpanda did not answer in ${limit / 1000} s and was ended. The call was not sent again. ${PAGE_LOST}`;
      throw new ToolError('PROTOCOL_TIMEOUT', message, 'unknown');
    }
    const error = fromResult(answer.value, isHarmless(tool.name));
    if (error) throw error;
    return tool.name === 'getCookies' ? withoutCookieValues(answer.value) : answer.value;
  }

  private async ready(): Promise<Child> {
    if (this.starting) return this.starting;
    if (this.child && !this.child.ending) return this.child;
    return (this.starting = this.startChild().finally(() => (this.starting = null)));
  }

  private async startChild(): Promise<Child> {
    const { settings, machine } = this;
    const refusal = refusalOf(settings);
    if (refusal) throw new ToolError('POLICY', refusal);
    const lost = this.child?.ending;
    if (lost) this.notices.push(`The earlier Lightpanda ended (${lost}). Its page, node ids and cookies are gone.`);
    this.child = null;
    const binary = await this.locate();
    const { Child } = await import('./child.ts');
    if (this.isClosed) throw new ToolError('PROCESS_NOT_READY', 'The relay has closed.');

    const launch = { ...launchOf(binary, this.options.extraArgs ?? [], machine), cwd: settings.outputDir };
    const child = (this.child = new Child(launch, new ProcessLog(settings, 'lightpanda', this.mask)));
    try {
      mkdirSync(settings.outputDir, { recursive: true });
      await child.start(Math.min(settings.launchMs, 45_000));
    } catch (error) {
      this.child = null;
      const fix = `Check that it is built for this system, and new enough to have the "mcp" command.${this.lastWords(child)}`;
      const found = `${binary.path} did not start (${messageOf(error)}).`;
      throw (this.startFailure = new Failure('PROCESS_NOT_READY', { is: 'foundAndFix', found, fix }));
    }
    this.startFailure = null;
    child.onToolsChanged = () => this.noteTools(child);
    this.noteTools(child);
    return child;
  }

  private noteTools({ tools, log }: Child): void {
    const drift = describeDrift(driftOf(tools.map(({ name }) => name)));
    if (drift) log.note(drift);
    if (drift && drift !== this.reportedDrift) this.onDrift(drift);
    this.reportedDrift = drift;
    if (this.listed !== null && this.listed !== JSON.stringify(tools)) this.onToolsChanged();
  }

  private lastWords({ lastOutput }: Child): string {
    const words = this.mask(lastOutput).trim().slice(-QUOTED_OUTPUT);
    return words && ` Its last output: ${JSON.stringify(words)}`;
  }
}
