/** The ways in which the Python server differs from us, each by name. The options choose one of the two sets below. */
export interface Behaviour {
  /** A ref lasts while its element does. Otherwise every action ends all refs. */
  lastingRefs: boolean;
  /** Changes, other windows and advice are collected after each action. */
  reportsChanges: boolean;
  /** Reading and waiting cover all frames. Otherwise only the selected document. */
  readsAcrossFrames: boolean;
  /** A capture keeps hidden rows and cells, so that a table's columns can be counted by its markup. */
  capturesHiddenCells: boolean;
  /** Passwords are taken out of addresses. */
  masksAddresses: boolean;
  /** When the current window closes, another takes its place. A dead browser makes way for a new one. */
  followsWindows: boolean;
  /** Script errors, failed requests and downloads are watched. */
  watchesBrowser: boolean;
  /** The Windows helper works file pickers and HTML dialogs. */
  worksDesktopDialogs: boolean;
  /** An all-black screenshot is an error. */
  refusesBlackPictures: boolean;
  /** The driver waits for each page, and a start loads its address a second time. */
  driverWaitsForPages: boolean;
  /** With no --files-from, an upload may come from any folder. */
  uploadsFromAnywhere: boolean;
  /** An input's mode is chosen by the engine and the target. Otherwise it is native. */
  choosesInputMode: boolean;
  /** Input is given as a person would: only to what is uncovered, with focus and mouse events, leaving the last field. */
  imitatesPerson: boolean;
  /** What a control holds afterwards is read back, and may be given in the answer. */
  returnsValues: boolean;
  /** Drawn controls, editors and grid cells can be set, options are matched loosely, and late ones are waited for. */
  worksWidgets: boolean;
  /** A text is checked against the field's length and the page's encoding. */
  checksText: boolean;
  /** F1 to F12 can be pressed, and a key may go by the DOM's name for it. */
  knowsMoreKeys: boolean;
}

export const OUR_BEHAVIOUR: Behaviour = {
  lastingRefs: true,
  reportsChanges: true,
  readsAcrossFrames: true,
  capturesHiddenCells: false,
  masksAddresses: true,
  followsWindows: true,
  watchesBrowser: true,
  worksDesktopDialogs: true,
  refusesBlackPictures: true,
  driverWaitsForPages: false,
  uploadsFromAnywhere: false,
  choosesInputMode: true,
  imitatesPerson: true,
  returnsValues: true,
  worksWidgets: true,
  checksText: true,
  knowsMoreKeys: true,
};

export const CLASSIC_BEHAVIOUR = Object.fromEntries(
  Object.entries(OUR_BEHAVIOUR).map(([name, isOn]) => [name, !isOn]),
) as unknown as Behaviour;
