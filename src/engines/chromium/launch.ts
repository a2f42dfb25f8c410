import { randomUUID } from 'node:crypto';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Deadline } from '../../common/deadline.ts';
import { causeOf } from '../../common/errors.ts';
import { isLoopback, type Settings } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import type { Engine } from '../engine.ts';
import { Anchors } from '../webdriver/anchors.ts';
import { driverDialogs } from '../webdriver/dialogs.ts';
import { removeFolder, startDriver } from '../webdriver/driver-process.ts';
import { Link } from '../webdriver/link.ts';
import { type Opening, openSession } from '../webdriver/open.ts';
import { WebDriverEngine, type WebDriverParts } from '../webdriver/webdriver-engine.ts';
import { devToolsCookies } from './devtools-cookies.ts';
import { DevToolsDialogs } from './devtools-dialogs.ts';
import { devToolsDownloads } from './devtools-downloads.ts';
import { devToolsLogs } from './devtools-logs.ts';
import { devToolsRequests } from './devtools-requests.ts';
import { DevTools } from './devtools.ts';
import { isEdge, requireChromium } from './locate.ts';
import { keepPageNotes } from './page-notes.ts';
import { PRELUDE } from './prelude.ts';

const QUIET = [
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  // A page restored from the back-forward cache would bring back refs that have ended.
  '--disable-features=BackForwardCache,Translate,OptimizationHints,AutofillServerCommunication',
];

const START_PROBLEMS: Opening['problems'] = [
  [/only supports .* version/i, 'versions'],
  [/already in use/i, 'profileInUse'],
];

// Chromium keeps a socket in its temporary folder, and a socket's path has at most 104 bytes.
const MAX_TEMP_PATH = 35;

function browserArguments(settings: Settings): string[] {
  const onThisMachine = !settings.webdriverUrl || isLoopback(settings.webdriverUrl);
  const hasDisplay = process.platform !== 'linux' || process.env['DISPLAY'] || process.env['WAYLAND_DISPLAY'];
  return [
    ...QUIET,
    '--window-size=1280,900',
    ...(settings.headless || (onThisMachine && !hasDisplay) ? ['--headless', '--disable-gpu'] : []),
    // Chromium refuses to run as root with its sandbox on.
    ...(onThisMachine && process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...(settings.profile ? [`--user-data-dir=${settings.profile}`] : []),
    ...settings.browserArgs,
  ];
}

function vendorKey(browser: string | undefined): string {
  return isEdge(browser) ? 'ms:edgeOptions' : 'goog:chromeOptions';
}

function capabilities(settings: Settings, browser: string | undefined, bidi: boolean): object {
  const prefs = {
    // The offer to save a password swallows input while every click still succeeds.
    credentials_enable_service: false,
    'profile.password_manager_leak_detection': false,
    ...(!settings.webdriverUrl && { 'download.default_directory': settings.outputDir }),
  };
  return {
    browserName: isEdge(browser) ? 'MicrosoftEdge' : 'chrome',
    // With any other strategy, chromedriver aborts a slow submit when its own wait runs out.
    pageLoadStrategy: 'none',
    // Without both of these, chromedriver accepts a leave-page prompt by itself.
    ...(bidi && { webSocketUrl: true }),
    unhandledPromptBehavior: { default: 'ignore', beforeUnload: 'ignore' },
    [vendorKey(browser)]: { ...(browser && { binary: browser }), args: browserArguments(settings), prefs },
  };
}

async function startLocalDriver(
  settings: Settings,
  deadline: Deadline,
): Promise<{ url: URL; browser: string | undefined; tempDir: string; stop(): Promise<void> }> {
  const { browser, driver } = await requireChromium(settings, deadline);
  const fits = process.platform === 'win32' || Buffer.byteLength(tmpdir()) <= MAX_TEMP_PATH;
  const tempDir = await mkdtemp(join(fits ? tmpdir() : '/tmp', 'ie-mode-'));
  const { url, stop } = await startDriver(driver, process.env, tempDir, deadline, settings, randomUUID());
  return { url, browser, tempDir, stop: () => stop().finally(() => removeFolder(tempDir)) };
}

/** What a browser that we started can do over its DevTools socket. */
async function watchBrowser(
  address: string,
  link: Link,
  tempDir: string,
  { watchesBrowser }: Settings,
): Promise<Pick<WebDriverParts, 'dialogs' | 'cookies' | 'logFeed' | 'transferFeed' | 'requests'> & { close(): void }> {
  const devtools = await DevTools.connect(address);
  const dialogs = new DevToolsDialogs(devtools);
  const logFeed = watchesBrowser ? devToolsLogs(devtools) : undefined;
  const transferFeed = watchesBrowser ? devToolsDownloads(devtools, join(tempDir, 'downloads')) : undefined;
  const requests = watchesBrowser ? devToolsRequests(devtools) : undefined;
  if (watchesBrowser) keepPageNotes(devtools);
  await devtools.watchWindows();
  link.peekDialog = () => dialogs.peek();
  return {
    dialogs,
    logFeed,
    transferFeed,
    requests,
    cookies: devToolsCookies(devtools),
    close: () => devtools.close(),
  };
}

export async function launchChromium(settings: Settings, deadline: Deadline): Promise<Engine> {
  const { webdriverUrl, timeoutMs } = settings;
  const driver = webdriverUrl
    ? { url: webdriverUrl, browser: settings.browserPath ?? settings.edgePath, tempDir: null, stop: async () => {} }
    : await startLocalDriver(settings, deadline);
  const link = new Link(driver.url);
  const opening: Opening = {
    engine: 'chromium',
    capabilities: capabilities(settings, driver.browser, true),
    scriptTimeoutMs: Math.min(timeoutMs, TIMES.chromiumScript),
    pageLoadTimeoutMs: timeoutMs,
    problems: webdriverUrl ? [] : START_PROBLEMS,
    otherwise: webdriverUrl ? 'noRemoteChromium' : 'otherChromium',
  };
  try {
    const session = await openSession(link, driver.url, opening, deadline).catch((error: unknown) => {
      const cause = causeOf(error);
      // Selenium 3 refuses the capability outright, before it starts a browser.
      if (!webdriverUrl || cause.is !== 'browserNotStarted' || !/webSocketUrl|^$/.test(cause.said)) throw error;
      const plain = { ...opening, capabilities: capabilities(settings, driver.browser, false) };
      return openSession(link, driver.url, plain, deadline);
    });
    const { debuggerAddress } = (session.getCapability(vendorKey(driver.browser)) ?? {}) as Record<string, string>;
    // The address is on the browser's machine, so it is of use only for a browser that we started.
    const connecting =
      driver.tempDir && debuggerAddress && watchBrowser(debuggerAddress, link, driver.tempDir, settings);
    const connected = connecting ? await deadline.race(connecting) : 'late';
    const watch = connected === 'late' ? null : connected.value;
    return new WebDriverEngine({
      kind: 'chromium',
      link,
      dialogs: driverDialogs(link),
      ...watch,
      prelude: PRELUDE,
      anchors: new Anchors(),
      openedUrl: false,
      remote: webdriverUrl !== undefined,
      driverPid: null,
      registryId: null,
      stop: () => (watch?.close(), driver.stop()),
    });
  } catch (error) {
    await link.quit();
    await driver.stop();
    throw error;
  }
}
