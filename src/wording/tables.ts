// A data file's faults continue "PATH cannot be used: ". The notes at the end are whole sentences.
import type { Sentences } from './voice.ts';

/** A line of a text file, or a row of a sheet. */
type At = { unit: 'line' | 'row'; line: number };
type Reading = { name: string; sample: string };

function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

function listed(texts: string[]): string {
  return texts.slice(0, 20).map(quoted).join(', ') + (texts.length > 20 ? ', …' : '');
}

const at = ({ unit, line }: At): string => `${unit} ${line}`;
const figure = (count: number): string => count.toLocaleString('en');
const widths = (row: At & { cells: number; wanted: number }): string =>
  `${at(row)} has ${row.cells} ${row.cells === 1 ? 'cell' : 'cells'}, and the header ${row.wanted}`;

const DOUBTS = { totals: 'a row of totals', note: 'a note below the table', heading: 'a heading or a note' };
const LEFT_OUT = {
  aboveHeader: 'above the header',
  ruled: 'only a ruled line',
  unused: 'nothing in the columns that are used',
  header: 'the header again',
  totals: 'totals',
};

export const tables = {
  // For a person, a cause arrives with a capital, as if it began a sentence.
  dataFileUnusable: ({ path, cause }: { path: string; cause: string }) =>
    `${path} cannot be used: ${cause.replace(/^The /, 'the ')}`,
  dataFileMissing: 'it does not exist.',
  dataFileLocked: 'another program has locked it. Close it there.',
  dataFileIsFolder: 'it is not a file.',
  dataFileTooLarge: ({ mb }: { mb: number }) => `it is larger than ${mb} MB. Split it.`,
  dataFileChangedInReading: 'it changed while it was being read. Run again.',
  dataFileHoldsSecrets: 'it holds secrets.',
  dataFileEmpty: 'it is empty.',
  oldFormatTooLarge: ({ mb }: { mb: number }) =>
    `it is an .xls workbook or a web page of more than ${mb} MB. Save it as .xlsx or CSV.`,
  markupHasNoTable:
    'it is a web page or XML with no table that can be read. Open it in Excel and save it as .xlsx or CSV.',
  tableWithoutHeader: ({ line, cell }: { line: number; cell: string }) =>
    `row ${line} (${quoted(cell)}) is in another table, which has no header and may hold more records. Open the file in Excel, keep one table, and save it as .xlsx.`,

  fileNotText: 'it is not text. Save it as .xlsx or CSV.',
  encodingUnknown: ({ given }: { given: string }) =>
    `--encoding ${quoted(given)} is unknown. Give one such as utf-8, gbk, shift_jis, big5 or windows-1252.`,
  encodingsMixed: ({ valid, invalid }: { valid: string; invalid: string }) =>
    `part of it is UTF-8 (${quoted(valid)}) and part is not (${quoted(invalid)}). Save it again in one encoding, or name that with --encoding.`,
  encodingUncertain({ readings }: { readings: Reading[] }) {
    const choices = readings.map(({ name, sample }) => `${name} gives ${quoted(sample)}`).join('; ');
    return `it is not UTF-8, and its encoding is not certain${choices && ` (${choices})`}. Name it with --encoding, or save the file as "CSV UTF-8".`;
  },
  textHasNoSheets: 'it is text, and has no sheets. Leave out --sheet.',
  quoteNotClosed: ({ line }: { line: number }) =>
    `line ${line} has a quotation mark that is not closed at the end of its cell. Close it, or double it ("").`,
  rowTooLong: (row: At & { most: number }) =>
    `${at(row)} is longer than ${figure(row.most)} ${row.unit === 'row' ? 'characters' : 'bytes, or has a quotation mark that is never closed'}.`,

  workbookHasPassword: 'the workbook has a password. Save it without one, in Excel or WPS.',
  workbookDamaged: ({ detail }: { detail: string }) =>
    `the workbook is damaged (${detail.slice(0, 200)}). Open it in Excel or WPS and save it as .xlsx.`,
  archiveNoWorkbook: 'it is an archive, but no .xlsx workbook (.ods and .xlsb are not read). Save it as .xlsx or CSV.',
  archiveTooManyFiles: ({ most }: { most: number }) => `it is an archive of more than ${most} files, not a workbook.`,
  archivePartTooLarge: ({ part, mb, limitMb, ratio }: { part: string; mb: number; limitMb: number; ratio: number }) =>
    `its part ${part} unpacks to ${mb} MB; the limit is ${limitMb} MB, and ${ratio} times the packed size. Save the rows as CSV.`,
  workbookTooManyTexts: 'it holds more than 20 million different texts. Save the rows as CSV.',
  sheetTooManyMerges: 'it has too many merged cells. Unmerge them.',
  sheetMissing: ({ wanted, sheets }: { wanted: string; sheets: string[] }) =>
    `it has no sheet ${quoted(wanted)}. Its sheets: ${listed(sheets)}.`,
  sheetsAlike: ({ sheets }: { sheets: string[] }) =>
    `the sheets ${listed(sheets)} all have the columns. Choose one with --sheet.`,

  headerLacksColumns: ({ missing, cells, searched }: { missing: string[]; cells: string[]; searched: number }) =>
    `the header lacks the ${missing.length === 1 ? 'column' : 'columns'} ${listed(missing)}. The nearest of the first ${searched} rows has: ${listed(cells)}.`,
  headerNameUnclear: ({ column, places }: { column: string; places: number[] }) =>
    places.length === 0
      ? `no column is named exactly ${quoted(column)}. Rename one.`
      : `columns ${places.map((place) => place + 1).join(' and ')} are both named ${quoted(column)}. Rename one.`,
  headerAlone: (header: At) => `it has no rows below the header on ${at(header)}.`,
  headerOfSecondTable: (row: At) => `${at(row)} is the header of a second table. Keep one table in the file.`,
  dataRowsTooMany: ({ most }: { most: number }) => `it has more than ${figure(most)} rows. Split it.`,
  dataRowHidden: (row: At) =>
    `${at(row)} is hidden or filtered out, so it may not be meant. Show every row, or copy the wanted ones to a new sheet.`,
  dataRowOfUnits: (row: At & { cell: string; column: string }) =>
    `${at(row)} has ${quoted(row.cell)} above the figures of ${quoted(row.column)}, like a row of units or a second header. Remove it; if it is data, move it below another row.`,
  dataRowDoubtful: (row: At & { cell: string; like: keyof typeof DOUBTS }) =>
    `${at(row)} (${quoted(row.cell)}) looks like ${DOUBTS[row.like]}. Remove it; if it is data, move it to the top of the table.`,
  dataRowShort: (row: At & { cells: number; wanted: number; column: string; text: string }) =>
    `${widths(row)}: ${quoted(row.column)} is missing from ${quoted(row.text)}. Complete the line or remove it.`,
  dataRowWide: (row: At & { cells: number; wanted: number }) =>
    `${widths(row)}. Put a value that holds the separator in quotation marks.`,

  cellMerged: ({ line, column }: { line: number; column: string }) =>
    `row ${line}, column ${quoted(column)}, is part of merged cells. Unmerge them and give each row its own value.`,
  cellUnusable: (row: At & { column: string; cell: string; cause: string }) =>
    `${at(row)}, column ${quoted(row.column)}: ${quoted(row.cell)} ${row.cause}.`,
  cellShortened:
    'is a long number that a spreadsheet has shortened, losing digits. Format the column as Text and enter it again',
  cellTooManyDigits:
    'is a number of more than 15 digits, of which Excel keeps 15. Format the column as Text and enter it again',
  cellFormulaError: "is a formula's error. Correct it",
  cellNotCalculated: 'is a formula that was never calculated. Open the file in Excel and save it',
  cellOverflowed: 'is what a spreadsheet shows when a value does not fit. Correct it',
  cellUndecodable: 'has a character that could not be read. Correct it, or name the right encoding with --encoding',
  cellHasControl: 'has a control character. Remove it',
  cellNotNumber: 'is not a valid number. Type it again',
  cellOutOfRange: 'is out of range for its format. Correct it',
  cellHiddenByFormat: ({ value }: { value: number }) =>
    `is what its format shows of ${value}. Give the column another format, or empty the cell`,
  cellExampleUnclear: ({ example, kind }: { example: string; kind: 'number' | 'date' }) =>
    `is a ${kind} that each country writes in its own way, and the flow's example, ${quoted(example)}, does not show the application's. ` +
    `Under "parameters" in the flow file, write one that does, such as ${kind === 'date' ? '24/02/2031, 02/24/2031 or 2031-02-24' : '310.75 or 310,75'}; or enter the column as Text`,
  cellFormatUnknown: ({ id, pattern }: { id: number; pattern?: string }) =>
    `has a number format (${pattern === undefined ? (id < 0 ? 'a built-in one' : `number ${id}`) : quoted(pattern)}) that cannot be reproduced. Give the column another format, or save the sheet as CSV`,

  encodingGuessed: ({ name, sample }: Reading) =>
    `Read as ${name}, which gives ${quoted(sample)}. If that is wrong, give --encoding.`,
  encodingMarked: ({ name }: { name: string }) => `The file is marked as ${name}, so --encoding was not used.`,
  sheetChosen: ({ name }: { name: string }) => `Read the sheet ${quoted(name)}.`,
  datesRegional: ({ column, example }: { column: string; example: string }) =>
    `Column ${quoted(column)} has a date format that each computer shows in its own way, and is sent like ${example}. For another form, write such a date as its example, under "parameters" in the flow file.`,
  decimalsUntaught: ({ column, example }: { column: string; example: string }) =>
    `Column ${quoted(column)} is sent like ${example}, since no example in the flow has decimals. If the application wants a comma, write 310,75 as its example, under "parameters" in the flow file.`,
  decimalMarkDiffers: ({ column, example }: { column: string; example: string }) =>
    `Column ${quoted(column)} has the text ${example}, which is sent as it stands, though the flow's example has another decimal mark. Check that the application reads it rightly.`,
  numbersRounded: ({ column, example, stored }: { column: string; example: string; stored: number }) =>
    `Column ${quoted(column)} is sent as its format rounds it: ${stored} as ${example}. To send every digit, give it the format General.`,
  workbookCellsCut: ({ lines, most }: { lines: number[]; most: number }) =>
    `A workbook's cell holds ${figure(most)} characters, so text was cut in ${lines.length > 1 ? `${lines.length} rows of the file, first in ` : ''}row ${lines[0]}. A .csv file keeps all of it.`,
  dataRowsLeftOut({ unit, lines, reason }: { unit: At['unit']; lines: number[]; reason: keyof typeof LEFT_OUT }) {
    const more = lines.length > 5 ? ` and ${lines.length - 5} more` : '';
    return `Left out ${unit}${lines.length > 1 ? 's' : ''} ${lines.slice(0, 5).join(', ')}${more}: ${LEFT_OUT[reason]}.`;
  },
} satisfies Sentences;
