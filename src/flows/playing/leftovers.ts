// Whether the page still shows something of the row before, whose cells are `previous`.
import { withoutSpaces } from '../../reading/text.ts';
import { parametersIn, type Step } from '../steps.ts';
import { type Cells, filledIn, isShort } from '../templates.ts';
import type { FlowPages } from './pages.ts';

/** As in "Saved as 17", and not in "1 record saved". */
const RECORD_NUMBER = /\d{3}|#\d|\d[.!。]?$/;

/** Whether an old proof names its record, or counts, and so will read differently for this row. */
export function willDiffer(passage: string, previous: Cells, cells: Cells): boolean {
  const changed = Object.entries(previous).filter(([name, cell]) => cell && !isShort(cell) && cell !== cells[name]);
  return RECORD_NUMBER.test(passage) || changed.some(([, cell]) => passage.includes(withoutSpaces(cell)));
}

/** A form that still shows the last record may save over it. */
export async function holdsOldValues(pages: FlowPages, steps: Step[], previous: Cells, cells: Cells): Promise<boolean> {
  const fields = steps.flatMap((step) =>
    step.do === 'fill' && step.target ? [{ target: step.target, value: step.value ?? '' }] : (step.fields ?? []),
  );
  const field = fields.findLast(({ target, value }) => target.role === 'textbox' && parametersIn([value]).length > 0);
  const old = field && filledIn(field.value, previous);
  return !!old && !!(await pages.find(field.target, cells))?.details.$value?.includes(old);
}
