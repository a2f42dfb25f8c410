import { fileURLToPath } from 'node:url';
import type { Settings } from '../common/settings.ts';
import { openDesktop } from '../desktop/desktop.ts';
import { Session } from '../browser/session.ts';

/** The helper sits beside the bundle. */
export function openSession(settings: Settings): Session {
  const helperPath = fileURLToPath(new URL('ie-mode-helper.exe', import.meta.url));
  return new Session(settings, openDesktop({ home: settings.home, helperPath, logging: settings }));
}
