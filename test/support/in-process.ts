import { Caller } from '../../src/selftest/caller.ts';
import { Recorder } from '../../src/flows/recorder.ts';
import { dispatch } from '../../src/server/dispatcher.ts';
import type { Client } from '../../src/policy/files.ts';
import type { Session } from '../../src/browser/session.ts';

/** Calls a session in this process, which is the only way to give it a fake helper. */
export function callerOf(session: () => Session, confirm: Client['confirm'] = async () => null): Caller {
  const client = { roots: async () => [], confirm };
  const recorder = new Recorder();
  const callTool = ({ name, arguments: args }) =>
    dispatch(session(), { name, args, client, recorder, signal: new AbortController().signal });
  return Object.assign(Object.create(Caller.prototype), { onCall: () => {}, client: { callTool } });
}
