// What an action says: what was done and how, then what changed, or that nothing has.
import { rowTextOf } from '../../reading/controls/distinctions.ts';
import { nameOf } from '../../reading/controls/names.ts';
import { defang, pageText, quoted } from '../../reading/render.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import type { Effects } from '../../actions/act.ts';
import type { Receipt } from '../../browser/delivery/deliver.ts';
import type { Target } from '../../browser/capture/resolve-refs.ts';
import type { Answer, Context } from '../tool.ts';
import { word } from '../../wording/index.ts';

export interface Action {
  /** The classic keys of the result. */
  data: object;
  /** Such as `clicked e12 button 查询`. */
  summary: string;
  receipt?: Receipt;
  /** Its effect was read back, so it has done its job even if the page shows nothing new. */
  verified?: boolean;
}

const UNCONFIRMED =
  ' It opened before the page could confirm the input; the next answer says so if that did not arrive.';
const LATE = 'Changes that come late open the next answer; browser_wait_text waits for them.';

export function describeTarget({ ref, element }: Target): string {
  const row = pageText(rowTextOf(element), 40);
  return [ref, roleOf(element) ?? element.tag, pageText(nameOf(element).text, 60), row && `(row ${row})`]
    .filter(Boolean)
    .join(' ');
}

function noteOn(
  { receipt, verified }: Action,
  { dialog, page, unseen, changes, corrected, missing }: Effects,
  classicTools: boolean,
): string {
  if (dialog) return word({ is: 'dialogOpen', dialog }) + (receipt?.witnessed === false ? UNCONFIRMED : '');
  const unwitnessed =
    receipt && !receipt.witnessed ? 'The page went away at once, so delivery is inferred and was not witnessed. ' : '';
  if (unseen)
    return `${unwitnessed}The action was delivered and must not be repeated, but the page could not be read afterwards. ${unseen}`;
  if (page === 'loading') {
    return `${unwitnessed}The action was delivered and must not be repeated. A page or its data is still loading, or a download began. ${LATE}`;
  }
  if (classicTools) return 'Refs have expired. Take a new snapshot to verify the result.';
  const unshown = missing?.map((text) => quoted(text, 40)).join(' or ');
  if (changes.length > 0)
    return `${unwitnessed}${unshown ? `No changed line holds ${unshown}, so all are given.` : ''}`.trim();
  if (verified || corrected) return 'Nothing else changed.';
  const what = page === 'touched' ? 'No text or control has changed yet, only markup.' : 'Nothing has changed yet.';
  return `${unwitnessed}${what} The action was delivered and must not be repeated. ${LATE}`;
}

export function actionAnswer({ session, settings }: Context, action: Action, outcome: Effects): Answer {
  const verified = action.verified || !!session.browser?.downloads.begunInCall;
  const note = defang(noteOn({ ...action, verified }, outcome, settings.classicTools));
  const { receipt } = action;
  const { leftOut } = outcome;
  const text = [
    receipt ? `${action.summary} (${receipt.mode})` : action.summary,
    ...(outcome.lines.length > 0 ? ['changes:', ...outcome.lines] : []),
    leftOut && `${leftOut} other line${leftOut > 1 ? 's' : ''} left out`,
    note && `${outcome.dialog ? 'dialog' : 'note'}: ${note}`,
  ];
  const ours = {
    ...(receipt && { mode: receipt.mode, witnessed: receipt.witnessed }),
    changes: outcome.changes,
    ...(leftOut && { left_out_lines: leftOut }),
    ...(outcome.dialog && { dialog: outcome.dialog }),
  };
  return { data: { note, ...action.data, ...(!settings.classicTools && ours) }, text: text.filter(Boolean).join('\n') };
}

/** The Python server gives no note with these results. */
export function withoutClassicNote({ settings }: Context, answer: Answer): Answer {
  return settings.classicTools && 'data' in answer ? { ...answer, data: { ...answer.data, note: undefined } } : answer;
}
