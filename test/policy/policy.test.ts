import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ElicitRequestSchema, ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { scratch, serverForTest, siteForTest } from '../support/server.ts';

function fileAt(...steps: string[]) {
  const path = join(...steps);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, 'content');
  return path;
}

test('--allow-origin holds for addresses, frames, redirects and pop-ups', async () => {
  const [site, other] = [await siteForTest(), await siteForTest()];
  const caller = await serverForTest(['--allow-origin', site.origin]);
  const outside = other.page('<title>outside-marker</title><button>outside-marker</button>');
  const answers: string[] = [];
  caller.onCall = (_name, _args, { text }) => answers.push(text);

  await caller.refusal('POLICY', 'browser_start', { url: outside });
  expect(other.hits(outside)).toBe(0);
  const links = `<a href="${outside}" target=_blank>Pop</a><a href="${outside}">Away</a>`;
  const page = await caller.call('browser_start', {
    url: site.page(`${links}<iframe name=ad src="${outside}"></iframe>`),
  });
  expect(page).toContain(`frame ad (not read: ${other.origin} is outside --allow-origin)`);
  await caller.refusal('POLICY', 'browser_frame', { name: 'ad' });
  await caller.refusal('POLICY', 'browser_screenshot');
  await caller.call('browser_click', { ref: refIn(page, 'link Pop') });
  await caller.call('browser_windows', { include_details: true });
  expect(await caller.call('browser_click', { ref: refIn(page, 'link Away') })).toContain('outside --allow-origin');
  await caller.refusal('POLICY', 'browser_find', { query: 'marker' });
  await caller.refusal('POLICY', 'browser_wait_text', { text: 'marker' });
  await caller.call('browser_status');
  await caller.refusal('POLICY', 'browser_navigate', {
    url: site.page(`<script>location.replace('${outside}')</script>`),
  });
  expect(await caller.call('browser_navigate', { url: site.page('Home') })).toContain('Home');
  expect(answers.join()).not.toContain('outside-marker');
});

test('--read-only offers nothing that acts, and can still get past a dialog', async () => {
  const site = await siteForTest();
  const caller = await serverForTest(['--read-only']);
  const offered = (await caller.client.listTools()).tools.map(({ name }) => name);
  expect(offered.filter((name) => /click|fill|select|key|file|hover|cleanup|prepare/.test(name))).toEqual([]);
  await caller.call('browser_start', {
    url: site.page(`<script>if(confirm('Sure?'))hit('any')</script><button onclick="hit('any')">Go</button>`),
  });
  await caller.refusal('POLICY', 'browser_alert', { action: 'accept' });
  const page = await caller.call('browser_alert', { action: 'dismiss' });
  expect(await caller.refusal('POLICY', 'browser_click', { ref: refIn(page, 'button Go') })).toContain('--read-only');
  expect(site.hits('any')).toBe(0);
});

test('uploads come from the roots and the working folder, and the person is asked about the rest', async () => {
  const [working, root, elsewhere] = [scratch(), scratch(), scratch()];
  const questions: string[] = [];
  const client = new Client({ name: 'asks', version: '1' }, { capabilities: { roots: {}, elicitation: {} } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(root).href }] }));
  client.setRequestHandler(ElicitRequestSchema, ({ params: { message } }) => {
    questions.push(message);
    if (message.includes('no.txt')) return { action: 'decline' };
    return { action: 'accept', content: message.includes('unseen.txt') ? {} : { allow: message.includes('yes.txt') } };
  });
  const caller = await serverForTest([], { cwd: working, client, env: { IE_MODE_HOME: join(working, 'state') } });
  const site = await siteForTest();
  const ref = refIn(await caller.call('browser_start', { url: site.page('File <input type=file>') }), 'file File');

  for (const path of [
    fileAt(working, 'a.txt'),
    fileAt(root, 'deep', 'b.txt'),
    fileAt(working, 'state', 'downloads', 'c.csv'),
  ]) {
    await caller.call('browser_choose_file', { ref, path });
  }
  for (const path of [fileAt(working, '.env'), fileAt(root, '.ssh', 'key'), fileAt(working, 'state', 'cookies.json')]) {
    expect(await caller.refusal('POLICY', 'browser_choose_file', { ref, path })).toContain('never uploaded');
  }
  expect(questions).toEqual([]);
  await caller.call('browser_choose_file', { ref, path: fileAt(elsewhere, 'yes.txt') });
  expect(await caller.refusal('POLICY', 'browser_choose_file', { ref, path: fileAt(elsewhere, 'no.txt') })).toContain(
    'did not allow',
  );
  for (const name of ['unticked.txt', 'unseen.txt'])
    await caller.refusal('POLICY', 'browser_choose_file', { ref, path: fileAt(elsewhere, name) });
  expect(questions[0]).toContain(`yes.txt to ${site.origin}`);
});

test('--files-from and --output-dir hold against links and "..", and nothing is overwritten', async () => {
  const [allowed, elsewhere] = [scratch(), scratch()];
  symlinkSync(elsewhere, join(allowed, 'link'), 'junction');
  fileAt(elsewhere, 'secret.txt');
  const caller = await serverForTest(['--files-from', allowed, '--output-dir', allowed]);
  const page = await caller.call('browser_start', {
    url: (await siteForTest()).page('File <input type=file><table><tr><th>A<th>B<tr><td>1<td>2</table>'),
  });

  for (const path of [
    join(allowed, 'link', 'secret.txt'),
    `${allowed}/../${elsewhere.split(/[\\/]/).at(-1)}/secret.txt`,
  ]) {
    expect(await caller.refusal('POLICY', 'browser_choose_file', { ref: refIn(page, 'file File'), path })).toContain(
      '--files-from',
    );
  }
  const ref = refIn(page, 'table');
  for (const name of ['../out.csv', 'link/out.csv', join(elsewhere, 'out.csv')]) {
    await caller.refusal('POLICY', 'browser_read_table', { ref, save_as: name });
  }
  expect(existsSync(join(elsewhere, 'out.csv'))).toBe(false);
  await caller.call('browser_read_table', { ref, save_as: 'out.csv' });
  expect(await caller.refusal('INVALID_ARGUMENT', 'browser_read_table', { ref, save_as: 'out.csv' })).toContain(
    'exists already',
  );
});
