import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { CaseContext, Cases } from './case.ts';
import { openLab, type Lab } from './lab.ts';

/** Opens the lab for one test file. Call the result inside a test. */
export function useLab(): () => Lab {
  let lab: Lab | undefined;
  beforeAll(async () => void (lab = await openLab()));
  afterAll(() => lab?.close());
  return () => lab!;
}

/** Makes a test of each of the `cases` that `module` exports. Each runs in a Windows Node process of its own. */
export function testOnWindowsNode(lab: () => Lab, module: URL, cases: Cases): void {
  let entry: string | undefined;
  for (const name of Object.keys(cases)) {
    test(name, async () => {
      const { onWine, paths, tempDir, windowsPath, runScript } = lab();
      entry ??= writeEntry(tempDir(), module);
      const context: CaseContext = { onWine, paths, dir: windowsPath(tempDir()) };
      const { stdout, stderr } = await runScript(entry, [name, JSON.stringify(context)]);
      // The marker, and not the exit code, because a case that waits for nothing also exits with 0.
      expect(stdout, stderr).toMatch(/^case passed$/m);
    });
  }
}

function writeEntry(folder: string, module: URL): string {
  const quote = (url: URL) => JSON.stringify(fileURLToPath(url));
  const entry = join(folder, 'entry.ts');
  const lines = [
    `import { runCase } from ${quote(new URL('case.ts', import.meta.url))};`,
    `import { cases } from ${quote(module)};`,
    'runCase(cases);',
  ];
  writeFileSync(entry, lines.join('\n'));
  return entry;
}
