// English. It has every list, so this file also says what each is for.

const SAVE = 'save|submit|send|post|book|confirm|approve|reject|delete|remove|pay|apply|commit|finish|ok|yes';
const EVENT = 'created|updated|added|submitted|booked|recorded';
const NONE = /(?!)/;

export const en = {
  // Names of controls and columns.
  logIn: /^(log|sign)\s?(in|on)/,
  logOut: /^(log|sign)\s?(out|off)/,
  print: /\bprint/,
  password: /pass(word|wd|code|phrase)|\bp(wd|in)\b/,
  /** A text box that is a password field in all but its type. */
  passwordBox: /^(password|passwd)$/,
  captcha: /captcha/,
  /** The whole name, so that a menu's "Submit a claim" is not meant. */
  isSave: new RegExp(`^(${SAVE})$`),
  holdsSave: new RegExp(`\\b(${SAVE}|add|create|update)\\b`),
  looksUp: /^(search|find|query|filter|look\s?up|browse|select|choose|pick|edit|open|view|details?|go)\b|^(\.\.\.|…)$/,
  /** The button that makes a picker hand over what was chosen in it. */
  endsPicking: /^(ok(ay)?|done|confirm|apply|select)$/,
  /** Without its spaces. */
  showsClock: /^(select|choose|pick|set)time$/,
  turnsCalendar: /^(prev(ious)?|next)\.?(month|year)?$/,
  mentionsCalendar: /date|cal(?!c|l)|pick/,
  search: /^(search|find|query|filter)$/,
  searchBox: /search|find|query|keyword|filter/,
  actionColumn: /action|operation|command|select|option/,
  rowAction:
    /^(select|choose|pick|edit|change|modify|update|delete|remove|view|open|details?|approve|reject|cancel|confirm|submit|pay|post|ship|close|add)\b/,
  /** Ends the text before a number that names a record, and counts nothing. */
  recordNumber: /(\b(id|no|nr|n[°º]|ref)|number|code)\W{0,3}$/,
  valueColumn: /^(value|input|entry)$/,
  required: /required/,
  unit: /k?g|[ck]?m|mm|lbs?|oz|ft|h|min|sec/,
  /** An option that only asks for a choice. */
  prompt: /please (select|choose)|select( one)?/,

  // Messages.
  success: new RegExp(`\\b(saved|success(ful(ly)?)?|${EVENT}|thank you)\\b`),
  /** A column's header, a field's caption or a record's status, which is no message. */
  statusLabel: new RegExp(`^(last |date )?(${EVENT})( (at|on|by|date))?:?$`),
  /** In the caption of a value that says how a save has ended. */
  outcome: /status|result|outcome|message|msg/,
  trouble:
    /\b(error|invalid|fail(ed|ure)|must|cannot|could not|not (saved|valid|allowed|found)|is required|already exists|by another user|is on (\w+ )?hold|duplicate|denied|rejected|expired)\b/,
  /** Trouble, unless it was the job: "Rejected successfully". */
  refused: /\b(rejected|denied|expired)\b/,
  /** The last words of a clause that says that a record does not stand. */
  undone: /\b(cancell?ed|void(ed)?|reversed|rolled back|discarded|withdrawn|declined|blocked|suspended|on hold)/,
  /** A record's state, where it says that the record has taken effect. */
  settled: /posted|booked|approved|confirmed|accepted|released|completed?|saved|submitted/,
  /** Anywhere in a sentence. "No" by itself is mostly short for number. */
  negation: /\b(not|never|nothing|none|unable|no (record|row|item|entr|change|data)\w*)\b|n['’]t\b/,
  /** Directly before a word, as in "unsaved" and "is being saved". */
  notYet: /(\bun|\b(be|being)\s+)$/,
  underWay: /\b(being|will be|please wait)\b/,
  affected: /\baffected\b/,
  /** What follows the number in "0 records". */
  counted: /record|row|item|entr|line/,
  noErrors: /^0\s*(error|fail|reject)/,
  question: /\?/,
  leavePage: /leave|navigate away/,
  mentionsLogin: /log\s?[io]n|sign\s?in/,
  /** Before and after a browser's name, on a page that demands that browser. */
  demandBefore: /only|must|requires?|please use/,
  demandAfter: /only|required/,

  // Values.
  yes: /^(true|yes|y|on|x|1|checked|[√✓✔○])$/,
  no: /^(false|no|n|off|0|unchecked|×|-|)$/,
  yesOrNo: /^(true|false|yes|no)$/,
  /** A switch's position, which some libraries give a screen reader in place of its name. */
  position: /^(on|off|open|closed?)$/,
  seconds: /sec(?:ond)?s?\b/,
  dateFormat: /yy.{0,3}mm|mm.{0,4}yy/,
  /** The label of a row of totals, on a page and in a data file. */
  beforeGridTotal: NONE,
  gridTotal: /(grand|sub|page)?-?totals?/,
  sheetTotal: /^((grand|sub)?totals?|sum)$/,
  /** Anywhere in a label. It counts only beside figures that add up. */
  mentionsTotal: /total|sum/,

  // Pagers. Names are tested without their spaces.
  /** It can only mean the next page: "Next step" goes on with a form. */
  nextPage: /^((goto|show)?next(page|\d+|\d*rows?)|pageforward)$/,
  /** It means the next page only in a pager. >> as often goes to the last page. */
  next: /^(next|[>›→▶＞])$/,
  otherPage: /^(first|last|prev(ious)?)(page)?$/,
  /** The whole name of what adds rows to a list. */
  loadMore: /^((load|show|view|see)(\d*more|all)(rows|records|results|items)?|more(rows|records|results))\W*$/,
  /** It asks for the next few, and not for all, which may be on another page. */
  more: /^(load|show)?\d*more(rows|records|results|items)?\W*$/,
  /** The header of a column that only counts the rows. */
  rowNumber: /^(#|row|line)$/,
  pagerWord: /first|last|prev(ious)?|next|pages?|\bof\b|\bgo\b/,
  mentionsPages: /next\s*page/,
  /** Says which page, or which rows, are shown. */
  pagePosition: /\bpage\s*(\d|of\b)|\d\s*(-|to)\s*[\d,]+\s*of\s*\d/,
  beforePageNumber: /\bpage/,
  /** Its only group captures the number of pages. */
  pageCount: /(?<![\d,])(\d+)\s*pages\b/,
  /** Around the number of all rows. In `rowCount`, the only group captures that number. */
  beforeRowCount: /total:?/,
  afterRowCount: /records?|rows?|items?|entries|results?/,
  rowCount: /\d\s*(?:-|to)\s*[\d,]+\s*of\s*([\d,]+)/,
};

export type Language = Partial<typeof en>;
