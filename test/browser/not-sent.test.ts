// "Not sent" is said only where the input could have landed nowhere but where it was watched for.
import { describe, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { shareBrowser } from '../support/shared-browser.ts';

describe.each(['chromium', 'ie'])('on %s', (engine) => {
  let caller, site;
  shareBrowser(engine, (parts) => ({ caller, site } = parts), { mode: 11 });

  async function attempt(tool: string, markup: string, words: string, more = {}) {
    const page = await caller.call('browser_navigate', { url: site.page(markup) });
    return (
      await caller.attempt(`browser_${tool}`, {
        ref: words ? refIn(page, words) : /\[(e\d+)\]/.exec(page)![1],
        mode: 'native',
        ...more,
      })
    ).text;
  }

  test('a click that would fall into a frame of another origin is refused', async () => {
    const inner = site.page(
      `<button style="position:fixed;left:0;top:0;width:100%;height:100%" onclick="hit('paid')">Go</button>`,
    );
    const frame = `<iframe style="display:block;width:100%;border:0" src="${inner.replace('127.0.0.1', 'localhost')}"></iframe>`;
    const told = await attempt('click', `<div role=button title=Payment style="width:200px">${frame}</div>`, '');
    expect(told).toContain('NOT_INTERACTABLE (sent: no)');
    expect(site.hits('paid')).toBe(0);
  });

  test.each(['button', 'div role=button'])(
    'a click on a %s that the page keeps from us is not called lost',
    async (tag) => {
      const script = `<script>['pointerdown','mousedown','pointerup','mouseup','click'].forEach(function(n){
      addEventListener(n,function(e){e.stopImmediatePropagation();if(n=='click')hit('saved')},true)})</script>`;
      expect(await attempt('click', `${script}<${tag}>Save`, 'button Save')).not.toContain('sent: no');
      expect(site.hits('saved')).toBe(1);
    },
  );

  test('a click into a field that covers itself on getting the focus has arrived', async () => {
    const markup = `<label>Account <input onfocus="pick.style.display='block'"></label>
      <div id=pick style="display:none;position:fixed;left:0;top:0;width:100%;height:100%;background:#eee">Pick one</div>`;
    expect(await attempt('click', markup, 'textbox Account')).toMatch(/^clicked[^]*Pick one/);
  });

  test.runIf(engine === 'chromium')('a click lands on an icon whose picture changes under the pointer', async () => {
    const svg = `url('data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"/>')`;
    const style = `<style>i{height:16px;cursor:pointer;content:${svg}}i:hover{content:url(${site.page('', { delayMs: 200 })})}</style>`;
    const swap = `setTimeout(function(){flag.style.content=getComputedStyle(other).content},200)`;
    const markup = `${style}<p style="margin-top:200px">Invoice <i id=flag title=Flag onmouseover="${swap}" onclick="hit('flag')"></i><p><i id=other></i>`;
    expect(await attempt('click', markup, 'button Flag')).toMatch(/^clicked/);
    expect(site.hits('flag')).toBe(1);
  });

  test('a scripted step that throws says what it threw', async () => {
    const markup = `<button id=b>Go</button><script>b.click=function(){throw new Error('Access is denied')}</script>`;
    expect(await attempt('click', markup, 'button Go', { mode: 'dom' })).toMatch(/OUTCOME_UNKNOWN.*Access is denied/);
  });

  test('the answer that tells of a new window says which is the current one', async () => {
    const told = await attempt('click', `<a href="${site.page('Help')}" target=side>Help</a>`, 'link Help');
    expect(told).toContain('The current window is still');
    await caller.call('browser_close_window', { handle: /window (\w+) opened/.exec(told)![1] });
  });
});

describe.each([
  ['chromium', 11],
  ['ie', 11],
  ['ie', 7],
] as const)('on %s, in mode %i', (engine, mode) => {
  let caller, site;
  shareBrowser(engine, (parts) => ({ caller, site } = parts), { mode });

  test('a fill that gave only the focus says so, and shows what that did', async () => {
    const markup = `<label>Ship on <input onfocus="this.disabled=true;pick.style.display='block'"></label><div id=pick style="display:none">Day picker</div>`;
    const ref = refIn(await caller.call('browser_navigate', { url: site.page(markup) }), 'textbox Ship on');
    const { text } = await caller.attempt('browser_fill', { ref, value: '1', mode: 'native' });
    expect(text).toMatch(/sent: yes.*given the focus[^]*Day picker/);
  });
});
