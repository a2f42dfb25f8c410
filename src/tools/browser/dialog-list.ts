// Windows dialogs as a caller is told of them, and the dialog, button or field that a caller means.
import { ToolError } from '../../common/errors.ts';
import type { DialogButton, NativeDialog } from '../../desktop/desktop.ts';
import { quoted } from '../../reading/render.ts';
import { shorten } from '../../reading/text.ts';
import type { Answer } from '../tool.ts';

const MAX_TEXT = 2000;

/** Nothing that the person types into a prompt of their own is shown, and nothing in it is offered for pressing. */
export function shown(dialog: NativeDialog): NativeDialog {
  const text = shorten(dialog.text, MAX_TEXT);
  return dialog.forPerson ? { ...dialog, text, buttons: [], fields: [] } : { ...dialog, text };
}

export function buttonWords({ id, label, role, enabled }: DialogButton): string {
  return [id, quoted(label, 100), role, !enabled && 'disabled'].filter(Boolean).join(' ');
}

export function linesOf({ id, kind, title, text, ready, forPerson, buttons, fields }: NativeDialog): string[] {
  const isOpaque = kind === 'embedded' && ready && !forPerson && !text && buttons.length + fields.length === 0;
  const details = [
    isOpaque && 'It exposes nothing to read or press. browser_screenshot shows it; ask the person to work it.',
    text && `text ${quoted(text, MAX_TEXT)}`,
    kind === 'download-bar' && 'accept saves the file under a new name in the output folder.',
    kind === 'notification-bar' && 'It blocks nothing. If it needs an answer, ask the person.',
    ...fields.map((field) => `field ${field.id}${field.value ? ` = ${quoted(field.value, 300)}` : ''}`),
    ...buttons.map((button) => `button ${buttonWords(button)}`),
    forPerson && 'Only the person at the desktop may answer it. Ask them to.',
    !forPerson && !ready && 'It is hung, or covered by another dialog.',
  ];
  return [`dialog ${id} ${kind} ${quoted(title, 200)}`, ...details.filter(Boolean).map((line) => `  ${line}`)];
}

export function asData({ forPerson, ...dialog }: NativeDialog): object {
  return { ...dialog, for_person: forPerson };
}

export function listAnswer(open: NativeDialog[]): Answer {
  const dialogs = open.map(shown);
  const data = { dialogs: dialogs.map(asData) };
  return { data, text: dialogs.flatMap(linesOf).join('\n') || 'No native dialog is open.' };
}

export function dialogIn(open: NativeDialog[], id: string | undefined): NativeDialog {
  const others = `Open dialogs: ${open.map((dialog) => `${dialog.id} (${dialog.kind})`).join(', ') || 'none'}.`;
  // With no default, an answer that was meant for one dialog cannot fall on the next.
  if (id === undefined) throw new ToolError('INVALID_ARGUMENT', `Give dialog, the id of the one to answer. ${others}`);
  const dialog = open.find((candidate) => candidate.id === id);
  if (!dialog) throw new ToolError('NO_DIALOG', `Dialog ${quoted(id, 20)} is not open, or has changed. ${others}`);
  if (dialog.forPerson) {
    throw new ToolError('POLICY', `Dialog ${id} is for the person at the desktop. Ask them to answer it.`);
  }
  // A Save As cannot be told from an Open for certain, so this is what keeps a file from being replaced.
  if (dialog.kind === 'other' && dialog.buttons.length > 1 && open.some(({ kind }) => kind === 'file-picker')) {
    const cause = `Dialog ${id} comes from a file picker, and may ask to replace a file.`;
    throw new ToolError('POLICY', `${cause} Ask the person at the desktop to answer it.`);
  }
  return dialog;
}

export function buttonOf({ id, buttons }: NativeDialog, wanted: string): DialogButton {
  const [button, second] = buttons.filter((candidate) => candidate.id === wanted || candidate.role === wanted);
  if (button && !second) return button;
  const known = buttons.map(buttonWords).join(', ') || 'none';
  throw new ToolError(
    'INVALID_ARGUMENT',
    `Dialog ${id} has no one button ${quoted(wanted, 40)}. Its buttons: ${known}.`,
  );
}

export function fieldOf({ id, fields }: NativeDialog, wanted: string | undefined): string {
  const [field, second] = fields.filter((candidate) => wanted === undefined || candidate.id === wanted);
  if (field && !second) return field.id;
  const known = fields.map((candidate) => candidate.id).join(', ') || 'none';
  throw new ToolError('INVALID_ARGUMENT', `value needs a field of dialog ${id}. Its fields: ${known}.`);
}
