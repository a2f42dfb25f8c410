// Pages as the page agent captured them in Chromium, so that code which only interprets a page is tested with no browser.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { CaptureRecord } from '../../src/page/protocol.ts';
import { buildShownTree } from '../../src/reading/shown-tree.ts';
import type { PageDocument } from '../../src/reading/tree.ts';

export interface StoredPage {
  markup: string;
  scripts: string[];
  /** One after the load, and one after each script. */
  captures: CaptureRecord[][];
}

const FOLDER = fileURLToPath(new URL('captures', import.meta.url));

const nameOf = (markup: string, scripts: string[]) =>
  createHash('sha256')
    .update(JSON.stringify([markup, scripts]))
    .digest('hex')
    .slice(0, 12);
const read = (file: string): StoredPage => JSON.parse(readFileSync(join(FOLDER, file), 'utf8'));

export const storedPages = () => readdirSync(FOLDER).map(read);

/** With one record on each line, so that a change reads well. */
export function store({ markup, scripts, captures }: StoredPage) {
  const head = `"markup":${JSON.stringify(markup)},\n"scripts":${JSON.stringify(scripts)}`;
  const lists = captures.map((records) => `[\n${records.map((record) => JSON.stringify(record)).join(',\n')}\n]`);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, `${nameOf(markup, scripts)}.json`), `{${head},\n"captures":[${lists}]}\n`);
}

/**
 * The page once it has loaded, and again after each script, which must stay in the page. A frame takes its page
 * from `srcdoc`. A page that is not stored yet is captured now: commit the new file.
 */
export async function captured(markup: string, ...scripts: string[]): Promise<PageDocument[]> {
  const name = nameOf(markup, scripts);
  if (!existsSync(join(FOLDER, `${name}.json`))) {
    if (process.env.CI) throw new Error(`No capture is stored for this page. Run its test without CI set:\n${markup}`);
    const { captureAfresh } = await import('./capturing.ts');
    (await captureAfresh([{ markup, scripts }])).forEach(store);
  }
  return read(`${name}.json`).captures.map((records) => buildShownTree(records, name)!);
}
