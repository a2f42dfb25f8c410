import { causeOf, Failure } from '../common/errors.ts';
import { word } from '../wording/index.ts';
import type { Binary } from './locate.ts';
import type { Relay, Running } from './relay.ts';

/** The answer of `relay --check`, and of the console's binary check. */
export interface RelayReport {
  binary: Binary | null;
  running: Running | null;
  error: { code: string; message: string; found: string; fix: string } | null;
}

/** With `start` it also starts Lightpanda, if none is running, to learn its tools. */
export async function reportOn(relay: Relay, start: boolean): Promise<RelayReport> {
  let binary: Binary | null = null;
  try {
    binary = await relay.locate();
    if (start) await relay.start();
    else if (relay.startFailure) throw relay.startFailure;
    return { binary, running: relay.running, error: null };
  } catch (error) {
    const code = error instanceof Failure ? error.code : 'INTERNAL';
    const cause = causeOf(error);
    const message = word(cause);
    const { found, fix } = cause.is === 'foundAndFix' ? cause : { found: message, fix: '' };
    return { binary, running: null, error: { code, message, found, fix } };
  }
}
