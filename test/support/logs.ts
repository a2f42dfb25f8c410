import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listLogFiles } from '../../src/common/log-files.ts';

/** All the files of one kind, the oldest first. */
export function logText(home: string, kind: string) {
  const files = listLogFiles(home).filter((file) => file.kind === kind);
  return files
    .reverse()
    .map(({ name }) => readFileSync(join(home, 'logs', name), 'utf8'))
    .join('');
}

export function loggedCalls(home: string) {
  return logText(home, 'calls')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
