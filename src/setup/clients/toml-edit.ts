// Splices one table into or out of TOML, and leaves every other line as it is.
import { parse, stringify, TomlError } from 'smol-toml';
import { isObject } from '../../common/json.ts';

export function parseToml(text: string): Record<string, unknown> {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of its message quotes the file, which may hold a key.
    const cause = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw new Error(`${cause} at line ${error.line}`, { cause: error });
  }
}

function parsed(text: string): Record<string, unknown> | undefined {
  try {
    return parseToml(text);
  } catch {
    return undefined;
  }
}

/** The lines without the table and its subtables, and where the first of those stood. */
function cut(lines: string[], [section, name]: [string, string]): { kept: string[]; at?: number } {
  const kept: string[] = [];
  let at: number | undefined;
  let isInside = false;
  // Comments after the table's last value are about what follows.
  let trailing: string[] = [];
  for (const [index, line] of lines.entries()) {
    const header = /^\s*\[/.test(line) ? parsed(line) : undefined;
    const servers = header?.[section];
    const isOurs = isObject(servers) && name in servers;
    // A line of a long string or array can look like a header, but the text before it is then incomplete.
    if (header && isOurs !== isInside && parsed(lines.slice(0, index).join(''))) {
      isInside = isOurs;
      kept.push(...trailing.splice(0));
      if (isOurs && kept.at(-1)?.trim() === '') kept.pop();
      if (isOurs) at ??= kept.length;
    }
    if (!isInside) kept.push(line);
    else trailing = /^\s*(#|$)/.test(line) ? [...trailing, line] : [];
  }
  return { kept: [...kept, ...trailing], at };
}

/** Sets the table `section.name`, or removes it when `value` is undefined. */
export function editToml(text: string, path: [string, string], value: unknown, lineEnd: string): string {
  const { kept, at = kept.length } = cut(text.split(/(?<=\n)/), path);
  const endingAsBefore = (edited: string): string => (/[^\n]$/.test(text) ? edited.replace(/\r?\n$/, '') : edited);
  if (value === undefined) return endingAsBefore(kept.join(''));
  const before = kept.slice(0, at).join('');
  const gap = before === '' ? '' : lineEnd.repeat(before.endsWith('\n') ? 1 : 2);
  const table = `${stringify({ [path[0]]: { [path[1]]: value } }).trim()}\n`.replaceAll('\n', lineEnd);
  return endingAsBefore(before + gap + table + kept.slice(at).join(''));
}
