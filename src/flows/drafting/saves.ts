// Works out from a recording which steps cannot be the save, and what proves that it went through.
import { ToolError } from '../../common/errors.ts';
import { quoted } from '../../reading/render.ts';
import { newLines, says, saysAnew } from '../recognising/page-text.ts';
import { affirms, denialIn, provesAnew } from '../recognising/proof.ts';
import { HOLDS_SAVE, IS_SAVE, LABEL, LOOKS, SEARCH, SEARCH_BOX, SUCCESS, TROUBLE } from '../recognising/words.ts';
import type { RecordedStep } from '../recording.ts';
import { entersData, isAction, isPassive, parametersIn, parametersOf, type Step, textsOfTarget } from '../steps.ts';
import { type Cells, escaped, patternOf, piecesOf } from '../templates.ts';
import { type Binding, isQuestion } from './parameters.ts';

/** A step of the row, as it was taken and as it will be saved. */
export interface Pair {
  taken: RecordedStep;
  step: Step;
}

const MOVING_KEY = /^(TAB|ESCAPE|ARROW_\w+|HOME|END|PAGE_\w+|BACKSPACE|.)$/u;
const CHOOSING_ROLE = /^(tab|treeitem|expander|option|checkbox|radio|textbox|select)$/;
const MAX_MESSAGE = 120;

function carriesData({ step }: Pair): boolean {
  return entersData(step) || parametersOf(step).length > 0;
}

function isNamedSave({ taken }: Pair): boolean {
  return (
    taken.step.do === 'click' &&
    !taken.sightings[0]?.isNamedByRecord &&
    HOLDS_SAVE.test(taken.sightings[0]?.target.name ?? '')
  );
}

/** Whether a step that comes amid the row's data only chooses, opens or looks up. */
function onlyLooks(pair: Pair, next: Pair | undefined): boolean {
  const { taken, step } = pair;
  const [sighting] = taken.sightings;
  const picksNext = !!next?.step.target && parametersIn(textsOfTarget(next.step.target)).length > 0;
  if (step.do === 'alert') return !isQuestion(taken);
  if (step.do === 'press_key') {
    const searches = step.key === 'ENTER' && picksNext && SEARCH_BOX.test(`${step.target?.name} ${sighting?.id}`);
    return !step['modifiers'] && (MOVING_KEY.test(step.key ?? '') || searches);
  }
  if (step.do !== 'click' || !sighting || step.action === 'submit') return step.do === 'close_window';
  if (sighting.isNamedByRecord || CHOOSING_ROLE.test(sighting.target.role)) return true;
  const opensLookup = taken.opensWindow && !!next?.step.target?.window && picksNext;
  const isNamedByCell = /^\{\{[^{}]+\}\}$/.test(step.target?.name ?? '') && sighting.target.role !== 'button';
  return !isNamedSave(pair) && (LOOKS.test(sighting.target.name ?? '') || opensLookup || isNamedByCell);
}

/** Writes `may_save` wherever the recording shows that the default is wrong. */
export function markSaves(row: Pair[], provedAt: number): void {
  const acting = row.filter(({ step }) => !isPassive(step));
  // A search that is the same for every row only leads to the job.
  const isFixedSearch = (pair: Pair, index: number): boolean =>
    parametersOf(pair.step).length === 0 &&
    SEARCH.test(acting.slice(index).find(({ step }) => !entersData(step))?.step.target?.name ?? '');
  const firstData = Math.max(
    0,
    acting.findIndex((pair, index) => carriesData(pair) && !isFixedSearch(pair, index)),
  );
  const lastData = acting.findLastIndex(({ step }) => entersData(step));
  const lastAction = (pairs: Pair[]): Pair | undefined => pairs.findLast(({ step }) => isAction(step));
  const [last, proving] = [lastAction(row), lastAction(row.slice(0, provedAt + 1))];
  for (const [index, pair] of acting.entries()) {
    const { step, taken } = pair;
    const later = acting.slice(index + 1);
    const isLeadIn = index < firstData && !IS_SAVE.test(step.target?.name ?? '') && step.do !== 'alert';
    const opensRecord = index === firstData && /^(navigate|open_page)$/.test(step.do);
    const goesOn = later.some((other) => entersData(other.step) || other === proving || isNamedSave(other));
    const isAnnounced =
      index >= firstData && !opensRecord && newLines(taken.said.before, taken.said.first).some(isSuccess);
    const asks = later[0]?.step.do === 'alert' && isQuestion(later[0].taken);
    const seemsSafe = entersData(step) || isLeadIn || (goesOn && (opensRecord || onlyLooks(pair, later[0])));
    const isSafe = seemsSafe && pair !== last && pair !== proving && !isAnnounced && !asks;
    if (isSafe !== entersData(step)) step.may_save = !isSafe;
  }
  // With no button after them, it is the fields themselves that save.
  const isButton = ({ step }: Pair): boolean => isAction(step) && !entersData(step) && !MOVING_KEY.test(step.key ?? '');
  const lastButton = acting.findLastIndex(isButton);
  if (lastButton < lastData)
    for (const { step } of acting.slice(lastButton + 1)) if (entersData(step)) step.may_save = true;
}

export function isSuccess(line: string): boolean {
  return line.length <= MAX_MESSAGE && SUCCESS.test(line) && !TROUBLE.test(line) && !LABEL.test(line);
}

/** From this step on, every parameter has been used. */
function allUsedAt(row: Pair[]): number {
  const used = new Set<string>();
  let at = Math.max(0, row.findIndex(carriesData));
  for (const [index, { step }] of row.entries())
    for (const name of parametersOf(step)) if (!used.has(name) && used.add(name) && isAction(step)) at = index;
  return at;
}

/** The step after which the text came; -1 if the recording never showed it. */
export function placeOfProof(row: Pair[], proof: string, examples: Cells): number {
  const pattern = patternOf(proof, examples);
  const isShown = ({ taken }: Pair): boolean =>
    (!isQuestion(taken) && says(taken.step.dialog ?? '', pattern)) ||
    [taken.said.first, taken.said.last].some((text) => saysAnew(taken.said.before, text, pattern));
  // "Saved. Print it?" is the proof only where nothing else says it.
  const shows = row.slice(allUsedAt(row)).some(isShown)
    ? isShown
    : ({ taken }: Pair): boolean => says(taken.step.dialog ?? '', pattern);
  const from = allUsedAt(row);
  // A page that asks "is this right?" shows the row's values too, so a later save that shows it again counts.
  const lastEntry = row.findLastIndex((pair, index) => index >= from && shows(pair));
  const first = row.findIndex((pair, index) => index >= from && !entersData(pair.step) && shows(pair));
  return first >= 0 && !row.slice(first + 1, lastEntry + 1).some(isNamedSave) ? first : lastEntry;
}

/** A replay takes "Claim rejected successfully" for a denial of "successfully". So the proof becomes all of that sentence. */
export function widenedProof(pair: Pair | undefined, proof: string, binding: Binding, examples: Cells): string {
  if (!pair) return proof;
  const { said, step } = pair.taken;
  const pattern = patternOf(proof, examples);
  const texts = [said.last, said.first, step.dialog ?? ''];
  if (texts.some((text) => provesAnew(said.before, text, pattern, examples))) return proof;
  const sentence = texts.map((text) => denialIn(said.before, text, pattern, examples)).find(Boolean);
  if (!sentence) return proof;
  if (affirms(sentence)) return binding.message(sentence, 'all');
  const cause = `the application answered ${quoted(sentence, 200)}, which reads like a refusal.`;
  const advice = 'If the example was saved all the same, give that whole sentence as expect_text.';
  throw new ToolError('INVALID_ARGUMENT', `The flow was not saved: ${cause} ${advice}`);
}

/** Marks the dialog whose own text is the proof, since the page showed none after it. */
export function markReport(pair: Pair | undefined, proof: string, examples: Cells): void {
  if (pair?.taken.step.dialog === undefined) return;
  const { said, step } = pair.taken;
  const pattern = patternOf(proof, examples);
  const isOnPage = [said.first, said.last].some((text) => saysAnew(said.before, text, pattern));
  if (says(step.dialog ?? '', pattern) && !(isOnPage && isQuestion(pair.taken))) pair.step.reports = true;
}

/** What the agent waited for after its save, or else the words of a message of success. */
export function findProof(row: Pair[], binding: Binding, examples: Cells): string | undefined {
  const from = Math.max(allUsedAt(row), row.findLastIndex(isNamedSave));
  const end = row.findLastIndex(({ step }) => isAction(step));
  const awaited = row.slice(end).flatMap(({ step }) => (step.do === 'wait_text' && !step.gone && step.text) || []);
  const lines = row.slice(from).flatMap(({ taken }) => {
    const { step, said } = taken;
    if (entersData(step) && taken !== row[end]?.taken) return [];
    const dialog = step.dialog !== undefined && !isQuestion(taken) ? [step.dialog] : [];
    return [...dialog, ...newLines(said.before, said.last), ...newLines(said.before, said.first)];
  });
  // The rest of the message may be about this record alone.
  const phrases = piecesOf(binding.message(lines.find(isSuccess) ?? '', 'all'))
    .flatMap((piece) => ('text' in piece ? piece.text.split(/[,.:;!#，。：；！]/) : []))
    .filter((text) => SUCCESS.test(text))
    .map((text) => escaped(text.trim()));
  const candidates = [...awaited.filter((text) => /\p{L}/u.test(text)), ...phrases];
  return candidates.find((proof) => placeOfProof(row, proof, examples) >= from);
}
