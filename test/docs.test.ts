import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { referencePages } from '../build/reference.ts';

const MANUAL = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));
const READMES = ['README.md', 'README.zh-CN.md'];

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

/** As GitHub names them: lower case, without punctuation, and a hyphen for each space. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));

const links = [...READMES, 'CONTRIBUTING.md', ...MANUAL].flatMap(linksOf);

test('the generated pages match the definitions (if not: npm run docs)', async () => {
  for (const [path, text] of Object.entries(await referencePages())) expect(readFileSync(path, 'utf8')).toBe(text);
});

test('every link leads to a file', () => {
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter(({ target }) => !existsSync(target))).toEqual([]);
});

test('every anchor leads to a heading', () => {
  const anchored = links.filter(({ target, anchor }) => anchor !== undefined && existsSync(target));
  expect(anchored.length).toBeGreaterThan(10);
  expect(anchored.filter(({ target, anchor }) => !anchorsOf(target).includes(anchor))).toEqual([]);
});

test.each(READMES)('%s links to every page of the manual', (readme) => {
  const linked = linksOf(readme).map(({ target }) => target);
  expect(MANUAL.filter((page) => !linked.includes(page))).toEqual([]);
});
