// Lines as the text that a model reads. Our own headers start in the first column, and the page's text never does.
import { pattern, WORDS } from '../language/index.ts';
import { classWordsOf, hasAny } from './controls/classes.ts';
import { distinctionOf } from './controls/distinctions.ts';
import { gesturesOf } from './controls/handlers.ts';
import { hasSubmenu, itemAround, levelOf, tickOf } from './controls/items.ts';
import { sliderWords } from './controls/sliders.ts';
import { isDisputed, shownStateOf, tickSignOf } from './controls/toggle-states.ts';
import { isSelectedRow } from './grids/row-states.ts';
import { isRow } from './grids/table-parts.ts';
import { frameTitle, nameOf } from './controls/names.ts';
import { type ControlPart, isControlPart, type Line, type Part } from './outline.ts';
import { isField, isToggle, showsPrompt } from './controls/fields.ts';
import { holdsValue, roleOf } from './controls/roles.ts';
import { headerOver, isDataRow, rowCountOf, rowsOf } from './grids/tables.ts';
import { collapse, shorten, textOf } from './text.ts';
import { childElements, elementsOf, has, type PageDocument, type PageElement } from './tree.ts';
import { drawnBarOf, scrollBarOf, virtualScrollerOf } from './grids/virtual-rows.ts';
import { stateInClasses } from './controls/class-states.ts';
import { chosenIn } from './controls/stand-ins.ts';
import { imitationOf } from './controls/widgets.ts';

/** How the reader gets at what a page of text leaves out. The layer that has the tools supplies the words. */
export type Hints = Record<'moreLines' | 'moreRows' | 'toolbar', string>;

export interface Rendering {
  hints?: Hints;
  /** Null for an element that has gone. */
  refOf(element: PageElement): string | null;
  showsValue(field: PageElement): boolean;
}

export const WITHOUT_REFS: Rendering = { refOf: () => null, showsValue: () => false };

const MAX_SHOWN_VALUE = 1000;
// yyyy/mm/dd, or an example such as R07.04.01 or 令和7年4月1日.
const DATE_FORMAT = pattern('i')`${WORDS.dateFormat}|\b\d{2,4}[-/.年]\d\d?[-/.月]\d|\b(19|20)\d{6}\b`;
const PROMPT = pattern('i')`^[-=(（<[\s]*${WORDS.prompt}[-=)）>\].…\s]*$`;

/** Keeps text from the page from passing for a ref, or from ending a line in a way that JSON lets through. */
export function defang(text: string): string {
  return text.replace(/\[(\s*(?:r\d+)?e\d+\s*)\]/gi, '($1)').replace(/[\u0085\u2028\u2029]/g, ' ');
}

/** Text from the page, on one line. */
export function pageText(text: string, length = Infinity): string {
  return defang(shorten(collapse(text), length));
}

export function quoted(text: string, length: number): string {
  return defang(JSON.stringify(shorten(text, length)));
}

export function withHint(fact: string, hint: string | undefined): string {
  return hint ? `${fact}: ${hint}` : fact;
}

/** A list box shows its options, and two of them may pass options to one another. */
function listedIn(list: PageElement, rendering: Rendering): string {
  const { details } = list;
  const refOf = (text: string, at: number): string => {
    const option = childElements(list)[at];
    const ref = option?.details.$text === text && rendering.refOf(option);
    return ref ? `[${ref}] ` : '';
  };
  const listed = details.$listed?.split('\n').filter(Boolean) ?? [];
  const more = listed.length < Number(details.$options) ? ', …' : '';
  return listed.length > 0 ? `: ${listed.map((text, at) => refOf(text, at) + quoted(text, 40)).join(', ')}${more}` : '';
}

function formatOf(field: PageElement): string {
  const { $format, placeholder, title } = field.details;
  const hint = $format ?? [placeholder, title].find((text) => text && DATE_FORMAT.test(text));
  return hint && !nameOf(field).text.includes(hint) ? `(format ${pageText(hint, 40)})` : '';
}

function plugInWords({ details }: PageElement): string {
  const marks = ['id', 'name', 'class', 'data', 'src'].map((name) => details[name]).join(' ');
  const isFlash = /flash|swf|d27cdb6e/i.test(`${marks} ${details['type']} ${details['classid']}`);
  if (/pdf|ca8a9780/i.test(`${marks} ${details['type']} ${details['classid']}`))
    return '(a PDF in a plug-in, which cannot be read or kept: take a screenshot, or ask the person to save it)';
  return isFlash && /upload|browse|file/i.test(marks)
    ? '(a Flash file picker, which is not supported: ask the person to attach the file)'
    : '(a plug-in: its inside is not part of the page; take a screenshot)';
}

function valueWords(field: PageElement, rendering: Rendering): string[] {
  const { details } = field;
  if (field.tag === 'select') {
    const count = `(${details.$options} option${details.$options === '1' ? '' : 's'}${has(field, 'multiple') ? ', multiple' : ''}${listedIn(field, rendering)})`;
    return details.$selected && !PROMPT.test(details.$selected)
      ? ['=', pageText(details.$selected, 200), count]
      : [count];
  }
  if (!isField(field))
    return roleOf(field) === 'select' && chosenIn(field) ? ['=', pageText(chosenIn(field), 200)] : [];
  if (isToggle(field)) return [shownStateOf(field)];
  if (!has(field, 'filled') || showsPrompt(field)) return [];
  const value = rendering.showsValue(field) ? details.$value : undefined;
  const { $selection } = details;
  if (value === undefined) return [$selection ? '(filled, with text selected)' : '(filled)'];
  return ['=', quoted(value, MAX_SHOWN_VALUE), $selection ? `(text selected: ${quoted($selection, 200)})` : ''];
}

function isInvalid(field: PageElement): boolean {
  return (
    isField(field) && (field.details['aria-invalid'] === 'true' || hasAny(classWordsOf(field), 'invalid', 'error'))
  );
}

/** A library puts its message in a tip on the field. */
function complaintOf(field: PageElement): string {
  const tip = isInvalid(field) && (field.details['data-qtip'] || field.details['title'])?.replace(/<[^>]*>/g, ' ');
  return tip && collapse(tip) !== nameOf(field).text ? `(${pageText(tip, 120)})` : '';
}

export function stateWords(element: PageElement): string[] {
  const aria = (name: string): string | undefined =>
    element.details[`aria-${name}`] ?? itemAround(element)?.details[`aria-${name}`];
  const ticked = roleOf(element) && tickOf(element);
  // On what can be ticked, "active" says only where the pointer is.
  const takesTick = holdsValue(element) || !!ticked;
  const words = [
    imitationOf(element)?.state,
    ticked,
    isRow(element) && isSelectedRow(element) ? 'selected' : '',
    ...stateInClasses(element).filter((state) => !takesTick || (!isField(element) && state === 'disabled')),
    has(element, 'disabled') || aria('disabled') === 'true' ? 'disabled' : '',
    has(element, 'readOnly') ? 'readonly' : '',
    isInvalid(element) ? 'invalid' : '',
    aria('selected') === 'true' ? 'selected' : '',
    isDisputed(element)
      ? 'state unclear'
      : { true: 'checked', false: 'unchecked', mixed: 'partly checked' }[aria('checked') as 'true' | 'false'],
    aria('pressed') === 'true' ? 'pressed' : '',
    { true: 'expanded', false: 'collapsed' }[aria('expanded') as 'true' | 'false'] ?? '',
  ];
  return [...new Set(words.flatMap((word) => word || []))];
}

function tableWords(table: PageElement, { hints }: Rendering): string {
  const { total, leading } = rowCountOf(table);
  const record = rowsOf(table).find(isDataRow);
  const gestures = record ? gesturesOf(record) : [];
  return [
    `${total} row${total === 1 ? '' : 's'}`,
    leading < total && `1-${leading} shown`,
    (virtualScrollerOf(table) ?? scrollBarOf(table) ?? drawnBarOf(table)) &&
      withHint('more on scrolling', hints?.moreRows),
    gestures.length > 0 && `rows take ${gestures.join(' and ')}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function tick(box: PageElement, role: string): string {
  return tickSignOf(box, role === 'radio' ? '○◉' : undefined);
}

function fieldWords(control: PageElement, role: string, label: string, inRow: boolean, rendering: Rendering): string[] {
  const name = nameOf(control);
  // In a row, the header names a field and any text beside it stays on view.
  const shown = inRow && name.nodes.length === 0 ? '' : label;
  if (inRow && isToggle(control)) return [tick(control, role), shown, ...stateWords(control)];
  const states = new Set([name.required ? 'required' : '', ...stateWords(control), ...valueWords(control, rendering)]);
  const hidden = has(control, 'hiddenUpload') ? '(hidden, but takes a file)' : '';
  return [role, shown, ...states, formatOf(control), hidden, complaintOf(control)];
}

function notesOn(control: PageElement): string[] {
  const level = levelOf(control) ?? 1;
  const notes = [level > 1 && `level ${level}`, hasSubmenu(control) && 'has a submenu'];
  return [...notes.flatMap((note) => note || []), ...gesturesOf(control).map((gesture) => `takes ${gesture}`)];
}

/** Its ref may be that of the table or the block around it. */
function rowStates(handle: PageElement): string[] {
  return [...new Set([handle, elementsOf(handle).find(isRow) ?? handle].flatMap(stateWords))];
}

function controlWords({ control, role, open }: ControlPart, inRow: boolean, rendering: Rendering): string[] {
  if (role === 'row') return ['row:', ...rowStates(control).map((word) => `(${word})`)];
  const notes = isField(control) || inRow ? [] : notesOn(control).map((note) => `(${note})`);
  if (open) return [`${role}:`, ...stateWords(control), ...notes];
  const name = nameOf(control);
  const label = name.guessed ? `${pageText(name.text)}?` : pageText(name.text);
  if (role === 'table') return [role, label, tableWords(control, rendering)];
  if (role === 'toolbar') return [`toolbar (${withHint('folded', rendering.hints?.toolbar)})`];
  if (role === 'slider') return [role, label, ...stateWords(control), pageText(sliderWords(control), 100)];
  if (role === 'object') return [role, label, plugInWords(control)];
  const custom = imitationOf(control);
  if (
    inRow &&
    custom &&
    /^(un)?checked$/.test(custom.state) &&
    (!label || name.guessed || headerOver(control) !== null)
  )
    return [tick(control, role), textOf(control, 60)];
  const words = holdsValue(control)
    ? fieldWords(control, role, label, inRow, rendering)
    : [
        inRow && label && !custom && !/^(checkbox|radio)$/.test(role) ? '' : role,
        label,
        ...stateWords(control),
        ...notes,
      ];
  const distinction = inRow ? '' : distinctionOf(control);
  return [...words, distinction && `(${pageText(distinction, 40)})`];
}

export function renderPart(part: Part, line: Pick<Line, 'style'>, rendering: Rendering): string {
  const inRow = line.style === 'row';
  if ('cellEnd' in part) return '|';
  const text = isControlPart(part) ? controlWords(part, inRow, rendering).filter(Boolean).join(' ') : defang(part.text);
  const safe = inRow ? text.replaceAll('|', '\\|') : text;
  const ref = isControlPart(part) && rendering.refOf(part.control);
  return ref ? `[${ref}] ${safe}` : safe;
}

/** Without the indent that every line of a page has. */
export function joinParts(rendered: string[], { style, notes = [] }: Line): string {
  const afterHandle = /^(\[\w+\] )?row:/.test(rendered[0] ?? '') ? 1 : 0;
  const text = rendered.toSpliced(afterHandle, 0, ...notes.map((note) => `(${note})`)).join(' ');
  if (style === 'marker') return text;
  if (style === 'heading') return `# ${text}`;
  const safe = text.replace(/^#/, '\\#');
  return style === 'row' ? `  ${safe}` : safe;
}

export function renderLine(line: Line, rendering: Rendering): string {
  return joinParts(
    line.parts.map((part) => renderPart(part, line, rendering)),
    line,
  );
}

/** Empty for a frame that was read. */
export function whyUnread({ unread, document }: PageElement): string {
  if (unread?.blockedOrigin) return `${unread.blockedOrigin} is outside --allow-origin`;
  const orPdf = document.mode === null ? '' : '; or it shows a PDF, which IE mode cannot read or keep';
  return unread ? `it is loading, too deep, or closed to scripts${orPdf}` : '';
}

export function frameHeader(document: PageDocument): string {
  return document.frame ? `frame ${pageText(frameTitle(document))}` : 'top page';
}

export function pageHeader({ url, title, mode }: PageDocument): string {
  const fields = [`url: ${pageText(url, 1000)}`, title && `title: ${pageText(title, 200)}`, mode && `mode: IE${mode}`];
  return fields.filter(Boolean).join('  ');
}
