import { type ErrorCode, Failure } from '../common/errors.ts';
import type { Settings } from '../common/settings.ts';
import type { Desktop } from '../desktop/desktop.ts';
import type { Judgement } from './check.ts';
import { desktopState, ie11Feature, protectedMode } from './windows-settings.ts';

function refuseIfBlocker(code: ErrorCode, judgement: Judgement): void {
  if (judgement.status === 'blocker') throw new Failure(code, judgement.finding);
}

/**
 * On some of these IEDriver would hang for a minute and name no cause. What cannot be measured refuses nothing,
 * and a missing Edge or driver is left to the launch, which looks for them first.
 */
export async function refuseCertainBlocker(settings: Settings, desktop: Desktop): Promise<void> {
  if (settings.webdriverUrl || !desktop.supported) return;
  if (!desktop.helperPresent) throw new Failure('BINARY_NOT_FOUND', { is: 'helperAbsent' });
  refuseIfBlocker('DESKTOP_LOCKED', desktopState(await desktop.lockState()));
  const facts = await desktop.facts().catch(() => null);
  if (!facts) return;
  refuseIfBlocker('BINARY_NOT_FOUND', ie11Feature(facts));
  refuseIfBlocker('PROCESS_NOT_READY', protectedMode(facts, settings.ignoreProtectedMode));
}
