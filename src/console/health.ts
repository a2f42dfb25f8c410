// The doctor's checks, and one for the relay.
import { TIMES } from '../common/times.ts';
import { describeDrift } from '../relay/known-tools.ts';
import type { RelayReport } from '../relay/report.ts';
import type { Session } from '../browser/session.ts';
import { type Check, notMeasured, ok, type Verdict } from '../setup/check.ts';
import { type Findings, measure } from '../setup/findings.ts';
import { judge } from '../setup/judge.ts';

export function measureMachine(session: Session): Promise<Findings> {
  const { settings, desktop } = session;
  const examine = (): Promise<Findings> => measure(settings, desktop, TIMES.quickSelfTest);
  // The helper's self-test shows windows, which must not take the focus from a call's input.
  return desktop.supported && settings.engine === 'ie' ? session.inTurn(examine) : examine();
}

export async function machineChecks(session: Session): Promise<Check[]> {
  const checks = judge(await measureMachine(session));
  if (checks.some(({ id }) => id === 'helper')) return checks;
  return [...checks, { id: 'helper', ...notMeasured('Only IE mode on this desktop needs the Windows helper.') }];
}

/** Never a blocker: nothing else needs Lightpanda. */
export function relayVerdict({ binary, running, error }: RelayReport): Verdict {
  if (error) {
    const { found, fix } = error;
    const isWanted = binary !== null || !!process.env['LIGHTPANDA_BINARY'];
    return isWanted ? { status: 'warning', found, fix } : { ...notMeasured(`${found} Only the relay needs it.`), fix };
  }
  if (!running) return ok(`Lightpanda starts on first need: ${binary?.path}`);
  const found = `${running.identity} runs with ${running.tools} tools: ${binary?.path}`;
  const drift = describeDrift(running.drift);
  if (!drift) return ok(found);
  return running.drift.missing.length > 0
    ? {
        status: 'warning',
        found: `${found}. ${drift}`,
        fix: 'Update Lightpanda if you need a missing tool. The others work.',
      }
    : ok(`${found}. ${drift}`);
}
