import iconv from 'iconv-lite';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Caller } from '../caller.ts';
import type { Scenario, Stage } from '../stage.ts';

const TABLE = '<table><tr><td>SO-1</td></tr></table>';

/** In an attached tab, an offer that comes after the click's answer is saved only on request. */
export async function awaitExport(caller: Caller, seconds: number): ReturnType<Caller['attempt']> {
  const answer = await caller.attempt('browser_downloads', { seconds });
  const dialog = /may be the person's.* dialog (d\d+)/.exec(answer.text)?.[1];
  if (!dialog) return answer;
  await caller.call('browser_dialog', { dialog, button: 'accept' });
  return caller.attempt('browser_downloads', { seconds });
}

async function saveExport(stage: Stage, name: string): Promise<void> {
  const { caller, folder } = stage;
  const methods: (string | undefined)[] = [];
  const server = createServer((request, response) => {
    methods.push(request.method);
    request.resume();
    const disposition = `attachment; filename=${iconv.encode(name, 'gbk').toString('latin1')}`;
    response.writeHead(200, { 'Content-Type': 'application/vnd.ms-excel', 'Content-Disposition': disposition });
    response.end(Buffer.from(TABLE));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const action = `http://127.0.0.1:${(server.address() as AddressInfo).port}/export`;
    const page = await stage.open(`<form method=post action="${action}"><input type=submit value=Export></form>`);
    await stage.click(page, 'button Export');
    const { isError, text } = await awaitExport(caller, 20);
    assert.deepEqual(methods, ['POST']);
    // A browser behind --webdriver-url keeps the file to itself, and the tool has to say so.
    if (isError) return assert.match(text, /UNSUPPORTED.*--webdriver-url/);
    assert.ok(text.startsWith(`complete: "${name}"`), text);
    assert.match(text, /really HTML/);
    assert.equal(await readFile(join(folder, name), 'utf8'), TABLE);
  } finally {
    server.closeAllConnections();
    server.close();
    await rm(join(folder, name), { force: true });
  }
}

export const DOWNLOADS: Scenario[] = [
  {
    ability: 'Save an export under its GBK name',
    skip: ({ engine }) => (engine === 'ie' ? 'IE decodes the name itself, by the language of the system.' : null),
    run: (stage) => saveExport(stage, '订单明细.xls'),
  },
];

/** It needs IE's own bar, which no stand-in has. */
export const BAR_SCENARIO: Scenario = {
  ability: 'Save an export through the download bar',
  run: (stage) => saveExport(stage, 'orders.xls'),
};
