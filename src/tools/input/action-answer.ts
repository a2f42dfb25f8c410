// What an action says: what was done and how, then what changed, or that nothing has.
import type { ActionResult } from '../../actions/result.ts';
import type { Tab, Target } from '../../browser/tab.ts';
import { defang, quoted } from '../../reading/render.ts';
import { word } from '../../wording/index.ts';
import { describeElement } from '../../wording/voice.ts';
import { CLASSIC_NOTE } from '../classic/action-answers.ts';
import type { Answer } from '../tool.ts';

const UNCONFIRMED =
  ' It opened before the page could confirm the input; the next answer says so if that did not arrive.';
const INFERRED = 'The page went away at once, so delivery is inferred and was not witnessed. ';
const LATE = 'Changes that come late open the next answer; browser_wait_text waits for them.';

export function describeTarget({ ref, element }: Target): string {
  return `${ref} ${describeElement(element)}`;
}

/** For an action that has one target. */
export function describeTargetOf({ targets }: ActionResult): string {
  return targets.map(describeTarget).join(', ');
}

function noteOn({ browser, settings }: Tab, result: ActionResult): string {
  const { dialog, unreadable } = result;
  const isUnwitnessed = result.mode !== null && !result.witnessed;
  if (dialog) return word({ is: 'dialogOpen', dialog }) + (isUnwitnessed ? UNCONFIRMED : '');
  const inferred = isUnwitnessed ? INFERRED : '';
  if (unreadable)
    return `${inferred}The action was delivered and must not be repeated, but the page could not be read afterwards. ${word(unreadable)}`;
  if (result.loading)
    return `${inferred}The action was delivered and must not be repeated. A page or its data is still loading, or a download began. ${LATE}`;
  if (settings.classicTools) return CLASSIC_NOTE;
  const missing = result.missing?.map((text) => quoted(text, 40)).join(' or ');
  if (result.changes.length > 0)
    return `${inferred}${missing ? `No changed line holds ${missing}, so all are given.` : ''}`.trim();
  if (result.verified || result.corrected || browser.downloads.begunInCall) return 'Nothing else changed.';
  const what = result.touched ? 'No text or control has changed yet, only markup.' : 'Nothing has changed yet.';
  return `${inferred}${what} The action was delivered and must not be repeated. ${LATE}`;
}

/** `summary` is such as `clicked e12 button 查询`, and `data` holds the tool's own keys. */
export function actionAnswer(tab: Tab, result: ActionResult, summary: string, data: object): Answer {
  const { mode, witnessed, dialog, changes, lines, leftOut } = result;
  const note = defang(noteOn(tab, result));
  const text = [
    mode ? `${summary} (${mode})` : summary,
    ...(lines.length > 0 ? ['changes:', ...lines] : []),
    leftOut && `${leftOut} other line${leftOut > 1 ? 's' : ''} left out`,
    note && `${dialog ? 'dialog' : 'note'}: ${note}`,
  ];
  const ours = {
    ...(mode && { mode, witnessed }),
    changes,
    ...(leftOut && { left_out_lines: leftOut }),
    ...(dialog && { dialog }),
  };
  return { data: { note, ...data, ...(!tab.settings.classicTools && ours) }, text: text.filter(Boolean).join('\n') };
}
