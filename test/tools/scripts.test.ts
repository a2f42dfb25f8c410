import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { startSite } from '../../src/selftest/site.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { connect, ieForTest, json, serverForTest, siteForTest } from '../support/server.ts';

const HOSTILE = `<script>JSON={stringify:function(){return 'spoilt'}};Array.prototype.toJSON=function(){return 'spoilt'};
  Object.prototype.extend=function(){}</script>`;

describe.each(['chromium', 5, 11] as const)('on %s', (engine) => {
  let caller, site, standIn;
  const open = (markup: string) => caller.call('browser_navigate', { url: site.page(markup) });
  const run = (script: string, ref?: string) => caller.call('browser_evaluate', { script, ref });
  const value = async (script: string, ref?: string) => /^value: (.*)/m.exec(await run(script, ref))?.[1];
  beforeAll(async () => {
    site = await startSite(engine === 'chromium' ? 11 : engine);
    standIn = engine === 'chromium' ? null : await startStandIn({ mode: engine });
    const remote = standIn ? ['--engine', 'ie', '--webdriver-url', standIn.url] : [];
    caller = await connect(['--allow-script', ...remote]);
    await caller.call('browser_start', { url: site.page('') });
  });
  afterAll(async () => {
    await caller.close();
    await Promise.all([site.close(), standIn?.close()]);
    expect(standIn?.violations ?? []).toEqual([]);
  });

  test('values come back as JSON, whatever the page has done to its own', async () => {
    await open(`${HOSTILE}<p id=a>One</p><p>Two</p>`);
    const cases = {
      'var n = 2; n * 21 // why not': '42',
      'if (1) return "订单\\n[e1]"; 0': '"订单\\n(e1)"',
      'if (0) 1; else try { x.y } catch (e) { "caught" }': '"caught"',
      '{a: [1, null, {error: true}], length: 0 / 0}': '{"a":[1,null,{"error":true}],"length":"NaN"}',
      'var o = {f: function () {}}; o.o = o; o': '{"f":"(function)","o":"(circular)"}',
      '[window, document.getElementsByTagName("p")]': '["(window)",["<p#a \\"One\\">","<p \\"Two\\">"]]',
      'var nothing': 'undefined',
    };
    for (const [script, expected] of Object.entries(cases)) expect(await value(script), script).toBe(expected);
    const large = await run('for (var a = [], i = 0; i < 1e5; i++) a[i] = "行" + i; a');
    expect(large).toMatch(/^value: \["行0",.*\ncut: The value was too large.*\nnote: /);
  });

  test('it runs once and reports its changes, even if it throws', async () => {
    await open('<p id=a>Before</p>');
    expect(await run('hit("once"); a.innerHTML = "After"; 1')).toMatch(/^value: 1\nchanges:\n.*After/s);
    const script = 'hit("once"); a.innerHTML = "Broken"; missing()';
    expect(await caller.refusal('SCRIPT_ERROR', 'browser_evaluate', { script })).toMatch(
      /\(sent: yes\).*missing is not defined.*Broken/s,
    );
    expect(await caller.refusal('INVALID_ARGUMENT', 'browser_evaluate', { script: 'hit("once"); (' })).toContain(
      '(sent: no): script is not valid JavaScript: Unexpected token (1:14)',
    );
    const next = site.page('Arrived');
    expect(await run(`hit("once"); location.href = "${next}"`)).toContain('Arrived');
    expect([site.hits('once'), site.hits(next)]).toEqual([3, 1]);
  });

  test('a ref gives the element and its frame, and kept outlasts the page', async () => {
    const inner = (name) => site.page(`<script>var where='${name}'</script><button id=${name}>${name}</button>`);
    const page = await open(
      `<iframe name=a src="${inner('near')}"></iframe><iframe src="${inner('far').replace('127.0.0.1', 'localhost')}"></iframe>`,
    );
    for (const name of ['near', 'far'])
      expect(await value('kept[where] = element.id', refIn(page, `button ${name}`))).toBe(`"${name}"`);
    await caller.call('browser_frame', { name: 'a' });
    expect(await value('where')).toBe('"near"');
    await open('');
    expect(await value('kept')).toBe('{"near":"near","far":"far"}');
  });

  test('a dialog is reported at once, and the value follows its answer', async () => {
    await open('');
    expect(await run('hit("asked"); confirm("Sure?") ? "yes" : "no"')).toMatch(/\ndialog: .*"Sure\?"/);
    expect(await caller.call('browser_alert', { action: 'accept' })).toContain('script then returned "yes"');
    expect(site.hits('asked')).toBe(1);
  });

  test('passwords and hidden values are masked', async () => {
    await open('<input id=p type=password value=hunter2><input id=h type=hidden value="ticket-4711">');
    expect(await value('[p.value, {h: "is " + h.value}]')).toBe('["***",{"h":"is ***"}]');
    expect(await caller.refusal('SCRIPT_ERROR', 'browser_evaluate', { script: 'throw {p: p.value}' })).toContain(
      'threw "{\\"p\\":\\"***\\"}"',
    );
  });

  test.runIf(engine === 'chromium')('promises are awaited, under a strict CSP too', async () => {
    await open(`<meta http-equiv="Content-Security-Policy" content="script-src 'none'">`);
    expect(await value('const n = await new Promise((go) => setTimeout(go, 50, 2)); new Map([[n, 3n]])')).toBe(
      '[[2,"3"]]',
    );
    await caller.refusal('SCRIPT_ERROR', 'browser_evaluate', { script: 'Promise.reject(Error("no"))' });
  });
});

test('a promise that never settles, and a script that never ends, meet the deadline', async () => {
  const caller = await serverForTest(['--allow-script', '--timeout', '3'], {
    times: { driverQuit: 100, lastScriptPoll: 500 },
  });
  await caller.call('browser_start', { url: (await siteForTest()).page('') });
  expect(await caller.refusal('TIMEOUT', 'browser_evaluate', { script: 'new Promise(() => {})' })).toContain(
    '(sent: yes)',
  );
  await caller.refusal('OUTCOME_UNKNOWN', 'browser_evaluate', { script: 'for (;;);' });
  await caller.call('browser_close');
});

test('a script whose answer is lost is not sent again', async () => {
  const { caller, standIn, site } = await ieForTest(7, ['--allow-script', '--output', 'json']);
  await caller.call('browser_start', { url: site.page('') });
  const match = ({ body }) => body.args?.[0]?.includes('"startScript"');
  standIn.inject({ kind: 'nullScript', when: 'after', match });
  expect(await json(caller, 'browser_evaluate', { script: 'hit("run"); [1]' })).toMatchObject({ value: [1] });
  standIn.inject({ kind: 'nullScript', match });
  await caller.refusal('OUTCOME_UNKNOWN', 'browser_evaluate', { script: 'hit("run")' });
  standIn.inject({ kind: 'cut', match });
  await caller.refusal('OUTCOME_UNKNOWN', 'browser_evaluate', { script: 'hit("run")' });
  await expect.poll(() => site.hits('run')).toBe(2);
});

test.each([[[]], [['--allow-script', '--read-only']], [['--allow-script', '--compat']]])(
  'it is not offered with %j',
  async (args) => {
    const caller = await serverForTest(args);
    expect((await caller.client.listTools()).tools.map(({ name }) => name)).not.toContain('browser_evaluate');
    await caller.refusal('is not available', 'browser_evaluate', { script: '1' });
  },
);
