// Parts that lie over or inside one another, and states that cannot be trusted. Each is judged by what the page received.
import { describe, expect, test } from 'vitest';
import { hitPages } from '../support/hit-pages.ts';

const slider = (whenDropped: string) => `<div style="width:210px;height:6px;font-size:0;background:#aaa"><div id=knob
  style="position:relative;left:0;width:10px;height:16px;background:red"></div></div>
  <script>var from = null;
  knob.onmousedown = function (event) { from = (event || window.event).clientX - parseInt(knob.style.left) };
  document.onmousemove = function (event) { if (from !== null) knob.style.left = (event || window.event).clientX - from + 'px' };
  document.onmouseup = function () { if (from !== null) ${whenDropped}; from = null }</script>`;

describe.each(['chromium', 'ie'])('on %s', (engine) => {
  const { open, hits, ref, on, refused, page, caller, site } = hitPages(engine);

  test('what covers a target has a ref, which takes the click', async () => {
    await open(`<button onclick="hit('under')">Book</button>
      <div id=veil style="position:absolute;left:0;top:0;width:200px;height:60px;background:#eee"></div>
      <script>veil.parentNode.onmouseup = function (event) { hit(((event || window.event).target || window.event.srcElement).id) }</script>`);
    const refusal = await caller().refusal('sent: no', 'browser_click', { ref: ref('button Book') });
    await caller().call('browser_click', { ref: /covered by div#veil \((e\d+)\)/.exec(refusal)![1] });
    await expect.poll(hits).toEqual(['veil']);
  });

  // IE knows no `pointer-events` below mode 11.
  test.each(['auto', ...(engine === 'ie' ? [] : ['none'])])(
    'a cell is edited under a marker with pointer-events: %s',
    async (events) => {
      await open(`<table class=grid cellspacing=0><tr><th>Room<th>Beds<tr><td>R-1<td id=cell style="width:80px;height:24px">2<tr><td>R-2<td>3</table>
      <div id=mark style="display:none;position:absolute;background:#ffd;opacity:.3;pointer-events:${events}"></div>
      <script>cell.onclick = function () {
        var box = cell.getBoundingClientRect();
        mark.style.cssText += ';display:block;left:' + box.left + 'px;top:' + box.top + 'px;width:' + (box.right - box.left) + 'px;height:' + (box.bottom - box.top) + 'px';
      };
      (mark.style.pointerEvents == 'none' ? cell : mark).ondblclick = function () {
        mark.innerHTML = '<input size=3 style="pointer-events:auto" onblur="hit(cell.innerHTML = this.value); this.parentNode.style.display = \\'none\\'">';
      }</script>`);
      const found = await caller().call('browser_find', { query: 'R-1', column: 'Beds' });
      await caller().call('browser_fill', { ref: /^ {4}\[(e\d+)\]/m.exec(found)![1], value: '5' });
      await expect.poll(hits).toEqual(['5']);
    },
  );

  test('a box whose list at first only asks for a search is typed into', async () => {
    await open(`<label>Room <input id=room onclick="rooms.style.display = ''" onkeyup="rooms.innerHTML = '<div onclick=take()>Twin</div>'"></label>
      <div id=rooms style="display:none;position:absolute">Type to search</div>
      <script>function take() { hit(room.value = 'Twin'); rooms.style.display = 'none' }</script>`);
    await on('select', 'textbox Room', { label: 'Twin' });
    await expect.poll(hits).toEqual(['Twin']);
  });

  test.each([
    ['a link', `<a href=# onclick="hit('removed')" style="display:inline-block;width:16px">&nbsp;</a>`],
    ['a cross in its middle', `<span style="position:absolute;left:90px;width:20px">×</span>`],
  ])('a list is not opened by %s that takes a choice away', async (_, remover) => {
    await open(`<label>Room</label> <div id=room role=combobox style="position:relative;width:200px;height:20px"><span>Suite ${remover}</span></div>
      <div id=rooms style="display:none;position:absolute"><div onclick="take()">Twin</div></div>
      <script>room.onclick = function (event) {
        if (((event || window.event).target || window.event.srcElement).innerHTML == '×') hit('removed');
        rooms.style.display = '';
      };
      function take() { hit('Twin'); room.innerHTML += '<span> Twin</span>'; rooms.style.display = 'none' }</script>`);
    await on('select', 'select Room', { label: 'Twin' });
    await expect.poll(hits).toEqual(['Twin']);
  });

  test('a choice is read back in the box that has taken the place of the first', async () => {
    const box = (id: string, style = '') =>
      `<div style="position:absolute;left:80px;top:9px;${style}"><div><input id=${id} role=combobox></div></div>`;
    await open(`<div style="height:40px"><label for=room>Room</label>${box('room')}${box('filter', 'visibility:hidden')}</div>
      <div id=rooms style="display:none;position:absolute"><div onclick="take()">Twin</div><div>Suite</div></div>
      <script>room.onclick = function () { rooms.style.display = ''; filter.style.visibility = 'visible'; room.style.visibility = 'hidden' };
      function take() { hit(filter.value = 'Twin'); rooms.style.display = 'none' }</script>`);
    expect(await on('select', 'textbox Room', { label: 'Twin' })).toContain('selected "Twin"');
  });

  test('a box that holds a value is not typed into because its list has one entry', async () => {
    await open(`<label>Room <input value=Suite onclick="rooms.style.display = ''" onkeyup="hit('key')"></label>
      <div id=rooms style="display:none;position:absolute">Suite</div>`);
    await refused('give search', 'select', 'textbox Room', { label: 'Twin' });
    expect(hits()).toEqual([]);
  });

  test('a button with a picture that points down does not open the list of the box beside it', async () => {
    await open(
      `<label>Room <input></label><img src=/arrow_down.gif alt="Add to order" width=16 height=10 onclick="hit('add')">`,
    );
    await refused('no list appeared', 'select', 'textbox Room', { label: 'Twin' });
    expect(hits()).toEqual([]);
  });

  test('a drag by mouse events lets go in the other frame', async () => {
    const frame = (markup: string) => `<iframe src="${site().page(markup)}"></iframe>`;
    await open(frame('<div onmousedown="return false">Crate</div>') + frame(`<div onmouseup="hit('dock')">Dock</div>`));
    await on('drag', 'button Crate', { to_ref: ref('button Dock') });
    await expect.poll(hits).toEqual(['dock']);
  });

  test('a slider after a caption that ends in a number takes a share of its track', async () => {
    await open(`<p>Room 12 west</p>${slider("hit('moved')")}`);
    expect(await on('fill', 'slider', { value: '60%' })).toContain('60% of its track');
  });

  test('a handle that is only moved along a thin line is a slider', async () => {
    await open(
      `Heat <span id=shown>0</span>${slider('hit(shown.innerHTML = Math.round(parseInt(knob.style.left) / 2))')}`,
    );
    await on('fill', 'slider', { value: '40' });
    await expect.poll(() => hits().at(-1)).toBe('40');
  });

  test('a scroll that moves nothing says so', async () => {
    await open(`<div style="height:60px;overflow:auto"><button>Top</button><p style="height:400px"></p></div>`);
    const scroll = (direction: string) => on('scroll', 'button Top', { direction });
    expect(await scroll('up')).toContain('Nothing has moved');
    expect(await scroll('down')).not.toContain('Nothing has moved');
  });

  if (engine === 'ie') return;

  test('a switch whose drawing gainsays its field is not clicked, alone or among other fields', async () => {
    await open(`Cot <span class="switcher is-checked" style="display:inline-block;position:relative;width:36px;height:20px"><input
      type=checkbox onclick="hit('flip')" style="position:absolute;margin:0;width:36px;height:20px;opacity:0"></span>`);
    const box = ref('checkbox Cot');
    for (const checked of [true, false])
      await caller().refusal('shows no state', 'browser_set_checked', { ref: box, checked });
    await caller().refusal('shows no state', 'browser_fill_many', { fields: [{ ref: box, value: 'true' }] });
    expect(hits()).toEqual([]);
  });

  test('a page that fetches its script after the load event is shown once that has run', async () => {
    await open(`<script>onload = () => setTimeout(() => document.head.append(Object.assign(document.createElement('script'), {
      src: '${site().page('', { delayMs: 900 })}', onload: () => (document.body.innerHTML = '<button>Book</button>') })))</script>`);
    expect(page()).toContain('button Book');
  });

  test('a column that the pointer opens is not clicked, and a choice is read back letter by letter', async () => {
    await open(`<label>Room</label> <div id=room role=combobox style="width:200px;height:24px" onclick="wings.style.display = ''"></div>
      <div id=wings style="display:none;position:absolute;width:100px"><div onclick="take('West')" onmouseover="rooms.style.display = ''"><i
        class=arrow style="float:right;width:9px;height:9px"></i>West</div></div>
      <div id=rooms style="display:none;position:absolute;left:110px;width:100px"><div onclick="take('West > Twin')">Twin</div></div>
      <script>function take(text) {
        hit(text);
        room.innerHTML = '<span>' + text.replace(/ /g, '').split('').join('</span><span>') + '</span>';
        wings.style.display = rooms.style.display = 'none';
      }</script>`);
    await on('select', 'select Room', { label: 'West > Twin' });
    await expect.poll(hits).toEqual(['West > Twin']);
  });

  test('a list that draws its entries anew is chosen in once', async () => {
    await open(`<label>Room <input id=room readonly onclick="rooms.style.display = ''; setTimeout(slide)"></label>
      <div id=rooms style="display:none;position:absolute;padding-top:0"><div onclick="take(this)">Suite</div><div onclick="take(this)">Twin</div></div>
      <script>const take = (entry) => (hit((room.value = entry.textContent)), (rooms.style.display = 'none'));
      const slide = () => (rooms.animate({ paddingTop: ['30px', '0'] }, 900).onfinish = () => (rooms.innerHTML += ''))</script>`);
    await on('select', 'textbox Room', { label: 'Twin' });
    await expect.poll(hits).toEqual(['Twin']);
  });

  test('a list whose box and entries are shown through slots is chosen in', async () => {
    await open(`<label for=room>Room</label> <span id=host><input id=room role=combobox readonly></span>
      <div id=rooms style="display:none;position:absolute"><div role=option>Suite</div><div role=option>Twin</div></div>
      <script>host.attachShadow({ mode: 'open' }).innerHTML = '<span style="display:inline-block;cursor:pointer"><slot></slot></span>';
      host.shadowRoot.firstChild.onclick = () => (rooms.style.display = '');
      for (const one of rooms.children) {
        one.attachShadow({ mode: 'open' }).innerHTML = '<div><slot></slot></div>';
        one.onclick = () => (hit((room.value = one.textContent)), (rooms.style.display = 'none'));
      }</script>`);
    await on('select', 'textbox Room', { label: 'Twin' });
    await expect.poll(hits).toEqual(['Twin']);
  });
});
