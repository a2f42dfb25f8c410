// What the sheets of an xlsx file share: their list, the texts and the number formats.
import { posix } from 'node:path';
import type { Archive, XmlReader } from './archive.ts';
import { type NumberFormat, numberFormat } from './number-formats.ts';
import { MAX_ROW_LENGTH, refuse } from './source.ts';
import type { Spool } from './spool.ts';

/** For the parts that are held in memory. */
const MAX_INDEX_MB = 30;
const MAX_TEXTS = 20_000_000;

export interface Sheet {
  name: string;
  part: string;
  isHidden: boolean;
}

export interface Workbook {
  archive: Archive;
  sheets: Sheet[];
  texts: Spool;
  /** Its days are counted from 1904, as Excel for the Mac once did. */
  from1904: boolean;
  formatOf(style: number): NumberFormat;
}

/** Adds a run of a cell's text. The reading aid that Japanese Excel stores beside it (rPh) is not shown. */
export function withRun(text: string, run: string, parent: string | undefined): string {
  if (parent === 'rPh') return text;
  if (text.length > MAX_ROW_LENGTH) throw new Error('a cell is overlong');
  return text + run.replace(/_x([0-9a-f]{4})_/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

async function relationsOf(archive: Archive, part: string): Promise<{ id?: string; type: string; part: string }[]> {
  const folder = posix.dirname(part);
  const list = posix.join(folder, '_rels', `${posix.basename(part)}.rels`);
  const relations: Awaited<ReturnType<typeof relationsOf>> = [];
  const open: XmlReader['open'] = (name, { Id, Type = '', Target = '' }) => {
    if (name === 'Relationship')
      relations.push({ id: Id, type: posix.basename(Type), part: posix.resolve('/', folder, Target).slice(1) });
  };
  if (archive.has(list)) await archive.read(list, { open }, MAX_INDEX_MB);
  return relations;
}

async function formatsOf(archive: Archive, part: string | undefined, from1904: boolean): Promise<Workbook['formatOf']> {
  const numfmt = await import('numfmt');
  const patterns = new Map<number, string | undefined>();
  const ids: number[] = [];
  const open: XmlReader['open'] = (name, { numFmtId = '0', formatCode }, parent) => {
    if (name === 'numFmt' && parent === 'numFmts') patterns.set(Number(numFmtId), formatCode);
    if (name === 'xf' && parent === 'cellXfs') ids.push(Number(numFmtId));
  };
  if (part) await archive.read(part, { open }, MAX_INDEX_MB);
  const formats = new Map<number, NumberFormat>();
  return (style) => {
    const id = ids[style] ?? 0;
    if (!formats.has(id)) formats.set(id, numberFormat(numfmt, id, patterns.get(id), from1904));
    return formats.get(id)!;
  };
}

function readTexts(archive: Archive, part: string, texts: Spool): Promise<void> {
  let text = '';
  return archive.read(part, {
    close(name, run, parent) {
      if (name === 't') text = withRun(text, run, parent);
      if (name !== 'si') return;
      if (texts.length === MAX_TEXTS) refuse({ is: 'workbookTooManyTexts' });
      texts.push(text);
      text = '';
    },
  });
}

export async function readWorkbook(archive: Archive, texts: Spool): Promise<Workbook> {
  const main = (await relationsOf(archive, '')).find(({ type }) => type === 'officeDocument')?.part;
  if (!main || !/workbook[^/]*\.xml$/i.test(main)) refuse({ is: 'archiveNoWorkbook' });
  const relations = await relationsOf(archive, main);
  const partOf = (wanted: string): string | undefined => relations.find(({ type }) => type === wanted)?.part;

  const sheets: Sheet[] = [];
  let from1904 = false;
  const open: XmlReader['open'] = (name, attributes) => {
    if (name === 'workbookPr') from1904 ||= /^(1|true)$/.test(attributes.date1904 ?? '');
    if (name !== 'sheet') return;
    const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
    const relation = relations.find((other) => other.id === id);
    if (relation?.type === 'worksheet')
      sheets.push({
        name: attributes.name ?? '',
        part: relation.part,
        isHidden: /hidden/i.test(attributes.state ?? ''),
      });
  };
  await archive.read(main, { open }, MAX_INDEX_MB);

  const textsPart = partOf('sharedStrings');
  if (textsPart && archive.has(textsPart)) await readTexts(archive, textsPart, texts);
  return { archive, sheets, texts, from1904, formatOf: await formatsOf(archive, partOf('styles'), from1904) };
}
