import type { InputSubject } from '../browser/delivery/input-kinds.ts';
import type { Download, DownloadNote } from '../browser/downloads/downloads.ts';
import type { Standing } from '../browser/downloads/download-bar.ts';
import type { ChangeOfMeaning } from '../browser/identity/identity.ts';
import type { ShownEntry } from '../browser/logs.ts';
import type { Refusal } from '../page/protocol.ts';
import { pageText, quoted } from '../reading/render.ts';
import type { Sentences, Voice } from './voice.ts';

const NEW_SNAPSHOT = 'Take a new browser_snapshot and use a ref from it.';
const GONE = 'is stale: its element, or the page that it was on, has gone';
const NEEDS_IE = 'The page uses what only Internet Explorer has, so it needs IE mode';
const START_IE = 'browser_start with engine "ie", on Windows.';
const TRY_DOM = 'Where the tool has it, mode "dom" does not depend on the driver.';
const CHECK_EFFECT = 'Check whether it took effect.';

const STALE = {
  gone: 'is stale: its element has gone',
  pageGone: GONE,
  changed: 'has other options than a moment ago',
  neverIssued: 'was never given out',
  expired: 'is unknown or has expired',
  ended: 'has ended',
  cancelled: 'ended because an action was cancelled on its way',
  closed: 'ended because the browser was closed',
  unknownOutcome: 'ended because the outcome of an action was unknown',
};

const REFUSALS = {
  hidden: ['is hidden', 'Make it visible first.'],
  disabled: ['is disabled', 'Do what the page needs to enable it.'],
  readonly: ['is read-only, and was left as it is', 'Use its picker, or give force: true to set it by script.'],
  replaced: ['has replaced window.open with a function of its own', "Use browser_navigate or the page's links."],
  covered: ['is covered by', 'Close or wait out what covers it, or act on that instead.'],
  unreachable: ['cannot be scrolled into view', 'Enlarge the window with browser_resize, or open what holds it.'],
  htmlDrag: [
    'would need an HTML drag, which cannot be made in IE below document mode 9',
    'Use a button or a menu that does the same, or ask the person.',
  ],
  scaled: [
    "is shown at a zoom or display scale other than 100%, at which IEDriver's own clicks land elsewhere",
    'Click with mode "dom", or use browser_attach. Or ask the person to press Ctrl+0 and set the display scale to 100%.',
  ],
} as const;

const INPUT_NOUNS: Record<InputSubject['kind'], string> = {
  click: 'the click on',
  double: 'the double click on',
  second: 'the double click on',
  submit: 'the request to submit the form of',
  batch: 'the input for',
  right: 'the right click on',
  hover: 'the hover over',
  drag: 'the drag of',
  menu: 'the click in the menu of',
  key: 'the key press in',
  fill: 'the text for',
  file: 'the file for',
  select: 'the choice in',
  open: 'the request to open a window from',
};

const DOWNLOAD_NOTES = {
  cutOff: 'It was cut off, cancelled or refused by the server, and nothing was kept.',
  notSaved: 'No file was saved, or only an empty one.',
  browserClosed: 'The browser was closed or detached before it had ended.',
  isHtml: 'It is really HTML, whatever its name says: a table, or an error or login page.',
  isEmpty: 'It is empty.',
};

interface OfInput {
  input: InputSubject;
}

/** `cause` is the driver's complaint, and `stray` another element that the input went to. */
interface Missed extends OfInput {
  stray: string | null | undefined;
  cause?: string;
  scripted: boolean;
}

function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

function listRefs(refs: string[], say: Voice): string {
  if (say.reader === 'person' && refs.length > 1) return `${refs.length} fields`;
  return refs.map((ref) => say.ref(ref)).join(', ');
}

/** Such as `the click on e12`. */
function subject({ kind, refs }: InputSubject, say: Voice): string {
  return `${INPUT_NOUNS[kind]} ${listRefs(refs, say)}`;
}

function refNamed(ref: string, say: Voice): string {
  return say.reader === 'agent' ? `Ref ${ref}` : say.ref(ref);
}

function thrownWords(thrown: string | undefined): string {
  return thrown ? `It threw ${quoted(thrown, 200)}.` : '';
}

function missedDetails({ stray, cause }: Missed): string {
  return sentences(stray && `It was headed for ${pageText(stray)}.`, cause);
}

export function logEntryLine({ text, at, times }: ShownEntry, length = 500): string {
  return sentences(quoted(text, length), at && `at ${pageText(at, length)}`, !!times && `(${times} times)`);
}

function downloadNote(note: DownloadNote): string {
  if (typeof note === 'string') return DOWNLOAD_NOTES[note];
  return 'blockedOrigin' in note
    ? `It came from ${note.blockedOrigin}, outside --allow-origin.`
    : `It could not be saved in the output folder: ${note.systemError}.`;
}

/** A download as an answer's data gives it. */
export function downloadData({ note, ...facts }: Download): Omit<Download, 'note'> & { note?: string } {
  return { ...facts, ...(note && { note: downloadNote(note) }) };
}

/** A name is safe to show as it is: see `safeName`. */
export function describeDownload({ name, path, bytes, state, note }: ReturnType<typeof downloadData>): string {
  const words = {
    complete: `complete: ${JSON.stringify(name)}, ${bytes} bytes, at ${path}`,
    in_progress: `in progress: ${JSON.stringify(name)}, ${bytes} bytes so far`,
    failed: `failed: ${JSON.stringify(name)}`,
    blocked: 'blocked',
  }[state];
  return note ? `${words} (${note.replace(/\.$/, '')})` : words;
}

export const browser = {
  // The session and its windows
  noBrowser: ['No browser is running.', 'Call browser_start first.'],
  browserExists: ['A browser session already exists.', 'Use browser_navigate, or call browser_close first.'],
  browserLostAtStart:
    'The browser started, and was lost at once. In IE mode this happens when the first page redirects to another security zone: start at the final address, or put both sites in one zone.',
  cancelledAfterSending: ({ name, isSure }: { name: string; isSure: boolean }) => [
    `${name} was cancelled, but ${isSure ? 'had' : 'may have'} reached the page.`,
    'Look before you repeat it.',
  ],
  lastWindowClosed: ['The last window has closed.', 'Call browser_start for a new browser.'],
  currentWindowClosed: ['The window has closed.', 'Call browser_windows, then browser_switch_window.'],
  windowReplaced: ({ window }: { window: string }) => `The window closed. The current window is now ${window}.`,
  windowOfRefSelected: ({ window, ref }: { window: string; ref: string }, say) =>
    `The current window is now ${window}, where ${say.ref(ref)} is.`,
  windowBehindModal: ({ dialog }: { dialog: string }) => [
    `This window waits for the modal dialog in window ${dialog}.`,
    'Finish there first, or switch to it and call browser_close_window.',
  ],
  selectedFrameGone: 'The selected frame has gone, so all frames are read again.',

  // The page agent
  agentNotKept: 'The page does not let the agent stay.',
  agentSilent: 'The page gave no answer: it was closing or navigating.',
  agentFault: ({ fault }: { fault: string }) => `The page could not be read: ${JSON.stringify(fault)}`,
  noPageYet: 'The window has no page yet.',
  replacedWhileRead: 'The page was replaced while it was being read.',

  // Refs
  notARef: ({ given }: { given: string }) => [
    `${JSON.stringify(given)} is not a ref.`,
    'A ref looks like e12, and comes from browser_snapshot or browser_find.',
  ],
  refStale: ({ ref, why }: { ref: string; why: keyof typeof STALE }, say) => [
    `${refNamed(why === 'expired' ? JSON.stringify(ref) : ref, say)} ${STALE[why]}.`,
    NEW_SNAPSHOT,
  ],
  refReplaced: ({ ref, replacements }: { ref: string; replacements: { was: string; now: string }[] }, say) => [
    `${refNamed(ref, say)} ${GONE}.`,
    `If the page still shows the record that you mean, use ${replacements.map(({ was, now }) => `${now} for ${was}`).join(', ')}.`,
  ],
  refMeansOther({ ref, change, newRef }: { ref: string; change: ChangeOfMeaning; newRef: string }, say) {
    const [was, now] = [quoted(change.was, 60), quoted(change.now, 60)];
    const how = {
      name: `was ${was} and is now ${now}`,
      row: `was in the row of ${was}, which now shows ${now}`,
      record: `was for ${was}, where the page now shows ${now}`,
    }[change.of];
    return [`${refNamed(ref, say)} ${how}.`, `If that is still what you mean, it is ${newRef} now.`];
  },
  recordMoved: ({ ref, was }: { ref: string; was: string }, say) => [
    `The record at ${say.ref(ref)} ceased to be ${quoted(was, 60)} just before the input, which was stopped.`,
    NEW_SNAPSHOT,
  ],
  recordMovedUnderPress: ({ ref, was }: { ref: string; was: string }, say) =>
    `The record at ${say.ref(ref)} ceased to be ${quoted(was, 60)} as the button went down.`,
  refHidden: ({ ref, partial }: { ref: string; partial: boolean }, say) => [
    `${say.ref(ref)} ${partial ? 'is hidden, or lies past the part of this page that can be read' : 'is hidden now'}.`,
    'Make it visible first, or take a new browser_snapshot.',
  ],
  refsInTwoWindows: ({ refs }: { refs: string[] }, say) => [
    `${refs.map((ref) => say.ref(ref)).join(' and ')} are in different windows.`,
    'Use one call for each.',
  ],

  // An input that was not sent
  targetRefused(
    {
      ref,
      refused,
      by,
      coverRef,
    }: { ref: string; refused: keyof typeof REFUSALS; by: Refusal['by']; coverRef?: string },
    say,
  ) {
    const [what, next] = REFUSALS[refused];
    const cover = refused === 'covered' && pageText(by ?? '') + (coverRef ? ` (${say.ref(coverRef)})` : '');
    return [`${sentences(say.ref(ref), what, cover)}.`, next];
  },
  leavingOpenedDialog: ({ input, cause }: OfInput & { cause: string }, say) =>
    `Leaving the field that was typed into opened a dialog, so ${subject(input, say)} was not sent. ${cause}`,
  leavingRedrewTarget: ({ input }: OfInput, say) => [
    `Leaving the field that was typed into made the page post back or redraw the target, so ${subject(input, say)} was not sent.`,
    'Do it again with a new ref.',
  ],
  driverSentNothing: ({ cause, scripted }: { cause: string; scripted: boolean }) => [
    `Nothing was sent. ${cause}`,
    scripted ? '' : TRY_DOM,
  ],
  inputSealedOut: (facts: Missed, say) => [
    sentences(
      `The page never got ${subject(facts.input, say)}, and it will be blocked if it comes late.`,
      missedDetails(facts),
    ),
    sentences('It is safe to repeat.', !facts.scripted && TRY_DOM),
  ],

  // An input whose fate is unknown. The others here are causes of the first.
  outcomeUnknown: ({ cause }: { cause: string }) => [
    cause,
    'Do not repeat it blindly. All refs have ended: take a browser_snapshot and see whether it took effect.',
  ],
  inputAnswerLost: ({ input, cause }: OfInput & { cause: string }, say) =>
    `It is not known whether ${subject(input, say)} arrived. ${cause}`,
  inputUnconfirmed: ({ input, cause }: OfInput & { cause: string }, say) =>
    `The page did not confirm ${subject(input, say)}. ${cause}`,
  inputBrokenOff: ({ input, ended, thrown }: OfInput & { ended: number; thrown?: string }, say) =>
    sentences(`The page broke off ${subject(input, say)} after ${ended} of them.`, thrownWords(thrown)),
  inputArrivedPartly: ({ input, thrown }: OfInput & { thrown?: string }, say) =>
    thrown
      ? `The page broke off ${subject(input, say)}. ${thrownWords(thrown)}`
      : `Only the start of ${subject(input, say)} reached its target, which may have moved or been replaced.`,
  dragHalfDone: ({ input, thrown }: OfInput & { thrown?: string }, say) =>
    sentences(
      `The button went down for ${subject(input, say)}, and the page did not see it come up. What was dragged may have moved part of the way, or still be held.`,
      thrownWords(thrown),
    ),
  chordArrivedBare: ({ input }: OfInput, say) => [
    `The driver sent ${subject(input, say)} without its modifiers. It was stopped, but the page may have reacted.`,
    'Use the button or menu that the shortcut stands for.',
  ],
  inputUnseen: (facts: Missed, say) => [
    sentences(
      `The page has not seen ${subject(facts.input, say)}, and could not block it if it came late.`,
      missedDetails(facts),
    ),
    facts.scripted ? '' : TRY_DOM,
  ],

  // An input that arrived
  inputOnlyFocused: ({ input }: OfInput & { substitute?: number }, say) => [
    `The target was given the focus, but ${subject(input, say)} did not reach it.`,
    'See what the page did, and use what it has opened.',
  ],
  popupBlocked: 'The browser blocked the new window. Allow pop-ups for this site.',
  dropRefused: ({ ref }: { ref: string }, say) => [
    `${say.ref(ref)} was dragged, and the place where it was let go does not take it.`,
    'Drag it to another place.',
  ],
  toggleUndone: ({ ref }: { ref: string }, say) => [
    `The click reached ${say.ref(ref)}, and the page prevented or undid it.`,
    'Its handler has run: see what it did before you repeat it.',
  ],
  choiceChangedByPage: ({ ref }: { ref: string }, say) => [
    `The choice reached ${say.ref(ref)}, and the page's handler then changed it.`,
    'The handler has run: see what it did before you repeat it.',
  ],
  valueChangedByPage: ({ ref, actual }: { ref: string; actual: string | null }, say) => [
    `The input reached ${say.ref(ref)}, which now holds ${actual === null ? 'another value' : quoted(actual, 200)}.`,
    'The page changed or refused it: look before you go on.',
  ],
  typingIsSlow: [
    'Typing is very slow, as it is with the 64-bit IEDriverServer.',
    'Use mode "dom", and ask the person to install the 32-bit driver.',
  ],

  // What a later call learns of an input
  lateVerdict(
    { input, news }: OfInput & { news: 'untold' | 'partly' | 'never' | 'notYet' | 'differs' | 'arrived' },
    say,
  ) {
    const it = subject(input, say);
    return {
      untold: `The page could not tell whether ${it} reached it. ${CHECK_EFFECT}`,
      partly: `Only the start of ${it} reached the page. ${CHECK_EFFECT}`,
      never: `It is now certain that ${it} never reached the page.`,
      notYet: `So far ${it} has not reached the page.`,
      differs: `After ${it}, the control does not hold the value that was asked for.`,
      arrived: `It is now certain that ${it} did reach the page. Do not repeat it.`,
    }[news];
  },
  lateProgress: ({ reached, rest }: { reached: string[]; rest: string[] }, say) =>
    sentences(
      `The input reached ${listRefs(reached, say) || 'no field'}.`,
      rest.length > 0 && `Not touched: ${listRefs(rest, say)}.`,
    ),

  // The file picker
  pickerPathNotLiteral: ({ file }: { file: string }) =>
    `A file picker would not take ${quoted(file, 300)} for one plain file. Give the file itself, under a name with no pair of % signs.`,
  pickerNotOpened: 'The click on the input opened no file picker.',
  pickerObstructed: ({ opened, cause }: { opened: boolean; cause: string }) =>
    `${opened ? 'The file picker did not take the file' : 'The click on the input opened something else'}, so no file was chosen. ${cause}`,
  pickerLeftOpen: ({ cause }: { cause: string }, say) =>
    `The file picker may still be open${say.reader === 'agent' ? ': see browser_dialog' : ''}. ${cause}`,

  // Logs
  pageProblem: ({ entry }: { entry: ShownEntry }) =>
    `${entry.kind === 'error' ? 'The page raised a script error' : 'A request failed'}: ${logEntryLine({ ...entry, times: undefined }, 200)}`,
  morePageProblems: ({ count }: { count: number }) => ['', `browser_logs has ${count} more.`],
  pageNeedsOlderMode: ({ place }: { place?: string }) => [
    `The ${place ? `${place} has VBScript` : 'page uses a feature'} that its document mode lacks, so that mode is probably wrong, and buttons may do nothing.`,
    'A new browser may have opened it before the site list came. Load it again with browser_navigate, or work in a tab that the person has opened, with browser_attach.',
  ],
  pageNeedsIe: ({ onLoad }: { onLoad?: boolean }, say) =>
    say.reader === 'agent'
      ? sentences(`${NEEDS_IE}: ${START_IE}`, onLoad && 'browser_logs has the errors.')
      : `${NEEDS_IE}.`,

  // Downloads
  downloadNews({ download }: { download: Download }) {
    const what = `Download ${describeDownload(downloadData(download))}`;
    const isRunning = download.state === 'in_progress';
    return isRunning ? [`${what}.`, 'Do not ask for it again; a later answer tells how it ends.'] : what;
  },
  moreDownloadNews: ({ count }: { count: number }) => ['', `browser_downloads has ${count} more.`],
  downloadOffered({ id, text, standing }: { id: string; text: string; standing: Standing | 'readOnly' }) {
    const byHand = `browser_dialog with dialog ${id} and button accept`;
    const next = {
      readOnly: '--read-only does not save it: ask the person.',
      ours: 'Do not ask for it again; browser_downloads saves it.',
      late: `It came between your actions, so it may be the person's. If it is the file that you asked for, save it by ${byHand}.`,
      unsure: `It is not certain that your action asked for it, so it may be the person's. If it is the file that you asked for, save it by ${byHand}.`,
      tried: `Saving it has been tried once. Ask the person, or try again by ${byHand}.`,
      unasked: `It did not follow an action of yours. If it is wanted, save it by ${byHand}.`,
    };
    return [`A download is offered: ${quoted(text, 300)}.`, next[standing]];
  },
  notificationBarShown: ({ text }: { text: string }) => [
    `IE shows a notification bar${text ? `: ${quoted(text, 300)}` : ' that cannot be read'}.`,
    'If it offers a file, ask the person to save it.',
  ],
} satisfies Sentences;
