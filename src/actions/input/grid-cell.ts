// Fills a grid cell that grows an editor when it is clicked: open, type, leave, read back.
import { ToolError } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { DialogOpen } from '../../engines/engine.ts';
import { quoted } from '../../reading/render.ts';
import { isField, isTextField } from '../../reading/controls/fields.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { brokenKey, rowKeyOf } from '../../reading/grids/row-keys.ts';
import { headerOver } from '../../reading/grids/tables.ts';
import { collapse, textOf } from '../../reading/text.ts';
import {
  childElements,
  closest,
  elementsOf,
  has,
  elementsByKey,
  isSeen,
  keyOf,
  type PageElement,
} from '../../reading/tree.ts';
import { awaitReaction, leave } from './field-batch.ts';
import type { View } from '../../browser/capture/capture.ts';
import type { Receipt } from '../../browser/delivery/deliver.ts';
import { isSameValue } from '../../browser/delivery/formats.ts';
import type { Target } from '../../browser/capture/resolve-refs.ts';
import { actionAnswer, describeTarget } from '../../tools/input/action-answer.ts';
import { KEYS } from '../../common/keys.ts';
import { TIMES } from '../../common/times.ts';
import { appeared, stillSeen } from './list-entries.ts';
import { actInSteps, clicking, lookUntil, prepare } from './steps.ts';
import { requireUsable, targetFor } from '../targets.ts';
import { planText, requireWritable, type Text, warnOfEncoding } from './text-plan.ts';
import type { Answer, Context } from '../../tools/tool.ts';

type Seen = Target & { view: View };

const ANCHOR_SLACK = 4;

function saysGrid({ details }: PageElement): boolean {
  return /grid|cell/i.test(`${details['role']} ${details['class']}`);
}

/** Null unless a click on it can be taken to mean "edit": never for a cell with a button, a link or a box to tick. */
export function gridCellOf(element: PageElement): PageElement | null {
  const cell =
    closest(element, (at) => at.tag === 'td' || at.details['role'] === 'gridcell') ??
    closest(element, ({ details }) => /(^|[\s_-])cell($|\s)/.test(details['class'] ?? ''));
  if (!cell || isField(element)) return null;
  const parts = elementsOf(cell).filter(isSeen);
  const editors = parts.filter(isTextField);
  if (editors.length > 0) return editors.length === 1 && !roleOf(element) && closest(cell, saysGrid) ? cell : null;
  // The cell itself, or the block that lines it, may carry the handler that opens the editor.
  const isOtherControl = (part: PageElement): boolean =>
    /^(a|button|input|select|img|table)$/.test(part.tag) ||
    (roleOf(part) !== null && !(roleOf(part) === 'button' && has(part, 'block')));
  if (parts.some(isOtherControl)) return null;
  return headerOver(cell) !== null || closest(cell, saysGrid) ? cell : null;
}

/** A grid may draw the cell, its row or its whole body anew. Then it is the one in the same place and record. */
function cellIn({ top }: View, cell: PageElement): PageElement | null {
  const path: number[] = [];
  for (let old = cell; old.parent; old = old.parent) {
    const kept = elementsByKey(top).get(keyOf(old));
    if (!kept) {
      path.unshift(childElements(old.parent).indexOf(old));
      continue;
    }
    const now = path.reduce<PageElement | undefined>((at, index) => at && childElements(at)[index], kept);
    if (!now || now === kept) return now ?? null;
    const position = cell.parent ? childElements(cell.parent).indexOf(cell) : -1;
    const others = rowKeyOf(cell).filter((part) => part.level !== 1 || part.position !== position);
    return now.tag === cell.tag && !brokenKey(now, others) ? now : null;
  }
  return null;
}

function liesOver({ bounds, document }: PageElement, cell: PageElement): boolean {
  const [x, y] = [
    bounds.x + Math.min(bounds.width, cell.bounds.width) / 2,
    bounds.y + Math.min(bounds.height, cell.bounds.height) / 2,
  ];
  const { bounds: box } = cell;
  return document === cell.document && x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
}

/** A floating editor may be one that the grid moves from cell to cell. */
function editorOf(view: View, cell: PageElement): PageElement | null {
  const now = cellIn(view, cell);
  const fields = elementsOf(now?.document.root ?? null).filter((part) => isField(part) && isSeen(part));
  const floats = (field: PageElement): boolean => {
    const layer = closest(field, ({ details }) => details.$z !== undefined);
    if (!now || !layer || !liesOver(field, now)) return false;
    // A dialog that happens to open over the cell is much taller than an editor, unless that has buttons of its own.
    const isAnchored = Math.hypot(layer.bounds.x - now.bounds.x, layer.bounds.y - now.bounds.y) <= ANCHOR_SLACK;
    return isAnchored || layer.bounds.height <= field.bounds.height + now.bounds.height * 2;
  };
  return fields.find((field) => closest(field, (at) => at === now)) ?? fields.find(floats) ?? null;
}

async function openEditor(
  context: Context,
  target: Seen,
  cell: PageElement,
  mode: InputMode | undefined,
): Promise<Seen> {
  const look = (since: View, milliseconds: number): Promise<View> =>
    lookUntil(context, since, [cell], milliseconds, (view) => editorOf(view, cell) !== null);
  let { view } = target;
  let sent = 'clicked';
  if (!editorOf(view, cell)) {
    await prepare(context, target, clicking(context, mode));
    view = await look(view, TIMES.cellEditor);
  }
  const untouched = stillSeen(cell, view.top);
  // Many grids edit on a double click. If the first click has opened something else, there is no second.
  if (!editorOf(view, cell) && untouched && ![...appeared(target.view.top, view.top)].some(roleOf)) {
    await prepare(context, targetFor(context, untouched), { input: { kind: 'second' }, mode: 'dom' });
    view = await look(view, TIMES.widget / 2);
    sent = 'double-clicked';
  }
  const editor = editorOf(view, cell);
  if (editor) return { ...targetFor(context, editor), view };
  throw new ToolError(
    'NOT_INTERACTABLE',
    `${target.ref} was ${sent}, and no editor opened in it. Nothing was typed. If one opened elsewhere, fill that.`,
  );
}

/** Never by Enter, which may save or submit the whole form. */
async function closeEditor(context: Context, editor: Seen, cell: PageElement, isTyped: boolean): Promise<View> {
  const { session, call } = context;
  const browser = session.requireBrowser();
  const openIn = (view: View): PageElement | null => editorOf(view, cell);
  const look = (): Promise<View> => lookUntil(context, editor.view, [cell], TIMES.cellEditor, (view) => !openIn(view));
  if (isTyped) {
    const { dialog, progress } = await leave(browser, call, editor);
    if (dialog) throw new DialogOpen(dialog, true);
    if (progress?.sign) await awaitReaction(browser, call, editor, progress.sign, editor.view);
  }
  const view = await look();
  const open = openIn(view);
  if (!open) return view;
  // Some grids hear only the Tab key.
  await prepare(context, targetFor(context, open), { input: { kind: 'key' }, mode: 'native', keys: KEYS.TAB });
  return look();
}

export async function fillCell(
  context: Context,
  target: Seen,
  cell: PageElement,
  text: Text,
  mode: InputMode | undefined,
): Promise<Answer> {
  requireUsable(target);
  const { secrets, pageSecrets } = context.session.requireBrowser();
  // Before the click that opens the editor.
  if (/[\r\n]/.test(pageSecrets.expand(cell, { ...text, kind: 'fill' }).value))
    throw new ToolError(
      'INVALID_ARGUMENT',
      `The value for ${target.ref} holds a line break, which a cell takes for Enter.`,
    );
  const edit = async (): Promise<{ receipt: Receipt; summary: string; verified: boolean }> => {
    const editor = await openEditor(context, target, cell, mode);
    const plan = planText(context, editor, text, mode);
    requireWritable(context, editor, text.force);
    const receipt = await prepare(context, editor, plan);
    await warnOfEncoding(context, { ...editor, ref: target.ref }, plan.input, receipt.charset);
    const closed = await closeEditor(context, editor, cell, receipt.mode === 'native');

    const open = editorOf(closed, cell);
    const typed = `typed into the editor of ${target.ref}`;
    if (open) {
      const summary = `${typed}, which is still open as ${targetFor(context, open).ref}. The grid may take the value only when its row is saved`;
      return { receipt, summary, verified: false };
    }
    const wanted = collapse(
      (text.append ? (editor.element.details.$value ?? '') : '') + secrets.maskNamed(plan.input.value),
    );
    const holds = (now: PageElement | null): boolean => !!now && isSameValue(wanted, textOf(now));
    const view = holds(cellIn(closed, cell))
      ? closed
      : await lookUntil(context, closed, [cell], TIMES.widget / 2, (next) => holds(cellIn(next, cell)));
    const now = cellIn(view, cell);
    if (!now || has(editor.element, 'secret'))
      return { receipt, summary: `${typed}, which could not be read back`, verified: false };
    const shown = quoted(textOf(now), 200);
    if (holds(now))
      return { receipt, summary: `filled ${describeTarget(target)}, which now shows ${shown}`, verified: true };
    const message = `The editor of ${target.ref} took the text and closed, but the cell shows ${shown}. The page changed or refused it: look before you go on.`;
    throw new ToolError('VALUE_MISMATCH', message, 'yes');
  };
  const [{ verified, ...action }, outcome] = await actInSteps(context, { targets: [target], gentle: true }, edit);
  return actionAnswer(context, { ...action, data: { performed: 'fill', verified }, verified }, outcome);
}
