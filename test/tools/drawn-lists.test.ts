// Drawn lists and switches whose parts cover one another, or show little. Each is judged by what the page received.
import { describe, expect, test } from 'vitest';
import { hitPages } from '../support/hit-pages.ts';

const list = (inside: string, style = '') =>
  `<div id=rooms style="display:none;position:absolute;width:150px;background:#fff;${style}">${inside}</div>`;
const BOX = `<label>Room <input id=room readonly onclick="rooms.style.display = ''"></label>
  <script>function take(text) { hit(room.value = text); rooms.style.display = 'none' }</script>`;
const square = (attributes: string) =>
  `<span ${attributes} style="display:inline-block;width:16px;height:16px;cursor:pointer"></span>`;

describe.each(['chromium', 'ie'])('on %s', (engine) => {
  const { open, hits, on, refused, page, takeRefsFrom, caller } = hitPages(engine);

  test.each([
    [
      'switch',
      `Cot <span class=switch onclick="hit('on')" style="display:inline-block;width:44px;height:20px;cursor:pointer"></span>`,
    ],
    ['box', `${square(`class=checkbox onclick="hit('on')"`)} Cot`],
  ])('a %s that shows no state is not clicked', async (_, markup) => {
    await open(markup);
    for (const checked of [true, false])
      expect(await refused('browser_click', 'set_checked', 'checkbox Cot', { checked })).toContain('sent: no');
    expect(hits()).toEqual([]);
  });

  test("a path opens its branch of a tree, and takes that branch's entry", async () => {
    const branch = (name: string, isOpen: boolean) => `<li>${square(
      `class="switch node-${isOpen ? 'open' : 'close'}" onclick="hit('${name}');this.className='switch node-open';this.parentNode.lastChild.style.display=''"`,
    )}<span onclick="take('${name}')">${name}</span><ul style="${isOpen ? '' : 'display:none'}"><li>${square('class="switch node-leaf"')}<span
      onclick="hit('in ${name}');take('Twin')">Twin</span></ul></li>`;
    await open(BOX + list(`<ul class=tree>${branch('East', true)}${branch('West', false)}</ul>`, 'width:250px'));
    await refused('as far as shown: "Twin".', 'select', 'textbox Room', { label: 'West > Suite' });
    expect(await on('select', 'textbox Room', { label: 'West > Twin' })).toContain('"West > Twin"');
    expect(hits()).toEqual(['West', 'in West', 'Twin']);

    // The box shows the name already, and the page ignores the click.
    await open(
      `${BOX}${list(`<ul class=tree>${branch('West', true)}</ul>`, 'width:250px')}<script>room.value = 'Twin'; take = function () {}</script>`,
    );
    await refused('VALUE_MISMATCH', 'select', 'textbox Room', { label: 'West > Twin' });
  });

  test("a path waits for its branch's own column, and clicks nothing that is no branch", async () => {
    const icon = (name: string) => `<i class="${name}" style="float:right;width:9px;height:9px"></i>`;
    const menu = `<ul class=tree style="float:left;margin:0">${`<li>${square(`class="switch node-close" onclick="hit('menu')"`)}Menu`.repeat(5)}</ul>`;
    const columns = `<div style="float:left;width:70px"><div onclick="take('Annex')">Annex${icon('pull-right')}</div>
      <div onclick="setTimeout('show(&quot;West&quot;)', 400)">West${icon('arrow')}</div></div><div id=next style="float:left;width:70px"></div>`;
    await open(`${menu}${BOX}${list(columns, 'left:110px')}<script>var wing;
      function show(name) { wing = name; next.innerHTML = '<div onclick="take(wing + &quot; / Twin&quot;)">Twin</div>' } show('East')</script>`);
    await refused('showed no option', 'select', 'textbox Room', { label: 'Annex > Twin' });
    await on('select', 'textbox Room', { label: 'West > Twin' });
    expect(hits()).toEqual(['West / Twin']);
  });

  test.runIf(engine === 'chromium')('a box that completes what is typed is chosen in, in a list of one', async () => {
    await open(`<label>Room <input id=room oninput="if(value=='Suit'){value='Suite';rooms.style.display=''}"></label>
      ${list(`<div class=scroll-disabled><ul><li onclick="hit('Suite');rooms.style.display='none'">Suite</ul></div>`)}`);
    await on('select', 'textbox Room', { label: 'Suite', search: 'Suit' });
    expect(hits()).toEqual(['Suite']);
  });

  test('a box whose hidden field is never ticked is read by the ARIA around it', async () => {
    await open(`<div role=checkbox aria-checked=true style="width:90px;cursor:pointer"
      onclick="this.setAttribute('aria-checked', 'false'); hit('off')"><input type=checkbox style="display:none">
      ${square('class=checkbox-face')} Cot</div>`);
    expect(page()).not.toContain('unchecked');
    expect(await on('set_checked', 'checkbox Cot', { checked: false })).toMatch(/^unchecked/);
    expect(hits()).toEqual(['off']);
  });

  test('a switch that is drawn as on over an unticked field is not called off', async () => {
    const drawn = (classes: string, name: string) =>
      `<p class="${classes}"><input type=checkbox style="display:none">${square('class=switch-face')} ${name}</p>`;
    await open(drawn('my-switch my-checked', 'Cot') + drawn('my-switch not-checked', 'Pet'));
    await refused('NOT_INTERACTABLE', 'set_checked', 'checkbox Cot', { checked: false });
    expect(await on('set_checked', 'checkbox Pet', { checked: false })).toContain('was unchecked already');
  });

  test('a list that a link opens as the button goes down, under a mask that takes the rest, is chosen from', async () => {
    await open(`Room <a id=room role=combobox href="javascript:void(0)" style="display:inline-block;width:150px"
      onmousedown="rooms.style.display = veil.style.display = ''; return false">Choose</a>
      <div id=veil style="display:none;position:absolute;left:0;top:0;width:600px;height:300px"></div>
      ${list(`<div onclick="hit(room.innerHTML = 'Attic'); rooms.style.display = veil.style.display = 'none'">Attic</div>`)}`);
    await on('select', 'select Room', { label: 'Attic' });
    expect(hits()).toEqual(['Attic']);
  });

  test('a list is chosen from by the ref of the words that it shows', async () => {
    await open(`<div role=button aria-haspopup=listbox aria-label=Room style="width:150px" onclick="rooms.style.display = ''"><span id=shown>Single</span></div>
      ${list(`<div onclick="hit(shown.innerHTML = 'Attic'); rooms.style.display = 'none'">Attic</div>`)}`);
    takeRefsFrom(await caller().call('browser_find', { query: 'Single' }));
    await on('select', 'span Single', { label: 'Attic' });
    expect(hits()).toEqual(['Attic']);
  });

  test('a switch is set by its knob', async () => {
    await open(`Cot <span class=switch style="display:inline-block;position:relative;width:44px;height:20px;cursor:pointer"
      onclick="hit(this.firstChild.style.left = '0px')"><i style="position:absolute;left:24px;width:20px;height:20px"></i></span>`);
    expect(await on('set_checked', 'checkbox Cot', { checked: true })).toContain('was checked already');
    expect(await on('set_checked', 'checkbox Cot', { checked: false })).toMatch(/^unchecked/);
    expect(hits()).toEqual(['0px']);
  });

  test('a box that only picks its row is clicked, though it shows no state before', async () => {
    const box = (key: string) => square(`class=checkbox onclick="this.className += ' checked'; hit('${key}')"`);
    await open(
      `<table><tr><th>${box('all')}<th>Key<th>Room${['K1', 'K2'].map((key) => `<tr><td>${box(key)}<td>${key}<td>4`).join('')}</table>`,
    );
    const ref = /\[(e\d+)\] checkbox.*K2/.exec(page())![1];
    expect(await caller().call('browser_set_checked', { ref, checked: true })).toMatch(/^checked/);
    expect(hits()).toEqual(['K2']);
  });

  test('a list whose choice lies over its box', async () => {
    await open(`<label for=b>Room</label><div style="position:relative;width:150px;height:24px;cursor:pointer" onclick="rooms.style.display = ''">
      <input id=b role=combobox readonly style="width:10px"><div id=shown style="position:absolute;left:0;top:0;width:150px;height:24px">Single</div></div>
      ${list(`<div onclick="hit(shown.innerHTML = 'Double'); rooms.style.display = 'none'">Double</div>`)}`);
    expect(await on('select', 'textbox Room', { label: 'Double' })).toMatch(/^selected/);
    expect(hits()).toEqual(['Double']);
  });

  const covered = (cover: string) =>
    `<div style="position:relative;height:20px" onclick="take('Double')"><div>Double</div>${cover}</div><div>Single</div>`;
  const OVER = 'style="position:absolute;left:0;top:0;width:150px;height:20px"';

  test('an entry is clicked through a part of its own, and not through a button', async () => {
    await open(BOX + list(covered(`<div ${OVER}></div>`)));
    await on('select', 'textbox Room', { label: 'Double' });
    expect(hits()).toEqual(['Double']);
    await open(BOX + list(covered(`<button ${OVER}></button>`)));
    await refused('is covered', 'select', 'textbox Room', { label: 'Double' });
    expect(hits()).toEqual([]);
  });

  test('entries with a tick of their own are clicked through a ripple, and none twice', async () => {
    const entry = (name: string) =>
      `<div style="position:relative;height:20px" onclick="this.firstChild.checked = true; hit('${name}');
        tags.innerHTML += '<span>${name},</span>'"><input type=checkbox><span>${name}</span><div ${OVER}></div></div>`;
    await open(`<label for=room>Room</label><div style="cursor:pointer"><span id=tags></span>
      <input id=room readonly onclick="rooms.style.display = ''"></div>${list(entry('Double') + entry('Single'))}`);
    for (const label of ['Double', 'Single', 'Double']) await on('select', 'textbox Room', { label });
    expect(hits()).toEqual(['Double', 'Single']);
  });

  // In mode 7 a script cannot give a wheel's event its `wheelDelta`, so the page reads `detail` too.
  test('a list that draws its own scroll bar is turned by the wheel, from its top', async () => {
    const bar = `<div style="position:absolute;right:0;top:0;width:10px;height:100px"><div style="position:absolute;width:10px;height:20px"></div></div>`;
    await open(`${BOX}${list(`<div id=lines></div>${bar}`, 'height:100px')}<script>var first = 15;
      function draw() {
        for (var at = first, all = ''; at < first + 5; at++)
          all += '<div style="height:20px" onclick="take(this.innerHTML)">Room ' + at + '</div>';
        lines.innerHTML = all;
      }
      rooms.onmousewheel = function () { first = Math.max(0, Math.min(15, first + ((event.wheelDelta || -event.detail) < 0 ? 1 : -1))); draw() };
      draw()</script>`);
    await on('select', 'textbox Room', { label: 'Room 9' });
    expect(hits()).toEqual(['Room 9']);
  });

  test('an entry is not clicked through a layer that acts by itself', async () => {
    const layer = `<div ${OVER} onclick="hit('deleted'); event.cancelBubble = true"></div>`;
    await open(BOX + list(covered(layer)));
    await refused('is covered', 'select', 'textbox Room', { label: 'Double' });
    expect(hits()).toEqual([]);
  });

  test.each([
    ['another record', `no.innerHTML = 'R-2002'`],
    ['its tick', `box.setAttribute('aria-checked', 'true')`],
  ])('a box that is given %s under a mask is not clicked once the mask has gone', async (_, change) => {
    const box = (id: string) => `<span id=${id} role=checkbox aria-checked=false onclick="hit('clicked')">Paid</span>`;
    // The mask goes once it has been found in the way, however slow the machine is.
    await open(`<table border=1><tr><th>No<th>Paid<tr><td id=no>R-1001<td>${box('box')}<tr><td>R-1003<td>${box('other')}</table>
      <div id=veil style="position:absolute;left:0;top:0;width:600px;height:300px;display:none"></div>
      <button style="margin-top:320px" onclick="load()">Load</button><script>
      function load() {
        var real = document.elementFromPoint;
        veil.style.display = '';
        document.elementFromPoint = function (x, y) {
          var top = real.call(document, x, y);
          if (top == veil) {
            ${change}; setTimeout(function () { veil.style.display = 'none' }, 0);
          }
          return top;
        };
      }</script>`);
    const ref = /R-1001.*?\[(e\d+)\] checkbox/.exec(page())![1];
    await on('click', 'button Load');
    const { text } = await caller().attempt('browser_set_checked', { ref, checked: true });
    expect([text, hits()]).toEqual([expect.stringContaining('sent: no'), []]);
  });

  test('a box inside a box for its group is clicked itself', async () => {
    const tick = (name: string) =>
      `onclick="this.setAttribute('aria-checked', 'true'); hit('${name}'); event.cancelBubble = true"`;
    await open(`<div role=checkbox aria-checked=false aria-label="All orders" ${tick('all')} style="width:400px;height:90px">
      ${square(`role=checkbox aria-checked=false aria-label=Seven ${tick('seven')}`)}</div>`);
    await on('set_checked', 'checkbox Seven', { checked: true });
    expect(hits()).toEqual(['seven']);
  });

  test('a list is not opened by the cross on one of its tags', async () => {
    const tag = (text: string, left: number) =>
      `<span style="position:absolute;top:0;left:${left}px;width:105px;height:24px">${text}<i onclick="hit('removed')"
        style="position:absolute;top:0;right:0;width:16px;height:24px">×</i></span>`;
    await open(`<label for=b>Rooms</label><div style="position:relative;width:240px;height:24px;cursor:pointer" onclick="rooms.style.display = ''">
      <input id=b role=combobox readonly style="width:240px;height:24px;border:0;padding:0">${tag('Single', 0)}${tag('Attic', 105)}</div>
      ${list(`<div onclick="hit(b.value = 'Double'); rooms.style.display = 'none'">Double</div>`)}`);
    await on('select', 'textbox Rooms', { label: 'Double' });
    expect(hits()).toEqual(['Double']);
  });

  test('a list that draws only the entries on view is scrolled', async () => {
    await open(`${BOX}${list('<div id=lines style="position:relative;height:600px"></div>', 'height:100px;overflow:auto')}<script>
      function draw() {
        for (var first = Math.floor(rooms.scrollTop / 20), at = first, html = ''; at < first + 6 && at < 30; at++)
          html += '<div style="position:absolute;height:20px;top:' + at * 20 + 'px" onclick="take(this.innerHTML)">R' + at + '</div>';
        lines.innerHTML = html;
      }
      (rooms.onscroll = draw)()</script>`);
    await refused('"R29"', 'select', 'textbox Room', { label: 'R30' });
    await on('select', 'textbox Room', { label: 'R17' });
    expect(hits()).toEqual(['R17']);
  });

  test('a list of several that shows only their number is read from its select, and a choice is not undone', async () => {
    const entry = (text: string, at: number) =>
      `<div><label><input type=checkbox onclick="real.options[${at}].selected = this.checked; hit(sum.innerHTML = ++count + ' chosen')">${text}</label></div>`;
    await open(`<div><label>Rooms</label><select id=real multiple style="display:none"><option>Single<option>Double</select>
      <div class=select style="width:150px;cursor:pointer" onclick="rooms.style.display = ''"><span id=sum>None</span></div></div>
      ${list(['Single', 'Double'].map(entry).join(''))}<script>var count = 0</script>`);
    for (const label of ['Double', 'Single', 'Double']) await on('select', 'select Rooms', { label });
    expect(hits()).toEqual(['1 chosen', '2 chosen']);
  });

  test('a box that shows no list for a whole label', async () => {
    await open(`<label>Room <input id=room onkeyup="rooms.style.display = this.value == 'Doubl' ? '' : 'none'"></label>
      ${list(`<div onclick="hit(room.value = 'Double'); rooms.style.display = 'none'">Double</div>`)}`);
    await on('select', 'textbox Room', { label: 'Double' });
    expect(hits()).toEqual(['Double']);
  });

  test.runIf(engine === 'chromium')('a slider that shows its number only under the pointer', async () => {
    await open(`<div style="position:relative;margin:60px;width:200px;height:6px"><span id=h class=slider-handle tabindex=0
      style="position:absolute;left:40px;width:14px;height:14px" onmouseover="tip.style.display = ''"
      onkeydown="h.style.left = 2 * (tip.innerHTML = +tip.innerHTML + event.keyCode - 38) + 'px'"
      ><b id=tip style="display:none;position:absolute;top:-22px">20</b></span></div><button onclick="hit(tip.innerHTML)">Save</button>`);
    await on('fill', 'slider', { value: '24' });
    await on('click', 'button Save');
    expect(hits()).toEqual(['24']);
  });

  test.runIf(engine === 'chromium')('a slider that drops some of many presses', async () => {
    await open(`<span id=h role=slider aria-label=Level aria-valuenow=0 tabindex=0 style="display:block;width:14px;height:14px"></span>
      <button onclick="hit(level)">Save</button><script>var level = 0, presses = 0;
      h.onkeydown = function () { if (++presses < 4 || presses > 60) h.setAttribute('aria-valuenow', level += event.keyCode - 38) }</script>`);
    await on('fill', 'slider Level', { value: '60' });
    await on('click', 'button Save');
    expect(hits()).toEqual(['60']);
  });

  test.runIf(engine === 'chromium')('the nodes of a branch that slides open have lasting refs', async () => {
    await open(`<div class=tree><div>${square('class=caret onclick="slide()"')}<span>Rooms</span></div>
      <div id=branch style="height:0;overflow:hidden;margin-left:40px;transition:height .4s linear"></div></div><script>
      function draw() { branch.innerHTML = '<button onclick="hit(1)">Single</button>' }
      function slide() { draw(); branch.style.height = '200px'; branch.ontransitionend = function () { draw(); document.body.append('Open') } }</script>`);
    takeRefsFrom(await on('click', 'expander Rooms'));
    await caller().call('browser_wait_text', { text: 'Open' });
    await on('click', 'button Single');
    expect(hits()).toEqual(['1']);
  });
});
