// Every combination of an input's state, the failure of its last command, and the page's answer.
import { expect, test } from 'vitest';
import { FATES, judge, judgeFailure, type PageAnswer, type State } from '../../src/browser/delivery/judge.ts';
import { DialogOpen, EngineFailure, type FailureKind } from '../../src/engines/engine.ts';
import type { Progress, Verdict } from '../../src/page/protocol.ts';

const failed = (kind: FailureKind, mayHaveRun: boolean) =>
  new EngineFailure(kind, { is: 'text', text: kind }, mayHaveRun);
const said = (arrived: Verdict['arrived'], rest: Partial<Verdict> = {}): PageAnswer => ({
  verdict: { arrived, sealed: false, stray: null, holds: null, actual: null, charset: '', ...rest },
});
const fields = (begun: number, ended: number) => ({ progress: { begun, ended } as Progress });

/** The page's answer, and the ending when the driver had no complaint, had one, or certainly did not act. */
const PAGE: [string, PageAnswer, string, string, string][] = [
  ['arrived', said('yes'), 'arrived', 'arrived', 'arrived'],
  ['arrived with another value', said('yes', { holds: false }), 'arrived', 'arrived', 'arrived'],
  ['arrived in part', said('partly', { sealed: true }), 'arrivedPartly', 'arrivedPartly', 'arrivedPartly'],
  ['nothing, sealed', said('no', { sealed: true }), 'sealedOut', 'sealedOut', 'driverRefused'],
  ['nothing, not sealed', said('no'), 'unseen', 'unseen', 'driverRefused'],
  ['astray, sealed', said('no', { sealed: true, stray: 'a' }), 'sealedOut', 'sealedOut', 'sealedOut'],
  ['astray, not sealed', said('no', { stray: 'a' }), 'unseen', 'unseen', 'unseen'],
  ['a batch that never ran', said('no', { sealed: true, ...fields(0, 0) }), 'sealedOut', 'sealedOut', 'driverRefused'],
  ['a batch with no field begun', said('yes', fields(0, 0)), 'batchNotBegun', 'batchNotBegun', 'batchNotBegun'],
  ['a batch that ended', said('yes', fields(2, 2)), 'batchEnded', 'batchEnded', 'batchEnded'],
  ['a batch between two fields', said('partly', fields(1, 1)), 'batchEnded', 'batchEnded', 'batchEnded'],
  ['a batch inside a field', said('partly', fields(2, 1)), 'batchBrokenOff', 'batchBrokenOff', 'batchBrokenOff'],
  ['gone', { verdict: null }, 'pageLeft', 'answerLost', 'targetGone'],
  [
    'a dialog',
    { error: new DialogOpen({ text: '', kind: null }, false) },
    'dialogOpened',
    'dialogOpened',
    'dialogFirst',
  ],
  ['no answer', { error: failed('timeout', true) }, 'unconfirmed', 'unconfirmed', 'commandFailed'],
  ['a fault of ours', { error: new Error() }, 'unconfirmed', 'unconfirmed', 'commandFailed'],
];
const COLUMNS = ['none', 'complaint', 'refusal'];

/** A column above, or the ending itself: if it may have run by the driver, may have by script, or certainly did not. */
const FAILURES: Record<FailureKind, [string, string, string]> = {
  dialog: ['none', 'none', 'commandFailed'],
  window: ['none', 'complaint', 'commandFailed'],
  moved: ['complaint', 'complaint', 'refusal'],
  refused: ['complaint', 'complaint', 'refusal'],
  script: ['complaint', 'complaint', 'commandFailed'],
  'no-dialog': ['complaint', 'complaint', 'commandFailed'],
  unsupported: ['complaint', 'complaint', 'commandFailed'],
  other: ['complaint', 'complaint', 'commandFailed'],
  dead: ['answerLost', 'answerLost', 'commandFailed'],
  timeout: ['answerLost', 'answerLost', 'commandFailed'],
  unanswered: ['answerLost', 'answerLost', 'commandFailed'],
};

const STATES: State[] = ['preparing', 'arming', 'sentByDriver', 'sentByScript'];
const CASES = STATES.flatMap((state) => {
  const isSent = state.startsWith('sent');
  const failures = Object.entries(FAILURES).flatMap(([kind, [byDriver, byScript, notRun]]) => [
    { failure: failed(kind as FailureKind, true), leadsTo: state === 'sentByDriver' ? byDriver : byScript },
    { failure: failed(kind as FailureKind, false), leadsTo: notRun },
  ]);
  return [{ failure: null, leadsTo: 'none' }, ...failures].map(({ failure, leadsTo }) => ({
    state,
    failure,
    leadsTo: isSent ? leadsTo : 'commandFailed',
    mayHaveActed: isSent && failure?.mayHaveRun !== false,
    name: `${state}, ${failure ? `${failure.kind}, ${failure.mayHaveRun ? 'may have run' : 'did not run'}` : 'no failure'}`,
  }));
});

test.each(CASES)('$name', ({ state, failure, leadsTo }) => {
  const column = COLUMNS.indexOf(leadsTo);
  expect(judgeFailure(state, failure)).toBe(column < 0 ? leadsTo : null);
  expect(PAGE.map(([name, page]) => [name, judge(state, failure, page)])).toEqual(
    PAGE.map(([name, , ...endings]) => [name, endings[column] ?? leadsTo]),
  );
});

test('an input that may have acted is called "not sent" only on the word of the page', () => {
  for (const { state, failure, name } of CASES.filter(({ mayHaveActed }) => mayHaveActed)) {
    for (const [answer, page] of PAGE) {
      if (FATES[judge(state, failure, page)] !== 'not sent') continue;
      const verdict = 'verdict' in page ? page.verdict : null;
      const isRuledOut = (verdict?.arrived === 'no' && verdict.sealed) || verdict?.progress?.begun === 0;
      expect(isRuledOut, `${name}; ${answer}`).toBe(true);
    }
  }
});

test('an input that the page has seen nothing of is never called "sent"', () => {
  const unseen = PAGE.filter(([, page]) => 'verdict' in page && page.verdict?.arrived === 'no');
  const fates = CASES.flatMap(({ state, failure }) => unseen.map(([, page]) => FATES[judge(state, failure, page)]));
  expect(new Set(fates)).toEqual(new Set(['not sent', 'unknown']));
});
