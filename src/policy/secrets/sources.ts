// Where secrets come from: this process's variables, and a dotenv file.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '../../common/files.ts';
import { isSecretVariable } from '../../common/secret-syntax.ts';
import type { Settings } from '../../common/settings.ts';

const MAX_FILE_BYTES = 1024 * 1024;

/** Why a secret cannot be used. */
export type ValueFault = 'empty' | 'origin' | { kind: 'encoding' | 'quotes'; path: string; line: number };

/** What is wrong with the file. It never quotes the file. */
export type FileFault = { path: string } & (
  { kind: 'line'; line: number } | { kind: 'size' } | { kind: 'unreadable'; code?: string }
);

export interface Definition {
  value: string;
  fault?: ValueFault;
}

interface FileContent {
  definitions: Map<string, Definition>;
  faults: FileFault[];
}

/** They are taken out of the environment, so that no driver, browser or helper inherits them. */
export function takeFromEnvironment(): Map<string, string> {
  const taken = new Map<string, string>();
  for (const name of Object.keys(process.env).filter(isSecretVariable)) {
    taken.set(name, process.env[name] ?? '');
    delete process.env[name];
  }
  return taken;
}

/** Notepad adds .txt to the name, so that one is read too. */
export function secretsFiles({ secretsFile, home }: Settings): string[] {
  return secretsFile ? [secretsFile] : [join(home, 'secrets.env'), join(home, 'secrets.env.txt')];
}

// Not a dotenv library: those end a value at # and read \n as a line break, and a mangled password locks an account.
function definitionOf(written: string, path: string, line: number): Definition {
  const inQuotes = /^(["'])(.*?)\1(\s+#.*)?$/.exec(written);
  const value = inQuotes?.[2] ?? written;
  if (value.includes('\ufffd')) return { value, fault: { kind: 'encoding', path, line } };
  if (!inQuotes && /^["']|\s#/.test(written)) return { value, fault: { kind: 'quotes', path, line } };
  return { value };
}

function parse(text: string, path: string): FileContent {
  const content: FileContent = { definitions: new Map(), faults: [] };
  text.split(/\r\n?|\n/).forEach((line, index) => {
    const [, name, written = ''] = /^(?:export\s+|set\s+)?([\w.-]+)\s*=(.*)$/s.exec(line.trim()) ?? [];
    if (name === undefined && !/^(#|$)/.test(line.trim()) && content.faults.length < 5)
      content.faults.push({ kind: 'line', path, line: index + 1 });
    if (name && isSecretVariable(name)) content.definitions.set(name, definitionOf(written.trim(), path, index + 1));
  });
  return content;
}

export function readSecretsFile(settings: Settings): FileContent {
  const failed = (fault: FileFault): FileContent => ({ definitions: new Map(), faults: [fault] });
  for (const path of secretsFiles(settings)) {
    try {
      const facts = statSync(path, { throwIfNoEntry: !!settings.secretsFile });
      if (!facts) continue;
      if (!facts.isFile() || facts.size > MAX_FILE_BYTES) return failed({ kind: 'size', path });
      return parse(textOf(readFileSync(path)), path);
    } catch (error) {
      return failed({ kind: 'unreadable', path, code: (error as NodeJS.ErrnoException).code });
    }
  }
  return { definitions: new Map(), faults: [] };
}
