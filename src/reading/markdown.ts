// What a person sees of one document, as Markdown or as plain text. Layout disappears; data grids keep their columns.
import { nameOf } from './controls/names.ts';
import { defang } from './render.ts';
import { isButtonInput, isField, isToggle, showsPrompt } from './controls/fields.ts';
import { roleOf } from './controls/roles.ts';
import { looseBandsOf } from './grids/bands.ts';
import { isCell } from './grids/table-parts.ts';
import { contentOf } from './grids/table-content.ts';
import { cellsOf, partsOfGrid, rowsOf, shapeOf, shownGridOf } from './grids/tables.ts';
import { breaksLine, collapse, spaced, textOf, unpad } from './text.ts';
import { keepsSpaces } from './fixed-width.ts';
import {
  childElements,
  elementsOf,
  has,
  isConcealed,
  isSeen,
  isText,
  type PageElement,
  type PageNode,
} from './tree.ts';
import { tickSignOf } from './controls/toggle-states.ts';
import { imitationOf } from './controls/widgets.ts';

export interface Prose {
  /** Without it the result is plain text. */
  markdown: boolean;
  /** Where a link or a picture leads; null when there is no such address. */
  addressOf(element: PageElement): string | null;
}

const MARKS = new Map(Object.entries({ b: '**', strong: '**', i: '*', em: '*', s: '~~', strike: '~~', del: '~~' }));
const MAX_INDENT = 40;

/** An underscore within a word, as in ORDER_NO, marks nothing. */
function escapeInline(text: string): string {
  return text.replace(/[\\`*[\]~]|<(?=[a-z/!?])|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/giu, '\\$&');
}

function escapeStart(line: string): string {
  return line.replace(/^(?:[#>|=]|[-+](?=[ -]|$))/, '\\$&').replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

function preformatted(node: PageNode): string {
  if (isText(node)) {
    const text =
      has(node.parent, 'fixedWidth') && !has(node.parent, 'preformatted')
        ? node.text.replace(/[ \t\r\n]+/g, ' ')
        : node.text;
    return isConcealed(node.parent) ? '' : text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  }
  return node.tag === 'br' ? '\n' : node.children.map(preformatted).join('');
}

/** A block of nothing but lines that spaces line up. */
function isInColumns(block: PageElement): boolean {
  const isWords = (part: PageElement): boolean => !has(part, 'block') && !roleOf(part);
  if (!keepsSpaces(block) || !has(block, 'block') || !elementsOf(block).slice(1).every(isWords)) return false;
  return /\S(\t| {2}) *\S/.test(preformatted(block));
}

/** What a control shows in place of text. Null for any other element. */
function faceOf(element: PageElement): string | null {
  if (isToggle(element) || /checkbox|radio/.test(imitationOf(element)?.role ?? '')) return tickSignOf(element);
  if (isButtonInput(element)) return nameOf(element).guessed ? '' : nameOf(element).text;
  if (element.tag === 'select') return element.details.$selected ?? '';
  if (showsPrompt(element)) return '';
  return isField(element) && !has(element, 'editable') ? (element.details.$value ?? '') : null;
}

class Writer {
  readonly lines: string[] = [];
  private line = '';
  /** What the next line starts with, and what the lines after it do. */
  private lead = { first: '', rest: '' };
  /** The marks that are open. Each is written with the first word in it, so none is left empty or spans two lines. */
  private readonly marks: { open: string; close: string; written: boolean }[] = [];
  private isSpaced = false;
  private startsWithText = false;
  private inHeading = false;
  private readonly written = new Set<PageElement>();

  constructor(private readonly prose: Prose) {}

  visit(node: PageNode): void {
    if (isText(node)) return isConcealed(node.parent) ? undefined : this.write(node.text);
    if (this.written.has(node)) return;
    const { tag } = node;
    const face = isSeen(node) ? faceOf(node) : null;
    if (face !== null) return this.write(` ${face} `);
    const table = shownGridOf(node);
    if (table && !this.written.has(table)) {
      this.grid(table);
      return tag === 'table' ? undefined : this.children(node);
    }
    if (tag === 'pre' || tag === 'xmp' || isInColumns(node)) return this.code(node);
    if (tag === 'img' || tag === 'area') return this.picture(node);
    if (tag === 'hr' && isSeen(node) && this.prose.markdown) return this.block(['---']);
    if (/^h[1-6]$/.test(tag) && !this.inHeading) return this.heading(node);
    if (tag === 'ul' || tag === 'ol') return this.list(node);
    this.container(node);
  }

  private container(node: PageElement): void {
    const { tag } = node;
    const standsApart = /^(p|blockquote|dl|fieldset)$/.test(tag) && !this.inHeading;
    const separate = (): void => {
      if (standsApart) this.endParagraph();
      else if (isCell(node) || tag === 'button' || (this.inHeading && breaksLine(node))) this.isSpaced = true;
      else if (breaksLine(node)) this.endLine();
    };
    separate();
    if (tag === 'blockquote' && this.prose.markdown) this.indented('> ', '> ', node);
    else this.marked(this.markOf(node), () => this.children(node));
    separate();
  }

  endLine(): void {
    this.closeMarks(0);
    if (this.line) this.push(this.prose.markdown && this.startsWithText ? escapeStart(this.line) : this.line);
    this.line = '';
  }

  private children({ children }: PageElement): void {
    for (const child of children) this.visit(child);
  }

  private escape(text: string): string {
    return this.prose.markdown ? escapeInline(defang(text)) : text;
  }

  private write(raw: string): void {
    const text = spaced(raw);
    this.isSpaced ||= text.startsWith(' ');
    if (text.trim()) this.put(this.escape(unpad(collapse(text))));
    this.isSpaced ||= text.endsWith(' ');
  }

  private put(piece: string): void {
    const opening = this.marks.map((mark) => (mark.written ? '' : ((mark.written = true), mark.open))).join('');
    if (!this.line) this.startsWithText = opening === '';
    this.line += `${this.line && this.isSpaced ? ' ' : ''}${opening}${piece}`;
    this.isSpaced = false;
  }

  private push(line: string): void {
    this.lines.push((this.lead.first + line).trimEnd());
    this.lead.first = this.lead.rest;
  }

  private endParagraph(): void {
    this.endLine();
    // A list stays tight.
    if (this.lines.at(-1) && !this.lead.rest.startsWith(' ')) this.lines.push('');
  }

  private block(lines: string[]): void {
    this.endLine();
    // Even in a list: a rule under a line of text would make that a heading, and text under a table would join it.
    if (this.lines.at(-1)) this.lines.push('');
    for (const line of lines) this.push(line);
    this.lines.push('');
  }

  private closeMarks(from: number): void {
    for (const mark of this.marks.slice(from).reverse()) {
      if (mark.written) this.line += mark.close;
      mark.written = false;
    }
  }

  private destination(element: PageElement): string | null {
    const address = this.prose.addressOf(element);
    return (
      address && address.replace(/[\s()<>\p{Cc}]/gu, (unit) => (/[()]/.test(unit) ? `\\${unit}` : encodeURI(unit)))
    );
  }

  private markOf(element: PageElement): [open: string, close: string] | null {
    if (!this.prose.markdown) return null;
    const address = element.tag === 'a' && this.destination(element);
    if (address) return ['[', `](${address})`];
    const mark = this.inHeading ? undefined : MARKS.get(element.tag);
    return mark ? [mark, mark] : null;
  }

  private marked(mark: [string, string] | null, content: () => void): void {
    if (!mark || this.marks.some(({ open }) => open === mark[0])) return content();
    this.marks.push({ open: mark[0], close: mark[1], written: false });
    content();
    this.closeMarks(this.marks.length - 1);
    this.marks.pop();
  }

  private indented(first: string, rest: string, element: PageElement): void {
    this.endLine();
    const outer = this.lead;
    const written = this.lines.length;
    const base = outer.rest.slice(0, MAX_INDENT);
    this.lead = { first: outer.first.slice(0, MAX_INDENT) + first, rest: base + rest };
    this.children(element);
    this.endLine();
    this.lead = this.lines.length > written ? { first: outer.rest, rest: outer.rest } : outer;
  }

  private heading(element: PageElement): void {
    this.endParagraph();
    this.inHeading = true;
    if (this.prose.markdown) this.indented(`${'#'.repeat(Number(element.tag[1]))} `, '', element);
    else this.children(element);
    this.inHeading = false;
    this.endParagraph();
  }

  private list(element: PageElement): void {
    this.endParagraph();
    let number = 0;
    for (const child of element.children) {
      const bullet = element.tag === 'ol' ? `${number + 1}. ` : '- ';
      if (isText(child)) this.visit(child);
      else if (child.tag === 'li') this.indented(bullet, ' '.repeat(bullet.length), (number++, child));
      // Old pages put a list straight into a list.
      else if (/^[ou]l$/.test(child.tag)) this.indented('  ', '  ', { ...element, children: [child], memory: [] });
      else this.visit(child);
    }
    this.endParagraph();
  }

  /** A picture without words is a spacer or an ornament, unless it is all that a link shows. */
  private picture(element: PageElement): void {
    const { details, parent, tag } = element;
    const isLink = parent && roleOf(parent) === 'link' && !textOf(parent, 1);
    const words = collapse(details['alt'] || details['title'] || (isLink ? nameOf(parent).text : ''));
    if (!words || !isSeen(element)) return;
    const address = this.prose.markdown && this.destination(element);
    this.isSpaced = true;
    this.marked(address ? [tag === 'img' ? '![' : '[', `](${address})`] : null, () => this.write(words));
    this.isSpaced = true;
  }

  private code(element: PageElement): void {
    const text = preformatted(element).replace(/^\n+/, '').trimEnd();
    const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
    const fence = this.prose.markdown ? ['`'.repeat(longest + 1)] : [];
    if (text) this.block([...fence, ...text.split('\n'), ...fence]);
  }

  private grid(table: PageElement): void {
    for (const part of [table, ...partsOfGrid(table), ...[...looseBandsOf(table).values()].flat()])
      this.written.add(part);
    const captions = childElements(table).filter(({ tag }) => tag === 'caption');
    const titles = rowsOf(table).slice(0, shapeOf(table)?.headerStart ?? 0);
    for (const title of [...captions, ...titles.flatMap(cellsOf)]) {
      this.endLine();
      this.children(title);
    }
    const { headers, rows } = contentOf(table);
    if (!this.prose.markdown) return this.block([headers, ...rows].map((cells) => cells.map(collapse).join('\t')));
    const width = rows.reduce((most, cells) => Math.max(most, cells.length), headers.length);
    const line = (cells: string[]): string => {
      const padded = Array.from({ length: width }, (_, column) => this.escape(collapse(cells[column] ?? '')));
      return `| ${padded.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
    };
    this.block([line(headers), `|${'---|'.repeat(width)}`, ...rows.map(line)]);
  }
}

export function proseOf(root: PageElement, prose: Prose): string {
  const writer = new Writer(prose);
  writer.visit(root);
  writer.endLine();
  return writer.lines.join('\n').replace(/^\n+|\n+$/g, '');
}
