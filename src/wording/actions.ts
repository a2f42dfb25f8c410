import type { Obstacle } from '../actions/handover.ts';
import type { RefusedCookie } from '../actions/state/cookies.ts';
import type { Target } from '../browser/tab.ts';
import type { DialogButton, NativeDialog } from '../desktop/desktop.ts';
import type { CookieJar } from '../engines/engine.ts';
import { frameName, nameOf } from '../reading/controls/names.ts';
import { rowsOf } from '../reading/grids/tables.ts';
import { frameHeader, pageText, quoted, whyUnread } from '../reading/render.ts';
import { shorten } from '../reading/text.ts';
import type { PageDocument, PageElement } from '../reading/tree.ts';
import type { Sentences, Voice } from './voice.ts';

interface Wait {
  gone: boolean;
  seconds: number;
}

export const PARTIAL =
  'The page is larger than can be read at once, so this covers only its first part, and totals are lower bounds.';
export const NO_PRINT_KEPT =
  'IE mode cannot keep what is printed, and a window that prints may then close. To keep it, ask the person to print to a PDF file.';
const WAIT_AGAIN = 'Take a browser_snapshot to see what the page shows, or wait again.';
const SAVE_BY_HAND = 'Ask the person to choose "Save as" on the download bar';
const MAX_LATE_VALUE = 1000;
export const MAX_NAMED_COOKIES = 20;

const OBSTACLES = {
  login: 'a login form is still showing',
  captcha: 'a captcha is still unanswered',
  prompt: 'their prompt is still open',
  loading: 'the page is still loading',
  desktopBusy: 'another ie-mode-mcp process is using the desktop',
};

const PATH_PROBLEMS = {
  notLiteral: 'is not one plain file',
  relative: 'is not absolute, and the folder that the picker shows is unknown',
  missing: 'does not exist, and may not be saved',
  exists: 'exists, and this looks like a Save As, which would replace it',
};

function saveProblems(cause: string, name: string, picker?: NativeDialog) {
  const isOpen = `Save As is open as ${picker?.id}`;
  return {
    pressFailed: [cause.replace(/\.$/, '')],
    noSaveButton: ['the bar has no Save button'],
    noMenu: ["the bar's menu did not open"],
    otherMenu: ['the menu that is now open is not the expected one'],
    noPicker: ['no Save As window opened'],
    otherWindow: [`${picker?.id} (${picker?.kind}) opened in place of Save As`],
    noName: ['no name was proposed', isOpen],
    unsafeName: [`the name ${quoted(name, 200)} has no safe extension`, isOpen],
    unsafeFolder: ["a picker would misread the output folder's path", isOpen],
    nameRefused: [`Save As did not take the name ${quoted(name, 200)}`, 'Ask the person to look at it'],
  };
}

export const COOKIE_LIMITS: Partial<Record<CookieJar['reach'], string>> = {
  page: "Only the current page's cookies can be reached in this browser.",
  script:
    "The driver cannot reach cookies here, as is usual in IE mode, so only those of the current page's scripts can be: no HttpOnly cookie, which most logins are, and no path or expiry.",
};

const COOKIE_REFUSALS = {
  blockedOrigin: 'it is outside --allow-origin',
  expired: 'it has expired',
  otherHost: 'it is for another host: load again on a page of that host',
  otherPath: 'it is for another path: load again on a page under that path',
  needsHttps: 'it is Secure: load again on an https page',
  dropped: 'the browser did not take it',
  shadowed: 'the browser did not take it: the site may have set an HttpOnly cookie of that name',
};

const COOKIE_KEYS: Record<string, string> = {
  name: 'a text with no "=", ";" or control character',
  value: 'a text with no ";" or control character',
  domain: 'a host name',
  path: 'a path that starts with "/"',
  expires: 'a number of seconds since 1970',
  sameSite: 'Strict, Lax or None',
};

function stateFileProblems(cause = '', number = 0, key = '') {
  const fault = key ? `${key} must be ${COOKIE_KEYS[key] ?? 'true or false'}` : 'it must be an object';
  return {
    unreadable: `could not be read: ${cause}`,
    tooLarge: `is over ${number / 1e6} MB`,
    notText: 'is cut short, or is not in UTF-8 or UTF-16',
    empty: 'is empty',
    notJson: `is not valid JSON${number ? ` (line ${number})` : ''}: it may be cut short or damaged`,
    otherVersion: `is not in a version of the format up to ${number}, which is all that this release reads. Update ie-mode-mcp`,
    noList: 'has no list named "cookies", so it is not saved state',
    tooMany: `has over ${number} cookies`,
    noCookies: 'holds no cookies',
    badStorage: 'has a fault in "storage": each item needs an origin, an area (local or session), a key and a value',
    badCookie: `has a fault in cookie ${number}: ${fault}`,
  };
}

/** The first few, without their values. */
export function nameRefused(refused: RefusedCookie[]): { cookie: string; cause: string }[] {
  return refused.slice(0, MAX_NAMED_COOKIES).map(({ cookie: { name, domain, path }, reason }) => ({
    cookie: `${shorten(name, 60)} (${shorten(domain + path, 80)})`,
    cause: COOKIE_REFUSALS[reason],
  }));
}

export function describeButton({ id, label, role, enabled }: DialogButton): string {
  return [id, quoted(label, 100), role, !enabled && 'disabled'].filter(Boolean).join(' ');
}

export function valueText(value: unknown): string {
  return JSON.stringify(value) ?? 'undefined';
}

function listed(items: string[]): string {
  return items.join(', ') || 'none';
}

export const actions = {
  // Attaching and navigating
  attachNeedsDesktop: ["Attaching needs Edge's IE mode on this Windows desktop.", 'Use browser_start.'],
  tabNotOffered: ({ id, ids }: { id: string; ids: string[] }) =>
    `No tab on offer has the id ${quoted(id, 40)}. Tabs: ${listed(ids)}.`,
  offeredTabSilent: ({ id, cause }: { id: string; cause: string }) =>
    `${id} does not answer: ${cause}. List the tabs again.`,
  noTabAt: ({ start, silent }: { start: string; silent: number }) => [
    `No IE-mode tab has an address that starts with ${quoted(start, 300)}${silent > 0 ? `, though ${silent} did not answer` : ''}. The application must be open there, and signed in.`,
    'Without url, browser_attach lists the tabs.',
  ],
  severalTabsAt: ({ start, ids }: { start: string; ids: string[] }) => [
    `${ids.length} IE-mode tabs have an address that starts with ${quoted(start, 300)}, and only one may.`,
    `Give more of the address, or one of these as tab: ${listed(ids)}.`,
  ],
  windowRefused: [
    'The page asked for a new window and got none, most likely because of the pop-up blocker.',
    "Its handler has run. Ask the person to allow pop-ups for this site in Internet Options, since doing so in IE's bar reloads the page.",
  ],
  errorPageShown:
    'The browser could not load the page. Check the address, and that its server is running and can be reached.',
  pageCertificateRefused: ({ code }: { code?: string }) => [
    `The browser did not load the page because of its certificate or its encryption${code ? ` (${code})` : ''}.`,
    'That check is never overridden here. Ask the person to have the certificate trusted, or to go on in the browser window.',
  ],
  signInAsked: [
    "The server asks for a user name and a password in the browser's own sign-in prompt (HTTP authentication).",
    'That is never answered here. Ask the person to sign in there, in a browser that has a window, and then wait for a text of the next page.',
  ],
  printKept: ({ text, path }: { text: string; path: string | null }) =>
    `The page asked to print a window or a frame, and nothing was printed. ${path ? `Its text is kept in ${path}` : 'Its text could not be saved'}: ${quoted(text, 1500)}`,
  addressUnreachable: ({ cause }: { cause: string }) => `${cause} Check the address.`,
  navigationUnconfirmed: ({ cause }: { cause: string }) => `It is not known whether the browser went there. ${cause}`,
  historyEnded: 'The history has no page in that direction, so nothing changed.',
  notInIeMode:
    'This page is running in Chromium, not in IE mode. Allow IE mode (policy InternetExplorerIntegrationLevel = 1) and put the site on the IE-mode site list; edge://compat/iediagnostic shows what is missing.',
  snapshotIncomplete: ({ document }: { document: PageDocument }) =>
    `The ${frameHeader(document)} is still loading, so this is only what has come so far.`,
  queryNotEncodable: ({ character, encoding }: { character: string; encoding: string }) =>
    `query holds ${JSON.stringify(character)}, which the search page's encoding, ${encoding}, lacks. Leave it out.`,
  searchOpenedWindow: ({ previous }: { previous: string }) => [
    'This is a new window.',
    `browser_close_window goes back to ${previous}, which is as it was.`,
  ],

  // Windows and frames
  noSuchWindow: ({ given, handles }: { given: string; handles: string[] }) =>
    `No window has the handle ${JSON.stringify(given.slice(0, 80))}. Handles: ${handles.join(', ')}.`,
  severalWindowsOpened: ({ handles }: { handles: string[] }) => [
    'Several windows opened, and none was selected.',
    `Switch to one of: ${handles.join(', ')}.`,
  ],
  newWindowMissing: ['The new window has not appeared.', 'Call browser_windows before you open it again.'],
  newWindowBlank: ['The new window is the current one, but its page has not come.', 'Take a browser_snapshot later.'],
  windowStayedOpen: ['The window was asked to close, and is still open.', 'Take a browser_snapshot.'],
  windowClosedAlready: ({ handles }: { handles: string[] }) => [
    'The current window has closed already.',
    `Switch to one of: ${handles.join(', ')}.`,
  ],
  currentPageEmpty: ['The current page is empty.', 'Use browser_navigate.'],
  frameClosed: ({ frame, to }: { frame: PageElement; to: 'reading' | 'scripts' }) =>
    `${to === 'reading' ? 'That frame cannot be read' : 'No script can run in that frame'}: ${whyUnread(frame) || 'it is empty'}.`,
  noSingleFrame: ({ name, count, frames }: { name: string; count: number; frames: Target[] }) => [
    `${count > 0 ? `${count} frames are` : 'No frame is'} named ${JSON.stringify(name)}.`,
    `Frames: ${listed(frames.slice(0, 50).map(({ ref, element }) => `${ref} ${quoted(frameName(element), 60)}`))}.`,
  ],
  targetIsNoFrame: ({ target }: { target: Target }, say: Voice) => [
    `${say.target(target)} is not a frame.`,
    'Give the ref of a frame or an iframe.',
  ],

  // Reading
  pageReadInPart: PARTIAL,
  selectorTooSlow: ({ seconds }: { seconds: number }) =>
    `The selector was stopped after ${seconds} s. Give a simpler one, without a search of the whole page inside another.`,
  nearSelector({ start, count, names }: { start?: string; count?: number; names: string[] }) {
    const list = names.map((name) => quoted(name, 60)).join(', ') || 'no elements';
    return start === undefined ? `There is ${list}.` : `${quoted(start, 200)} matches ${count}, with ${list}.`;
  },
  selectorMatchesNothing: ({ selector, cause }: { selector: string; cause: string }) =>
    `Nothing matches ${quoted(selector, 200)}. ${cause}`,
  selectorMatchesHidden: ({ selector }: { selector: string }) => [
    `All that matches ${quoted(selector, 200)} is hidden.`,
    'Format "html" and browser_extract read hidden elements.',
  ],
  pictureCut: ({ pixels }: { pixels: number }) =>
    `The page is longer than the picture, which has its first ${pixels} pixels.`,
  pictureShowsBlockedFrame: [
    'The window shows a frame from outside --allow-origin, which a picture could reveal.',
    'Use browser_snapshot.',
  ],
  targetIsNoTable: ({ target, searched }: { target: Target; searched: boolean }, say: Voice) => [
    `${say.target(target)} is not a table${searched ? ', and holds none' : ''}.`,
    searched ? 'Find one with browser_find by tag "table".' : 'Give the ref of a table.',
  ],
  targetHoldsTables: ({ ref, count, first }: { ref: string; count: number; first: Target[] }, say: Voice) => [
    `${say.ref(ref)} holds ${count} tables.`,
    `Give one of: ${first.map((table) => `${table.ref} (${rowsOf(table.element).length} rows)`).join(', ')}.`,
  ],
  pagingForbidden: 'pages clicks the pager, which --read-only does not allow.',
  pagerBroughtNothing: ({ target, gridGone }: { target: Target; gridGone: boolean }, say: Voice) =>
    `${say.ref(target.ref)} ${quoted(nameOf(target.element).text, 40)} was clicked once${gridGone ? ', and the grid has gone from the page' : '; a very slow page may still come'}.`,
  collectingFailed: ({ code, sent, cause }: { code: string; sent: string; cause: string }) =>
    `${code} (sent: ${sent}): ${cause}`,

  // Waiting
  notOneCondition: 'Give exactly one of selector, text, state, script and person.',
  conditionHasNoOpposite: 'gone does not go with state or person.',
  stableTimeTooLong: ({ seconds }: { seconds: number }) =>
    `stable_seconds must be between 0.25 and seconds, which is ${seconds}.`,
  textWaitTimedOut: ({ text, gone, seconds }: Wait & { text: string }) => [
    `The text ${JSON.stringify(text.slice(0, 200))} ${gone ? 'was still there after' : 'did not appear within'} ${seconds} s.`,
    WAIT_AGAIN,
  ],
  selectorWaitTimedOut: ({ selector, gone, seconds, hidden }: Wait & { selector: string; hidden: number }) => [
    `The selector ${quoted(selector, 200)} ${gone ? 'did not stop matching' : 'matched nothing visible'} within ${seconds} s.${hidden > 0 ? ` It matches ${hidden}, all hidden.` : ''}`,
    WAIT_AGAIN,
  ],
  scriptWaitTimedOut: ({ gone, seconds, thrown }: Wait & { thrown?: string }) => [
    `The script did not become ${!gone} within ${seconds} s.${thrown ? ` It last threw ${quoted(thrown, 300)}.` : ''}`,
    WAIT_AGAIN,
  ],
  stateWaitTimedOut: ({ state, seconds }: { state: string; seconds: number }) => [
    `The page did not reach ${state} within ${seconds} s.`,
    WAIT_AGAIN,
  ],
  personNotFinished({ seconds, obstacle, headless }: { seconds: number; obstacle: Obstacle; headless: boolean }) {
    const what =
      typeof obstacle === 'string'
        ? OBSTACLES[obstacle]
        : `the window is still at ${obstacle.blockedOrigin}, outside --allow-origin`;
    const next = headless ? 'With --headless they cannot see the browser.' : 'Check that they know, and wait again.';
    return `The person had not finished after ${seconds} s: ${what}. ${next}`;
  },

  // Dialogs
  noPageDialog: ['No dialog is open.', 'Take a browser_snapshot: a box drawn in the page is part of it.'],
  dialogTakesNoText: 'text can be typed only into a prompt, and this dialog is not one. Leave text out.',
  dialogAnswerUnconfirmed: ({ cause }: { cause: string }) =>
    `It is not known whether the dialog was answered. ${cause}`,
  nativeDialogsOutOfReach: ({ inIe }: { inIe: boolean }) => [
    `Native dialogs can be reached only in IE mode on this Windows desktop, and ${inIe ? 'the server did not start this browser on its own desktop' : 'this is Chromium'}.`,
    "Use browser_alert for the page's dialogs and browser_choose_file for a file, or ask the person.",
  ],
  embeddedWindowsWithheld: 'Embedded windows are not listed while a page or frame is outside --allow-origin.',
  nativeDialogNotChosen: ({ id, open }: { id?: string; open: NativeDialog[] }) => [
    id === undefined
      ? 'Give dialog, the id of the one to answer.'
      : `Dialog ${quoted(id, 20)} is not open, or has changed.`,
    `Open dialogs: ${listed(open.map((dialog) => `${dialog.id} (${dialog.kind})`))}.`,
  ],
  nativeDialogForPerson: ({ id }: { id: string }) =>
    `Dialog ${id} is for the person at the desktop. Ask them to answer it.`,
  nativeDialogMayReplaceFile: ({ id }: { id: string }) =>
    `Dialog ${id} comes from a file picker, and may ask to replace a file. Ask the person at the desktop to answer it.`,
  noSingleDialogButton: ({ dialog, wanted }: { dialog: NativeDialog; wanted: string }) =>
    `Dialog ${dialog.id} has no one button ${quoted(wanted, 40)}. Its buttons: ${listed(dialog.buttons.map(describeButton))}.`,
  noSingleDialogField: ({ dialog }: { dialog: NativeDialog }) =>
    `value needs a field of dialog ${dialog.id}. Its fields: ${listed(dialog.fields.map(({ id }) => id))}.`,
  barHasNoField: ({ id }: { id: string }) => `Dialog ${id} has no field. Leave value out.`,
  pickerPathRefused: (facts: {
    name: string;
    problem: keyof typeof PATH_PROBLEMS;
    isSaveAs: boolean;
    outputDir: string;
  }) => [
    `The file name ${quoted(facts.name, 300)} ${PATH_PROBLEMS[facts.problem]}.`,
    `Set value to the absolute path of ${facts.isSaveAs ? '' : 'an existing file to upload, or of '}a new file, with its extension, in ${facts.outputDir}.`,
  ],
  pickerNameChanged: 'The file name changed while it was being checked. List the dialogs again.',

  // Downloads
  downloadsOutOfReach:
    "Downloads can be followed only in a browser that this server started, and so not through --webdriver-url. The file is in the browser's own download folder, or waits at IE's download bar: ask the person.",
  offerOutOfReach: ['The helper cannot see this browser.', `${SAVE_BY_HAND}.`],
  offerBehindDialog: ({ dialog: { id, kind } }: { dialog: NativeDialog }) => [
    `The download was not saved, because ${id} (${kind}) is open.`,
    kind === 'menu' ? 'Ask the person to close it.' : 'See browser_dialog.',
  ],
  offerNotSaved(facts: {
    problem: keyof ReturnType<typeof saveProblems>;
    outputDir: string;
    picker?: NativeDialog;
    name?: string;
    cause?: string;
  }) {
    const [what, next = SAVE_BY_HAND] = saveProblems(facts.cause ?? '', facts.name ?? '', facts.picker)[facts.problem];
    return [
      `The download was not saved: ${what}.`,
      `${next}; browser_dialog can then give Save As a new path in ${facts.outputDir}. Do not repeat the export.`,
    ];
  },

  // Scripts
  scriptsForbidden: ({ readOnly }: { readOnly: boolean }) =>
    `No script can be run, because the server runs with ${readOnly ? '--read-only' : 'no --allow-script'}.`,
  scriptSyntaxError: ({ cause }: { cause: string }) => `script is not valid JavaScript: ${cause}. Nothing was run.`,
  scriptNotCompiled: ({ said, inIe }: { said: string; inIe: boolean }) =>
    `The page could not compile the script: ${quoted(said, 300)}.${inIe ? ' IE takes ES5, and below document mode 9 only ES3.' : ''} Nothing was run.`,
  scriptUnanswered: ({ cause }: { cause: string }) => [
    `The script was sent, and has not answered. ${cause}`,
    'If it never ends, only browser_close frees the page.',
  ],
  scriptUnconfirmed: 'It is not known whether the script ran: the page gave no answer.',
  scriptThrew: ({ thrown }: { thrown: string }) =>
    `The script threw ${quoted(thrown, 1000)}. What it did before that stands.`,
  scriptUnsettled: ({ seconds }: { seconds: number }) =>
    `The script's promise had not settled after ${seconds} s. It may still: do not run it again.`,
  keptTooLarge: 'kept has grown too large or too deep, so it stays as it was before.',
  earlierScriptThrew: ({ thrown }: { thrown: string }) =>
    `The earlier script then threw ${quoted(thrown, MAX_LATE_VALUE)}.`,
  earlierScriptReturned: ({ value }: { value: unknown }) =>
    `The earlier script then returned ${typeof value === 'string' ? quoted(value, MAX_LATE_VALUE) : pageText(valueText(value), MAX_LATE_VALUE)}.`,

  // Cookies and saved state
  badCookieHost: 'host must be a host name, such as erp.example.',
  cookiePageReplaced: ['The page was replaced meanwhile.', 'Call browser_state again.'],
  cookiesNeedWebPage: "Only the current page's cookies can be reached, and it is no web page. Go to the site first.",
  noCookieToSave: ({ reach }: { reach: CookieJar['reach'] }) =>
    `There is no cookie to save, so nothing was written. ${COOKIE_LIMITS[reach] ?? 'Log in first.'}`,
  noCookieLoaded({ refused }: { refused: RefusedCookie[] }) {
    const causes = nameRefused(refused).map(({ cookie, cause }) => `${pageText(cookie)}: ${cause}`);
    return `None of the ${refused.length} cookies was loaded. ${causes.join('. ')}.`;
  },
  storageNotLoaded: ({ elsewhere }: { elsewhere: string[] }) =>
    elsewhere.length > 0
      ? `The web storage of ${pageText(elsewhere.slice(0, 5).join(', '), 300)} can be loaded only on a page of that origin: go there, and load again.`
      : 'The page did not take all of its web storage, which may be full or switched off.',
  badStateName: ({ name, folder }: { name: string; folder: string }) =>
    `name ${JSON.stringify(name.slice(0, 200))} must be a plain name of at most 60 letters and digits, such as erp. State is saved only in ${folder}.`,
  noSuchState: ({ name, saved }: { name: string; saved: string[] }) =>
    `Nothing is saved as ${JSON.stringify(name.slice(0, 200))}. Saved: ${listed(saved)}. For another file, give its absolute path.`,
  stateLacksHost: ({ path }: { path: string }) => `${path} holds no cookie for that host.`,
  stateFileUnusable: (facts: {
    path: string;
    problem: keyof ReturnType<typeof stateFileProblems>;
    cause?: string;
    /** The limit, line, version or cookie that the problem speaks of. */
    number?: number;
    key?: string;
  }) =>
    `${facts.path} ${stateFileProblems(facts.cause, facts.number, facts.key)[facts.problem]}. No cookie was loaded.`,
  earlierStateDamaged: ({ path }: { path: string }) =>
    `${path} exists, and is damaged or of a newer release. It was left as it is. Give another name.`,
  earlierStateHoldsMore: ({ path, count }: { path: string; count: number }) =>
    `${path} holds ${count} cookies that this save cannot see, so it was left as it is. Give another name.`,
  stateNotWritten: ({ path, cause }: { path: string; cause: string }) =>
    `${path} could not be written: ${cause}. What was saved before is as it was.`,
} satisfies Sentences;
