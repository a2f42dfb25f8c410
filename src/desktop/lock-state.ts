import { causeOf, type Outcome } from '../common/errors.ts';
import type { Caller } from './helper-client.ts';
import { LOCK_STATE, type WireLockState } from './protocol.ts';

/** Its keys are released: callers see them. */
export type LockState =
  | { state: WireLockState['state']; session_id: number; connection_state: number }
  | { state: 'unknown'; winerror: number }
  | { state: 'unknown'; reason: Outcome };

export async function readLockState(helper: Caller): Promise<LockState> {
  try {
    const { state, sessionId, connectionState, winerror } = await helper.call(LOCK_STATE, {});
    if (winerror !== null) return { state: 'unknown', winerror };
    if (sessionId === null || connectionState === null)
      return { state: 'unknown', reason: { is: 'lockStateUnreadable' } };
    return { state, session_id: sessionId, connection_state: connectionState };
  } catch (error) {
    return { state: 'unknown', reason: causeOf(error) };
  }
}
