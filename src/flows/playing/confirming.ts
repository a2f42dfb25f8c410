// Waits, after a save, for the sign that it went through. Each function throws if none comes.
import { Deadline } from '../../common/deadline.ts';
import { Failure } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { says } from '../recognising/page-text.ts';
import { complaintIn, denialIn, provesAnew } from '../recognising/proof.ts';
import { WORDS } from '../../language/index.ts';
import type { Step } from '../steps.ts';
import { filledIn, patternOf } from '../templates.ts';
import type { FlowPages } from './pages.ts';
import type { Played, Values } from './step-player.ts';

const QUIET_SECONDS = 0.5;

export function unanswered(): Failure {
  return new Failure('TIMEOUT', { is: 'applicationSilent' });
}

/** `before` is what the windows said before the save. */
export async function awaitProof(
  pages: FlowPages,
  expectText: string,
  before: string,
  { cells, examples }: Values,
): Promise<void> {
  const pattern = patternOf(expectText, cells, examples);
  let complaint: string | undefined;
  let grace: Deadline | undefined;
  let denial = undefined as string | undefined;
  const isProved = await pages.until(pages.session.settings.timeoutMs, async () => {
    const now = await pages.text();
    if (provesAnew(before, now, pattern, cells)) return true;
    denial = denialIn(before, now, pattern, cells);
    complaint = denial ?? complaintIn(before, now);
    // "Is being saved" is no last word.
    return complaint && !WORDS.underWay.test(complaint) && (grace ??= new Deadline(TIMES.proofAfterComplaint)).passed
      ? false
      : undefined;
  });
  if (isProved) return;
  const how = denial ? 'denied' : says(before, pattern) ? 'old' : 'absent';
  const text = filledIn(expectText, cells);
  throw new Failure(denial ? 'VALUE_MISMATCH' : 'TIMEOUT', { is: 'proofMissed', text, how, complaint });
}

/** With no proof, the most that can be known is that the application has answered and not complained. */
export async function awaitQuiet(
  pages: FlowPages,
  { target, vanishes }: Step,
  save: Played,
  before: string,
  { cells }: Values,
): Promise<void> {
  if (!(await pages.arrived(save.before))) throw unanswered();
  await pages.perform({ do: 'wait_ready', seconds: 3, stable_seconds: QUIET_SECONDS });
  const complaint = complaintIn(before, await pages.text());
  if (complaint) throw new Failure('VALUE_MISMATCH', { is: 'pageComplains', complaint });
  const isGone = async (): Promise<true | undefined> =>
    !target || !vanishes || !(await pages.find(target, cells)) || undefined;
  if (!(await pages.until(pages.patienceMs, isGone))) throw new Failure('TIMEOUT', { is: 'targetDidNotVanish' });
}
