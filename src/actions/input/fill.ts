import type { Locator, Tab } from '../../browser/tab.ts';
import { isTextField } from '../../reading/controls/fields.ts';
import { gridCellOf } from '../../reading/grids/cell-editors.ts';
import { act } from '../act.ts';
import type { ActionResult } from '../result.ts';
import { type CellState, fillCell } from './grid-cell.ts';
import type { ModeOption } from './modes.ts';
import { planText, requireWritable, type Text } from './text-plan.ts';
import { warnOfEncoding, write } from './typing.ts';

export interface FillResult extends ActionResult {
  /** What a field shows, where that is not the text as it was given. Never a secret. */
  kept?: string | null;
  /** Set if the target was a grid cell. */
  cell?: CellState;
}

export async function fill(tab: Tab, locator: Locator, options: Text & ModeOption): Promise<FillResult> {
  const { value, append, force, mode } = options;
  const text = { value, append, force };
  const target = await tab.resolve(locator);
  const cell = tab.settings.worksWidgets && !isTextField(target.element) && gridCellOf(target.element);
  if (cell) return fillCell(tab, target, cell, text, mode);
  const plan = planText(tab, target, text, mode);
  requireWritable(tab, target, force);
  const { kept, charset, ...result } = await act(tab, { targets: [target], gentle: true, filled: true }, async () => {
    const receipt = await write(tab, target, plan);
    return { receipt, verified: receipt.witnessed, kept: receipt.kept, charset: receipt.charset };
  });
  await warnOfEncoding(tab, target, plan.input, charset);
  return { ...result, kept: tab.browser.pageSecrets.shownValue(target.element, kept) };
}
