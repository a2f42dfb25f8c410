// `show`: an action's changes, narrowed to the lines that the caller expects.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { serverForTest } from '../support/server.ts';
import { linesIn, sharedReader } from './support.ts';

const reader = sharedReader();
const ROWS = [1, 2, 3].map((n) => `<tr><td><a href="#">SO-${n}</a><td>Open`).join('');
const LIST = `<h1>Orders</h1><table><tr><th>No<th>State${ROWS}</table><button onclick="this.innerHTML='Sent'">Ap prove</button>`;
const start = () =>
  `<form action="${reader.site.page(LIST)}" method=post>Find <input name=q><input type=submit value=Go></form>`;
const click = (page: string, words: string, show: string[]) =>
  reader.caller.call('browser_click', { ref: refIn(page, words), show });

test.each([
  ['browser_click', 'button Go', {}],
  ['browser_click', 'textbox Find', { action: 'submit' }],
  ['browser_press_key', 'textbox Find', { key: 'ENTER' }],
])('%s on %s gives the lines that were asked for, with refs that work', async (tool, words, args) => {
  const ref = refIn(await reader.open(start()), words);
  const answer = await reader.caller.call(tool, { ref, ...args, show: ['ｓｏ-2', 'approve'] });
  expect(linesIn(answer)).toEqual(['@SO-2 | Open', '@button Ap prove']);
  expect(answer).toMatch(/^top page loaded: [^]*^5 other lines left out$/m);
  expect(linesIn(await reader.click(answer, 'button Ap prove'))).toEqual(['~ @button Sent']);
});

test('a text that is nowhere means another page than was expected, so all is given', async () => {
  const answer = await click(await reader.open(start()), 'button Go', ['SO-2', 'SO-9']);
  expect(linesIn(answer)).toHaveLength(7);
  expect(answer).toContain('No changed line holds "SO-9", so all are given.');
});

test('a message that nobody asked for is given, and so is a frame whose refs have ended', async () => {
  const script = `out.innerHTML='<p>Over the credit limit<p><a href=#>Help</a><p><a href=#>SO-2</a>';frames[0].location='${reader.site.page('<button>New</button>')}'`;
  const page = await reader.open(
    `<button onclick="${script}">Save</button><div id=out></div><iframe name=side src="${reader.site.page('<button>Old</button>')}"></iframe>`,
  );
  const answer = await click(page, 'button Save', ['SO-2']);
  expect(linesIn(answer)).toEqual(['+ Over the credit limit', '+ @link SO-2']);
  expect(answer).toMatch(/^frame side loaded: .*\n2 other lines left out$/m);
});

test('a value that is not shown cannot be guessed through it', async () => {
  const page = await reader.open(
    `<button onclick="out.innerHTML='<input type=password value=hunter2><input value=private><p>Done'">Go</button><div id=out></div>`,
  );
  expect(await click(page, 'button Go', ['hunter2', 'private'])).toContain('holds "hunter2" or "private"');
});

test('as JSON it counts what was left out, and a flow does not record it', async () => {
  const caller = await serverForTest(['--output', 'json']);
  const call = async (tool: string, args = {}) => JSON.parse(await caller.call(tool, args));
  const { controls } = await call('browser_start', { url: reader.site.page(start()) });
  const answer = await call('browser_click', { ref: controls.at(-1).ref, show: ['SO-3'] });
  expect(answer).toMatchObject({ changes: [{ lines: [expect.stringContaining('SO-3')] }], left_out_lines: 6 });
  const { path } = await call('browser_save_flow', { name: 'shown', parameters: {} });
  expect(JSON.stringify(JSON.parse(readFileSync(path, 'utf8')))).toMatch(/^(?!.*"show").*"click"/);
});
