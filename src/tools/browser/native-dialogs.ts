import { z } from 'zod';
import {
  answerNativeDialog,
  listNativeDialogs,
  MAX_DIALOG_TEXT,
  type NativeAnswer,
} from '../../actions/desktop/native-dialogs.ts';
import type { Tab } from '../../browser/tab.ts';
import { ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { NativeDialog } from '../../desktop/desktop.ts';
import { WORDS } from '../../language/index.ts';
import { pageText, quoted } from '../../reading/render.ts';
import { describeButton, NO_PRINT_KEPT } from '../../wording/actions.ts';
import { actionAnswer } from '../input/action-answer.ts';
import { type Answer, defineTool } from '../tool.ts';

function dialogLines({ id, kind, title, text, ready, forPerson, buttons, fields }: NativeDialog): string[] {
  const isOpaque = kind === 'embedded' && ready && !forPerson && !text && buttons.length + fields.length === 0;
  const details = [
    isOpaque && 'It exposes nothing to read or press. browser_screenshot shows it; ask the person to work it.',
    text && `text ${quoted(text, MAX_DIALOG_TEXT)}`,
    kind === 'download-bar' && 'accept saves the file under a new name in the output folder.',
    kind === 'other' && WORDS.print.test(title) && NO_PRINT_KEPT,
    kind === 'notification-bar' && 'It blocks nothing. If it needs an answer, ask the person.',
    ...fields.map((field) => `field ${field.id}${field.value ? ` = ${quoted(field.value, 300)}` : ''}`),
    ...buttons.map((button) => `button ${describeButton(button)}`),
    forPerson && 'Only the person at the desktop may answer it. Ask them to.',
    !forPerson && !ready && 'It is hung, or covered by another dialog.',
  ];
  return [`dialog ${id} ${kind} ${quoted(title, 200)}`, ...details.filter(Boolean).map((line) => `  ${line}`)];
}

function dialogData({ forPerson, saveOnly, ...dialog }: NativeDialog): object {
  return { ...dialog, for_person: forPerson, ...(saveOnly && { save_only: true }) };
}

function answerFor(tab: Tab, { dialog, set, pressed, result, changed }: NativeAnswer): Answer {
  const place = `in dialog ${dialog.id}`;
  const isEmbedded = dialog.kind === 'embedded';
  const setting = set && `set ${set.field}${set.path ? ` to ${pageText(set.path)}` : ''}`;
  const data = { dialog_id: dialog.id, field: set?.field, button: pressed?.button.id, closed: pressed?.closed };
  if (!pressed) return { data, text: `${setting} ${place}${isEmbedded ? '' : ', which is still open'}` };

  const { button, closed } = pressed;
  const fate = isEmbedded ? '' : `, which ${closed ? 'closed' : 'had not closed a moment later'}`;
  if (!result) {
    const saved = `chose Save as ${place}, and gave it a new name`;
    return { data, text: button.role === 'accept' ? saved : `pressed ${describeButton(button)} ${place}${fate}` };
  }
  const summary = `${setting ? `${setting} and ` : ''}pressed ${button.id} ${quoted(button.label, 100)} ${place}${fate}`;
  const lines = [summary, ...(changed ?? []).flatMap(dialogLines)];
  return actionAnswer(tab, result, lines.join('\n'), { ...data, dialogs: changed?.map(dialogData) });
}

export const nativeDialog = defineTool({
  name: 'browser_dialog',
  description:
    "List the browser's Windows dialogs (file picker, Save As, print), download bar and ActiveX windows, or set a field and press a button in one. IE mode only.",
  effect: 'act',
  added: true,
  input: {
    dialog: z.string().max(20).optional().describe('Id from the list'),
    button: z.string().max(40).optional().describe('Id from the list, accept or dismiss'),
    field: z.string().max(20).optional().describe('Only if it has several'),
    value: z.string().max(4000).optional().describe('Set before the press. For a file picker, an absolute path'),
  },
  isHarmless: ({ button = 'dismiss', value }) => value === undefined && button === 'dismiss',
  extraMs: ({ button, value }) => ((button ?? value) === undefined ? 0 : TIMES.askingPerson),
  async run(request, { session, call }) {
    if (request.field !== undefined && request.value === undefined) {
      throw new ToolError('INVALID_ARGUMENT', 'field goes only with value.');
    }
    const tab = session.tab(call);
    if ((request.button ?? request.value) !== undefined) return answerFor(tab, await answerNativeDialog(tab, request));
    const dialogs = await listNativeDialogs(tab);
    const ofPage = dialogs.find(({ kind }) => /^(alert|confirm|prompt|leave-page)$/.test(kind));
    if (ofPage) tab.browser.dialogs.noteShown(ofPage);
    const text = dialogs.flatMap(dialogLines).join('\n') || 'No native dialog is open.';
    return { data: { dialogs: dialogs.map(dialogData) }, text };
  },
});
