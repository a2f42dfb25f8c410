import { strToU8, zipSync } from 'fflate';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openDataFile } from '../../src/tables/data-file.ts';
import { explain, word } from '../../src/wording/index.ts';
import { scratch } from '../support/server.ts';

export function saved(content: string | Uint8Array) {
  const path = join(scratch(), 'rows');
  writeFileSync(path, content);
  return path;
}

/** A refusal's message is the sentence that the person reads. */
export function opened(...args: Parameters<typeof openDataFile>) {
  return openDataFile(...args).catch((error) => Promise.reject(Object.assign(error, { message: explain(error) })));
}

export async function read(content: string | Uint8Array, columns = ['name', 'qty'], options = {}) {
  const file = await opened(saved(content), { columns, ...options });
  const [rows, lines]: [string[][], number[]] = [[], []];
  for await (const { line, cells } of file.rows()) {
    rows.push(columns.map((column) => cells[column]!));
    lines.push(line);
  }
  return { rows, lines, notes: file.notes.map((note) => word(note)).join('\n') };
}

export const text = (value: string) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
export const number = (value: number | string, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
export const row = (...cells: string[]) => `<row>${cells.join('')}</row>`;

/** `formats` become the styles from 1 on: a built-in format's number, or a pattern. */
export function xlsx(
  sheets: Record<string, string>,
  { formats = [] as (string | number)[], texts = '', from1904 = false, after = '' } = {},
) {
  const names = Object.keys(sheets);
  const relations = (...list: string[][]) =>
    `<Relationships>${list.map(([type, target], at) => `<Relationship Id="r${at}" Type="http://x/${type}" Target="${target}"/>`).join('')}</Relationships>`;
  const custom = formats.map((format, at) =>
    typeof format === 'string' ? `<numFmt numFmtId="${200 + at}" formatCode='${format}'/>` : '',
  );
  const styles = formats.map((format, at) => `<xf numFmtId="${typeof format === 'string' ? 200 + at : format}"/>`);
  const listed = names.map(
    (name, at) => `<sheet name="${name}" r:id="r${at}" state="${name === 'Hidden' ? 'hidden' : 'visible'}"/>`,
  );
  const parts = {
    '_rels/.rels': relations(['officeDocument', 'xl/workbook.xml']),
    'xl/_rels/workbook.xml.rels': relations(
      ...names.map((_, at) => ['worksheet', `s${at}.xml`]),
      ['styles', '/xl/styles.xml'],
      ['sharedStrings', 'texts.xml'],
    ),
    'xl/workbook.xml': `<workbook><workbookPr date1904="${from1904}"/><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/styles.xml': `<styleSheet><numFmts>${custom.join('')}</numFmts><cellXfs><xf/>${styles.join('')}</cellXfs></styleSheet>`,
    'xl/texts.xml': `<sst>${texts}</sst>`,
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/s${at}.xml`,
        `<worksheet><sheetData>${sheets[name]}</sheetData>${after}</worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
