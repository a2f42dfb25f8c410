import { randomUUID } from 'node:crypto';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Deadline } from '../../common/deadline.ts';
import { causeOf } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import type { Engine } from '../engine.ts';
import { Anchors } from '../webdriver/anchors.ts';
import { driverDialogs } from '../webdriver/dialogs.ts';
import { removeFolder, startDriver } from '../webdriver/driver-process.ts';
import { Link } from '../webdriver/link.ts';
import { type Opening, openSession } from '../webdriver/open.ts';
import { WebDriverEngine, type WebDriverParts } from '../webdriver/webdriver-engine.ts';
import { browserArguments, PREFERENCES, startBrowser } from './browser-process.ts';
import { DevToolsCommands } from './devtools-commands.ts';
import { devToolsCookies } from './devtools-cookies.ts';
import { DevToolsDialogs } from './devtools-dialogs.ts';
import { devToolsDownloads } from './devtools-downloads.ts';
import { devToolsLogs } from './devtools-logs.ts';
import { devToolsRequests } from './devtools-requests.ts';
import type { DevTools } from './devtools.ts';
import { openDriverGate } from './driver-gate.ts';
import { fileChoosers } from './file-chooser.ts';
import { isEdge, requireChromium } from './locate.ts';
import { keepPageNotes } from './page-notes.ts';
import { PRELUDE } from './prelude.ts';
import { holdPrints } from './prints.ts';

// Chromium keeps a socket in its temporary folder, and a socket's path has at most 104 bytes.
const MAX_TEMP_PATH = 35;

type Watch = Pick<
  WebDriverParts,
  'dialogs' | 'cookies' | 'logFeed' | 'transferFeed' | 'requests' | 'takePrints' | 'holdFileChooser' | 'shortcuts'
>;

/** A driver, and what it is told of the browser. */
interface Target {
  url: URL;
  browser: string | undefined;
  options: object;
  /** For when the driver has its session. */
  watch?(link: Link): Promise<Watch>;
  stop(): Promise<void>;
}

function capabilities({ browser, options }: Target, bidi: boolean): object {
  return {
    browserName: isEdge(browser) ? 'MicrosoftEdge' : 'chrome',
    // With any other strategy, chromedriver aborts a slow submit when its own wait runs out.
    pageLoadStrategy: 'none',
    // Without BiDi, chromedriver accepts a leave-page prompt by itself. For a local browser, the driver's gate prevents that.
    ...(bidi && { webSocketUrl: true }),
    unhandledPromptBehavior: { default: 'ignore', beforeUnload: 'ignore' },
    [isEdge(browser) ? 'ms:edgeOptions' : 'goog:chromeOptions']: options,
  };
}

function scriptTimeoutOf({ timeoutMs }: Settings): number {
  return Math.min(timeoutMs, TIMES.chromiumScript);
}

/** What a browser that we started tells, and takes, over its debugging pipe. */
function feedsOf(devtools: DevTools, tempDir: string, settings: Settings): Partial<Watch> {
  keepPageNotes(devtools);
  return {
    shortcuts: new DevToolsCommands(devtools, scriptTimeoutOf(settings)),
    logFeed: devToolsLogs(devtools),
    transferFeed: devToolsDownloads(devtools, join(tempDir, 'downloads')),
    requests: devToolsRequests(devtools),
    holdFileChooser: fileChoosers(devtools),
    // With this argument the person has asked for paper, and no preview opens.
    takePrints: settings.browserArgs.includes('--kiosk-printing') ? undefined : holdPrints(devtools),
  };
}

async function startLocal(settings: Settings, deadline: Deadline): Promise<Target> {
  const { browser, driver } = await requireChromium(settings, deadline);
  const fits = process.platform === 'win32' || Buffer.byteLength(tmpdir()) <= MAX_TEMP_PATH;
  const tempDir = await mkdtemp(join(fits ? tmpdir() : '/tmp', 'ie-mode-'));
  const starts = [
    startBrowser(browser, settings, tempDir, deadline),
    startDriver(driver, process.env, tempDir, deadline, settings, randomUUID()),
  ] as const;
  const stop = async (): Promise<void> => {
    // The browser first, so that it can write its profile.
    for (const start of starts) await start.then((started) => started.stop()).catch(() => {});
    await removeFolder(tempDir);
  };
  try {
    const [{ devtools, stop: stopBrowser }, { url }] = await Promise.all(starts);
    const debuggerAddress = await openDriverGate(devtools, deadline, () => void stopBrowser());
    const watch = async (link: Link): Promise<Watch> => {
      const dialogs = new DevToolsDialogs(devtools);
      const feeds = settings.watchesBrowser && feedsOf(devtools, tempDir, settings);
      await deadline.race(devtools.watchWindows());
      link.peekDialog = () => dialogs.peek();
      return { dialogs, cookies: devToolsCookies(devtools), ...feeds };
    };
    return { url, browser, options: { debuggerAddress }, watch, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function remoteTarget(url: URL, settings: Settings): Target {
  const browser = settings.browserPath ?? settings.edgePath;
  const options = { ...(browser && { binary: browser }), args: browserArguments(settings), prefs: PREFERENCES };
  return { url, browser, options, stop: async () => {} };
}

export async function launchChromium(settings: Settings, deadline: Deadline): Promise<Engine> {
  const { webdriverUrl, timeoutMs } = settings;
  const target = webdriverUrl ? remoteTarget(webdriverUrl, settings) : await startLocal(settings, deadline);
  const link = new Link(target.url);
  const opening: Opening = {
    engine: 'chromium',
    capabilities: capabilities(target, webdriverUrl !== undefined),
    scriptTimeoutMs: scriptTimeoutOf(settings),
    pageLoadTimeoutMs: timeoutMs,
    problems: webdriverUrl ? [] : [[/only supports .* version/i, 'versions']],
    otherwise: webdriverUrl ? 'noRemoteChromium' : 'otherChromium',
  };
  try {
    await openSession(link, target.url, opening, deadline).catch((error: unknown) => {
      const cause = causeOf(error);
      // Selenium 3 refuses the capability outright, before it starts a browser.
      if (!webdriverUrl || cause.is !== 'browserNotStarted' || !/webSocketUrl|^$/.test(cause.said)) throw error;
      return openSession(link, target.url, { ...opening, capabilities: capabilities(target, false) }, deadline);
    });
    return new WebDriverEngine({
      kind: 'chromium',
      link,
      dialogs: driverDialogs(link),
      ...(await target.watch?.(link)),
      prelude: PRELUDE,
      anchors: new Anchors(),
      openedUrl: false,
      remote: webdriverUrl !== undefined,
      driverPid: null,
      registryId: null,
      stop: target.stop,
    });
  } catch (error) {
    await link.quit();
    await target.stop();
    throw error;
  }
}
