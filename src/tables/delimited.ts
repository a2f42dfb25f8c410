// Reads CSV and its relatives.
import { decodedText, encodingOf } from './encoding.ts';
import { headerOf, headerRowIn, refuseHeaderless } from './header.ts';
import { type DataOptions, filledCount, headOf, MAX_ROW_LENGTH, refuse, type SourceRow, type Table } from './source.ts';

const SEPARATORS = [',', '\t', ';', '|'];

/** Undoes the two ways of keeping a spreadsheet from interpreting a cell: ="007", and our own export's '=1+1. */
function shown(field: string): string {
  const formula = /^="((?:[^"]|"")*)"$/.exec(field);
  return (formula ? formula[1]!.replaceAll('""', '"') : field.replace(/^'(?=[=+\-@\t\r])/, '')).trim();
}

function refuseQuote(line: number): never {
  refuse(`line ${line} has a quotation mark that is not closed at the end of its cell. Close it, or double it ("").`);
}

async function* rowsOf(path: string, encoding: string, separator: string): AsyncGenerator<SourceRow> {
  const { parse } = await import('csv-parse');
  const parser = parse({
    delimiter: separator,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    // For 12" pipe and ="007".
    relax_quotes: true,
    trim: true,
    raw: true,
    max_record_size: MAX_ROW_LENGTH,
  });
  // Taken as they come, since a stream that fails drops the rows that it still holds.
  const parsed: { record: string[]; raw: string }[] = [];
  parser.on('data', (row) => parsed.push(row)).on('error', () => {});
  let line = 1;

  async function* feed(text: string | null): AsyncGenerator<SourceRow> {
    const failure = await new Promise<unknown>((done) => (text === null ? parser.end(done) : parser.write(text, done)));
    while (parser.read() !== null);
    for (const { record, raw } of parsed.splice(0)) {
      // A stray quotation mark takes all the rows up to the next one for a single cell.
      if (record.some((field) => /^"[^]*[\r\n]/.test(field)) && !raw.includes('"""')) refuseQuote(line);
      yield { line, cells: record.map(shown) };
      line += record.join().split(/\r\n?|\n/).length;
    }
    if (!failure) return;
    if ((failure as { code?: string }).code !== 'CSV_MAX_RECORD_SIZE') refuseQuote(line);
    refuse(
      `line ${line} is longer than ${MAX_ROW_LENGTH.toLocaleString('en')} bytes, or has a quotation mark that is never closed.`,
    );
  }
  for await (const text of decodedText(path, encoding)) yield* feed(text);
  yield* feed(null);
}

async function openingOf(path: string, encoding: string): Promise<string> {
  for await (const text of decodedText(path, encoding)) return text;
  return '';
}

export async function delimitedTable(path: string, start: Buffer, options: DataOptions): Promise<Table> {
  const { columns } = options;
  if (
    /^\s*(<(!doctype|html|table|meta|head|body|style|div|\?xml)\b|MIME-Version:)/i.test(
      start.toString().replace(/[\0\ufffd]/g, ''),
    )
  )
    refuse('it is a web page or XML, whatever its name says. Open it in Excel and save it as .xlsx or CSV.');
  if (options.sheet !== undefined) refuse('it is text, and has no sheets. Leave out --sheet.');
  const encoding = await encodingOf(path, start, columns, options.encoding);
  const declared = /^"?sep=([^"\r\n])"?[,;\t]*[\r\n]/i.exec(await openingOf(path, encoding.name))?.[1];

  const readings = [];
  for (const separator of declared ? [declared] : SEPARATORS) {
    const head: SourceRow[] = [];
    // A wrong separator can look like a wrong quotation mark.
    const failure = await headOf(rowsOf(path, encoding.name, separator), head).then(
      () => null,
      (error: Error) => error,
    );
    if (declared) head.shift();
    readings.push({ separator, head, failure, row: headerRowIn(head, columns) });
  }
  const [best] = readings.sort((a, b) => filledCount(b.row?.cells ?? []) - filledCount(a.row?.cells ?? []));
  if (!best?.row) {
    if (readings.every(({ failure }) => failure)) throw readings[0]!.failure!;
    refuseHeaderless(
      readings.map(({ head }) => head),
      columns,
    );
  }

  async function* rows(separator: string): AsyncGenerator<SourceRow> {
    for await (const row of rowsOf(path, encoding.name, separator)) if (!declared || row.line > 1) yield row;
  }
  return {
    unit: 'line',
    header: headerOf(best.row, columns),
    rows: rows(best.separator),
    merges: [],
    notes: encoding.note ? [encoding.note] : [],
  };
}
