// What a snapshot shows, and whether the page agrees with what a server was asked to do.
import assert from 'node:assert/strict';
import type { Item } from './items.ts';
import { type Field, GRID_HEADERS, gridCells, MENU, PICTURES, TOOLBAR } from './pages.ts';

const bare = (text: string) => text.replace(/[\s*:：]/g, '');
const isField = ({ role }: Item) => /^(textbox|password|select|combobox|checkbox)$/.test(role);
const isNamed = (name: string) => (item: Item) => bare(item.name) === bare(name);

export const shows = (items: Item[], text: string) => items.some(({ name }) => bare(name).includes(bare(text)));

function refOf(item: Item | undefined, what: string): string {
  assert.ok(item?.ref, `the answer has no ref for ${what}`);
  return item.ref;
}

/** A field counts when it bears its own caption. One on a line nearby does not. */
export function countNamed(items: Item[], fields: Field[]): number {
  const shown = items.filter(isField);
  return fields.filter(({ caption }, index) => shown[index] && isNamed(caption)(shown[index])).length;
}

/** The field with that name, or else the first after that caption. */
export function fieldRef(items: Item[], caption: string): string {
  const at = items.findIndex(isNamed(caption));
  return refOf(at < 0 ? undefined : items.slice(at).find(isField), `the field ${caption}`);
}

/** Something with that text, preferably one that is marked as clickable. */
export function textRef(items: Item[], text: string): string {
  const named = items.filter((item) => item.ref && isNamed(text)(item));
  return refOf(named.find(({ clickable }) => clickable) ?? named[0], text);
}

/** The check box that opens the row with this key. */
export function rowBox(items: Item[], key: string): Item & { ref: string } {
  const at = items.findIndex(isNamed(key));
  const box = items.slice(0, Math.max(at, 0)).findLast(({ role }) => role === 'checkbox');
  return { ...box!, ref: refOf(box, `the check box of ${key}`) };
}

/** The texts from a row's key to the next row's check box. */
export function rowTexts(items: Item[], key: string): string[] {
  const at = items.findIndex(isNamed(key));
  const rest = at < 0 ? [] : items.slice(at);
  const end = rest.findIndex(({ role }) => role === 'checkbox');
  return rest.slice(0, end < 0 ? undefined : end).map(({ name }) => name);
}

/** The toolbar's pictures and the menu's cells that are marked as clickable. The one with no alt needs no name. */
export function findClickables(items: Item[]): { id: string; ref: string }[] {
  const isMarked = ({ clickable, ref }: Item) => clickable && ref;
  const place = (text = '') => items.findIndex((item) => shows([item], text));
  return [...PICTURES, ...MENU].flatMap(({ id, text }, index) => {
    const [from, to] = [place(PICTURES[index - 1]?.text), place(TOOLBAR.before)];
    const candidates = text ? items.filter(isNamed(text)) : from < 0 || to < 0 ? [] : items.slice(from + 1, to);
    const ref = candidates.find(isMarked)?.ref;
    return ref ? [{ id, ref }] : [];
  });
}

export function confirmClick(heard: string[], id: string): void {
  assert.ok(heard.length === 1 && heard[0] === id, `the site heard [${heard}] for one click on ${id}`);
}

export function confirmSaved(saves: URLSearchParams[], fields: Field[]): void {
  assert.ok(saves.length === 1, `the form was saved ${saves.length} times`);
  const posted = ({ kind, options, value }: Field) => (kind === 'select' ? String(options.indexOf(value) + 1) : value);
  const wrong = fields.filter((field) => saves[0]!.get(field.name) !== posted(field));
  assert.ok(wrong.length === 0, `the site got wrong values for ${wrong.map(({ name }) => name)}`);
}

/** Each text box heard each of its keys, and its change and its blur once. */
export function confirmHeard([saved]: URLSearchParams[], fields: Field[]): void {
  const heard = saved!.get('heard')!.split(' ');
  for (const { name, value } of fields.filter(({ kind }) => kind === 'text')) {
    const count = (type: string) => heard.filter((event) => event === `${name}.${type}`).length;
    const keys = Math.min(count('keydown'), count('keypress'), count('keyup'));
    assert.deepEqual([keys, count('change'), count('blur')], [value.length, 1, 1], `what ${name} heard`);
  }
}

/** Every cell but the check boxes. None of them needs quoting. */
export function confirmCsv(csv: string, rows: number): void {
  const lines = csv.trimEnd().split('\r\n');
  assert.ok(lines.length === rows + 1, `the file has ${lines.length - 1} of ${rows} rows`);
  const wanted = (row: number) => (row === 0 ? GRID_HEADERS.slice(1) : gridCells(row)).join(',');
  const wrong = lines.findIndex((line, row) => line.slice(line.indexOf(',') + 1) !== wanted(row));
  assert.ok(wrong < 0, `line ${wrong + 1} of the file is ${lines[wrong]}`);
}

type Book = readonly { number: string; status: string }[];

export function confirmApproved(before: Book, after: Book, number: string): void {
  const changed = before.filter((order, index) => JSON.stringify(order) !== JSON.stringify(after[index]));
  const isRight = after.length === before.length && changed.length === 1 && changed[0]!.number === number;
  assert.ok(isRight, `the orders that changed are [${changed.map((order) => order.number)}], not ${number} alone`);
  assert.ok(after.find((order) => order.number === number)?.status === '已审核', `${number} is not approved`);
}
