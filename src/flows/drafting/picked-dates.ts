// Clicks in a calendar find only the example's day, so they become one fill, which picks each row's own.
import { isCalendarBox, isDate } from '../../actions/input/calendar.ts';
import { WORDS } from '../../language/index.ts';
import { calendarIconOf, sheetsIn } from '../../reading/calendars.ts';
import { collapse } from '../../reading/text.ts';
import { elementsByKey, isSeen, keyOf, type PageDocument, type PageElement, topOf } from '../../reading/tree.ts';
import { recordTarget } from '../recognising/recorded-targets.ts';
import type { RecordedStep } from '../recording.ts';
import type { Parameter } from './entries.ts';

function shownIn(tops: PageDocument[] = [], key = ''): PageElement | undefined {
  return tops.flatMap((top) => elementsByKey(top).get(key) ?? []).find(isSeen);
}

function targetOf({ tops, targets }: RecordedStep): PageElement | undefined {
  return shownIn(tops.before, targets[0]?.lineage[0]);
}

/** The box that was clicked, itself or by its icon, and could take this date. */
function boxOpenedBy(opener: RecordedStep, date: string): PageElement | undefined {
  const target = opener.step.do === 'click' && !opener.opensWindow && targetOf(opener);
  if (!target) return undefined;
  return [...elementsByKey(topOf(target)).values()].find(
    (box) => isCalendarBox(box, date) && (box === target || calendarIconOf(box) === target),
  );
}

/** The first of the steps, and those after it that worked its calendar until the box held the date. */
function picking([opener, ...later]: RecordedStep[], box: PageElement, date: string): RecordedStep[] {
  if (!opener) return [];
  const isNew = (element: PageElement): boolean => !shownIn(opener.tops.before, keyOf(element));
  const isInCalendar = (one: RecordedStep): boolean => {
    const target = /^(click|select)$/.test(one.step.do) && targetOf(one);
    return (
      !!target && topOf(target).url === topOf(box).url && isNew(target) && sheetsIn(topOf(target), isNew).length > 0
    );
  };
  const end = later.findIndex(({ tops }) => collapse(shownIn(tops.last, keyOf(box))?.details.$value ?? '') === date);
  const inside = later.slice(0, end + 1);
  if (end < 0 || !inside.every(isInCalendar)) return [];
  const next = later[end + 1];
  const isOk = next && WORDS.endsPicking.test(next.targets[0]?.target.name ?? '') && isInCalendar(next);
  return [opener, ...inside, ...(isOk ? [next] : [])];
}

/** The fill that does what the first steps did, and how many they are. */
function asFill(steps: RecordedStep[], date: string): [RecordedStep, number] | undefined {
  const [opener] = steps;
  const box = opener && boxOpenedBy(opener, date);
  const clicks = box ? picking(steps, box, date) : [];
  const last = clicks.at(-1);
  if (!opener || !box || !last) return undefined;
  const fill: RecordedStep = {
    ...opener,
    step: { do: 'fill', value: date },
    targets: [recordTarget(topOf(box), box, opener.targets[0]?.target.window, true)],
    loads: last.loads,
    kept: last.kept,
    said: { ...last.said, before: opener.said.before },
    seen: { ...last.seen, before: opener.seen.before },
    tops: { ...last.tops, before: opener.tops.before },
  };
  return [fill, clicks.length];
}

export function withDatesFilled(recorded: RecordedStep[], parameters: Parameter[]): RecordedStep[] {
  const dates = parameters.map(({ example }) => collapse(example)).filter(isDate);
  const steps = [...recorded];
  for (let at = 0; at < steps.length; at++) {
    const found = dates.map((date) => asFill(steps.slice(at), date)).find(Boolean);
    if (found) steps.splice(at, found[1], found[0]);
  }
  return steps;
}
