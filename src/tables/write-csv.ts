const NUMBER = /^[+-]?[\d,]*\.?\d+%?$/;

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
function asText(value: string): string {
  return /^[=+\-@\t\r]/.test(value) && !NUMBER.test(value) && value !== '-' ? `'${value}` : value;
}

function field(value: string): string {
  const text = asText(value);
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** With the byte-order mark that Excel needs in order to read UTF-8. */
export function toCsv(rows: string[][]): string {
  return `\ufeff${rows.map((row) => `${row.map(field).join(',')}\r\n`).join('')}`;
}
