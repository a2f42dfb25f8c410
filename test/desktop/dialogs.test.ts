import { describe, expect, test } from 'vitest';
import { interpret, isModal } from '../../src/desktop/dialog-kinds.ts';
import * as rpc from '../../src/desktop/protocol.ts';
import { fakeDesktop, NEVER } from './fake-helper.ts';
import { worded } from '../support/worded.ts';

const DIALOG = 1;
let handles = 100;

function control(
  className: string,
  id: number,
  text: string | null,
  more: Partial<rpc.RawControl> = {},
): rpc.RawControl {
  return { handle: ++handles, parent: DIALOG, className, id, style: 0, enabled: true, password: false, text, ...more };
}

function element(controlType: number, name: string, more: Partial<rpc.RawElement> = {}): rpc.RawElement {
  return { index: 0, controlType, automationId: '', name, enabled: true, password: false, value: null, ...more };
}

/** Chains controls, each inside the one before. */
function nested(...controls: rpc.RawControl[]): rpc.RawControl[] {
  return controls.map((each, index) => ({ ...each, parent: controls[index - 1]?.handle ?? DIALOG }));
}

function dialog(controls: rpc.RawControl[], more: Partial<rpc.RawDialog> = {}): rpc.RawDialog {
  const owner = { className: 'Alternate Modal Top Most', enabled: false };
  const state = { ownProcess: true, style: 0, enabled: true, responding: true };
  return {
    handle: DIALOG,
    pid: 5,
    className: '#32770',
    title: '消息',
    ...state,
    owner,
    controls,
    elements: null,
    ...more,
  };
}

const OK = control('Button', 1, '确定');
const CANCEL = control('Button', 2, '取消');
const MESSAGE = control('Static', 65535, '删除？');
const CONFIRM = dialog([OK, CANCEL, control('Static', 20, null), MESSAGE]);
const PROMPT = dialog([
  OK,
  CANCEL,
  control('Static', 8132, '原因'),
  control('Edit', 8133, ''),
  control('Button', 57089, '不再', { style: 3 }),
]);
const TEXT = element(50020, '删除？');
const taskButton = (text: string, style: number) => control('Button', 0, text, { style });
const namedButton = (name: string, id: number) => element(50000, name, { automationId: `CommandButton_${id}` });
const ELSEWHERE = { owner: { className: 'Chrome_WidgetWin_1', enabled: false } };

describe('kinds', () => {
  test.each<[string, rpc.RawDialog, string, (string | undefined)[]]>([
    ['a lone OK with the id of Cancel', dialog([control('Button', 2, '确定'), MESSAGE]), 'alert', ['accept']],
    ['OK and Cancel', CONFIRM, 'confirm', ['accept', 'dismiss']],
    ['a prompt with its check box', PROMPT, 'prompt', ['accept', 'dismiss']],
    ["a message box that is not a script's", { ...CONFIRM, ...ELSEWHERE }, 'other', [undefined, undefined]],
    ['Yes and No', dialog([control('Button', 6, '是'), control('Button', 7, '否')]), 'other', [undefined, undefined]],
    ['a task dialog with one button', dialog([taskButton('确定', 1)], { elements: [TEXT] }), 'alert', ['accept']],
    [
      'a task dialog with a default button',
      dialog([taskButton('确定', 1), taskButton('取消', 0)], { elements: [TEXT] }),
      'confirm',
      ['accept', 'dismiss'],
    ],
    [
      'a task dialog whose focus has moved to Cancel',
      dialog([taskButton('确定', 0), taskButton('取消', 1)], {
        elements: [namedButton('确定', 1), namedButton('取消', 2)],
      }),
      'confirm',
      ['accept', 'dismiss'],
    ],
    [
      'a task dialog with Yes and No',
      dialog([taskButton('是', 1), taskButton('否', 0)], { elements: [namedButton('是', 6), namedButton('否', 7)] }),
      'other',
      [undefined, undefined],
    ],
    [
      'command links',
      dialog([taskButton('离开', 0xf), taskButton('留下', 0xe)], { elements: [TEXT] }),
      'leave-page',
      ['accept', 'dismiss'],
    ],
    [
      'command links with the focus on the second',
      dialog([taskButton('离开', 0xe), taskButton('留下', 0xf)], { elements: [TEXT] }),
      'leave-page',
      [undefined, undefined],
    ],
  ])('%s', (_name, raw, kind, roles) => {
    const seen = interpret(raw).dialog;
    expect([seen.kind, seen.buttons.map(({ role }) => role), seen.forPerson]).toEqual([kind, roles, false]);
  });

  test('no caption or message changes a kind', () => {
    const raw = dialog([OK, CANCEL, control('Static', 65535, 'Enter your PIN')], { title: 'Windows Security' });
    expect(interpret(raw).dialog.kind).toBe('confirm');
  });

  test.each([
    ['Open', nested(control('ComboBoxEx32', 1148, null), control('ComboBox', 0, null), control('Edit', 0, 'a.txt'))],
    [
      'Save As',
      nested(control('FloatNotifySink', 0, null), control('ComboBox', 0, null), control('Edit', 1001, 'a.txt')),
    ],
  ])('%s shows only its name box and two buttons', (_name, nameBox) => {
    const rest = [
      control('Edit', 41477, 'C:\\Users\\private'),
      control('Static', 1090, '文件名'),
      control('Button', 1038, '帮助'),
    ];
    expect(interpret(dialog([...rest, ...nameBox, OK, CANCEL], ELSEWHERE)).dialog).toMatchObject({
      kind: 'file-picker',
      text: '',
      fields: [{ value: 'a.txt' }],
      buttons: [{ role: 'accept' }, { role: 'dismiss' }],
    });
  });

  test.each<[string, rpc.RawDialog, string]>([
    ['Windows Security', dialog([], { className: 'Credential Dialog Xaml Host' }), 'credential'],
    [
      'a masked box',
      dialog([control('Edit', 3, 'wang'), control('TEdit', 4, null, { password: true }), OK]),
      'credential',
    ],
    ['a masked element', dialog([], { elements: [element(50004, 'PIN', { password: true })] }), 'credential'],
    ['a list in DirectUI', dialog([], { elements: [element(50008, '证书')] }), 'credential'],
    ['DirectUI that cannot be read', dialog([taskButton('确定', 1)], { elements: [] }), 'alert'],
    ["another program's window", { ...CONFIRM, ownProcess: false }, 'confirm'],
  ])('%s is for the person', (_name, raw, kind) => {
    const seen = interpret(raw).dialog;
    expect([seen.kind, seen.forPerson]).toEqual([kind, true]);
    expect(seen.fields.filter(({ value }) => value !== null)).toEqual([]);
  });

  test('a modeless window is not a dialog', () => {
    expect(isModal(dialog([], { owner: { className: 'IEFrame', enabled: true } }))).toBe(false);
    expect(isModal(dialog([], { owner: null, style: 0x2_0000 }))).toBe(false);
    expect(isModal(dialog([], { owner: null }))).toBe(true);
  });
});

describe('answering', () => {
  async function setUp(raw: rpc.RawDialog) {
    const { desktop, helper } = fakeDesktop();
    helper.on(rpc.LIST_DIALOGS, () => [raw]).on(rpc.PRESS_BUTTON, () => ({ outcome: 'done' as const, closed: true }));
    const [listed] = await desktop.dialogs(7);
    return { desktop, helper, id: listed!.id };
  }

  test('a list is one round trip, and ids are stable', async () => {
    const { desktop, helper, id } = await setUp(CONFIRM);
    expect(await desktop.dialogs(7)).toMatchObject([{ id, text: '删除？' }]);
    expect(helper.calls).toHaveLength(2);
  });

  test('an id is spent with its dialog, even if an identical one follows', async () => {
    const { desktop, helper, id } = await setUp(CONFIRM);
    await desktop.pressDialogButton(7, id, 'b2');
    await expect(worded(desktop.pressDialogButton(7, id, 'b2'))).rejects.toThrow('Open dialogs: d2 (confirm)');
    expect(helper.paramsOf(rpc.PRESS_BUTTON)).toMatchObject([{ dialog: DIALOG, control: CANCEL.handle }]);
  });

  test('a window that shows a new message is a new dialog', async () => {
    const { desktop, helper, id } = await setUp(CONFIRM);
    helper.on(rpc.LIST_DIALOGS, () => [dialog([OK, CANCEL, control('Static', 65535, '全部删除？')])]);
    await expect(desktop.pressDialogButton(7, id, 'b1')).rejects.toMatchObject({ code: 'NO_DIALOG' });
  });

  test('a button with no window is pressed as an element', async () => {
    const button = namedButton('确定', 1);
    const { desktop, helper, id } = await setUp(dialog([], { elements: [TEXT, button] }));
    await desktop.pressDialogButton(7, id, 'b1');
    expect(helper.paramsOf(rpc.PRESS_BUTTON)).toMatchObject([{ control: null, element: button }]);
  });

  test.each<[string, Partial<rpc.RawDialog>, string, string]>([
    ['a covered dialog', { enabled: false }, 'b1', 'NOT_INTERACTABLE'],
    ["another program's dialog", { ownProcess: false }, 'b1', 'POLICY'],
    ['an unknown button', {}, 'b9', 'INVALID_ARGUMENT'],
  ])('%s is refused before anything is sent', async (_name, changes, button, code) => {
    const { desktop, helper, id } = await setUp({ ...CONFIRM, ...changes });
    await expect(desktop.pressDialogButton(7, id, button)).rejects.toMatchObject({ code, sent: 'no' });
    expect(helper.paramsOf(rpc.PRESS_BUTTON)).toEqual([]);
  });

  test('a press whose answer is lost is unknown, and is not sent again', async () => {
    const { desktop, helper, id } = await setUp(CONFIRM);
    helper.on(rpc.PRESS_BUTTON, () => (helper.crash(), NEVER));
    await expect(desktop.pressDialogButton(7, id, 'b1')).rejects.toMatchObject({
      code: 'OUTCOME_UNKNOWN',
      sent: 'unknown',
    });
    await desktop.dialogs(7);
    expect(helper.paramsOf(rpc.PRESS_BUTTON)).toHaveLength(1);
  });

  test.each<[rpc.ActOutcome, string, string]>([
    ['done', 'VALUE_MISMATCH', 'yes'],
    ['gone', 'NO_DIALOG', 'no'],
    ['not-responding', 'NOT_INTERACTABLE', 'no'],
    ['unknown', 'OUTCOME_UNKNOWN', 'unknown'],
  ])('a field that does not hold its value after %s is %s', async (outcome, code, sent) => {
    const { desktop, helper, id } = await setUp(PROMPT);
    helper.on(rpc.SET_FIELD, () => ({ outcome, matches: false }));
    await expect(desktop.setDialogField(7, id, 'f1', 'x')).rejects.toMatchObject({ code, sent });
  });
});
