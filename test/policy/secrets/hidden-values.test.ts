import { expect, test } from 'vitest';
import { settingsFrom } from '../../../src/cli/options.ts';
import { HiddenValues } from '../../../src/policy/secrets/hidden-values.ts';
import { Secrets } from '../../../src/policy/secrets/secrets.ts';
import { maskFor } from '../../../src/server/masking.ts';
import { scratch } from '../../support/scratch.ts';

const LIST = 'http://erp.example/list.do';

function afterSending(query: string, ...hiddenNames: string[]) {
  const hidden = new HiddenValues();
  hidden.noteFields(hiddenNames);
  hidden.noteAddress(`${LIST}?${query}`);
  return maskFor(new Secrets(settingsFrom({}, { IE_MODE_HOME: scratch() })), {}, hidden);
}

test.each([
  ['t', 't=9f8e7d6c5b4a'],
  ['t', 't=qZxKpWvB'],
  ['ctl$state', 'ctl%24state=%2FwEPDwUK%2B%3D'],
  ['csrf', 'csrf=plain-words-only'],
])('the hidden field %s is masked in %s', (name, pair) => {
  const url = `${LIST}?q=SO-20310001&${pair}&page=2#top`;
  const shown = url.replace(pair, `${pair.split('=')[0]}=***`);
  expect(afterSending(url.split('?')[1]!, name, 'page')({ url, lines: [`at ${url}`] })).toEqual({
    url: shown,
    lines: [`at ${shown}`],
  });
});

test.each(['2', 'listOrders', 'ORDER_ENTRY', 'auftrag-suchen', '%2Forders%2Flist.do', '%E6%9F%A5%E8%AF%A2'])(
  'action=%s stays',
  (value) => {
    const url = `${LIST}?action=${value}`;
    expect(afterSending(`action=${value}`, 'action')(url)).toBe(url);
  },
);

test('a link that repeats the value is masked, also when it is cut, and one to another record is not', () => {
  const mask = afterSending('id=10020030', 'id');
  expect(mask(['[Next](a.do?x=1&amp;id=10020030)', 'a.do?id=10020…', 'a.do?id=100200301', 'a.do?id=1'])).toEqual([
    '[Next](a.do?x=1&amp;id=***)',
    'a.do?id=***…',
    'a.do?id=100200301',
    'a.do?id=1',
  ]);
});
