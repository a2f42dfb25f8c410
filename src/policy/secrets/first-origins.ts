// The origin that first received each secret that names none. The file holds names and origins, and no value.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Failure, messageOf } from '../../common/errors.ts';
import { textOf } from '../../common/files.ts';
import { isObject } from '../../common/json.ts';

const VERSION = 1;

function entryOf(line: string): { secret: string; origin: string } | null {
  try {
    const entry: unknown = JSON.parse(line);
    const { version, secret, origin } = isObject(entry) ? entry : {};
    return version === VERSION && typeof secret === 'string' && typeof origin === 'string' ? { secret, origin } : null;
  } catch {
    return null;
  }
}

/** Lines are only added and a secret's first line counts, so two servers that start together agree. */
export class FirstOrigins {
  readonly file: string;

  constructor(home: string) {
    this.file = join(home, 'secret-origins.jsonl');
  }

  /** A line that cannot be read may be this secret's, so it refuses. */
  of(variable: string): string | undefined {
    for (const [index, line] of this.read(variable).split('\n').entries()) {
      if (!line.trim()) continue;
      const entry = entryOf(line);
      if (!entry) throw this.failure(variable, { line: index + 1 });
      if (entry.secret === variable) return entry.origin;
    }
    return undefined;
  }

  add(variable: string, origin: string): void {
    // An editor may have dropped the last line break.
    const gap = /[^\n]$/.test(this.read(variable)) ? '\n' : '';
    const line = JSON.stringify({ version: VERSION, secret: variable, origin });
    try {
      mkdirSync(dirname(this.file), { recursive: true });
      appendFileSync(this.file, `${gap}${line}\n`, { mode: 0o600, flush: true });
    } catch (error) {
      throw this.failure(variable, { said: messageOf(error) });
    }
  }

  private read(variable: string): string {
    try {
      return existsSync(this.file) ? textOf(readFileSync(this.file)) : '';
    } catch (error) {
      throw this.failure(variable, { said: messageOf(error) });
    }
  }

  private failure(variable: string, fault: { line: number } | { said: string }): Failure {
    return new Failure('POLICY', { is: 'secretOriginsUnusable', variable, file: this.file, fault });
  }
}
