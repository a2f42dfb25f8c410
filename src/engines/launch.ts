import type { Deadline } from '../common/deadline.ts';
import type { EngineKind, Settings } from '../common/settings.ts';
import type { Desktop } from '../desktop/desktop.ts';
import type { Engine } from './engine.ts';

/** Each engine is loaded on first use, which keeps selenium-webdriver out of the server's start. */
export async function launchEngine(
  kind: EngineKind,
  settings: Settings,
  desktop: Desktop,
  url: string,
  deadline: Deadline,
): Promise<Engine> {
  if (kind === 'chromium') return (await import('./chromium/launch.ts')).launchChromium(settings, deadline);
  // --driver-path belongs to the default engine, and a start may choose the other.
  const own = settings.engine === 'ie' ? settings : { ...settings, driverPath: undefined };
  return (await import('./ie/launch.ts')).launchIe(own, desktop, url, deadline);
}
