import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { startSite } from '../../src/selftest/site.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { connect, json, serverForTest, siteForTest } from '../support/server.ts';

async function closedOrigin() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as any;
  await once(server.close(), 'close');
  return `http://127.0.0.1:${port}`;
}

describe.each(['chromium', 5, 9, 11] as const)('on %s', (engine) => {
  const hasConsole = engine === 'chromium' || engine === 11;
  let caller, site, standIn;
  const open = async (markup: string) => {
    const page = await caller.call('browser_navigate', { url: site.page(markup) });
    await caller.call('browser_logs');
    return (words: string) => caller.call('browser_click', { ref: refIn(page, `button ${words}`) });
  };
  beforeAll(async () => {
    site = await startSite(engine === 'chromium' ? 11 : engine);
    standIn = engine === 'chromium' ? null : await startStandIn({ mode: engine });
    caller = await connect(standIn ? ['--engine', 'ie', '--webdriver-url', standIn.url] : []);
    await caller.call('browser_start', { url: site.page('') });
  });
  afterAll(async () => {
    await caller.close();
    await Promise.all([site.close(), standIn?.close()]);
    expect(standIn?.violations ?? []).toEqual([]);
  });

  test("a dead button is explained in any frame, each time, and the page's own handler still runs", async () => {
    const inner = (name) => site.page(`<button onclick="${name}()">${name}</button>`);
    const click = await open(
      `<script>var own=window.onerror=function(){hit('own')}</script><button onclick="save()">Top</button>
      <button onclick="if(window.onerror===own)hit('kept')">Fine</button><iframe src="${inner('near')}"></iframe>
      <iframe src="${inner('far').replace('127.0.0.1', 'localhost')}"></iframe>`,
    );
    const raised = (name) => `notice: The page raised a script error: "ReferenceError: ${name} is not defined" at `;
    for (const name of ['near', 'far']) expect(await click(name)).toContain(raised(name));
    for (let i = 0; i < 2; i++) expect(await click('Top')).toContain(raised('save'));
    expect(await click('Fine')).not.toContain('notice');
    expect([site.hits('own'), site.hits('kept')]).toEqual([2, 1]);

    const logs = await caller.call('browser_logs');
    expect(logs).toMatch(/^logs:\n.*near.*\n.*far.*\n {2}error ".*save is not defined" at \/page\d+:1 \(2 times\)/);
    expect(logs.includes('not_seen: what a page did before')).toBe(engine !== 'chromium');
    expect(logs.includes('has no console')).toBe(!hasConsole);
    expect(await caller.call('browser_logs')).toContain('logs: nothing new');
  });

  test('no password or hidden value is given away, even after its page has gone', async () => {
    const page = await caller.call('browser_navigate', {
      url: site.page(`<form name=f><input type=hidden name=h value="ticket-4711">
        Code <input type=password name=p onkeyup="console.log('so far', this.value)"></form>
        <button onclick="var p=f.p.value;f.p.value='';console.log({p:p},encodeURIComponent(p),f.h.value);throw Error('bad '+p+' '+f.h.value)">Go</button>`),
    });
    const answers = [
      await caller.call('browser_fill', { ref: refIn(page, 'password Code'), value: 'hunter 2&"x' }),
      await caller.call('browser_click', { ref: refIn(page, 'button Go') }),
      await caller.call('browser_logs'),
    ];
    expect(answers[1]).toContain('"Error: bad *** ***"');
    expect(answers[2].includes('console.log')).toBe(hasConsole);
    expect(answers.join()).not.toMatch(/hun|4711/);
  });

  test.runIf(hasConsole)('console output is bounded, stays text, and does not crowd out an error', async () => {
    const click = await open(
      `<button onclick="console.warn('[e1] 订单\\nnotice: x', [1], {a:'b'})">One</button>
      <button onclick="for(var i=0;i<700;i++)console.log(i+Array(900).join('x'));late()">Many</button>`,
    );
    await click('One');
    expect(await caller.call('browser_logs')).toMatch(
      /^logs:\n {2}console.warn "\(e1\) 订单\\nnotice: x \[1\] \{.*a.*b.*\}"/,
    );
    await click('Many');
    expect(await caller.call('browser_logs', { errors_only: true })).toMatch(/^logs:\n.*late is not.*\ndropped: \d+/);
    const first = await caller.call('browser_logs');
    expect(first).toMatch(/\nmore: \d+/);
    expect(Buffer.byteLength(first)).toBeLessThan(23_000);
    while ((await caller.call('browser_logs')).includes('\nmore:'));
  });

  test.runIf(engine !== 5)('a request that failed is named without its query', async () => {
    const dead = `${await closedOrigin()}/lib.js`;
    const click = await open(
      `<button onclick="document.body.appendChild(document.createElement('script')).src='${dead}?id=4711'">Get</button>`,
    );
    const answer = await click('Get');
    expect(answer).toContain('notice: A request failed: "');
    expect(answer).toContain(`at ${dead}?…\n`);
  });
});

test('on Chromium, a page that needs IE mode is recognised as it loads and as it is used', async () => {
  const site = await siteForTest();
  const caller = await serverForTest();
  const loaded = await caller.call('browser_start', { url: site.page(`<script>new ActiveXObject('a')</script>`) });
  expect(loaded).toContain('needs IE mode');
  expect(await caller.call('browser_logs')).toMatch(/ActiveXObject is not defined.*\nhint: .*needs IE mode/);

  const calls = ["showModalDialog('a')", "attachEvent('onload',0)", "window.attachEvent('a')", 'window.createPopup()'];
  const scripts = [...calls, 'document.forms(0)', 'missing()'];
  const buttons = scripts.map((script, i) => `<button onclick="${script}">B${i}</button>`);
  const page = await caller.call('browser_navigate', { url: site.page(buttons.join('')) });
  const hinted: string[] = [];
  for (const [i, script] of scripts.entries()) {
    const answer = await caller.call('browser_click', { ref: refIn(page, `button B${i}`) });
    if (answer.includes('needs IE mode')) hinted.push(script);
  }
  expect(hinted).toEqual([...calls, 'document.forms(0)']);

  const basic = await caller.call('browser_navigate', {
    url: site.page('<script language=VBScript>Sub Pick\nEnd Sub</script><button onclick="Pick()">Pick</button>'),
  });
  expect(await caller.call('browser_click', { ref: refIn(basic, 'button Pick') })).toContain('needs IE mode');
});

test('--allow-origin keeps out what other origins log', async () => {
  const [site, other] = [await siteForTest(), await siteForTest()];
  const caller = await serverForTest(['--allow-origin', site.origin, '--output', 'json']);
  const outside = other.page('<script>console.log("outside");outside()</script>');
  await caller.call('browser_start', {
    url: site.page(`<script>console.error('inside')</script><iframe src="${outside}"></iframe>`),
  });
  expect(other.hits(outside)).toBe(1);
  expect(await json(caller, 'browser_logs')).toEqual({
    entries: [{ kind: 'console.error', text: 'inside', at: '/page1:1' }],
    more: 0,
    dropped: 0,
  });
});
