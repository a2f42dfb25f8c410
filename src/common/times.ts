// How long each thing is waited for, in milliseconds. A name that ends in Poll is the pause between two looks.
export const TIMES = {
  // A call
  /** For looking at the page before and after the load or action that --timeout limits. */
  callMargin: 10_000,
  /** Each step keeps to the deadline by itself. This ends a call in which one did not. */
  callBackstop: 12_000,
  /** The person may be asked about a file. */
  askingPerson: 55_000,
  liveness: 3000,
  browserStatus: 5000,
  /** How long an error that may only mean "the page is loading" is put up with. */
  doubtfulError: 2000,
  retryPoll: 30,
  /** A driver may list a window for this long after it has closed. */
  closedWindowListed: 2000,
  /** Enough to interpret what has come and to answer. */
  captureReserve: 4000,
  selectorEvaluation: 5000,

  // Delivering an input
  verdictPoll: 15,
  lateVerdict: 15_000,
  /** IEDriver posts window messages, which may still be on their way when it answers. */
  nativeArrival: 600,
  /** A browser may run a background window's timers only once a second. */
  scriptedArrival: 2500,
  /** A scripted drag is a dozen steps, and a library may redraw much at each. */
  dragArrival: 15_000,
  /** A mask draws its template and places the caret from a timer, soon after it gets the focus. */
  maskDrawing: 50,
  /** A timer of up to this long, which a key or the focus has set, runs before the next key. Masks move the caret so. */
  keyTimer: 20,
  /** How long such timers are waited for on a busy page. */
  keyTimersRunning: 200,
  keyTimerPoll: 2,
  /** Between two keys for a mask in IE mode, where such timers cannot be watched. Windows runs timers every 16 ms. */
  keyPause: 40,
  slowKey: 2000,
  slowTyping: 5000,
  clockTick: 20,
  /** How long the next input waits for the requests that an entered value has set off. */
  enteredRequests: 8000,
  /** How long an icon is given to load the picture that it shows under the pointer. */
  rollover: 1000,

  // The page's reaction to it
  recentBaseline: 50,
  reaction: 250,
  gentleReaction: 100,
  /** Time for what is drawn on the next animation frame. */
  stillReaction: 35,
  /** On Chromium no script runs while the top page is being replaced, so a slow server must not use up the call. */
  lookAfterAction: 8000,
  /** Added to that in IE mode. IEDriver answers nothing while it looks for a new window, which may have become a download. */
  driverWindowSearch: 7000,
  nextWindowReaction: 100,
  loadingPoll: 40,
  reactionPoll: 90,
  quiet: 60,
  /** An animation may never go quiet. */
  restless: 1200,
  loading: 3000,

  // Widgets
  /** How long an option, a list or a field that the page has yet to offer is waited for. */
  widget: 2000,
  widgetPoll: 80,
  /** How long a hover is given to bring up a menu or a tip. */
  pointerRest: 700,
  /** A box that suggests only as it is typed into is given this long to show a list when clicked. */
  listOpening: 300,
  /** How long an editor is given to open or to close. */
  cellEditor: 400,
  /** A drawn box may change only once its script or its server has agreed. */
  toggleRedraw: 1000,
  /** How long a postback, or a timer, that a field's handler has set going is given to show. */
  postback: 1500,
  fieldTimer: 500,
  /** Added to the limit of a fill that may have to turn a calendar month by month. */
  calendar: 90_000,
  /** How long a calendar or a slider is given to show that it has moved. */
  widgetStep: 600,
  /** How long a click is given to ask for a file. */
  fileChooser: 3000,
  collectingRows: 40_000,
  /** Added to the limit of a call that saves a table, which may have 100,000 rows. */
  exportingRows: 120_000,
  scrollReaction: 200,
  /** How long a grid is given to begin drawing or fetching the rows that were scrolled to. */
  lateRows: 800,
  pageTurn: 30_000,
  idlePageTurn: 2500,
  pageTurnPoll: 150,

  // Navigation, windows and waits
  /** What is left for the first page when the launch takes all of its time. */
  afterSlowLaunch: 5000,
  navigationPoll: 25,
  historyReaction: 1000,
  windowOpening: 15_000,
  windowClosing: 3000,
  windowPoll: 50,
  waitPoll: 100,
  /** A select's choice, or a style sheet, can change what is seen without changing the markup. */
  recapture: 1000,
  /** One probe gets this long even when the wait is nearly over, so that the last of them can answer. */
  lastProbe: 1000,
  networkIdle: 500,
  /** The desktop is free for other processes between two looks. */
  personPoll: 500,
  /** A look gets this long even when the wait is nearly over. */
  personLook: 3000,
  scriptPoll: 20,
  slowScriptPoll: 200,
  lastScriptPoll: 3000,

  // File pickers and downloads
  pickerOpening: 15_000,
  pickerClosing: 10_000,
  saveMenu: 3000,
  saveAsClosing: 5000,
  /** How long after an action a new offer is put down to it. */
  offerAfterAction: 120_000,
  downloadBarPoll: 400,
  downloadPoll: 20,
  /** Most exports are small, and the answer that reports one may as well have its path. */
  downloadFinishing: 1000,
  savedFilePoll: 150,
  /** IE may copy the file into place from its cache, with no `.partial` to show for it. */
  savedFileSteady: 1500,
  savedFileAbsent: 20_000,

  // Flows
  flowPoll: 100,
  /** How long past its `seconds` a batch's last row may be expected to end. */
  lastRow: 10_000,
  /** How long a reading job that ran out of time can be gone on with. After that its values are stale. */
  pausedReading: 600_000,
  flowTarget: 10_000,
  /** Two of a kind may be the old and the new one of a page that is being redrawn. */
  ambiguousTarget: 1500,
  recentView: 100,
  refusedStep: 3000,
  /** How long a step's own target is waited for when the page seems to be past that step. */
  skippedStep: 2000,
  /** For Chromium to begin or hand over a trace of its requests. */
  networkTrace: 10_000,
  /** How long a page must be still after a save that no text tells of. */
  stillAfterSave: 500,
  /** How long the proof is still awaited once the page has answered otherwise, and is still. */
  proofAfterComplaint: 3000,

  // Drivers
  driverStart: 30_000,
  driverStartPoll: 20,
  driverStop: 3000,
  driverQuit: 5000,
  /** A driver usually answers just after the dialog that its command opened, and its answer says more. */
  answerAfterDialog: 200,
  /** How long after an action IEDriver is sent nothing that would accept a leave-page prompt. */
  leavePrompt: 120,
  /** The same, for a page that is seen to have a handler for it. */
  likelyLeavePrompt: 600,
  /** Only the question at the end of that time protects the prompt. Earlier ones tell of a dialog sooner. */
  leavePromptPoll: 120,
  /** Windows' default. IEDriver turns a press that comes this soon after a click into the second half of a double click. */
  doubleClick: 500,
  /** A script waits for as long as the top page is being replaced. A short limit frees the driver for other commands. */
  chromiumScript: 10_000,
  afterDriverDownload: 15_000,

  // Attached tabs
  askingOpener: 2000,
  /** How long a new tab may take to show who opened it. */
  undecidedTab: 30_000,
  /** How long the successor of a window that has closed is waited for. */
  successorWindow: 3000,
  askingWindow: 3000,
  /** How long IEDriver is given to list a tab that the helper sees. While it looks for one, it does not answer. */
  missedWindow: 1500,
  missedWindowPoll: 200,
  describingTab: 3000,
  nativeDialogPoll: 300,
  /** The helper gives up first, since it knows whether anything was sent. */
  helperHeadStart: 150,

  // The server, the console and the doctor
  progress: 1000,
  clientRoots: 5000,
  clientQuestion: 45_000,
  shutdown: 20_000,
  /** For requests that were piped in just before the end of the input. */
  lastAnswers: 3000,
  /** A Lightpanda that is slow to start does not hold up our own tools. */
  relayTools: 5000,
  httpRequest: 30_000,
  httpDraining: 1000,
  /** WSL may have to boot first. */
  wslBoot: 15_000,
  /** Beyond a call's own `timeout`, so that Lightpanda reports that one itself. */
  relayGrace: 5000,
  longestRelayCall: 600_000,
  /** Within the limit of a tool call at any --timeout. */
  quickSelfTest: 15_000,
  fullSelfTest: 90_000,
  setupSelfTest: 30_000,
  askingVersion: 5000,
  /** The probes of `doctor --live`. */
  probeAnswer: 15_000,
  probeWindow: 30_000,
  probeOffer: 8000,
  probePoll: 50,
  probeAttachPoll: 500,
};

// A test of a time-out gives the server shorter times, as JSON. It is no option for users.
Object.assign(TIMES, JSON.parse(process.env['IE_MODE_TEST_TIMES'] ?? '{}'));
