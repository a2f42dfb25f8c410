// Records that change under the pointer or behind the caller's back, judged by what the application received.
import { describe, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { appForTest } from '../flows/app.ts';
import { shareBrowser } from '../support/shared-browser.ts';

const KEY = "document.getElementById('k').innerHTML";
const SWAP = `${KEY}='SO-102'`;
const button = (more = '') => `<input type=button value=Delete ${more} onclick="hit('deleted')">`;
const SHAPES = {
  row: (more) => `<table><tr><th>No.<th>Do<tr><td id=k>SO-101<td>${button(more)}<tr><td>SO-103<td></table>`,
  detail: (more) => `<h2>Order <span id=k>SO-101</span></h2>${button(more)}`,
};

describe.each([
  ['chromium', 11],
  ['ie', 11],
  ['ie', 5],
] as const)('on %s in mode %i', (engine, documentMode) => {
  let caller, site;
  shareBrowser(engine, (parts) => ({ caller, site } = parts), { mode: documentMode });
  const open = (markup: string) => caller.call('browser_navigate', { url: site.page(markup) });

  describe.each(['native', 'dom'])('a %s click', (mode) => {
    const click = async (markup: string) =>
      (
        await caller.attempt('browser_click', {
          ref: refIn((await open(markup)).replace('button Delete', 'Delete'), 'Delete'),
          mode,
        })
      ).text;
    const canStop = mode === 'dom' || documentMode > 8;

    test.each([
      ['row', 'onmouseover', 'STALE_REF'],
      ['detail', 'onmouseover', 'STALE_REF'],
      ['row', 'onmousedown', 'OUTCOME_UNKNOWN'],
    ])('is no success when the %s shows another record %s', async (shape, event, code) => {
      const text = await click(SHAPES[shape](`${event}="${SWAP}"`));
      expect(text).toContain(canStop ? code : 'OUTCOME_UNKNOWN');
      expect(text).toContain('ceased to be "SO-101"');
      expect(site.hits('deleted')).toBe(canStop ? 0 : 1);
    });

    test('lands when the pointer only has the same record drawn again, and the click brings the next', async () => {
      const redraw = `onmouseover="document.getElementById('h').innerHTML='<p>Order <b id=k>SO-101</b></p>'"`;
      const markup = `<div id=h><p>Order <b id=k>SO-101</b></p></div><button ${redraw} onclick="hit('deleted');${SWAP}">Delete</button>`;
      expect(await click(markup)).toContain('clicked');
      expect(site.hits('deleted')).toBe(1);
    });
  });

  test('a caption that changes under the pointer is no other record', async () => {
    const link = `<a href="#" onmouseover="this.innerHTML='Remove'" onclick="hit('deleted');return false">Delete</a>`;
    const page = await open(`<table><tr><th>Do<th>Name<tr><td>${link}<td>Alder<tr><td><td>Birch</table>`);
    await caller.call('browser_click', { ref: refIn(page, 'Delete'), mode: 'dom' });
    expect(site.hits('deleted')).toBe(1);
  });

  test('a record that came unseen is refused, and one that the caller was shown is not', async () => {
    const follow = `setInterval(function(){if(!window.moved&&send('next','')){moved=${SWAP};send('moved','')}},700)`;
    const app = await appForTest({
      '/': `<h2>Order <span id=k>SO-101</span></h2><button onclick="send('save',${KEY})">Delete</button>
        <button onclick="${KEY}='SO-200'">Next</button><script>${follow}</script>`,
    });
    const page = await caller.call('browser_navigate', { url: app.origin });
    app.pages['/next'] = 'yes';
    await expect.poll(() => app.count('POST /moved'), { timeout: 30_000 }).toBe(1);
    const refusal = await caller.refusal('STALE_REF', 'browser_click', { ref: refIn(page, 'button Delete') });
    expect(refusal).toContain('was for "Order SO-101", where the page now shows "Order SO-102"');

    await caller.call('browser_click', { ref: refIn(page, 'button Next') });
    await caller.call('browser_click', { ref: /it is (e\d+) now/.exec(refusal)?.[1] });
    expect(app.saved).toEqual(['SO-200']);
  });
});
