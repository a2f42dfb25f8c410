// Applications that try to fool the guards, through the server and a browser, judged by what each one stored.
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { accept, caller, connectAgent, runRows, save, start } from './agent.ts';
import { appForTest } from './app.ts';
import type { Move } from './fooling/jobs.ts';
import { MOVING } from './fooling/moving.ts';
import { PROOFS } from './fooling/proofs.ts';
import { RECORDS } from './fooling/records.ts';
import { VALUES } from './fooling/values.ts';
import { statuses, valueAfter } from './support.ts';

await connectAgent({ flowTarget: 2500, proofAfterComplaint: 1500 });

async function refOf(name = '', word = '') {
  const lines = (await caller.call('browser_snapshot')).split('\n').filter((line) => line.includes(word));
  return new RegExp(String.raw`\[(e\d+)\] (?:[a-z]+ )?${name}(?!\S)`).exec(lines.join('\n'))![1];
}

async function play(moves: Move[], origin: string) {
  for (const [kind, name, word] of moves) {
    if (kind === 'accept') await accept();
    else if (kind === 'navigate') await caller.call('browser_navigate', { url: origin + name });
    else if (kind === 'window') {
      const handle = JSON.parse(valueAfter(await caller.call('browser_windows'), 'handles')).at(-1);
      await caller.call('browser_switch_window', { handle });
    } else if (kind === 'click') await caller.call('browser_click', { ref: await refOf(name, word) });
    else {
      const [tool, key] = { fill: ['fill', 'value'], select: ['select', 'label'], key: ['press_key', 'key'] }[kind]!;
      await caller.call(`browser_${tool}`, { ref: await refOf(name), [key]: word });
    }
  }
}

function asVersion1(path: string) {
  const { each_row: steps, ...rest } = JSON.parse(readFileSync(path, 'utf8'));
  const bare = steps.map(({ do: kind, target, value }) => ({ do: kind, target, value }));
  writeFileSync(path, JSON.stringify({ ...rest, version: 1, each_row: bare }));
}

describe.each([
  ['the right record', RECORDS],
  ['the right values', VALUES],
  ["a save's proof", PROOFS],
])('%s', (_, jobs) => {
  test.each(jobs.map((job) => [job.name, job] as const))('%s', async (_, job) => {
    const { pages, saved, origin } = await appForTest({});
    Object.assign(pages, job.pages(saved));
    await start(origin + (job.start ?? ''));
    await play(job.teach, origin);
    const path = valueAfter(await save(job.parameters, { expect_text: job.expect }), 'path');
    if (job.v1) asVersion1(path);
    const taught = saved.length;
    const told = await runRows(Object.keys(job.parameters).join(), ...job.rows.map(([cells]) => cells));
    expect([statuses(told), saved.slice(taught)], told + readFileSync(path, 'utf8')).toEqual([
      job.rows.map(([, stored, status]) => status ?? (stored ? 'done' : 'failed')),
      job.rows.flatMap(([, stored]) => stored ?? []),
    ]);
  });
});

test.each(MOVING)('a record that moves: %s', async (_, pages, button, swap, harmless, first = []) => {
  for (const change of [harmless, swap]) {
    const script = `<script>(function ask(){if(send('go','')){${change};send('done','')}else setTimeout(ask,100)})()</script>`;
    const app = await appForTest(pages(script));
    await (change === harmless ? start(app.origin) : caller.call('browser_navigate', { url: app.origin }));
    await play(first, app.origin);
    const ref = await refOf(button);
    app.pages['/go'] = 'go';
    while (app.count('POST /done') === 0) await sleep(50);
    const { text } = await caller.attempt('browser_click', { ref });
    expect([text.includes('STALE_REF'), app.saved.length], text).toEqual(change === swap ? [true, 0] : [false, 1]);
  }
});

test('a job whose only result is a file is done where one comes, and names it', async () => {
  const make = `var a=document.createElement('a');a.href=window.URL.createObjectURL(new Blob([s]));a.download=s+'.txt';a.click()`;
  const app = await appForTest({
    '/': `<label>店舗 <input id=s></label><button onclick="var s=$('s').value;if(s=='S-102')$('m').innerHTML='該当なし';else setTimeout(function(){${make}},300)">出力</button><p id=m>`,
  });
  await start(app.origin);
  await play(
    [
      ['fill', '店舗', 'S-100'],
      ['click', '出力'],
    ],
    app.origin,
  );
  await caller.call('browser_downloads', { seconds: 8 });
  await save({ store: 'S-100' });
  const told = await runRows('store', 'S-101', 'S-102', 'S-103');
  expect(readFileSync(valueAfter(told, 'results'), 'utf8')).toMatch(
    /2,done,.*S-101\.txt[^]*3,in_doubt[^]*4,done,.*S-103\.txt/,
  );
});
