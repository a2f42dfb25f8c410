// Calls the page agent, and steers the driver to the window and frame that each call needs.
import { randomBytes } from 'node:crypto';
import type { Deadline } from '../common/deadline.ts';
import { TIMES } from '../common/times.ts';
import { type ElementHandle, type Engine, EngineFailure, failedAs } from '../engines/engine.ts';
import {
  AGENT_PROPERTY,
  type Answered,
  type Logged,
  type Operation,
  type Operations,
  type Reply,
  type Request,
} from '../page/protocol.ts';
import type { PageElement } from '../reading/tree.ts';
import type { PageSecrets } from '../policy/secrets/page-secrets.ts';
import { agentScript, type Cargo, MISSING } from './agent-script.ts';

/** An element, and how many frames below its agent's window it lies. */
export interface FrameHop {
  agent: string;
  id: number;
  depth: number;
}

/** An element with the frames that lead to it from the top. */
export interface Address extends FrameHop {
  frames: FrameHop[];
}

export const MAX_FRAME_DEPTH = 12;
const MAX_FRAME_HANDLES = 200;
const MAX_AGENTS = 200;

/** Whether the agent goes on, from a timer, to do something that the page's own handlers will answer. */
function startsInput({ op, args }: Request<Operation>): boolean {
  if (op === 'arm') return (args as Operations['arm'][0]).scripted;
  return op === 'startScript' || (op === 'leave' && !(args as Operations['leave'][0]).begun);
}

export function addressOf({ id, document: { agent, frame } }: PageElement): Address {
  if (!frame) return { agent, id, depth: 0, frames: [] };
  const { frames, ...step } = addressOf(frame);
  return { agent, id, depth: step.agent === agent ? step.depth + 1 : 0, frames: [...frames, step] };
}

/** The frames that lead to the window on which the element's agent lives. */
export function agentFrames({ frames, depth }: Address): FrameHop[] {
  return frames.slice(0, frames.length - depth);
}

/** The agent's decoder knows no escape but \uXXXX. */
export function toAscii(value: unknown): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/\\u[0-9a-f]{4}|\\.|[^ -~]/g, (match) =>
    match.length === 6 ? match : escape(match.length === 2 ? (JSON.parse(`"${match}"`) as string) : match),
  );
}

/** A page's own `var parent` hides that property, which cannot happen to `top`. */
export function agentExpression(frames: number, depth: number): string {
  const view = depth === 0 ? 'window' : depth === frames ? 'window.top' : `window${'.parent'.repeat(depth)}`;
  return `${view}.${AGENT_PROPERTY}`;
}

/** A script that gives the element, or that option of it, when it runs behind so many frames. */
export function elementScript(frames: number, { agent, id, depth }: FrameHop, option = -1): string {
  return `var a=${agentExpression(frames, depth)};return a?a.element(${toAscii(agent)},${toAscii(id)},${option}):null;`;
}

/** Repeats a read, never an action, while the page is between two documents. */
export async function retryWhileNavigating<T>(deadline: Deadline, read: () => Promise<T>): Promise<T> {
  let doubt: Deadline | undefined;
  for (;;) {
    try {
      return await read();
    } catch (error) {
      if (failedAs(error, 'script', 'other', 'unanswered')) doubt ??= deadline.within(TIMES.doubtfulError);
      else if (!failedAs(error, 'moved', 'timeout')) throw error;
      if (deadline.passed && failedAs(error, 'moved')) throw new EngineFailure('timeout', error.outcome, true);
      if (deadline.passed || (doubt?.passed && !failedAs(error, 'moved', 'timeout'))) throw error;
      await deadline.pause(TIMES.retryPoll);
    }
  }
}

export class PageAgentClient {
  private entered: string | null = null;
  private onLogs: ((logged: Logged) => void) | null = null;
  /** Keys of the frames that the driver has entered; null when that is not known. */
  private place: string[] | null = [];
  private readonly frameHandles = new Map<string, ElementHandle>();
  /** The pieces of its script that each agent is known to have. */
  private readonly pieces = new Map<string, Set<number>>();
  /** Set from `expectInput` until an agent has answered with the script of input in it. */
  private awaited: { agent: string | undefined } | null = null;
  /** The top page is likely to have no agent, so the next question to it brings one. */
  private isNewPageLikely = true;

  constructor(
    private readonly engine: Engine,
    private readonly secrets: PageSecrets,
  ) {}

  /** The window that the driver is in. Null when that is not known. */
  get window(): string | null {
    return this.entered;
  }

  /** Takes the driver to be in that window. With null, the next `useWindow` is sure to switch. */
  assumeWindow(handle: string | null): void {
    this.entered = handle;
  }

  /** From now on agents listen to their pages, and send what they heard along with any answer. */
  listenToLogs(listener: (logged: Logged) => void): void {
    this.onLogs = listener;
  }

  /**
   * The next question to a top agent carries the script of input, unless it is this agent and has that already. Native
   * input is armed from the target's frame, from where no script can be added.
   */
  expectInput(agent: string | undefined): void {
    this.awaited = { agent };
  }

  expectNewPage(): void {
    this.isNewPageLikely = true;
  }

  hasInputScript(agent: string): boolean {
    return this.lackedBy(agent, PAGE_AGENT_SOURCE.needs.arm).length === 0;
  }

  async useWindow(handle: string, deadline: Deadline): Promise<void> {
    if (this.entered === handle) return;
    this.entered = null;
    await this.engine.switchWindow(handle, deadline);
    this.entered = handle;
    this.place = [];
  }

  /**
   * False if a frame has gone. IEDriver drops its frame whenever the top document loads, but each look at a page begins
   * at the top, so the driver's place is trusted only for the steps of one look.
   */
  async enter(frames: FrameHop[], deadline: Deadline): Promise<boolean> {
    const wanted = frames.map(({ agent, id }) => `${agent}:${id}`);
    const isOnTheWay = this.place?.every((key, level) => key === wanted[level]);
    const reached = isOnTheWay ? (this.place?.length ?? 0) : 0;
    this.place = null;
    if (!isOnTheWay) await this.engine.enterFrame(null, deadline);
    for (const [level, frame] of frames.entries()) {
      if (level >= reached && !(await this.stepInto(frame, level, deadline))) return false;
    }
    this.place = wanted;
    return true;
  }

  /** Leaves the driver in the element's frame, where alone the handle is valid. */
  async handleOf(address: Address, option: number, deadline: Deadline): Promise<ElementHandle | null> {
    const entered = await this.enter(address.frames, deadline);
    return entered ? this.handleHere(address, address.frames.length, option, deadline) : null;
  }

  /** Asks whichever agent lives behind those frames, installing one if there is none. Null if a frame has gone. */
  async ask<Name extends Operation>(
    frames: FrameHop[],
    op: Name,
    args: Operations[Name][0],
    deadline: Deadline,
  ): Promise<Answered<Name> | null> {
    if (!(await this.enter(frames, deadline))) return null;
    const request = { op, agent: '', args };
    const awaited = frames.length === 0 ? this.awaited : null;
    const { needs } = PAGE_AGENT_SOURCE;
    const needed = [...new Set([...needs[op], ...(awaited ? needs.arm : [])])].sort((a, b) => a - b);
    const send = (cargo: Cargo): Promise<Answered<Name> | null> =>
      this.send(agentExpression(0, 0), { ...cargo, needed }, request, deadline);
    const installsAtOnce = frames.length === 0 && this.isNewPageLikely;
    this.isNewPageLikely &&= !installsAtOnce;
    const answered =
      (installsAtOnce ? null : await send({ carried: this.lackedBy(awaited?.agent, needed) })) ??
      (await send({ carried: needed, newAgent: randomBytes(6).toString('hex') }));
    if (!answered) throw new EngineFailure('script', { is: 'agentNotKept' }, true);
    return answered;
  }

  /** Asks the agent that knows the element. Null if it has gone. `here`: the driver is in the element's frame already. */
  async askAbout<Name extends Operation>(
    address: Address,
    op: Name,
    args: Operations[Name][0],
    deadline: Deadline,
    here = false,
  ): Promise<Operations[Name][1] | null> {
    return (await this.answerAbout(address, op, args, deadline, here))?.value ?? null;
  }

  /** As `askAbout`, with all that the answer brings along. `finder` is for `Engine.script`. */
  async answerAbout<Name extends Operation>(
    address: Address,
    op: Name,
    args: Operations[Name][0],
    deadline: Deadline,
    here = false,
    finder?: string,
  ): Promise<Answered<Name> | null> {
    if (!here && !(await this.enter(agentFrames(address), deadline))) return null;
    const agent = agentExpression(address.frames.length, here ? address.depth : 0);
    const needed = PAGE_AGENT_SOURCE.needs[op];
    const isInFrame = here && address.depth > 0;
    if (isInFrame && this.lackedBy(address.agent, needed).length > 0 && !(await this.supply(address, needed, deadline)))
      return null;
    const cargo = { needed, carried: isInFrame ? [] : this.lackedBy(address.agent, needed) };
    return this.send(agent, cargo, { op, agent: address.agent, args }, deadline, finder);
  }

  private lackedBy(agent = '', needed: number[]): number[] {
    return needed.filter((piece) => !this.pieces.get(agent)?.has(piece));
  }

  /** Takes the pieces to the agent's own window, and comes back to the element's frame. False if either has gone. */
  private async supply(address: Address, needed: number[], deadline: Deadline): Promise<boolean> {
    const request = { op: 'status' as const, agent: address.agent, args: { count: false } };
    return (
      (await this.enter(agentFrames(address), deadline)) &&
      !!(await this.send(agentExpression(0, 0), { needed, carried: needed }, request, deadline)) &&
      this.enter(address.frames, deadline)
    );
  }

  private notePieces(agent: string, pieces: number[]): void {
    if (this.pieces.size >= MAX_AGENTS && !this.pieces.has(agent)) this.pieces.delete(this.pieces.keys().next().value!);
    this.pieces.set(agent, new Set([...(this.pieces.get(agent) ?? []), ...pieces]));
  }

  private async stepInto(frame: FrameHop, level: number, deadline: Deadline): Promise<boolean> {
    const key = `${frame.agent}:${frame.id}`;
    const handle = this.frameHandles.get(key) ?? (await this.handleHere(frame, level, -1, deadline));
    if (!handle) return false;
    // Put back only if it works, so that a second try asks the page whether the frame is still there.
    this.frameHandles.delete(key);
    await this.engine.enterFrame(handle, deadline);
    if (this.frameHandles.size >= MAX_FRAME_HANDLES) this.frameHandles.clear();
    this.frameHandles.set(key, handle);
    return true;
  }

  private handleHere(step: FrameHop, level: number, option: number, deadline: Deadline): Promise<ElementHandle | null> {
    return this.engine.element(elementScript(level, step, option), deadline);
  }

  private async send<Name extends Operation>(
    agent: string,
    cargo: Cargo,
    request: Request<Name>,
    deadline: Deadline,
    finder?: string,
  ): Promise<Answered<Name> | null> {
    const source = agentScript(PAGE_AGENT_SOURCE, agent, cargo);
    const args = this.secrets.restore(request.op, request.args);
    const argument = toAscii({ ...request, args, ...(this.onLogs && { logs: true }) });
    const text = await this.engine
      .script(source, argument, deadline, finder)
      .catch((error: unknown) => {
        if (this.place?.length) this.place = null;
        throw error;
      })
      .finally(() => startsInput(request) && this.engine.leavePrompts?.expect());
    if (text === null) throw new EngineFailure('moved', { is: 'agentSilent' }, true);
    if (text === MISSING) return null;
    let reply: Reply<Name>;
    try {
      reply = JSON.parse(text) as Reply<Name>;
    } catch {
      throw new EngineFailure('other', { is: 'answerGarbled' }, true);
    }
    if (cargo.needed?.length) this.notePieces(reply.agent, cargo.needed);
    if ('fault' in reply) throw new EngineFailure('script', { is: 'agentFault', fault: reply.fault }, true);
    if ('gone' in reply) return null;
    if (PAGE_AGENT_SOURCE.needs.arm.every((piece) => cargo.needed?.includes(piece))) this.awaited = null;
    this.engine.leavePrompts?.noteHandler(reply.asksBeforeLeaving);
    if (reply.logs) this.onLogs?.(reply.logs);
    this.secrets.mask(request.op, reply.agent, reply.value);
    this.secrets.mask('capture', reply.agent, reply.captured);
    this.secrets.mask('status', reply.agent, reply.status);
    return reply;
  }
}
