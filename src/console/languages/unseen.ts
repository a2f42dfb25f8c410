// The outcomes that no batch of the console and no check of the PC can show. Every other needs words in each language.
import type { DraftingOutcome } from '../../wording/flows.ts';

/** Told beside an action's result. A row keeps only its failure. */
type Notice =
  | 'windowRefused'
  | 'printKept'
  | 'printHeld'
  | 'snapshotIncomplete'
  | 'searchOpenedWindow'
  | 'windowReplaced'
  | 'windowOfRefSelected'
  | 'selectedFrameGone'
  | 'typingIsSlow'
  | 'lateVerdict'
  | 'lateProgress'
  | 'pageProblem'
  | 'morePageProblems'
  | 'pageNeedsOlderMode'
  | 'pageNeedsIe'
  | 'downloadNews'
  | 'moreDownloadNews'
  | 'downloadOffered'
  | 'notificationBarShown'
  | 'actionLeftOrigins'
  | 'hiddenCodeBeside'
  | 'targetPrints'
  | 'pdfNotKept'
  | 'windowStaysCurrent'
  | 'dateFirstSwapped'
  | 'pageEncodingLacks'
  | 'moreOptionsSelected'
  | 'documentNeedsIe'
  | 'pageGarbled'
  | 'pagerEndedRefs'
  | 'scrolledByWheel'
  | 'scrollMovedNothing'
  | 'pageShowsLogin'
  | 'pageHasCaptcha'
  | 'cancelledAfterSending'
  | 'embeddedWindowsWithheld'
  | 'earlierScriptThrew'
  | 'earlierScriptReturned'
  | 'keptTooLarge';

/** Of a tool that is no step of a flow, or of an MCP client. */
type OfTool =
  | 'queryNotEncodable'
  | 'nearSelector'
  | 'selectorMatchesNothing'
  | 'selectorMatchesHidden'
  | 'nativeDialogNotChosen'
  | 'nativeDialogMayReplaceFile'
  | 'noSingleDialogButton'
  | 'noSingleDialogField'
  | 'barHasNoField'
  | 'pickerNameChanged'
  | 'scriptUnconfirmed'
  | 'scriptThrew'
  | 'scriptUnsettled'
  | 'noCookieToSave'
  | 'earlierStateDamaged'
  | 'earlierStateHoldsMore'
  | 'stateNotWritten'
  | 'notARef'
  | 'nearestTexts'
  | 'wheelMovedNothing'
  | 'valuesOnPage'
  | 'xpathMalformed'
  | 'xpathFailed'
  | 'xpathGivesValue'
  | 'schemaInvalid'
  | 'schemaSelectorInvalid'
  | 'sessionIdMalformed'
  | 'sessionRecordMissing'
  | 'sessionStillOwned'
  | 'mayUpload'
  | 'mayLoadCookies'
  | 'mayRunFlowWith'
  | 'batchStopped'
  | 'runOutOfTime'
  | 'foundAndFix';

/** A row does without a picture that cannot be taken. */
type OfPicture = 'pictureCut' | 'pictureShowsBlockedFrame' | 'pictureAllBlack' | 'pictureEmpty' | 'windowNotPictured';

/** Of `--workers`, `--limit` and `--results`. */
type OfTerminal =
  | 'workersWouldShare'
  | 'fewerWorkers'
  | 'oneLoginOnly'
  | 'runAtLimit'
  | 'resultsPathUnusable'
  | 'resultsNotCopied'
  | 'workbookCellsCut';

export type Unseen = DraftingOutcome | Notice | OfTool | OfPicture | OfTerminal;
