import { expect, test } from 'vitest';
import { Failure } from '../../src/common/errors.ts';
import * as en from '../../src/console/languages/en.ts';
import * as ja from '../../src/console/languages/ja.ts';
import * as zh from '../../src/console/languages/zh.ts';
import { translate, translateFinding } from '../../src/console/translate.ts';
import { TRAITS } from '../../src/flows/steps.ts';
import { judge } from '../../src/setup/judge.ts';
import { loggedCause } from '../../src/wording/logged-cause.ts';
import { windowsWith, zones } from '../setup/windows.ts';

const slotsOf = (entry: unknown) => [...new Set(JSON.stringify(entry).match(/\{[\w.]+\}/g))].sort();
const slotsIn = (table: object) =>
  Object.fromEntries(Object.entries(table).map(([key, entry]) => [key, slotsOf(entry)]));

test('every language has the same values in each text, and words for every kind of step', () => {
  expect([zh.page, ja.page].map(slotsIn)).toEqual([en.page, en.page].map(slotsIn));
  expect(slotsIn(ja.sentences)).toEqual(slotsIn(zh.sentences));
  const kinds = Object.keys(TRAITS).filter((kind) => !/^(alert|fill_many)$/.test(kind));
  expect(kinds.filter((kind) => !(`step_${kind}` in en.page))).toEqual([]);
});

test.each([
  ['zh', /区域 1 到 4：3, 3, 0, 0.*会拒绝启动。$/, /值 2500.*--ignore-protected-mode。$/, /下载 https:.*\.zip 并解压/],
  [
    'ja',
    /ゾーン 1～4：3, 3, 0, 0.*は起動を拒否します。$/,
    /値 2500.*--ignore-protected-mode/,
    /https:.*\.zip をダウンロード/,
  ],
] as const)("in %s the doctor's problems have their details, and a fix", (language, found, fix, download) => {
  const checks = judge(windowsWith(zones([3, 3, 3, 0, 0]), { driver: null }), (one) => translateFinding(one, language));
  expect(checks.filter((check) => check.fix)).toMatchObject([
    { id: 'protected-mode', status: 'blocker', found: expect.stringMatching(found), fix: expect.stringMatching(fix) },
    { id: 'driver', status: 'warning', fix: expect.stringMatching(download) },
  ]);
});

const FAILED = {
  is: 'rowStepFailed',
  number: 3,
  step: 'click Save',
  isProved: false,
  cause: { is: 'applicationSilent' },
};

test.each([
  ['zh', FAILED, '第 3 步：业务系统没有响应。'],
  [
    'zh',
    { ...FAILED, line: 2, complaint: '{cause} [{number}]' },
    '第 3 步，明细 2：业务系统没有响应。页面提示：“{cause} [{number}]”。',
  ],
  [
    'ja',
    { ...FAILED, isProved: true },
    '保存はされましたが、その後の手順 3 が失敗しました。業務システムが応答していません。',
  ],
  [
    'ja',
    { is: 'equalRows', lines: [2, 3, 4, 9] },
    '2-4,9 行目に同じ内容の行があります。どの行も送信されます。誤りなら削除してください。',
  ],
  ['zh', { is: 'noRowSent', cause: { is: 'agentSilent' } }, '没有提交任何行。页面没有回应：它正在关闭或跳转。'],
  [
    'zh',
    { is: 'noRowSent', cause: { is: 'desktopAway', state: 'locked' } },
    '没有提交任何行。Windows 桌面已锁定，IE 模式无法启动。 请登录并保持解锁。使用远程桌面时请保持连接。',
  ],
  [
    'ja',
    { is: 'downloadBroke', cause: { is: 'text', text: 'Invalid URL http://ann:pw@proxy:80' } },
    expect.stringContaining('：Invalid URL http://proxy:80。'),
  ],
  [
    'en',
    { is: 'rowInDoubt', line: 4, round: 2, cause: { is: 'rowNotProved' } },
    'An earlier run may have saved it, and saw no proof.',
  ],
] as any)('in %s, %j', (language, outcome, words) => {
  expect(translate(outcome, language)).toEqual(words);
});

test.each([
  [{ is: 'valueChangedByPage', ref: 'e1', actual: 'Zenith' }, 'The input reached the target, which now holds ….'],
  [{ is: 'targetRefused', ref: 'e1', refused: 'covered', by: 'div Zenith' }, 'The target is covered by ….'],
  [{ is: 'targetNotUnique', target: 'link Zenith', count: 0 }, 'The target is missing: no … is on the page.'],
  [{ is: 'outcomeUnknown', cause: { is: 'text', text: 'No "Zenith" at http://erp/?q=Zenith' } }, 'No … at …'],
  [
    { is: 'wrongKindForInput', target: { element: { tag: 'p' } }, wanted: 'select' },
    expect.stringContaining('hidden, covered'),
  ],
] as any)('the run log keeps the cause of %j without the page', (outcome, cause) => {
  expect(loggedCause(new Failure('NOT_INTERACTABLE', outcome))).toEqual(cause);
});
