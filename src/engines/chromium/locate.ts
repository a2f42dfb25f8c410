import type { Deadline } from '../../common/deadline.ts';
import type { Outcome } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import { askSeleniumManager, EDGE_IN_PROGRAM_FOLDERS, inProgramFolders, isFile, onPath } from '../binaries.ts';
import { driversNamed, requireFile } from '../binaries.ts';

export interface ChromiumBinaries {
  browser: string;
  driver: string;
}

type Paths = Pick<Settings, 'browserPath' | 'driverPath' | 'edgePath' | 'engine'>;

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const MAC_APPLICATIONS = ['Google Chrome', 'Microsoft Edge', 'Chromium'];

export function isEdge(browser: string | undefined): boolean {
  return /edge[^\\/]*$/i.test(browser ?? '');
}

export function driverNameFor(browser: string | undefined): string {
  return isEdge(browser) ? 'msedgedriver' : 'chromedriver';
}

function installedBrowsers(): string[] {
  if (process.platform === 'win32') {
    return [EDGE_IN_PROGRAM_FOLDERS, 'Google/Chrome/Application/chrome.exe'].flatMap((path) => inProgramFolders(path));
  }
  const applications = MAC_APPLICATIONS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
  return [...applications.filter(isFile), ...COMMANDS.flatMap(onPath)];
}

/** What is on disk, preferring a browser whose driver is there too. It downloads nothing. */
export function findChromium(paths: Paths): Partial<ChromiumBinaries> {
  const named = paths.browserPath ?? paths.edgePath;
  // --driver-path belongs to the default engine, and a start may choose the other.
  const namedDriver = paths.engine === 'chromium' ? paths.driverPath : undefined;
  const pairs = (named ? [named] : installedBrowsers()).map((browser) => ({
    browser,
    driver: namedDriver ?? driversNamed(driverNameFor(browser))[0],
  }));
  const matched = pairs.find(({ browser, driver }) => driver && isEdge(driver) === isEdge(browser));
  return matched ?? pairs[0] ?? { driver: namedDriver };
}

export async function requireChromium(paths: Paths, deadline: Deadline): Promise<ChromiumBinaries> {
  const { browser, driver } = findChromium(paths);
  if (browser) requireFile(browser, paths.browserPath ? '--browser-path' : '--edge-path');
  if (driver) requireFile(driver, '--driver-path');
  if (browser && driver) return { browser, driver };

  const args = ['--browser', isEdge(browser) ? 'edge' : 'chrome', ...(browser ? ['--browser-path', browser] : [])];
  const missing: Outcome = browser ? { is: 'chromiumDriverNotFound', browser } : { is: 'chromiumNotFound' };
  const fetched = await askSeleniumManager(args, missing, deadline);
  return { browser: browser ?? fetched.browser, driver: driver ?? fetched.driver };
}
