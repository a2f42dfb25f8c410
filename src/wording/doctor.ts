// What the doctor warns of, and what it refuses a start for. Each has its fix.
import { getTheDriverOf, getTheIeDriver, type IE_SUPPLY, INSTALL_CHROMIUM } from './engines.ts';
import type { Problem } from './voice.ts';

type Texts<Name extends string> = Record<Name, string>;
type Supply = typeof IE_SUPPLY;
/** `text` is the zone's value 2500, or `-`. */
type Zones = { zones: { zone: number; text: string }[] };

const FETCHED = 'The first start downloads';
const SLOW = 'the 64-bit IEDriverServer, which takes 5 s for each key';
const GET_THE_HELPER =
  'Reinstall the ie-mode-mcp package, or in a checkout install the .NET 10 SDK and run "npm run build". --engine chromium works without it.';
const REPORT_SELF_TEST =
  'Run "ie-mode-helper.exe doctor" on an unlocked desktop, and attach its output to a bug report.';
const INSTALL_EDGE = 'Install Microsoft Edge for all users, or name msedge.exe with --edge-path.';
const START_GRID = 'Start the Grid or driver there, or correct --webdriver-url.';
const EDGE_POLICIES = 'SOFTWARE\\Policies\\Microsoft\\Edge';
const SET_LEVEL = `set InternetExplorerIntegrationLevel to 1 (a DWORD) under HKLM\\${EDGE_POLICIES}.`;
const LEVELS: Record<string, string> = { 0: 'turns IE mode off', 2: 'asks for the standalone IE11' };
const ZONE_NAMES = ['My Computer', 'Local intranet', 'Trusted sites', 'Internet', 'Restricted sites'];
const ZONE_VALUES: Record<string, string> = { 0: 'on', 3: 'off', '-': 'not set' };
const ALIGN =
  'Give every zone the same setting in Internet Options > Security. Windows 11 has no check box: give value 2500 the same number (0 on, 3 off) in keys 1 to 4 of HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Internet Settings\\Zones.';
const ZONES_EFFECTS = {
  skipped: 'The check is skipped, but a change of zone can lose the window.',
  certain: 'IEDriver refuses to start.',
  likely: 'IEDriver will probably refuse to start.',
};

function broken(path: string, fix: string): Problem {
  return { found: `${path} does not run. It may be a broken download, or a policy may forbid it.`, fix };
}

function byHand(supply: Supply): string {
  return `With no access to GitHub: ${getTheIeDriver(supply)}`;
}

function listed({ zones }: Zones): string {
  return zones.map(({ zone, text }) => `${ZONE_NAMES[zone]} ${ZONE_VALUES[text] ?? text}`).join(', ');
}

function driverFor(browser: string | undefined): string {
  return browser ? getTheDriverOf(browser) : INSTALL_CHROMIUM;
}

export const doctor = {
  // The programs
  nodeTooOld: ({ version, oldest }: Texts<'version' | 'oldest'>) => ({
    found: `Node ${version} is older than this server supports.`,
    fix: `Install Node ${oldest} or later.`,
  }),
  namedProgramMissing: ({ option, path }: { option: string | null; path: string }) => ({
    found: `${option} names ${path}, which is not a file.`,
    fix: 'Correct it or leave it out.',
  }),
  systemLacksIeMode: {
    found: "Edge's IE mode exists only on Windows.",
    fix: 'Use --engine chromium, or reach a Windows desk with --webdriver-url.',
  },
  helperAbsent: {
    found: 'The Windows helper, ie-mode-helper.exe, is not beside the server, and the IE engine needs it.',
    fix: GET_THE_HELPER,
  },
  helperBroken: ({ cause }: Texts<'cause'>) => ({
    found: cause,
    fix: `Allow ie-mode-helper.exe in your security software. Otherwise: ${GET_THE_HELPER}`,
  }),
  selfTestBrokeOff: ({ cause }: Texts<'cause'>) => ({
    found: `The self-test did not finish. ${cause}`,
    fix: REPORT_SELF_TEST,
  }),
  selfTestFailed: ({ said }: { said: string[] }) => ({ found: `Failed: ${said.join(' ')}`, fix: REPORT_SELF_TEST }),
  edgeAbsent: { found: 'Microsoft Edge was not found.', fix: INSTALL_EDGE },
  edgeOfOneUser: ({ path }: Texts<'path'>) => ({
    found: `Edge is installed for one user, and IE mode needs a system-level install: ${path}`,
    fix: INSTALL_EDGE,
  }),
  ieDriverAbsent: (supply: Supply) => ({ found: `IEDriverServer was not found. ${FETCHED} it.`, fix: byHand(supply) }),
  ieDriverBroken: ({ path, ...supply }: Supply & Texts<'path'>) => broken(path, `Delete it. ${getTheIeDriver(supply)}`),
  ieDriverUnverified: ({ name, path }: Texts<'name' | 'path'>) => ({
    found: `${name}, fetched by Selenium Manager, which checks no certificate: ${path}`,
    fix: 'It is used as it is. Delete it, and the next start downloads one that is checked.',
  }),
  ieDriverNoProgram: ({ path, ...supply }: Supply & Texts<'path'>) => ({
    found: `It cannot be read as a Windows program: ${path}`,
    fix: getTheIeDriver(supply),
  }),
  slowDriverNamed: ({ option, path, ...supply }: Supply & Texts<'option' | 'path'>) => ({
    found: `${option} names ${SLOW} and is refused: ${path}`,
    fix: getTheIeDriver(supply),
  }),
  slowDriverPassedOver: ({ path, ...supply }: Supply & Texts<'path'>) => ({
    found: `${path} is ${SLOW} and is passed over. ${FETCHED} the 32-bit one.`,
    fix: byHand(supply),
  }),
  browserAbsent: { found: 'No browser was found.', fix: INSTALL_CHROMIUM },
  browserBroken: ({ path }: Texts<'path'>) => broken(path, INSTALL_CHROMIUM),
  driverAbsent: ({ browser }: { browser?: string; folder: string }) => ({
    found: `No driver was found.${browser ? ` ${FETCHED} one.` : ''}`,
    fix: driverFor(browser),
  }),
  driverBroken: ({ path, browser }: { path: string; browser?: string; folder: string }) =>
    broken(path, `Delete it. ${driverFor(browser)}`),
  versionsDiffer: ({ ofBrowser, ofDriver }: Texts<'ofBrowser' | 'ofDriver'>) => ({
    found: `The browser is version ${ofBrowser} and the driver ${ofDriver}. A driver refuses most versions but its own.`,
    fix: "Install the browser's own driver, or name it with --driver-path.",
  }),

  // A Grid, or a driver elsewhere
  gridFull: ({ origin }: Texts<'origin'>) => ({
    found: `${origin} answers, and has no room for a session.`,
    fix: 'End its session, or add a node to the Grid.',
  }),
  gridSilent: ({ origin }: Texts<'origin'>) => ({
    found: `${origin} did not answer in time.`,
    fix: `Check the firewall. ${START_GRID}`,
  }),
  gridUnreachable: ({ origin, code }: Texts<'origin' | 'code'>) => ({
    found: `Nothing answers at ${origin} (${code}).`,
    fix: START_GRID,
  }),
  gridForeign: ({ origin, status }: { origin: string; status: number }) => ({
    found: `${origin} answers with HTTP ${status}, and not with a WebDriver status.`,
    fix: "Check the path and the credentials in --webdriver-url. Selenium 3's address ends in /wd/hub.",
  }),

  // The state and the settings of Windows
  desktopAway: ({ state }: { state: 'locked' | 'disconnected' }) => ({
    found: `The Windows desktop is ${state}, and IE mode cannot start on it.`,
    fix: 'The person must sign in and leave it unlocked. Over Remote Desktop, keep the session connected.',
  }),
  desktopOfServices: {
    found: 'This is session 0, where services run. Selenium does not support IEDriver there.',
    fix: "Start the MCP client in a signed-in user's session.",
  },
  runsElevated: {
    found:
      'Running as administrator. Edge is reported to restart itself then, so that IEDriver never finds its window.',
    fix: 'Start the MCP client, or this terminal, without "Run as administrator".',
  },
  machineShared: ({ product, people }: { product?: string; people: number | null }) => ({
    found: `${product ? `${product} serves several people at once` : `${people} people are signed in`}. IEDriver has no password, so any of them can work the browser while it runs.`,
    fix: 'Use a PC of your own, or take your own tab with --allow-attach, which needs no driver.',
  }),
  ie11Absent: ({ file }: Texts<'file'>) => ({
    found: `${file} is missing. IE mode needs the Internet Explorer 11 feature of Windows.`,
    fix: 'Add "Internet Explorer mode" (on Windows 10, "Internet Explorer 11") under Optional features in Settings, and restart.',
  }),
  ieModePolicyAbsent: {
    found: 'No policy turns IE mode on. Whether current Edge needs one under IEDriver is unconfirmed.',
    fix: `If Edge opens and the start then times out, have an administrator ${SET_LEVEL}`,
  },
  ieModePolicyAgainst: ({ level }: { level: string | number }) => ({
    found: `The policy InternetExplorerIntegrationLevel ${(typeof level === 'number' && LEVELS[level]) || 'is not a value that Edge knows'}. Whether IEDriver's switches override it is unconfirmed.`,
    fix: `Have an administrator ${SET_LEVEL}`,
  }),
  siteListMayLag: ({ isCloud }: { isCloud: boolean }) => ({
    found: `The policy InternetExplorerIntegration${isCloud ? 'Cloud' : ''}SiteList names a site list, which can force a document mode. IEDriver's new profile may ${isCloud ? 'never get it' : 'not have it yet'}, so a page can open in another mode than you see, with buttons that do nothing.`,
    fix: `If that happens, ${isCloud ? '' : 'load the page again, or '}take your own tab with --allow-attach.`,
  }),
  debuggingForbidden: ({ policies }: { policies: { name: string; value: number }[] }) => ({
    found: `By policy, ${policies.map(({ name, value }) => `${name} is ${value}`).join(' and ')}. The Chromium engine is reported not to start then.`,
    fix: 'Have an administrator lift that, name another browser with --browser-path, or use --engine ie.',
  }),
  profileFixed: {
    found:
      "The UserDataDir policy overrides IEDriver's temporary profile. The session then uses your own profile, and an Edge that is already open may take the window.",
    fix: `Close every Edge window and background process before starting, or have an administrator remove UserDataDir under ${EDGE_POLICIES}.`,
  },
  zonesDiffer: (facts: Zones & { refusal: keyof typeof ZONES_EFFECTS }) => ({
    found: `Protected Mode differs between the security zones: ${listed(facts)}. ${ZONES_EFFECTS[facts.refusal]}`,
    fix: facts.refusal === 'skipped' ? ALIGN : `${ALIGN} Or start the server with --ignore-protected-mode.`,
  }),
  zonesDifferInForce: (facts: Zones & { byPolicy: boolean }) => ({
    found: `${facts.byPolicy ? 'Policy sets' : "The machine's own values set"} Protected Mode differently between the zones: ${listed(facts)}. IEDriver starts, but a change of zone can lose the window.`,
    fix: `Put the application and its sign-in pages in one zone. ${facts.byPolicy ? 'Or have an administrator set all zones alike.' : ALIGN}`,
  }),
  enhancedModeOn: ({ byPolicy }: { byPolicy: boolean }) => ({
    found: `Enhanced Protected Mode is on${byPolicy ? ' by policy' : ''}. Selenium asks for it to be off.`,
    fix: byPolicy ? 'Have an administrator turn it off.' : 'Turn it off in Internet Options > Advanced, and restart.',
  }),
  zoomed: ({ percent }: { percent: number }) => ({
    found: `IE's saved zoom is ${percent}%. Native clicks can miss, and an older driver refuses to start.`,
    fix: 'Press Ctrl+0 in an IE-mode tab.',
  }),
  displayScaled: ({ scales }: { scales: string[] }) => ({
    found: `The display scale is ${scales.join(' and ')}. IEDriver's own clicks would miss, so they are refused, as for mode native and a Browse button. Clicks by script, the default, do not depend on it.`,
    fix: 'Set Scale to 100% in Settings > System > Display. "ie-mode-mcp doctor --live" shows whether it matters here.',
  }),
} satisfies Record<string, Problem | ((facts: never) => Problem)>;
