// Fills a grid cell that grows an editor when it is clicked: open, type, leave, read back.
import type { Held } from '../../browser/delivery/entered-values.ts';
import { isSameValue } from '../../browser/delivery/formats.ts';
import { describe, match } from '../../browser/identity/identity.ts';
import type { Receipt, Tab, View } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import { KEYS } from '../../common/keys.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen } from '../../engines/engine.ts';
import { appeared, stillSeen } from '../../reading/controls/list-entries.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { editorOf, markerOver } from '../../reading/grids/cell-editors.ts';
import { collapse, textOf } from '../../reading/text.ts';
import { childElements, elementsByKey, has, keyOf, type PageDocument, type PageElement } from '../../reading/tree.ts';
import { act } from '../act.ts';
import type { ActionResult } from '../result.ts';
import { requireUsable, type TargetInView } from '../targets.ts';
import { awaitReaction, leave } from './field-batch.ts';
import { plainClick } from './modes.ts';
import { captureUntil, deliverStep } from './steps.ts';
import { planText, requireWritable, type Text, textFailure } from './text-plan.ts';
import { warnOfEncoding } from './typing.ts';
import { isCovered } from './widget-clicks.ts';

/** The cell shows the text, or could not be read back, or its editor is still open under this ref. */
export type CellState = { is: 'shown'; text: string } | { is: 'unread' } | { is: 'open'; editor: string };

/** A grid may draw the cell, its row or its whole body anew. Then it is the one in the same place and record. */
function refindCell(top: PageDocument, cell: PageElement): PageElement | null {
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
    const known = describe(cell);
    const rowKey = known.rowKey.filter((part) => part.level !== 1 || part.line !== 0 || part.position !== position);
    return match({ ...known, rowKey }, now, 'record') ? now : null;
  }
  return null;
}

function editorIn(top: PageDocument, cell: PageElement): PageElement | null {
  const now = refindCell(top, cell);
  return now && editorOf(now);
}

/** A grid may keep a box beside the page, for the clipboard's keys. */
function isOnView(part: PageElement): boolean {
  return !!roleOf(part) && part.bounds.x + part.bounds.width > 0;
}

async function openEditor(
  tab: Tab,
  target: TargetInView,
  cell: PageElement,
  mode: InputMode | undefined,
): Promise<TargetInView> {
  const isOpen = ({ top }: View): boolean => editorIn(top, cell) !== null;
  let { view } = target;
  if (!isOpen(view)) {
    await deliverStep(tab, target, plainClick(tab, target, mode));
    view = await captureUntil(tab, view, cell, TIMES.cellEditor, isOpen);
  }
  const untouched = isOpen(view) ? null : stillSeen(cell, view.top);
  const marker = untouched && markerOver(untouched);
  const isOther = (part: PageElement): boolean => part !== marker && isOnView(part);
  // Many grids edit on a double click. If the first click has opened something else, there is no second.
  const twice = !!untouched && ![...appeared(target.view.top, view.top)].some(isOther);
  if (twice) {
    const clickAgain = (part: PageElement): Promise<Receipt> =>
      deliverStep(tab, tab.target(part), { input: { kind: 'second' }, mode: 'dom' });
    // Some markers let the pointer through. A click that is refused for cover was not sent.
    await clickAgain(untouched).catch((error: unknown) => {
      if (!marker || !isCovered(error)) throw error;
      return clickAgain(marker);
    });
    view = await captureUntil(tab, view, cell, TIMES.widget / 2, isOpen);
  }
  const editor = editorIn(view.top, cell);
  if (editor) return { ...tab.target(editor), view };
  throw new Failure('NOT_INTERACTABLE', { is: 'noCellEditor', ref: target.ref, twice });
}

/** Never by Enter, which may save or submit the whole form. */
async function closeEditor(tab: Tab, editor: TargetInView, cell: PageElement, isTyped: boolean): Promise<View> {
  const awaitClosing = (): Promise<View> =>
    captureUntil(tab, editor.view, cell, TIMES.cellEditor, ({ top }) => !editorIn(top, cell));
  if (isTyped) {
    const { dialog, progress } = await leave(tab, editor);
    if (dialog) throw new DialogOpen(dialog, true);
    if (progress?.sign) await awaitReaction(tab, editor, progress.sign, editor.view);
  }
  const view = await awaitClosing();
  const open = editorIn(view.top, cell);
  if (!open) return view;
  // Some grids hear only the Tab key.
  await deliverStep(tab, tab.target(open), { input: { kind: 'key' }, mode: 'native', keys: KEYS.TAB });
  return awaitClosing();
}

function rememberCell(tab: Tab, element: PageElement, shown: string): void {
  const heldInstead = (now: PageElement): Held | null =>
    editorOf(now) || isSameValue(shown, textOf(now)) ? null : { is: 'choice', text: textOf(now) };
  tab.browser.entered.remember(tab.window, { element, heldInstead });
}

export async function fillCell(
  tab: Tab,
  target: TargetInView,
  cell: PageElement,
  text: Text,
  mode: InputMode | undefined,
): Promise<ActionResult & { cell: CellState }> {
  const { secrets, pageSecrets } = tab.browser;
  requireUsable(target);
  // Checked before the click that opens the editor.
  if (/[\r\n]/.test(pageSecrets.expand(cell, { ...text, kind: 'fill' }).value))
    throw textFailure(target, 'breakInCell');

  const readBack = async (editor: PageElement, closed: View, typed: string): Promise<CellState> => {
    const open = editorIn(closed.top, cell);
    if (open) return { is: 'open', editor: tab.target(open).ref };
    const wanted = collapse((text.append ? (editor.details.$value ?? '') : '') + secrets.maskNamed(typed));
    const holds = ({ top }: View): boolean => {
      const now = refindCell(top, cell);
      return !!now && isSameValue(wanted, textOf(now));
    };
    const view = holds(closed) ? closed : await captureUntil(tab, closed, cell, TIMES.widget / 2, holds);
    const now = refindCell(view.top, cell);
    if (!now || has(editor, 'secret')) return { is: 'unread' };
    if (holds(view)) return { is: 'shown', text: textOf(now) };
    throw new Failure('VALUE_MISMATCH', { is: 'cellNotTaken', ref: target.ref, shown: textOf(now) }, 'yes');
  };
  return act(tab, { targets: [target], gentle: true, inSteps: true }, async () => {
    const editor = await openEditor(tab, target, cell, mode);
    const plan = planText(tab, editor, text, mode);
    requireWritable(tab, editor, text.force);
    const receipt = await deliverStep(tab, editor, plan);
    await warnOfEncoding(tab, { ...editor, ref: target.ref }, plan.input, receipt.charset);
    const closed = await closeEditor(tab, editor, cell, receipt.mode === 'native');
    const state = await readBack(editor.element, closed, plan.input.value);
    if (state.is === 'shown') rememberCell(tab, refindCell(closed.top, cell) ?? cell, state.text);
    return { receipt, verified: state.is === 'shown', cell: state };
  });
}
