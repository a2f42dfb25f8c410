// The table in a web page, which is what many old systems export under the name .xls.
import type { DefaultTreeAdapterTypes as Tree } from 'parse5';
import { shownInText } from './delimited.ts';
import { headerOf, headerRowIn, refuseHeaderless } from './header.ts';
import {
  type DataOptions,
  filledCount,
  HEAD_ROWS,
  type Merge,
  putCell,
  refuse,
  type SourceRow,
  type Table,
} from './source.ts';

const MAX_SPAN = 1000;

interface Grid {
  rows: SourceRow[];
  merges: Merge[];
}

function attributeOf({ attrs }: Tree.Element, wanted: string): string | undefined {
  return attrs.find(({ name }) => name === wanted)?.value;
}

function isHidden(element: Tree.Element): boolean {
  return (
    attributeOf(element, 'hidden') !== undefined || /display\s*:\s*none/i.test(attributeOf(element, 'style') ?? '')
  );
}

/** The outermost elements with such a tag. */
function within({ childNodes }: Tree.ParentNode, tags: RegExp): Tree.Element[] {
  return childNodes.flatMap((node) => ('tagName' in node ? (tags.test(node.tagName) ? node : within(node, tags)) : []));
}

function tablesIn(parent: Tree.ParentNode): Tree.Element[] {
  return within(parent, /^table$/).flatMap((table) => [table, ...tablesIn(table)]);
}

function textOf(node: Tree.ChildNode): string {
  if ('value' in node) return node.value.replace(/[ \t\r\n\f]+/g, ' ');
  if (!('tagName' in node) || /^(script|style|rt|rp)$/.test(node.tagName) || isHidden(node)) return '';
  if (node.tagName === 'input') {
    const type = attributeOf(node, 'type')?.toLowerCase() ?? 'text';
    if (/^(checkbox|radio)$/.test(type)) return attributeOf(node, 'checked') === undefined ? 'FALSE' : 'TRUE';
    return type === 'text' ? (attributeOf(node, 'value') ?? '') : '';
  }
  const options = node.tagName === 'select' ? within(node, /^option$/) : [];
  const chosen = options.find((option) => attributeOf(option, 'selected') !== undefined) ?? options[0];
  const text = (chosen ?? node).childNodes.map(textOf).join('');
  return /^(br|p|div|li|tr)$/.test(node.tagName) ? `\n${text}` : /^t[dh]$/.test(node.tagName) ? ` ${text}` : text;
}

/** `above`: how many rows the tables before it have. */
function gridOf(table: Tree.Element, above: number): Grid {
  const merges: Merge[] = [];
  /** By column, the last line that a cell from above covers. */
  const covered: number[] = [];
  const rows = within(table, /^tr$/).map((element, index) => {
    const line = above + index + 1;
    const row: SourceRow = {
      line,
      cells: [],
      isHidden: isHidden(element) || isHidden(element.parentNode as Tree.Element),
    };
    let place = 0;
    for (const cell of within(element, /^t[dh]$/)) {
      while ((covered[place] ?? 0) >= line) place++;
      const spanOf = (name: string): number =>
        Math.min(Math.max(parseInt(attributeOf(cell, name) ?? '') || 1, 1), MAX_SPAN);
      const [bottom, right] = [line + spanOf('rowspan') - 1, place + spanOf('colspan') - 1];
      const text = cell.childNodes.map(textOf).join('').replaceAll('\xa0', ' ');
      putCell(row, place, shownInText(text.replace(/ *\n */g, '\n').trim()));
      // Excel spans the empty cells that a long text runs over, and marks them so.
      if ((bottom > line || right > place) && !attributeOf(cell, 'style')?.includes('mso-ignore'))
        merges.push({ top: line, bottom, left: place, right });
      while (place <= right) covered[place++] = bottom;
    }
    return row;
  });
  return { rows, merges };
}

/** A report that is printed in pages has a table for each, with the same header. They are read as one. */
export async function htmlTable(markup: string, { columns, sheet }: DataOptions): Promise<Table> {
  if (sheet !== undefined) refuse({ is: 'textHasNoSheets' });
  const { parse } = await import('parse5');
  let count = 0;
  const readings = tablesIn(parse(markup)).map((table) => {
    const grid = gridOf(table, count);
    count += grid.rows.length;
    const head = grid.rows.filter(({ cells }) => cells.some(Boolean)).slice(0, HEAD_ROWS);
    return { ...grid, head, row: headerRowIn(head, columns) };
  });
  if (count === 0) refuse({ is: 'markupHasNoTable' });
  const headed = readings.filter(({ row }) => row);
  const header = headed[0]?.row;
  if (!header)
    refuseHeaderless(
      readings.map(({ head }) => head),
      columns,
    );
  const width = filledCount(header.cells);
  const stray = readings
    .flatMap(({ row, head }) => (row ? [] : head))
    .find(({ line, cells }) => line > header.line && width > 1 && cells.length === header.cells.length);
  if (stray) refuse({ is: 'tableWithoutHeader', line: stray.line, cell: stray.cells.find(Boolean)! });

  async function* rows(): AsyncGenerator<SourceRow> {
    for (const grid of headed) yield* grid.rows;
  }
  const merges = headed.flatMap((grid) => grid.merges);
  return { unit: 'row', header: headerOf(header, columns), rows: rows(), merges, notes: [] };
}
