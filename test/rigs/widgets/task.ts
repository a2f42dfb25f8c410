import { join } from 'node:path';
import { unpacked } from '../lab/support/cache.ts';
import type { Agent } from './agent.ts';

/** Something that a person can do with a widget. It is done with what the answers show, and judged by the page. */
export interface Task {
  name: string;
  /** The markup of the page, or the path of a demo that the library ships. Each package is served under its name: `/jquery/dist/jquery.js`. */
  page: string;
  /** The task in words, for a model. One that reads says in what form to answer. */
  ask?: string;
  /** A task that reads gives what it has read. */
  act(agent: Agent): Promise<unknown>;
  /** An expression for the library's own state, which the agent never sees. */
  state: string;
  /** What that state must be. Without it, the state is what `act` must have read. */
  expected?: unknown;
}

export interface Library {
  name: string;
  /** Each npm package with its version, or a function that installs something else and gives its folder. */
  packages: Record<string, string | (() => Promise<string>)>;
  /** Its published figure is from the first run, before any change of the product was made with it in view. */
  isHeldOut?: boolean;
  tasks: Task[];
}

/** For a library that is a folder of a Debian package. */
export const debianFolder = (name: string, path: string) => async () => join(await unpacked(name), path);

/** `stuck`: an answer said that it had failed, or did not show what was needed. `misled`: no answer did, and the result is wrong. */
export type Result = 'done' | 'stuck' | 'misled';
