// Waits, after a save, for the sign that it went through. Each function throws if none comes.
import { Deadline } from '../../common/deadline.ts';
import { type Failure, ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { quoted } from '../../reading/render.ts';
import { says } from '../recognising/page-text.ts';
import { denialIn, provesAnew } from '../recognising/proof.ts';
import { UNDER_WAY } from '../recognising/words.ts';
import type { Step } from '../steps.ts';
import { filledIn, patternOf } from '../templates.ts';
import { complaintIn } from './row-start.ts';
import type { Stage } from './stage.ts';
import type { Played, Values } from './step-player.ts';

const QUIET_SECONDS = 0.5;

export function unanswered(): Failure {
  return new ToolError('TIMEOUT', 'The application has not answered.');
}

/** `before` is what the windows said before the save. */
export async function awaitProof(
  stage: Stage,
  expectText: string,
  before: string,
  { cells, examples }: Values,
): Promise<void> {
  const pattern = patternOf(expectText, cells, examples);
  let [complaint, grace] = ['', undefined as Deadline | undefined];
  let denial = undefined as string | undefined;
  const isProved = await stage.until(stage.session.settings.timeoutMs, async () => {
    const now = await stage.text();
    if (provesAnew(before, now, pattern, cells)) return true;
    denial = denialIn(before, now, pattern, cells);
    complaint = denial ? ` The page says ${quoted(denial, 200)}.` : complaintIn(before, now);
    // "Is being saved" is no last word.
    return complaint && !UNDER_WAY.test(complaint) && (grace ??= new Deadline(TIMES.proofAfterComplaint)).passed
      ? false
      : undefined;
  });
  if (isProved) return;
  const text = quoted(filledIn(expectText, cells), 200);
  if (denial) throw new ToolError('VALUE_MISMATCH', `${text} appeared only in words that deny it.${complaint}`);
  const cause = says(before, pattern)
    ? `${text} was on the page before the save, and did not appear anew.`
    : `${text} did not appear.`;
  throw new ToolError('TIMEOUT', cause + complaint);
}

/** With no proof, the most that can be known is that the application has answered and not complained. */
export async function awaitQuiet(
  stage: Stage,
  { target, vanishes }: Step,
  save: Played,
  before: string,
  { cells }: Values,
): Promise<void> {
  if (!(await stage.arrived(save.before))) throw unanswered();
  await stage.call('wait_ready', { seconds: 3, stable_seconds: QUIET_SECONDS });
  const complaint = complaintIn(before, await stage.text());
  if (complaint) throw new ToolError('VALUE_MISMATCH', complaint.trim());
  const isGone = async (): Promise<true | undefined> =>
    !target || !vanishes || !(await stage.shows(target, cells)) || undefined;
  if (!(await stage.until(stage.patienceMs, isGone)))
    throw new ToolError('TIMEOUT', 'Its target is still on the page, and in the recording it was not.');
}
