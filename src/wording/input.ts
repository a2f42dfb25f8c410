import type { CalendarFault } from '../actions/input/calendar.ts';
import type { Listed, ListState, Wanted } from '../actions/input/options.ts';
import type { TextFault } from '../actions/input/text-plan.ts';
import type { FieldKind, WantedKind } from '../actions/targets.ts';
import type { Held } from '../browser/delivery/entered-values.ts';
import type { Target } from '../browser/tab.ts';
import { pageText, quoted } from '../reading/render.ts';
import { NO_PRINT_KEPT } from './actions.ts';
import type { Sentences } from './voice.ts';

type At<Facts = unknown> = { ref: string } & Facts;

const MAX_LISTED = 40;
const MAX_CHARACTERS = 10;
const SEARCHED = ' What was typed in to search for it is still there.';
const AFTER_LIST: Record<ListState, string> = {
  open: '',
  searchable: ' If typing brings up others, give search.',
  searched: SEARCHED,
};

const KINDS: Record<WantedKind, [name: string, next: string]> = {
  textField: ['a text field', 'Use browser_select for a list, and browser_click for a check box.'],
  select: ['a select', 'For a list made of other elements, click it and then click the entry.'],
  singleSelect: ['a single-choice select', 'Use mode "native".'],
  toggle: ['a check box or a radio button', 'Use browser_click.'],
  fileInput: ['a file input', 'Give the ref of a control whose role is "file", or of the button that opens a picker.'],
  keyTarget: ['an element that takes keys', 'Use browser_choose_file.'],
  row: ['a table row', 'Find one with browser_find by tag "tr".'],
};

const TOOLS: Record<FieldKind, string> = {
  file: 'browser_choose_file',
  select: 'browser_select',
  toggle: 'browser_set_checked',
  text: 'browser_fill',
};

const TEXT_FAULTS: Record<TextFault, string> = {
  breakInField: 'holds a line break, which this one-line field would take for Enter',
  breakInCell: 'holds a line break, which a cell takes for Enter',
  editorTyped: 'can be put into a rich-text editor only with mode "dom"',
  forceTyped: 'can be forced only with mode "dom"',
  notTypeable: 'holds a tab or another character that cannot be typed',
};

const CALENDAR_FAULTS: Record<CalendarFault, string> = {
  notOpened: 'is read-only, and a click opened no calendar in this window',
  titleUnread: 'has a calendar that has closed, or whose month and year cannot be read',
  notTurned: 'has a calendar that could not be turned to that month, which may lie outside its range',
  tooFar: 'has a calendar that would have to be turned too often',
  noClock: 'has a calendar that shows no boxes for that time of day',
};

const OBSTACLES = {
  'no form': ['is in no form', 'Click the button that sends it.'],
  disabled: ['is in a form whose submit button is disabled', 'Do what the page needs to enable it.'],
  scripted: ['is in a form with no submit button, whose checks may be in the script of another', 'Click that button.'],
} as const;

function listOf(items: Listed[], withValues: boolean): string {
  const listed = items
    .slice(0, MAX_LISTED)
    .map(({ text, value = '' }) => quoted(text, 60) + (withValues ? ` (value ${quoted(value, 40)})` : ''));
  return (listed.join(', ') || 'none') + (items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : '');
}

function describeHeld(now: Held): string {
  if ('text' in now) return `now ${now.is === 'value' ? 'holds' : 'shows'} ${quoted(now.text, 100)}`;
  if (now.is === 'toggle') return `is ${now.state} now`;
  return now.is === 'gone' ? 'has gone from the page' : 'has changed';
}

interface Unsendable {
  charset: string;
  characters: string[] | null;
}

function encodingLacks({ charset, characters }: Unsendable): string {
  const which = characters ? quoted(characters.slice(0, MAX_CHARACTERS).join(''), 40) : 'some characters';
  return `encoding (${pageText(charset, 40)}) lacks ${which}`;
}

export const input = {
  // Any action
  actionLeftOrigins: ({ origin }: { origin: string }) =>
    `The window went to ${origin}, which is outside --allow-origin and is not read.`,
  browserDiedAfterInput: ({ cause }: { cause: string }) => [
    `The input reached the page, but it is not known whether the application got its request. ${cause}`,
    'Look there before you repeat it.',
  ],
  hiddenCodeBeside: ({ ref, trouble }: At<{ trouble: string }>, say) =>
    `${say.ref(ref)} seems to have a hidden code beside it, which ${trouble}. The server may read that and not the text: choose from the box's list or picker, or press TAB if the page looks it up.`,
  targetPrints: ({ ref }: At, say) => [
    `${say.ref(ref)} probably prints. ${NO_PRINT_KEPT}`,
    'A print dialog is outside the page and may hold it until it is closed: use browser_dialog in IE mode, or ask the person. browser_read gives the page as text.',
  ],
  pdfNotKept: [
    'IE mode cannot read or keep a PDF that it shows in a window or a frame.',
    'If no download is offered, ask the person to save it there.',
  ],
  wrongKindForInput: (
    { target, wanted, found }: { target: Target; wanted: WantedKind; found: FieldKind | null },
    say,
  ) => [`${say.target(target)} is not ${KINDS[wanted][0]}.`, found ? `Use ${TOOLS[found]}.` : KINDS[wanted][1]],

  dialogNotSeen: ({ cause }: { cause: string }) =>
    `No answer has shown this dialog yet, so it was not answered. ${cause}`,
  windowStaysCurrent: ({ current, opened }: { current: string; opened: string[] }) => [
    `The current window is still ${current}.`,
    `To work in ${opened.join(' or ')}, use a ref of it or browser_switch_window. To close it, give its handle.`,
  ],

  // The pointer and keys
  gestureNeedsDriver: ({ action }: { action: string }) => `action "${action}" needs mode "native".`,
  clickOnFileInput: ({ ref }: At, say) => [
    `${say.ref(ref)} is a file input, and a click would open a system dialog.`,
    'Use browser_choose_file.',
  ],
  formNotSubmittable: ({ ref, obstacle }: At<{ obstacle: keyof typeof OBSTACLES }>, say) => [
    `${say.ref(ref)} ${OBSTACLES[obstacle][0]}.`,
    OBSTACLES[obstacle][1],
  ],
  formInvalid: ({ ref, field }: At<{ field?: Target }>, say) =>
    `${say.ref(ref)} is in a form that the browser would not send. Correct ${field ? say.target(field) : 'a field that is not on view'}.`,
  nothingToScroll: 'The page is empty, so there is nothing to scroll.',
  scrollTargetMisplaced: ({ isOnlyUse }: { isOnlyUse: boolean }, { reader }) =>
    `${reader === 'agent' ? 'ref' : 'A target'} is required with direction "into_view"${isOnlyUse ? ', and not allowed with any other' : ''}.`,
  pointOutside: ({ ref, width, height }: At<{ width: number; height: number }>, say) =>
    `The point lies outside ${say.ref(ref)}, which is ${width} pixels wide and ${height} high.`,
  submitHasNoPoint: 'action "submit" takes no point and no modifiers.',
  preciseClickNeedsDriver: ({ ref }: At, say) => [
    `Below IE's document mode 11, a scripted click with a point or modifiers would not follow, tick or submit ${say.ref(ref)}.`,
    'Use mode "native", or a plain click.',
  ],
  noLineChosen: ({ ref }: At, say) => [
    `No line of ${say.ref(ref)} is chosen, so a double click would take whichever lies under the pointer.`,
    'Choose one with browser_select first.',
  ],
  dragNeedsOneEnd: 'A drag ends either on another element, perhaps at to_x and to_y, or after dx and dy.',
  dragNeedsScript: 'In IE mode a drag is made by script, so mode "native" cannot be given.',
  dragMayEndInBlockedFrame: [
    'The window shows a frame from outside --allow-origin, in which a drag by a distance could end.',
    'Give to_ref, or use mode "dom".',
  ],
  dragOutOfReach: ({ areApart }: { areApart: boolean }) =>
    areApart
      ? ['The two ends of the drag are not on view together.', 'Enlarge the window with browser_resize.']
      : 'A drag by script, as in IE mode, cannot end in a frame of another origin.',
  keyNotRepeated: ({ key }: { key: string }) => [
    `${key.length > 1 ? key : 'That key'} may save or submit here, so it is not pressed several times at once.`,
    'Press it once, and look before the next.',
  ],
  keyUnknown({ key, known }: { key: string; known: string[] }) {
    const chord = /.\+./.test(key) ? ' CONTROL, ALT and SHIFT go in modifiers.' : '';
    return `key ${JSON.stringify(key.slice(0, 40))} is not known. Give one printable character, or one of ${known.join(', ')}.${chord}`;
  },
  modifierRepeated: 'modifiers must not repeat a key.',

  // Text
  fieldReadOnly: ({ target, canForce }: { target: Target; canForce: boolean }, say) => [
    `${say.target(target)} is read-only.`,
    `Use the picker or button beside it, or click it.${canForce ? ' To set it by script instead, give force: true.' : ''}`,
  ],
  calendarNotWorked: ({ ref, fault }: At<{ fault: CalendarFault }>, say) => [
    `${say.ref(ref)} ${CALENDAR_FAULTS[fault]}. No day was clicked.`,
    'Work its picker by clicks, or give force: true to set it by script.',
  ],
  noSuchDay: ({ ref }: At, say) => `The date for ${say.ref(ref)} does not exist.`,
  dateAmbiguous: ({ ref }: At, say) =>
    `The date for ${say.ref(ref)} can be read in two ways, and the box has another notation. Give it as yyyy-mm-dd.`,
  dateFirstSwapped: ({ ref, shown }: At<{ shown: string }>, say) =>
    `The date for ${say.ref(ref)} can be read in two ways. The box held ${quoted(shown, 40)} for a moment, which showed the right one. yyyy-mm-dd avoids that.`,
  dayNotTaken: ({ ref, shown, isAmbiguous }: At<{ shown: string; isAmbiguous: boolean }>, say) => [
    `The day was clicked in the calendar, but ${say.ref(ref)} holds ${quoted(shown, 100)}. ${isAmbiguous ? 'The date can be read in two ways: give it as yyyy-mm-dd.' : 'The calendar may not allow that day, or may add a time.'}`,
    'Look before you go on.',
  ],
  pickerNeedsNotation: ({ ref, type, example }: At<{ type: string; example: string }>, say) =>
    `${say.ref(ref)} is the browser's own ${type} input. It takes a whole, valid value such as ${example}, and only by script.`,
  sliderNeedsNumber: ({ ref, min, max }: At<{ min: number; max: number }>, say) =>
    `The value for ${say.ref(ref)}, a slider, must be a number${min <= max ? ` from ${min} to ${max}` : ''}.`,
  sliderShowsNoValue: ({ ref, wasMoved }: At<{ wasMoved?: boolean }>, say) => [
    `${say.ref(ref)} is a slider that shows no number to steer by.${wasMoved ? ' Its handle may have moved, and the number beside it did not follow.' : ''}`,
    'Give a share of its track, such as "65%", or move it with browser_drag.',
  ],
  sliderStoppedShort: ({ ref, shown }: At<{ shown: string }>, say) =>
    `${say.ref(ref)} was moved as near as it would go, and shows ${quoted(shown, 40)}.`,
  textRefused: ({ ref, fault }: At<{ fault: TextFault }>, say) => [
    `The value for ${say.ref(ref)} ${TEXT_FAULTS[fault]}.`,
    fault === 'notTypeable' ? 'Use mode "dom".' : '',
  ],
  textTooLongForField: ({ ref, max, length, appended }: At<{ max: number; length: number; appended: boolean }>, say) =>
    `The value for ${say.ref(ref)} ${appended ? 'would make' : 'has'} ${length} characters, and the field takes ${max}.`,
  secretTooLongForField: ({ ref, max }: At<{ max: number }>, say) =>
    `The value for ${say.ref(ref)} is longer than the ${max} characters that the field takes.`,
  pageEncodingLacks: (facts: At<Unsendable>, say) =>
    `The page's ${encodingLacks(facts)} in the value for ${say.ref(facts.ref)}. The server may get other text.`,
  noCellEditor: ({ ref, twice }: At<{ twice: boolean }>, say) => [
    `${say.ref(ref)} was ${twice ? 'double-clicked' : 'clicked'}, and no editor opened in it. Nothing was typed.`,
    'If one opened elsewhere, fill that.',
  ],
  cellNotTaken: ({ ref, shown }: At<{ shown: string }>, say) => [
    `The editor of ${say.ref(ref)} took the text and closed, but the cell shows ${quoted(shown, 200)}.`,
    'The page changed or refused it: look before you go on.',
  ],

  // Lists
  labelOrValueNeeded: "Give exactly one of label (the option's text) and value.",
  onlyNeedsScript: 'only needs mode "dom".',
  noSuchOption({ ref, wanted, options, list }: At<{ wanted: Wanted; options: Listed[]; list?: ListState }>, say) {
    const byValue = wanted.by === 'value';
    const what = `${byValue ? 'with the value ' : ''}${JSON.stringify(wanted.text.slice(0, 100))}`;
    return [
      // A drawn list may have more entries than were brought into view.
      `${say.ref(ref)} ${list ? 'showed' : 'has'} no option ${what}. Its options${list ? ', as far as shown' : ''}: ${listOf(options, byValue)}.`,
      list ? `Its list is open.${AFTER_LIST[list]}` : '',
    ];
  },
  optionsAlike: ({ ref, wanted: { exact, by }, options }: At<{ wanted: Wanted; options: Listed[] }>, say) => [
    `${say.ref(ref)} has ${options.length} options that match: ${listOf(options, !exact)}.`,
    `Choose one ${exact ? 'with browser_press_key' : `by its ${by === 'value' ? 'label' : 'value'}`}.`,
  ],
  optionUnavailable: ({ ref, option }: At<{ option: { text: string; disabled: boolean } }>, say) => [
    `The option ${quoted(option.text, 100)} of ${say.ref(ref)} is ${option.disabled ? 'disabled' : 'hidden'}.`,
    'Choose another.',
  ],
  moreOptionsSelected: ({ ref, count }: At<{ count: number }>, say) => [
    `${say.ref(ref)} has ${count} more selected.`,
    'To move or use this one alone, pass only.',
  ],
  entriesHaveNoValues: ({ ref }: At, say) => [
    `${say.ref(ref)} is not a real select, so its entries have no values.`,
    'Give label.',
  ],
  noListAppeared: ({ ref, searched }: At<{ searched: boolean }>, say) => [
    `${say.ref(ref)} was clicked, and no list appeared.${searched ? SEARCHED : ''}`,
    'If a button or a link beside it opens one, click that and then the entry.',
  ],
  entryIsNoBranch: ({ ref, text }: At<{ text: string }>, say) =>
    `The entry ${quoted(text, 100)} of ${say.ref(ref)} shows no sign of others under it, and was not clicked. Its list is open.`,
  branchOpenedNothing: ({ ref, text }: At<{ text: string }>, say) =>
    `The entry ${quoted(text, 100)} of ${say.ref(ref)} was clicked, and no entries of its own appeared. Look before you go on.`,
  entriesAlike: ({ ref, text, count }: At<{ text: string; count: number }>, say) => [
    `${count} entries of ${say.ref(ref)} read ${quoted(text, 100)}.`,
    'Click the right one.',
  ],
  entryNotTaken: ({ ref, text, shown }: At<{ text: string; shown: string }>, say) => [
    `The click reached the entry ${quoted(text, 100)}, but ${say.ref(ref)} has not taken it, and shows ${quoted(shown, 100)}.`,
    'Look before you go on.',
  ],

  // Check boxes
  radioStaysChecked: ({ target }: { target: Target }, say) =>
    `${say.target(target)} cannot be unchecked. Check another button of its group instead.`,
  toggleNeedsTruth: ({ ref, role }: At<{ role: string | null }>, say) =>
    `The value for ${say.ref(ref)}, a ${role}, must be "true" or "false".`,
  toggleShowsNoState: ({ ref }: At, say) => [
    `${say.ref(ref)} shows no state that can be read, so a click might turn it the wrong way.`,
    'See its state in a screenshot, and use browser_click if it must change.',
  ],
  toggleNotTaken: ({ ref, state }: At<{ state: string }>, say) => [
    `The click reached ${say.ref(ref)}, which is ${state} now: the page prevented or changed it.`,
    'See what it did before you repeat it.',
  ],

  // Several fields
  fieldNamedTwice: ({ ref }: At, say) =>
    say.reader === 'agent' ? `fields names ${ref} twice. Give each ref once.` : 'The step names one field twice.',
  fieldNotRefound: ({ ref }: At, say) => [
    `The page changed, and no field is surely the one that ${say.ref(ref)} was.`,
    'Go on with the new refs.',
  ],
  fieldNotReadBack: 'It was sent, but could not be read back.',
  fieldAwaitsServer: ({ ref }: At, say) => `The page is still waiting for its server after ${say.ref(ref)}.`,
  fieldCountUnknown: 'The page went away, and left no word of how many fields it had got.',
  valuesNotLasting({ lost }: { lost: { target: Target; now: Held }[] }, say) {
    const name = (target: Target): string => (say.reader === 'agent' ? target.ref : say.target(target));
    return `Not every value has lasted: ${lost.map(({ target, now }) => `${name(target)} ${describeHeld(now)}`).join('; ')}.`;
  },
  enteredValuesLost({ lost }: { lost: { target: Target; now: Held; unsendable?: Unsendable }[] }, say) {
    const faults = lost.map(({ target, now, unsendable }) =>
      unsendable
        ? `${say.target(target)} cannot be sent as it is, since the page's ${encodingLacks(unsendable)}`
        : `${say.target(target)} ${describeHeld(now)}`,
    );
    return [
      `Nothing was sent, because the form would not go with the values that were entered: ${faults.join('; ')}.`,
      'Enter them again, or repeat this call to go on with the form as it is.',
    ];
  },

  // Files
  pathOrPathsNeeded: 'Give exactly one of path and paths.',
  takesOneFile: ({ ref }: At, say) => `${say.ref(ref)} takes only one file at a time, so it was given none.`,
  pickerTakesOneFile: "In IE mode this goes through Windows' own picker, which is given only one file at a time.",
  pickerOutOfReach: ({ ref }: At, say) => [
    `${say.ref(ref)} is not a file input, and a picker that it may open cannot be reached through --webdriver-url.`,
    'Give the ref of a control whose role is "file", or ask the person.',
  ],
  noFileAskedFor: ({ ref }: At, say) => [
    `${say.ref(ref)} was clicked, and the page asked for no file.`,
    'See what the click did. If it opened a form, use the file input there.',
  ],
  uploadNeedsClick: ({ ref }: At, say) => [
    `${say.ref(ref)} is hidden, and this page needs a click on it.`,
    "Click the page's own button, then give the path to the file picker with browser_dialog.",
  ],
  uploadNeedsMode11: ({ mode }: { mode: number }) => [
    `Choosing a file needs IE11 document mode: this page is in mode ${mode}, where IEDriver hangs on it.`,
    'Ask the person to choose the file in the browser window.',
  ],

  // A row's custom attributes
  rowAttributeNotCustom: ({ name }: { name: string }) => `${quoted(name, 40)} is no custom attribute, such as _id.`,
  rowAttributeMissing: ({ ref, name }: At<{ name: string }>, say) =>
    `${say.ref(ref)} has no attribute ${name}. Nothing was copied.`,
  rowPropertyTaken: ({ ref, name }: At<{ name: string }>, say) =>
    `${say.ref(ref)} already has a property ${name} with another value. Nothing was copied.`,
} satisfies Sentences;
