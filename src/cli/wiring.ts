import { fileURLToPath } from 'node:url';
import type { Settings } from '../common/settings.ts';
import { moveFormerState } from '../common/state-folder.ts';
import { openDesktop } from '../desktop/desktop.ts';
import { Session } from '../browser/session.ts';
import { refuseCertainBlocker } from '../setup/preflight.ts';

/** The helper sits beside the bundle. */
export function openSession(settings: Settings): Session {
  moveFormerState(settings);
  const helperPath = fileURLToPath(new URL('ie-mode-helper.exe', import.meta.url));
  const desktop = openDesktop({ home: settings.formerHome ?? settings.home, helperPath, logging: settings });
  return new Session(settings, desktop, () => refuseCertainBlocker(settings, desktop));
}
