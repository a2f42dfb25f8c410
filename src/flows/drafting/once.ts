// Works out where the once-only steps end and a row begins.
import { matchesIn, pathOf } from '../recognising/targets.ts';
import { WORDS } from '../../language/index.ts';
import type { Recorded, RecordedStep } from '../recording.ts';
import { entersData, isAction, parametersOf, type Step } from '../steps.ts';
import { passwordsIn } from './passwords.ts';
import type { Pair } from './saves.ts';

const LOGIN_PAGE = /log_?(in|on)|sign_?(in|on)|auth|security_check|[?&](ticket|token|code)=|\*\*\*/i;

export function parametersOfAll(pairs: Pair[]): string[] {
  return pairs.flatMap(({ step }) => parametersOf(step));
}

function withoutSessionId(page: string): string {
  return page.replace(/;jsessionid=[^?#]*/i, '');
}

/** The browser may have been started by a replay, or be a tab that the person had open. */
export function withStart(steps: RecordedStep[]): RecordedStep[] {
  const [first] = steps;
  if (!first || first.step.do === 'start') return steps;
  if (first.step.do === 'navigate' && !/^https?:/i.test(first.page))
    return [{ ...first, step: { do: 'start', url: first.step.url } }, ...steps.slice(1)];
  const step = { do: 'start', url: withoutSessionId(first.page) };
  return [{ ...first, number: 0, step, targets: [], obstacle: undefined }, ...steps];
}

function logsIn(recorded: RecordedStep): boolean {
  return (
    passwordsIn(recorded).length > 0 ||
    (recorded.step.do === 'click' && WORDS.logIn.test(recorded.targets[0]?.target.name ?? ''))
  );
}

/** The first address is the row's own if no later step tells which record is meant. */
export function startsAtRecord([start, ...rest]: Pair[]): boolean {
  const later = parametersOfAll(rest.filter(({ step }) => isAction(step)));
  return (
    !!start &&
    parametersOf(start.step).some((name) => !later.includes(name)) &&
    !rest.some(({ recorded }) => logsIn(recorded))
  );
}

function sendsForm({ do: kind, key, target }: Step): boolean {
  return key === 'ENTER' || (kind === 'click' && !/^(checkbox|radio|textbox|password)$/.test(target?.role ?? ''));
}

/** The number of steps that start the browser and log in. */
export function loginLength(pairs: Pair[]): number {
  let length = pairs[0]?.step.do === 'start' ? 1 : 0;
  for (const [index, { recorded, step }] of pairs.entries()) {
    if (index < length || !(logsIn(recorded) || step.do === 'state' || step.person)) continue;
    const end = 1 + (entersData(step) ? pairs.findIndex((pair, at) => at > index && sendsForm(pair.step)) : index);
    const [before, after] = [pairs.slice(length, end), pairs.slice(end)];
    // A password that signs each record comes after the row's data. A user's name may equal an example by chance.
    const holdsRow = parametersOfAll(before).some(
      (name) => !parametersOfAll(after.filter((pair) => isAction(pair.step))).includes(name),
    );
    if (end === 0 || holdsRow || !after.some((pair) => isAction(pair.step))) break;
    length = end;
  }
  while (length < pairs.length - 1 && /^(alert|wait_\w+|resize)$/.test(pairs[length]?.step.do ?? '')) length++;
  return length;
}

/** A notice to agree to, or a company to choose, is gone at the end of the job. The menu that begins it is still there. */
export function onceLength(pairs: Pair[], login: number, { lastView }: Recorded): number {
  const documentOf = (pair: Pair | undefined): string => pair?.recorded.targets[0]?.document ?? '';
  const firstData = pairs.findIndex(({ step }, index) => index >= login && parametersOf(step).length > 0);
  const forms = new Set(
    pairs
      .slice(firstData)
      .filter(({ step }) => entersData(step))
      .map(documentOf),
  );
  const isOnePage = forms.has(documentOf(pairs[login]));
  const isEntry = (pair: Pair, index: number): boolean => {
    const target = pair.recorded.targets[0]?.target;
    if (pair.step.do === 'navigate') return true;
    if (index === firstData || !target || target.window || !/^(click|hover)$/.test(pair.step.do)) return false;
    return (isOnePage || !forms.has(documentOf(pair))) && !!lastView && matchesIn(lastView.top, target, {}).length > 0;
  };
  const entry = pairs.findIndex((pair, index) => index >= login && index <= firstData && isEntry(pair, index));
  // What was entered on the row's own page is part of its record.
  const leavesData = pairs.slice(login, entry).some((pair) => entersData(pair.step) && forms.has(documentOf(pair)));
  return entry < 0 || leavesData ? login : entry;
}

/** Loading the answer to a login a second time shows the login form, or spends a ticket. */
export function reloadable(page: string, once: RecordedStep[]): string | undefined {
  const isAnswer = (recorded: RecordedStep): boolean =>
    logsIn(recorded) && (pathOf(recorded.page) === pathOf(page) || LOGIN_PAGE.test(page.replace(/^\w+:\/\/[^/]*/, '')));
  return /^https?:/i.test(page) && !once.some(isAnswer) ? withoutSessionId(page) : undefined;
}
