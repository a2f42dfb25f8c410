import { isDeepStrictEqual } from 'node:util';
import type { Caller } from '../../../src/selftest/caller.ts';
import { Agent } from './agent.ts';
import type { Result, Task } from './task.ts';

/** An MCP server under test. */
export interface Server {
  agent: Agent;
  open(url: string): Promise<unknown>;
  state(expression: string): Promise<unknown>;
  /** Whether this error only says that the task has no script for this server. */
  leavesOut?(error: unknown): boolean;
  close(): Promise<unknown>;
}

export function ourServer(caller: Caller): Server {
  let opened = 0;
  return {
    agent: new Agent(caller),
    open: (url) => caller.call(opened++ === 0 ? 'browser_start' : 'browser_navigate', { url }),
    async state(expression) {
      const answer = await caller.call('browser_evaluate', { script: `[${expression}]` });
      return JSON.parse(/^value: (.*)/m.exec(answer)![1])[0];
    },
    close: () => caller.close(),
  };
}

/** One attempt at a task. Null if it is left out. */
export async function attempt(
  server: Server,
  task: Task,
  url: string,
): Promise<{ result: Result; why: string } | null> {
  await server.open(url);
  let read: unknown, state: unknown;
  try {
    read = await task.act(server.agent);
    // A library that is too new for a document mode cannot even say its state there.
    state = await server.state(task.state);
  } catch (error) {
    return server.leavesOut?.(error) ? null : { result: 'stuck', why: (error as Error).message };
  }
  const [got, wanted] = 'expected' in task ? [state, task.expected] : [read, state];
  if (isDeepStrictEqual(got, wanted)) return { result: 'done', why: '' };
  return { result: 'misled', why: `got ${JSON.stringify(got)}, and not ${JSON.stringify(wanted)}` };
}
