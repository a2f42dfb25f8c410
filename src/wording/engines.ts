import { driversFolder, programName } from '../engines/binaries.ts';
import { driverNameFor } from '../engines/chromium/locate.ts';
import { type Dialog, isScriptDialog } from '../engines/engine.ts';
import { IE_DRIVER } from '../engines/ie/locate.ts';
import type { Sentences } from './voice.ts';

type Texts<Name extends string> = Record<Name, string>;

const MAX_DIALOG_TEXT = 2000;
const START_ANOTHER = 'Call browser_start for a new one.';
const ATTACH_AGAIN = 'Call browser_attach to list the tabs again.';
const SHOW_IT = 'Ask the person to show it.';

/** Where IEDriverServer comes from, and where it goes. */
export const IE_SUPPLY = { download: `${IE_DRIVER.site}/${IE_DRIVER.path}`, folder: driversFolder() };

export function getTheIeDriver({ download, folder }: typeof IE_SUPPLY): string {
  return `Download ${download} on any PC, unpack it, and put IEDriverServer.exe in ${folder} or name it with --driver-path.`;
}

const GET_THE_DRIVER = getTheIeDriver(IE_SUPPLY);

export const INSTALL_CHROMIUM =
  'Install Chrome, Edge or Chromium with its driver (on Debian: apt-get install chromium chromium-driver), or name them with --browser-path and --driver-path.';

export function getTheDriverOf(browser: string): string {
  return `Put the ${programName(driverNameFor(browser))} of the browser's version in ${driversFolder()} (on Debian: apt-get install chromium-driver), or name it with --driver-path.`;
}

/** A system's error may quote a proxy's whole address. */
export function withoutCredentials(text: string): string {
  return text.replace(/\/\/[^/\s]*@/g, '//');
}

const USUAL_CAUSES =
  'Check that the desktop is unlocked and connected, that the client does not run as administrator, and that IE mode is allowed (edge://compat/iediagnostic). `ie-mode-mcp doctor` measures each of these.';

const START_PROBLEMS = {
  protectedMode:
    'Protected Mode differs between the security zones. Give every zone the same setting in Internet Options > Security (on Windows 11, value 2500 of each zone in the registry), or start the server with --ignore-protected-mode.',
  zoom: "IE's zoom is not 100%. Press Ctrl+0 in an IE-mode tab, and set the display scale to 100%.",
  noWindow: `Edge started, but showed no IE-mode window. ${USUAL_CAUSES}`,
  noEdge: 'Edge could not be started. Name msedge.exe with --edge-path.',
  noDocument:
    "Edge's IE-mode window would not hand over its page. Try again; if it goes on, sign out of Windows and in again, and turn Enhanced Protected Mode off.",
  driverInUse: 'This IEDriver already has a session, and serves only one. Restart it.',
  noRemoteIe:
    'The server at the WebDriver URL offers no Internet Explorer. Add a Windows node with IEDriverServer to the Grid, or use --engine chromium.',
  otherIe: `IEDriver could not start Edge. ${USUAL_CAUSES}`,
  versions:
    "The driver and the browser are of different versions. Install the browser's own driver, or name it with --driver-path.",
  noRemoteChromium:
    'The server at the WebDriver URL started no Chrome or Edge. For a Windows desk in IE mode, add --engine ie.',
  otherChromium: `The browser could not be started. On a managed PC, \`ie-mode-mcp doctor\` names a policy that forbids it. ${INSTALL_CHROMIUM}`,
};

const WHEN_HUNG = {
  ie: `IEDriver is waiting for an IE-mode window. ${USUAL_CAUSES} It also hangs now and then by chance, so try once more.`,
  chromium: 'Check that the browser starts by hand, or that the Grid has a free node.',
};

export const engines = {
  // Finding the programs
  ieNeedsWindows:
    "Edge's IE mode exists only on Windows. Use --engine chromium, or reach a Windows desk with --webdriver-url.",
  edgeNotFound: 'Microsoft Edge was not found. Install it, or name msedge.exe with --edge-path.',
  ieDriverIs64Bit: ({ path }: Texts<'path'>) =>
    `${path} is the 64-bit IEDriverServer, which takes 5 s for each key. The 32-bit one is needed. ${GET_THE_DRIVER}`,
  ieDriverNotFound: ({ found64, cause }: { found64: string | null; cause: string }) =>
    `${found64 ? `${found64} is the 64-bit IEDriverServer, and the 32-bit one` : 'The 32-bit IEDriverServer'} was not found. ${cause} ${GET_THE_DRIVER}`,
  chromiumNotFound: `No browser was found. ${INSTALL_CHROMIUM}`,
  chromiumDriverNotFound: ({ browser, cause }: Texts<'browser' | 'cause'>) =>
    `No driver was found for ${browser}. ${cause} ${getTheDriverOf(browser)}`,
  optionNamesNoFile: ({ option, path }: Texts<'option' | 'path'>) =>
    `${option} names ${path}, which is not a file. Correct it or leave it out.`,

  // Downloading a driver
  downloadsTurnedOff: 'SE_OFFLINE is set, so it was not downloaded.',
  browserVersionUnknown: 'The browser did not tell its version, so none was downloaded.',
  noDriverReleased: 'The download site names none for this version and system.',
  downloadBroke({ cause, seconds, proxy }: { cause: string; seconds?: number; proxy?: string }) {
    const said =
      seconds === undefined
        ? withoutCredentials(cause).slice(0, 300) || 'no connection'
        : `no answer within ${seconds} s`;
    const advice = proxy ? `Check the proxy in ${proxy}.` : "Behind a proxy, set HTTPS_PROXY in the client's entry.";
    return `The download failed: ${said}. ${advice}`;
  },
  downloadRefused: ({ by, status }: { by: string; status?: number }) => `${by} answered with HTTP ${status}`,
  proxyNotHttp: "the proxy's address is not an http:// or https:// one",
  downloadNotTls: ({ origin }: Texts<'origin'>) => `It is downloaded only over HTTPS, and the way led to ${origin}.`,
  certificateRefused: ({ host, said }: Texts<'host' | 'said'>) =>
    `The certificate of ${host} was refused (${said}), so nothing was downloaded. If your office inspects TLS, name its authority's PEM file in NODE_EXTRA_CA_CERTS.`,
  archiveLacksDriver: ({ file }: Texts<'file'>) => `The downloaded archive holds no ${file}.`,
  driverHashDiffers: ({ actual, sha256 }: Texts<'actual' | 'sha256'>) =>
    `The downloaded archive has the SHA-256 ${actual}, and not the pinned ${sha256}, so nothing of it was kept or run. Fetch it by hand on another network, and check it with "certutil -hashfile FILE SHA256". Use it if it gives the pinned hash. If it gives the first one there too, the pin is probably wrong: use it, and report that.`,

  // Starting
  driverNotStarted: ({ path, exit, output }: { path: string; exit?: string; output: string }) =>
    `The driver ${path} ${exit === undefined ? 'did not answer' : `stopped at once (${exit})`}. Check that it is the right driver for this system, or name another with --driver-path. ${output}`.trim(),
  programNotRun: ({ path, said }: Texts<'path' | 'said'>) =>
    `The system would not run ${path} (${said}). The file may be damaged, or a policy may forbid it.`,
  noDriverAtUrl: ({ origin, said }: Texts<'origin' | 'said'>) =>
    `Nothing answers at ${origin} (${said}). Start the Grid or driver there, or correct --webdriver-url.`,
  browserNotStarted: ({ problem, said }: { problem: keyof typeof START_PROBLEMS; said: string }) =>
    `${START_PROBLEMS[problem]} The driver said: ${said}`,
  noFreeDesk: ({ origin, seconds }: { origin: string; seconds: number }) =>
    `No desk was free at ${origin}, and none gave a browser within ${seconds} s. The Grid may keep the request in its queue, and load the address once when a desk is free. End a session there or add a desk, and only then try again.`,
  browserStartTimedOut: ({ engine, seconds }: { engine: keyof typeof WHEN_HUNG; seconds: number }) =>
    `The browser did not start within ${seconds} s. ${WHEN_HUNG[engine]}`,

  unreadablePreferences: ({ path, cause }: Texts<'path' | 'cause'>) =>
    `The profile's preferences, ${path}, cannot be read (${cause}). Mend or remove that file, or change --profile.`,
  browserEndedAtStart: ({
    path,
    exit,
    output,
    hasProfile,
  }: Texts<'path' | 'output'> & { exit?: string; hasProfile: boolean }) =>
    exit === undefined
      ? `The browser ${path} did not answer. On a managed PC, a policy may forbid remote debugging: run the doctor. ${output}`.trim()
      : `The browser ${path} stopped at once (${exit}). ${hasProfile ? 'If another browser is using the profile, close it or change --profile.' : 'Name another with --browser-path, or run the doctor.'} ${output}`.trim(),
  printHeld: [
    'The page asked to print. Nothing was printed, since the print preview would block the browser.',
    'Read the page or take a screenshot; the person can print it with Ctrl+P.',
  ],

  // Drivers
  browserDied: ({ said }: { said?: string }) => [
    `The browser has gone${said === undefined ? '' : ` (${said})`}.`,
    START_ANOTHER,
  ],
  driverUnreachable: ({ said }: Texts<'said'>) => [
    `The browser has gone (its driver cannot be reached: ${said}).`,
    START_ANOTHER,
  ],
  driverConnectionBroke: ({ said }: Texts<'said'>) => `The connection to the driver broke (${said}).`,
  driverWindowClosed: ['The window has closed.', 'Call browser_windows to see the others.'],
  driverRefused: ({ said }: Texts<'said'>) => `The driver refused: ${said}`,
  driverTimedOut: ({ said }: Texts<'said'>) => `The page did not answer in time (${said}).`,
  driverBetweenPages: ({ said }: Texts<'said'>) => `The page was changing (${said}).`,
  driverFailed: ({ said }: Texts<'said'>) => `The driver failed: ${said}`,
  driverAnsweredOddly: ({ json }: Texts<'json'>) => `The driver failed: it answered ${json}`,
  driverStillBusy: [
    'The browser is still busy with an earlier command, so nothing was sent.',
    'Try again later, or call browser_close.',
  ],
  noTimeForCommand: 'The call ran out of time.',
  browserDidNotAnswer: 'The browser did not answer in time.',
  browserGaveNoCookies: ({ said }: { said?: string }) => `The browser gave no cookies: ${said}`,
  frameIsEditor: [
    'That is inside a rich-text editor, which IEDriver would switch off by entering it.',
    'Use browser_fill for its text, or mode "dom" where the tool has it.',
  ],
  pictureAllBlack: [
    'The picture is all black, as that of a tab in the background is.',
    'Ask the person to show the tab, or use browser_snapshot.',
  ],
  pictureEmpty: 'The driver returned an empty picture. Check that the window is not minimised or in a hidden tab.',

  // Attached tabs and HTML dialogs
  attachedTabClosed: ['The attached tab has closed, or has left IE mode.', ATTACH_AGAIN],
  attachedTabChangedProcess: [
    'The attached tab has gone, and another process shows IE mode in its window: it may have moved to another security zone.',
    ATTACH_AGAIN,
  ],
  tabBusyOrLoading: 'it is busy or loading',
  attachedOpensNoWindow: 'In an attached tab only a page can open a window.',
  attachedTabIsPersons: ["This is the person's own tab, which is theirs to close.", 'browser_close detaches from it.'],
  htmlDialogCannotNavigate: [
    'An HTML dialog cannot go to another page.',
    'Use its own buttons, or close it with browser_close_window.',
  ],
  windowClosed: 'The window has closed.',
  windowCloseReplaced: [
    'The page has replaced window.close with a function of its own, which was not run.',
    'Use its buttons.',
  ],
  windowNotResized: ['The window is hung, or the tab is in the background.', SHOW_IT],
  windowNotPictured: ['Windows gives no picture of a minimised window or a background tab.', SHOW_IT],
  driverlessCookies: "With no driver, only a page's scripts reach cookies.",
  driverlessListEntry: 'With no driver, the pointer cannot reach the entries of a list.',
  driverlessModifiers: 'A click that is posted to an attached tab or an HTML dialog cannot carry modifiers.',
  driverlessNoFocus: 'The element cannot take the keyboard focus.',
  driverlessElementGone: 'The element has gone.',
  driverlessOutOfView: 'No part of the element is in view.',
  driverlessPageAbsent: ({ said }: { said: string | null }) =>
    `The window shows no such page now${said ? ` (${said})` : ''}.`,
  driverlessPageBusy: 'The page is busy, and did not answer in time.',
  driverlessPageUnreachable: ({ said }: { said: string | null }) => `The page could not be reached: ${said}.`,
  driverlessNoTime: 'The time ran out.',
  driverlessUnanswered: 'The page had not answered when the call ended.',
  driverlessScriptFailed: ({ said }: Texts<'said'>) =>
    `A script failed in the page: ${JSON.stringify(said.slice(0, 200))}`,
  pageBeingReplaced: 'The page was being replaced.',
  answerGarbled: "The page's answer came back garbled.",

  // Dialogs
  noDialogToAnswer: 'No dialog is open.',
  dialogAlreadyClosed: 'The dialog has already closed.',
  dialogButtonUnknown: ({ role }: Texts<'role'>) => [
    `No button of this dialog is known to ${role} it.`,
    'Choose one with browser_dialog.',
  ],
  dialogOpen({ dialog }: { dialog: Dialog }) {
    const { kind, text } = dialog;
    const what = `A dialog is open${kind ? ` (${kind})` : ''}: ${JSON.stringify(text.slice(0, MAX_DIALOG_TEXT))}.`;
    if (kind === 'credential')
      return [
        what,
        'It asks for credentials: ask the person at the desktop to answer it, then call browser_wait_for with person.',
      ];
    return [what, `Answer it with ${isScriptDialog(dialog) ? 'browser_alert' : 'browser_dialog'}.`];
  },

  /** For the relay, whose two sentences the console shows apart. */
  foundAndFix: ({ found, fix }: { found: string; fix: string }) => `${found} ${fix}`,
} satisfies Sentences;
