// A local Chromium tells when a page has nothing under way. Only then is the wait after an input cut short.
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { serverForTest, siteForTest } from '../support/server.ts';

// A wait that is not cut short lasts until the page has answered, however busy the machine is.
const PATIENT = { quiet: 1000, reaction: 1000 };

test('what a timer, an animation, a script or a worker brings is still in the answer', async () => {
  const [caller, site] = [await serverForTest([], { times: PATIENT }), await siteForTest()];
  // What speaks has a longer twin, since its event may come a frame after its end.
  const [late, later] = [300, 900].map((delayMs) => site.page('', { delayMs }));
  const worker = `new Worker(URL.createObjectURL(new Blob(['setTimeout(function(){postMessage(1)},300)'])))`;
  const ways = [
    'setTimeout(say, 300)',
    'var n = 0, id = setInterval(function () { if (++n == 10) clearInterval(id), say(); }, 30)',
    'var end = Date.now() + 300; (function next() { Date.now() < end ? requestAnimationFrame(next) : say(); })()',
    'out.animate({ opacity: [0, 1] }, 300).onfinish = say; out.animate({}, 900)',
    `var picture = new Image(); picture.onerror = say; picture.src = '${late}'; new Image().src = '${later}'`,
    `${worker}.onmessage = say`,
  ];
  for (const [at, way] of ways.entries()) {
    const url = site.page(`<label><input type=checkbox onclick="go()">Urgent</label><p id=out></p>
      <script>function say() { out.innerHTML = 'Answered'; } function go() { ${way} }</script>`);
    const page = await caller.call(at ? 'browser_navigate' : 'browser_start', { url });
    expect(await caller.call('browser_click', { ref: refIn(page, 'checkbox') }), way).toContain('Answered');
  }
});

test('a tick on a page with nothing under way is answered without that wait', async () => {
  // Were the wait not cut short, it would outlast the call, whose answer would then speak of loading.
  const times = { quiet: 60_000, reaction: 60_000 };
  const [caller, site] = [await serverForTest([], { times }), await siteForTest()];
  const page = await caller.call('browser_start', { url: site.page('<label><input type=checkbox>Urgent</label>') });
  const answer = await caller.call('browser_click', { ref: refIn(page, 'checkbox') });
  expect(answer).toMatch(/~ .*Urgent.*checked/);
  expect(answer).not.toMatch(/loading/i);
});
