// Calls that the server makes itself, to replay a flow. They go through the dispatcher, and are not recorded.
import type { Ending } from '../flows/recording.ts';
import type { Client } from '../policy/files.ts';
import type { ToolCall } from './dispatcher.ts';

export type InnerCall = (name: string, args: Record<string, unknown>, signal: AbortSignal) => Promise<Ending>;

/** The caller has the session's turn already, so these do not queue. */
export function innerCalls(dispatch: (request: ToolCall) => Promise<unknown>, client: Client): InnerCall {
  return async (name, args, signal) => {
    let ending: Ending | undefined;
    await dispatch({ name, args, client, signal, inner: (told) => (ending = told) });
    return ending as Ending;
  };
}
