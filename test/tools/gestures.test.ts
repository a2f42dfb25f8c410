// Drags, presses at a point or with modifiers, repeated keys and scrolling. Each is judged by what the page received.
import { describe, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { shareBrowser } from '../support/shared-browser.ts';

const BOX = 'style="width:200px;height:40px;border:1px solid"';
const HTML_DRAG = `<div draggable=true ${BOX} ondragstart="event.dataTransfer.setData('text','bolt')">Bolt</div>
  <div ${BOX} ondragover="return false" ondrop="hit(event.dataTransfer.getData('text'));return false">Bin</div><div ${BOX}>Floor</div>`;

const refOf = async (caller, query: string) =>
  /\[(e\d+)\].*\ntotal/.exec(await caller.call('browser_find', { query }))![1];

describe('in IE mode 10', () => {
  let caller, site;
  shareBrowser('ie', (parts) => ({ caller, site } = parts), { mode: 10 });

  test('an HTML drag is dropped once', async () => {
    await caller.call('browser_navigate', { url: site.page(HTML_DRAG) });
    const [ref, to_ref] = [await refOf(caller, 'Bolt'), await refOf(caller, 'Bin')];
    await caller.refusal('made by script', 'browser_drag', { ref, to_ref, mode: 'native' });
    await caller.call('browser_drag', { ref, to_ref });
    expect(site.requests.filter((url) => url.startsWith('/hit/'))).toEqual(['/hit/bolt']);
  });

  test('a drag has the pointer events of that mode, and no mouse events once the page has taken those', async () => {
    await caller.call('browser_navigate', {
      url: site.page(`<div ${BOX} onmouseup="hit('mouse')">Bolt</div><script>var from;
        addEventListener('MSPointerDown', function (event) { from = event.pageX; event.preventDefault() });
        addEventListener('MSPointerUp', function (event) { hit(event.pageX - from) })</script>`),
    });
    await caller.call('browser_drag', { ref: await refOf(caller, 'Bolt'), dx: 40 });
    expect(site.requests.filter((url) => url.startsWith('/hit/'))).toEqual(['/hit/40']);
  });
});

describe.each([
  ['chromium', 11],
  ['ie', 7],
] as const)('on %s', (engine, mode) => {
  let caller, site;
  shareBrowser(engine, (parts) => ({ caller, site } = parts), { mode });

  const open = (markup: string) => caller.call('browser_navigate', { url: site.page(markup) });
  const ref = (query: string) => refOf(caller, query);
  const on = async (tool: string, words: string, args = {}) =>
    caller.call(`browser_${tool}`, { ref: await ref(words), ...args });
  const refused = async (code: string, tool: string, words: string, args = {}) =>
    caller.refusal(code, `browser_${tool}`, { ref: await ref(words), ...args });
  const hits = () => site.requests.filter((url) => url.startsWith('/hit/')).map((url) => url.slice(5));

  test('a drag ends on an element, in another frame too, or after a distance', async () => {
    const inner = site.page(`<div ${BOX} onmouseup="hit('tray-'+parent.held)">Tray</div>`);
    await open(`<script>var held, from</script><div ${BOX} onmousedown="held='bolt';from=event.clientX;return false"
      onmouseup="hit('by'+(event.clientX-from))">Bolt</div>
      <div ${BOX} onmouseup="hit('bin-'+held)">Bin</div><iframe src="${inner}"></iframe>`);
    expect(await on('drag', 'Bolt', { to_ref: await ref('Bin') })).toMatch(/^dragged e\d+ .*Bolt to e\d+ .*Bin/);
    await on('drag', 'Bolt', { to_ref: await ref('Tray') });
    await on('drag', 'Bolt', { dx: -60 });
    await refused('INVALID_ARGUMENT', 'drag', 'Bolt');
    await refused('INVALID_ARGUMENT', 'drag', 'Bolt', { dx: 5, x: 900 });
    expect(hits()).toEqual(['bin-bolt', 'tray-bolt', 'by-60']);
  });

  test('an HTML drag is dropped once, or is refused', async () => {
    await open(HTML_DRAG);
    const to_ref = await ref('Bin');
    if (engine === 'ie') {
      expect(await refused('below document mode 9', 'drag', 'Bolt', { to_ref })).toContain('sent: no');
      return expect(hits()).toEqual([]);
    }
    for (const mode of ['native', 'dom']) {
      await on('drag', 'Bolt', { to_ref, mode });
      await refused('does not take it', 'drag', 'Bolt', { to_ref: await ref('Floor'), mode });
    }
    expect(hits()).toEqual(['bolt', 'bolt']);
  });

  test('a drag that the page breaks off is neither done nor unsent', async () => {
    const inner = site.page(`<div ${BOX} onmousedown="hit('down');parent.drop()" onmouseup="hit('up')">Bolt</div>`);
    await open(`<script>function drop(){setTimeout(function(){document.getElementById('holder').innerHTML=''},0)}</script>
      <div id=holder><iframe src="${inner}"></iframe></div>`);
    const answer = await refused('OUTCOME_UNKNOWN', 'drag', 'Bolt', { dx: 50, mode: 'dom' });
    expect(answer).toContain('did not see it come up');
    expect(hits()).toEqual(['down']);
  });

  test('a click has its point and its modifiers, and leaves none down', async () => {
    await open(`<div style="width:200px;height:20px" onclick="hit(Math.round(event.offsetX/10)+'-'+event.ctrlKey)"
      onmousemove="if(event.offsetX<20&&!window.met)hit(met='edge')">Level</div>`);
    await on('click', 'Level', { x: 140, y: 5 });
    await on('click', 'Level', { modifiers: ['CONTROL'] });
    await on('click', 'Level', { x: 50 });
    await on('hover', 'Level', { x: 5 });
    expect(hits()).toEqual(['14-false', '10-true', '5-false', 'edge']);
  });

  test('a hover waits for a menu that opens once the pointer has rested', async () => {
    await open(`<div ${BOX} onmouseover="this.className='selected';setTimeout(function(){menu.style.display=''},350)">File</div>
      <div id=menu style="display:none"><a href="#print">Print</a></div>`);
    expect(await on('hover', 'File')).toMatch(/\+ \[e\d+\] link Print/);
  });

  test("a double click on a list takes its chosen line, and not the one in the box's middle", async () => {
    const page = await open(`Available <select size=6 ondblclick="hit(this.options[this.selectedIndex].text)">
      <option>Viewer<option>Clerk<option>Buyer<option>Owner<option>Auditor<option>Cashier</select>`);
    const list = { ref: refIn(page, 'select Available') };
    await caller.refusal('No line', 'browser_click', { ...list, action: 'double' });
    await caller.call('browser_select', { ...list, label: 'Clerk' });
    await caller.call('browser_click', { ...list, action: 'double' });
    await on('click', 'Auditor', { action: 'double' });
    expect(hits()).toEqual(['Clerk', 'Auditor']);
  });

  test('a click lands on an icon whose picture changes under the pointer', async () => {
    const picture = (colour) =>
      `url(&quot;data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='16' height='16' fill='${colour}'/>&quot;)`;
    await open(`<i title=Flag style="cursor:pointer;content:${picture('red')}" onclick="hit('flag')"
      onmouseover="this.style.content=this.getAttribute('over')" over="${picture('blue')}"></i>`);
    await on('click', 'Flag');
    expect(hits()).toEqual(['flag']);
  });

  test('a key is repeated, unless it may save', async () => {
    const page = await open(`<label>Copies <input onkeydown="hit(event.keyCode)"></label>`);
    const box = { ref: refIn(page, 'textbox Copies'), times: 3 };
    await caller.call('browser_press_key', { ...box, key: 'ARROW_UP' });
    await caller.refusal('may save', 'browser_press_key', { ...box, key: 'ENTER' });
    expect(hits()).toEqual(['38', '38', '38']);
  });

  test('Ctrl+End and browser_scroll bring the end of a box into view', async () => {
    const atEnd = (name) => `onscroll="if(this.scrollTop+this.clientHeight>this.scrollHeight-9)hit('${name}')"`;
    const page = await open(`<textarea rows=3 title=Terms ${atEnd('keys')}>${'Clause\n'.repeat(40)}</textarea>
      <div style="height:80px;width:200px;overflow:auto" ${atEnd('scroll')}><p>Preamble</p>${'A clause. '.repeat(90)}</div>`);
    await caller.call('browser_press_key', { ref: refIn(page, 'textbox Terms'), key: 'END', modifiers: ['CONTROL'] });
    expect(await on('scroll', 'Preamble', { pixels: 30 })).toContain('scrolled the box to x=0 y=30');
    await on('scroll', 'Preamble', { direction: 'bottom' });
    expect([...new Set(hits())]).toEqual(['keys', 'scroll']);
  });

  test.each(['body.contentEditable=true', 'designMode="on"'])(
    'a key reaches an editor in a frame that was never clicked: %s',
    async (editing) => {
      const page =
        await open(`<iframe id=a></iframe><script>var d=document.getElementById('a').contentWindow.document;d.open();
      d.write('<body>first');d.close();d.${editing};d.onkeyup=function(){hit(d.body.innerText.length)}</script>`);
      await caller.call('browser_press_key', { ref: /\[(e\d+)\] textbox/.exec(page)![1], key: 'x' });
      expect(hits()).toEqual(['6']);
    },
  );
});
