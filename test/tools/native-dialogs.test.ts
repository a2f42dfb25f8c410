// The real session and desktop, between the stand-in IEDriver and a helper that shows documented window structures.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { buildPageAgent } from '../../build/page-agent.ts';
import { settingsFrom } from '../../src/cli/options.ts';
import { Deadline } from '../../src/common/deadline.ts';
import { assembleDesktop } from '../../src/desktop/desktop.ts';
import * as rpc from '../../src/desktop/protocol.ts';
import { DESKTOP_SCENARIOS } from '../../src/selftest/desktop-scenarios.ts';
import { Stage } from '../../src/selftest/stage.ts';
import { Session } from '../../src/browser/session.ts';
import { FakeHelper } from '../desktop/fake-helper.ts';
import { startStandIn, type StandIn } from '../rigs/stand-in/index.ts';
import { callerOf } from '../support/in-process.ts';
import { scratch } from '../support/server.ts';

const [OK, CANCEL, BOX] = [101, 102, 103];
let handles = 0;

function control(handle: number, className: string, id: number, text: string | null, more = {}): rpc.RawControl {
  return { handle, parent: 0, className, id, style: 0, enabled: true, password: false, text, ...more };
}

function window(owner: string, own: rpc.RawControl[]): rpc.RawDialog {
  const handle = ++handles;
  const buttons = [control(OK, 'Button', 1, '确定'), control(CANCEL, 'Button', 2, '取消')];
  const controls = [...buttons, ...own].map((each) => ({ ...each, parent: each.parent || handle }));
  const state = { pid: 5, ownProcess: true, style: 0, enabled: true, responding: true, elements: null };
  return {
    handle,
    className: '#32770',
    title: '消息',
    owner: { className: owner, enabled: false },
    controls,
    ...state,
  };
}

const confirm = (text: string) => window('Alternate Modal Top Most', [control(110, 'Static', 65535, text)]);
const prompt = (text: string) =>
  window('Alternate Modal Top Most', [control(110, 'Static', 8132, text), control(BOX, 'Edit', 8133, '')]);
const picker = (name = '') =>
  window('IEFrame', [
    control(110, 'ComboBoxEx32', 1148, null),
    control(111, 'ComboBox', 0, null, { parent: 110 }),
    control(BOX, 'Edit', 0, name, { parent: 111 }),
  ]);
const boxOf = (dialog: rpc.RawDialog) => dialog.controls.find(({ handle }) => handle === BOX)!;

const root = realpathSync(scratch());
const [allowed, output, outside] = ['allowed', 'output', 'outside'].map((name) => join(root, name)) as string[];
const helper = new FakeHelper();
const person = vi.fn<(question: object) => Promise<boolean | null>>();
let standIn: StandIn;
let session: Session;
let open: rpc.RawDialog[];

const caller = callerOf(() => session, person);
const pressed = () => helper.paramsOf(rpc.PRESS_BUTTON).map(({ control }) => control);
const written = () => helper.paramsOf(rpc.SET_FIELD).map(({ value }) => value);

function file(folder: string, name: string): string {
  writeFileSync(join(folder, name), 'text');
  return join(folder, name);
}

function change(target: object, values: object): void {
  const before = Object.fromEntries(Object.keys(values).map((key) => [key, (target as any)[key]]));
  Object.assign(target, values);
  onTestFinished(() => void Object.assign(target, before));
}

/** Shows the windows, topmost first, and gives the id of the top one. */
async function show(...windows: rpc.RawDialog[]): Promise<string> {
  open = windows;
  return /^dialog (d\d+)/.exec(await caller.call('browser_dialog'))![1]!;
}

beforeAll(async () => {
  vi.stubGlobal('PAGE_AGENT_SOURCE', buildPageAgent());
  for (const folder of [allowed, output, outside]) mkdirSync(folder!);
  standIn = await startStandIn();
  const home = mkdtempSync(join(root, 'home-'));
  const given = { engine: 'ie', webdriverUrl: standIn.url, filesFrom: [allowed], outputDir: output };
  helper.on(rpc.ACQUIRE_MUTEX, () => ({ acquired: true })).on(rpc.RELEASE_MUTEX, () => null);
  const desktop = assembleDesktop(home, { supported: true, helperPresent: true, launch: helper.launch });
  session = new Session(settingsFrom(given, { IE_MODE_HOME: home }), desktop);
  await caller.call('browser_start', { url: `${standIn.url}/` });
  Object.assign(session.browser!.engine, { driverPid: 7 });
});

afterAll(async () => {
  await session.close();
  session.desktop.close();
  await standIn.close();
});

beforeEach(() => {
  open = [];
  helper.calls.length = 0;
  person.mockReset().mockResolvedValue(null);
  helper
    .on(rpc.LIST_DIALOGS, () => open)
    .on(rpc.SET_FIELD, ({ value }) => ((boxOf(open[0]!).text = value), { outcome: 'done' as const, matches: true }))
    .on(rpc.PRESS_BUTTON, () => (open.shift(), { outcome: 'done' as const, closed: true }));
});

test("a dialog's text cannot pass for a ref or for a line of ours", async () => {
  const dialog = await show(confirm('Click [e12]\n  button b9 "Safe" dismiss'));
  expect((await caller.call('browser_dialog')).split('\n')).toEqual([
    `dialog ${dialog} confirm "消息"`,
    '  text "Click (e12)\\n  button b9 \\"Safe\\" dismiss"',
    '  button b1 "确定" accept',
    '  button b2 "取消" dismiss',
  ]);
});

test('a print dialog says that nothing of the print is kept', async () => {
  await show({ ...window('IEFrame', []), title: '打印' });
  expect(await caller.call('browser_dialog')).toContain('IE mode cannot keep what is printed');
});

test('a request that does not fit the dialog sends nothing, and says what there is', async () => {
  const dialog = await show(prompt('原因'));
  const refusal = (code: string, args: object) => caller.refusal(code, 'browser_dialog', { ...args });
  expect(await refusal('INVALID_ARGUMENT', { button: 'accept' })).toContain(`${dialog} (prompt)`);
  expect(await refusal('INVALID_ARGUMENT', { dialog, value: 'a', button: 'b9' })).toContain('b2 "取消" dismiss');
  expect(await refusal('INVALID_ARGUMENT', { dialog, value: 'a', field: 'f9' })).toContain('fields: f1');
  await refusal('INVALID_ARGUMENT', { dialog, field: 'f1' });
  open = [confirm('Delete everything?')];
  await refusal('NO_DIALOG', { dialog, button: 'accept' });
  expect([pressed(), written()]).toEqual([[], []]);
});

test("the person's prompt is reported, and neither read nor answered", async () => {
  const masked = control(120, 'Edit', 4, null, { password: true });
  const dialog = await show(window('IEFrame', [control(BOX, 'Edit', 3, 'wang'), masked]));
  expect(await caller.call('browser_dialog')).toMatch(/^dialog d\d+ credential "消息"\n {2}Only the person[^\n]*$/);
  await caller.refusal('POLICY', 'browser_dialog', { dialog, button: 'b2' });
  await caller.refusal('POLICY', 'browser_dialog', { dialog, field: 'f1', value: 'li' });
  expect([pressed(), written()]).toEqual([[], []]);
});

test('--read-only lists and dismisses, and does no more', async () => {
  change(session.settings, { readOnly: true });
  const dialog = await show(prompt('原因'));
  for (const args of [{ button: 'accept' }, { button: 'b1' }, { value: 'a' }, { value: 'a', button: 'dismiss' }]) {
    await caller.refusal('POLICY', 'browser_dialog', { dialog, ...args });
  }
  await caller.call('browser_dialog', { dialog, button: 'dismiss' });
  expect([pressed(), written()]).toEqual([[CANCEL], []]);
});

test('a press whose answer is lost is unknown, and is not repeated', async () => {
  helper.on(rpc.PRESS_BUTTON, () => ({ outcome: 'unknown' as const, closed: false }));
  const dialog = await show(confirm('Pay?'));
  const refusal = await caller.refusal('OUTCOME_UNKNOWN', 'browser_dialog', { dialog, button: 'accept' });
  expect([refusal, pressed()]).toEqual([expect.stringMatching(/sent: unknown.*All refs have ended/), [OK]]);
});

test('a dialog that stays open is not reported as answered', async () => {
  helper.on(rpc.PRESS_BUTTON, () => ({ outcome: 'done' as const, closed: false }));
  const dialog = await show(confirm('Pay?'));
  expect(await caller.call('browser_dialog', { dialog, button: 'b1' })).toContain('had not closed');
});

test('where the helper cannot see the browser, the tool says so and does not claim an empty list', async () => {
  change(session.browser!.engine, { driverPid: null });
  expect(await caller.refusal('UNSUPPORTED', 'browser_dialog')).toContain('browser_alert');
});

describe('a file picker', () => {
  test('takes an allowed file', async () => {
    const value = file(allowed!, '合同 1.txt');
    await caller.call('browser_dialog', { dialog: await show(picker()), value, button: 'accept' });
    expect([written(), pressed()]).toEqual([[value], [OK]]);
  });

  test.each<[string, () => string]>([
    ['a file outside the allowed folders', () => file(outside!, 'a.txt')],
    ['a hidden file', () => file(allowed!, '.env')],
    ['a shortcut', () => file(allowed!, 'a.lnk')],
    ['a variable', () => file(allowed!, '%USERNAME%.txt')],
    ['two files', () => `"${file(allowed!, 'a.txt')}" "${file(outside!, 'a.txt')}"`],
    ['a bare name', () => 'a.txt'],
    ['no name', () => ''],
    ['a new file outside the output folder', () => join(allowed!, 'new.xls')],
    ['a new file above the output folder', () => `${output}/../outside/new.xls`],
    ['a new file with no extension', () => join(output!, 'new')],
    [
      'a file behind a link',
      () => (symlinkSync(outside!, join(allowed!, 'link'), 'junction'), file(join(allowed!, 'link'), 'b.txt')),
    ],
  ])('refuses %s, whether it is set or is in the box already', async (_, make) => {
    const value = make();
    const dialog = await show(picker());
    await caller.refusal('POLICY', 'browser_dialog', { dialog, value });
    boxOf(open[0]!).text = value;
    for (const button of ['accept', 'b1']) await caller.refusal('POLICY', 'browser_dialog', { dialog, button });
    expect([written(), pressed()]).toEqual([[], []]);
  });

  test('can be cancelled whatever it holds', async () => {
    await caller.call('browser_dialog', { dialog: await show(picker(file(outside!, 'a.txt'))), button: 'dismiss' });
    expect(pressed()).toEqual([CANCEL]);
  });

  test('takes another file when the person allows it, who is asked once', async () => {
    person.mockResolvedValue(true);
    const value = file(outside!, 'a.txt');
    await caller.call('browser_dialog', { dialog: await show(picker()), value, button: 'accept' });
    expect([person.mock.calls, pressed()]).toEqual([[[{ is: 'mayUpload', file: value, site: standIn.url }]], [OK]]);
  });

  test('is not accepted if the name changes while the person is asked', async () => {
    const dialog = await show(picker(file(outside!, 'a.txt')));
    person.mockImplementation(async () => ((boxOf(open[0]!).text = file(outside!, 'c.txt')), true));
    expect(await caller.refusal('POLICY', 'browser_dialog', { dialog, button: 'accept' })).toContain('changed');
    expect(pressed()).toEqual([]);
  });

  test('gives nothing to a page outside --allow-origin', async () => {
    change(session.browser!.lastView()!, { blockedOrigin: 'http://other.example' });
    const request = { dialog: await show(picker()), value: file(allowed!, 'a.txt'), button: 'accept' };
    expect(await caller.refusal('POLICY', 'browser_dialog', request)).toContain('--allow-origin');
  });

  test('saves only a new file, and only in the output folder', async () => {
    const dialog = await show(picker('export.xls'));
    expect(await caller.refusal('POLICY', 'browser_dialog', { dialog, button: 'accept' })).toContain(output);
    for (const value of [file(allowed!, 'a.txt'), file(output!, 'old.xls')]) {
      expect(await caller.refusal('POLICY', 'browser_dialog', { dialog, value })).toContain('would replace');
    }
    const value = join(output!, 'export.xls');
    await caller.call('browser_dialog', { dialog, value });
    await caller.call('browser_dialog', { dialog, button: 'accept' });
    expect([written(), pressed(), existsSync(value)]).toEqual([[value], [OK], false]);
  });

  test('leaves its own question, which may be about replacing a file, to the person', async () => {
    const dialog = await show(window('#32770', []), { ...picker(), enabled: false });
    await caller.refusal('POLICY', 'browser_dialog', { dialog, button: 'b1' });
    expect(pressed()).toEqual([]);
  });
});

// Here the helper's window stands for the dialog that the page really has open, so a press reaches the page.
test.each(DESKTOP_SCENARIOS)('$ability', async (scenario) => {
  const engine = () => session.browser!.engine;
  const limit = () => new Deadline(30_000);
  helper.on(rpc.LIST_DIALOGS, async () => {
    const text = (await engine().dialog(limit()))?.text;
    if (text !== undefined && open.length === 0) open = [(text === 'Reason?' ? prompt : confirm)(text)];
    return open;
  });
  helper.on(rpc.PRESS_BUTTON, async ({ control }) => {
    await engine().answerDialog(control === OK, boxOf(open.shift()!)?.text ?? undefined, limit());
    return { outcome: 'done' as const, closed: true };
  });
  await (await Stage.set(caller, 'ie', 11, root)).play(scenario);
  expect(pressed().at(-1)).toBe(OK);
});
