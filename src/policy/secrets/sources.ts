// Where secrets come from: this process's variables, and a dotenv file.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isSecretVariable } from '../../common/secret-syntax.ts';
import type { Settings } from '../../common/settings.ts';

const MAX_FILE_BYTES = 1024 * 1024;
const fromEnvironment = new Map<string, string>();

export interface Definition {
  value: string;
  /** Why it cannot be used. */
  fault?: string;
}

export interface FileContent {
  definitions: Map<string, Definition>;
  /** What is wrong with the file. It never quotes the file. */
  problems: string[];
}

/** They are taken out of the environment, so that no driver, browser or helper inherits them. */
export function takeFromEnvironment(): Map<string, string> {
  for (const name of Object.keys(process.env).filter(isSecretVariable)) {
    fromEnvironment.set(name, process.env[name] ?? '');
    delete process.env[name];
  }
  return fromEnvironment;
}

/** The second default is what Notepad makes of the first. */
export function secretsFiles({ secretsFile, home }: Settings): string[] {
  return secretsFile ? [secretsFile] : [join(home, 'secrets.env'), join(home, 'secrets.env.txt')];
}

function textOf(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 2);
  return new TextDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8').decode(bytes);
}

// Not a dotenv library: those end a value at # and read \n as a line break, and a mangled password locks an account.
function definitionOf(written: string, place: string): Definition {
  const inQuotes = /^(["'])(.*?)\1(\s+#.*)?$/.exec(written);
  const value = inQuotes?.[2] ?? written;
  if (value.includes('\ufffd')) return { value, fault: `is not UTF-8 on ${place}. Save the file as UTF-8` };
  if (!inQuotes && /^["']|\s#/.test(written))
    return { value, fault: `has an open quotation mark or a # after a space on ${place}. Put the value in quotes` };
  return { value };
}

function parse(text: string, path: string): FileContent {
  const content: FileContent = { definitions: new Map(), problems: [] };
  text.split(/\r\n?|\n/).forEach((line, index) => {
    const place = `line ${index + 1} of ${path}`;
    const [, name, written = ''] = /^(?:export\s+|set\s+)?([\w.-]+)\s*=(.*)$/s.exec(line.trim()) ?? [];
    if (name === undefined && !/^(#|$)/.test(line.trim()) && content.problems.length < 5)
      content.problems.push(`There is no NAME=value on ${place}.`);
    if (name && isSecretVariable(name)) content.definitions.set(name, definitionOf(written.trim(), place));
  });
  return content;
}

export function readSecretsFile(settings: Settings): FileContent {
  const failed = (problem: string): FileContent => ({ definitions: new Map(), problems: [problem] });
  for (const path of secretsFiles(settings)) {
    try {
      const facts = statSync(path, { throwIfNoEntry: !!settings.secretsFile });
      if (!facts) continue;
      if (!facts.isFile() || facts.size > MAX_FILE_BYTES) return failed(`${path} is not a file of at most 1 MB.`);
      return parse(textOf(readFileSync(path)), path);
    } catch (error) {
      return failed(`${path} could not be read (${(error as NodeJS.ErrnoException).code}).`);
    }
  }
  return { definitions: new Map(), problems: [] };
}
