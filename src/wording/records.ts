// Session records, and cleaning up after a server that died.
import type { Sentences } from './voice.ts';

type Process = { pid: number };

export const records = {
  driverMisnamed: ({ path }: { path: string }) =>
    `The driver's file must be named IEDriverServer.exe, so that it can be cleaned up safely: ${path}`,
  driverUnproven: ({ pid }: Process) => `The identity of driver ${pid} cannot be checked, so it is left alone.`,
  driverExitUnconfirmed: ({ pid }: Process) => `The exit of driver ${pid} was not confirmed, so its record is kept.`,
  processUnidentified: ({ pid, isDriver, winerror }: Process & { isDriver: boolean; winerror?: number }) =>
    `Cannot identify ${isDriver ? 'the driver' : 'this server'} (PID ${pid}): ${winerror === undefined ? 'it has exited' : `Windows error ${winerror}`}.`,
  sessionIdMalformed: 'session_id must be a lower-case UUID, as browser_sessions lists it.',
  sessionRecordMissing: ({ id }: { id: string }) => [
    `The record of session ${id} is missing or invalid.`,
    'See browser_sessions.',
  ],
  sessionStillOwned: ({ id, pid, isAlive }: Process & { id: string; isAlive: boolean }) => [
    `The owner of session ${id} (PID ${pid}) ${isAlive ? 'is still running' : 'cannot be checked'}, so nothing was done.`,
    'Use browser_close there.',
  ],
} satisfies Sentences;
