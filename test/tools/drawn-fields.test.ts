// Fields that a script has drawn or taken over. Each is judged by what the page received.
import { describe, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { CALENDAR } from '../support/calendar.ts';
import { shareBrowser } from '../support/shared-browser.ts';

const MASK = `<script>var box = document.forms[0].due, shape = '___-__';
  function caret(at) { box.setSelectionRange(at, at) }
  box.onfocus = function () { if (!box.value) box.value = shape; caret(0) };
  box.onkeypress = function (event) {
    var at = box.selectionStart, key = String.fromCharCode(event.which);
    if (!/\\d/.test(key)) return false;
    if (at < box.selectionEnd) box.value = shape;
    if (shape.charAt(at) == '-') at++;
    if (at < shape.length) box.value = box.value.slice(0, at) + key + box.value.slice(at + 1);
    caret(at + 1);
    return false;
  }</script>`;

const SUGGESTIONS = `<label>Supplier <input id=q></label><div id=list style="position:absolute;background:#fff"></div>
  <script>var all = [['S10', 'Northfield Paper'], ['S20', 'Harbour Ink'], ['S30', 'Northfield Oil']];
  var q = document.getElementById('q'), list = document.getElementById('list');
  function take(i) { q.value = all[i][1]; list.innerHTML = ''; hit(all[i][0]) }
  q.onkeyup = function () {
    for (var i = 0, html = ''; i < all.length; i++)
      if (all[i][1].indexOf(q.value) >= 0) html += '<div onclick="take(' + i + ')">' + all[i].join(' - ') + '</div>';
    list.innerHTML = html || (q.value == 'Quay' ? '<div onclick="list.innerHTML=null">Nothing for Quay</div>' : '');
  }</script>`;

const slider = (
  handle: string,
  script: string,
) => `<div style="position:relative;width:200px;height:12px;background:#ccc">
  <span id=h role=slider aria-label=Level aria-valuenow=20 aria-valuemin=0 aria-valuemax=100 ${handle}
  style="position:absolute;left:40px;width:14px;height:14px;background:#333"></span></div>
  <script>var h = document.getElementById('h'), level = 20, from;
  function put(n) { h.setAttribute('aria-valuenow', level = n); h.style.left = n * 2 + 'px' } ${script}</script>
  <button onclick="hit(level)">Save</button>`;

describe.each(['chromium', 'ie'])('on %s', (engine) => {
  let caller, site, page: string;
  shareBrowser(engine, (parts) => ({ caller, site } = parts));

  const open = async (markup: string) => (page = await caller.call('browser_navigate', { url: site.page(markup) }));
  const on = (tool: string, words: string, args = {}) =>
    caller.call(`browser_${tool}`, { ref: refIn(page, words), ...args });
  const refused = (code: string, tool: string, words: string, args = {}) =>
    caller.refusal(code, `browser_${tool}`, { ref: refIn(page, words), ...args });
  const hits = () => site.requests.filter((url) => url.startsWith('/hit/')).map((url) => url.slice(5));
  const form = (attributes: string, after = '') =>
    `<form><label>Due <input name=due ${attributes}></label>${after}
     <p><input type=button value=Save onclick="hit(this.form.due.value)"></form>`;
  const saved = async () => (await on('click', 'button Save'), hits().at(-1));
  const DATE = `${CALENDAR}${form('readonly onclick="show(0)"')}`;

  test('a mask is typed into from its first slot', async () => {
    await open(form('value=999-99') + MASK);
    await on('fill', 'textbox Due', { value: '123-45' });
    await on('fill', 'textbox Due', { value: '54321' });
    expect(await saved()).toBe('543-21');
  });

  const swapping = (role: string, event: string) => `<p>Price <span><input ${role} value=$3.00
    ${event}="var shown=this;setTimeout(function(){shown.style.display='none';price.style.display='';price.focus()})"
    ><input id=price value=3 style="display:none" onblur="var shown=this.previousSibling;
    shown.value='$'+this.value+'.00';shown.style.display='';this.style.display='none'"></span><p><button onclick="hit(price.value)">Save</button>`;

  test('a number box that gives way to the real one is filled in that', async () => {
    await open(swapping('role=spinbutton', 'onclick'));
    await on('fill', 'textbox Price', { value: '12' });
    expect(await saved()).toBe('12');
  });

  test('a box that gives way once the keys have come is not called filled', async () => {
    await open(swapping('', 'onkeyup'));
    await refused('VALUE_MISMATCH', 'fill', 'textbox Price', { value: '7' });
    expect(await saved()).toBe('3');
  });

  test('a box that hands its keys on to the screen is filled', async () => {
    await open(`<pre>Command: <span id=o></span></pre><input title=Keyboard
      onkeyup="document.getElementById('o').innerHTML+=this.value;this.value=''">`);
    expect(await on('fill', 'textbox Keyboard', { value: 'DSPJOB' })).toContain('Command: DSPJOB');
  });

  test.runIf(engine === 'chromium').each([
    ['date', '2 May 2031', '2031-05-02', '05/06/2031'],
    ['time', '9:30', '09:30', '25:00'],
    ['datetime-local', '2031-05-02 14:30', '2031-05-02T14:30', '2031-02-30 14:30'],
    ['month', '2031-05', '2031-05', 'May'],
    ['range', '7', '7', 'high'],
  ])("the browser's own %s input is set, and a bad value leaves it alone", async (type, value, held, bad) => {
    await open(form(`type=${type}`));
    const ref = /\[(e\d+)\] \S+ Due/.exec(page)![1];
    await caller.call('browser_fill', { ref, value });
    expect(await caller.refusal('INVALID_ARGUMENT', 'browser_fill', { ref, value: bad })).toContain('sent: no');
    expect(await saved()).toBe(held);
  });

  test.each([
    ['in the page', '<div id=days></div>', '2030-12-31'],
    ['in another frame', '<iframe height=220></iframe>', '2031-05-02'],
  ])('a read-only date is picked in a calendar %s', async (_, place, value) => {
    await open(DATE + place);
    expect(await on('fill', 'textbox Due', { value })).toMatch(/^filled e\d+ textbox Due/);
    expect(await on('fill', 'textbox Due', { value })).toContain('nothing was sent');
    expect(await saved()).toBe(value);
  });

  test('a date is picked for a drawn box, which shows it as text', async () => {
    await open(`${CALENDAR}<form><input type=hidden name=due></form>
      <div id=box role=combobox aria-label=Due style="width:120px" onclick="show(0)">2031-03-01</div><div id=days></div>
      <script>var put = pick; pick = function (day) { put(day); hit(box.innerText = document.forms[0].due.value) }</script>`);
    await on('fill', 'select Due', { value: '2031-05-02' });
    expect(hits()).toEqual(['2031-05-02']);
  });

  test('a date of two readings ends as it was written, and a refused day is not called filled', async () => {
    await open(`${DATE}<div id=days></div><script>format = 'd/m/y'; last = 20</script>`);
    await caller.call('browser_fill_many', { fields: [{ ref: refIn(page, 'textbox Due'), value: '03/04/2031' }] });
    expect(await saved()).toBe('03/04/2031');
    await refused('holds "03/04/2031"', 'fill', 'textbox Due', { value: '2031-04-25' });
    expect(await refused('does not exist', 'fill', 'textbox Due', { value: '2031-04-31' })).toContain('sent: no');
  });

  test.runIf(engine === 'chromium')('a calendar that a refused day has left open is used again', async () => {
    const opener = form(`readonly onclick="if(!days().innerHTML)show(0)"`).replace(
      '<p>',
      '<div id=days style="position:absolute;background:#fff"></div><p align=right>',
    );
    await open(`${CALENDAR.replace('&lt;', '上月').replace('&gt;', '下月')}${opener}<script>last = 20</script>`);
    await refused('VALUE_MISMATCH', 'fill', 'textbox Due', { value: '2031-04-25' });
    await on('fill', 'textbox Due', { value: '2031-04-15' });
    expect(await saved()).toBe('2031-04-15');
  });

  test('an icon beside a read-only date is clicked only if it is for a calendar', async () => {
    const icon = (title, does) => `<img width=16 height=16 title=${title} onclick="${does}">`;
    await open(CALENDAR + form('readonly', icon('Calendar', 'show(0)')) + '<div id=days></div>');
    await on('fill', 'textbox Due', { value: '2031-03-14' });
    expect(await saved()).toBe('2031-03-14');
    await open(form('readonly', icon('Update', "hit('update')")));
    await refused('opened no calendar', 'fill', 'textbox Due', { value: '2031-03-14' });
    expect(hits()).toEqual(['2031-03-14']);
  });

  test.each([
    ['keys', slider('tabindex=0 onkeydown="put(level+5*(event.keyCode-38))"', '')],
    [
      'dragging',
      slider(
        'onmousedown="from=event.clientX-level*2;return false"',
        `document.onmousemove = function () { if (from) put(Math.round((event.clientX - from) / 10) * 5) };
         document.onmouseup = function () { from = 0 }`,
      ),
    ],
    [
      'clicks on its track',
      slider(
        'onclick="event.cancelBubble=true"',
        `h.parentNode.onclick = function (event) {
          put(Math.round(((event || window.event).clientX - this.getBoundingClientRect().left - 7) / 10) * 5) }`,
      ),
    ],
  ])('a slider is set by %s', async (_, markup) => {
    await open(markup);
    await on('fill', 'slider Level', { value: '70' });
    await refused('from 0 to 100', 'fill', 'slider Level', { value: '101' });
    await refused('shows "70"', 'fill', 'slider Level', { value: '71' });
    expect(await saved()).toBe('70');
  });

  test.runIf(engine === 'chromium')(
    "a caption's number counts as a slider's value only if it follows the handle",
    async () => {
      const captioned = (caption: string, script: string) =>
        `<p id=c>${caption}</p>${slider('tabindex=0 onkeydown="put(level+5*(event.keyCode-38));tell()"', `function tell(){${script}}`)}`
          .replace(/role=.*max=100/, '')
          .replace("h.setAttribute('aria-valuenow', level = n)", 'level = n');
      await open(captioned('Discount: 20%', `document.getElementById('c').innerHTML='Discount: '+level+'%'`));
      await on('fill', 'slider', { value: '35' });
      expect(await saved()).toBe('35');
      await open(captioned('Question 3', ''));
      await refused('did not follow', 'fill', 'slider', { value: '3' });
    },
  );

  test.runIf(engine === 'chromium')('a slider that shows no number is put at a share of its track', async () => {
    const bare = slider('tabindex=0 onkeydown="put(level+5*(event.keyCode-38))"', `h.style.marginLeft = '-7px'`);
    await open(bare.replace(/role=.*max=100/, '').replace("h.setAttribute('aria-valuenow', level = n)", 'level = n'));
    await refused('such as "65%"', 'fill', 'slider', { value: '65' });
    expect(await on('fill', 'slider', { value: '65%' })).toContain('65% of its track');
    expect(await saved()).toBe('65');
  });

  test.runIf(engine === 'chromium')('a separator that a date box has passed by itself is not typed', async () => {
    await open(`${form('value=10/01/2030')}<script>var box = document.forms[0].due, ends = [0, 3, 6, 11], part = 0, typed = '';
      var parts = box.value.split('/');
      function select() { box.setSelectionRange(ends[part], ends[part + 1] - 1) }
      function onwards() { part = Math.min(2, part + 1); typed = '' }
      box.addEventListener('keypress', function (event) {
        var size = ends[part + 1] - 1 - ends[part];
        event.preventDefault();
        if (/\\d/.test(event.key)) parts[part] = (typed += event.key).padStart(size, '0');
        if (event.key == '/' || typed.length == size) onwards();
        box.value = parts.join('/');
        requestAnimationFrame(select);
      })</script>`);
    await on('fill', 'textbox Due', { value: '02/5/2031' });
    expect(await saved()).toBe('02/05/2031');
  });

  const column = (count: number, at: number) =>
    `<div style="float:left;width:50px;height:80px;overflow:auto">${Array.from({ length: count }, (_, n) => `<div onclick="time[${at}]=two(${n})">${n}</div>`).join('')}</div>`;
  test.each([
    ['one box', `<input value=09:00 onchange="time=this.value.split(':')">`],
    [
      'columns behind a button',
      `<b onclick="dial.style.display=dial.style.display?'':'none'">Select time</b><div id=dial style="display:none;height:80px">${column(24, 0)}${column(60, 1)}</div>`,
    ],
  ])('a time of day is set in %s', async (_, clock) => {
    await open(`${CALENDAR}${form(`readonly onclick="show(0);picker.style.display=''"`)}
      <div id=picker style="display:none"><div id=days></div>${clock}<button onclick="take()">OK</button></div>
      <script>var time = ['09', '00'], day; pick = function (n) { day = n };
      function take() { document.forms[0].due.value = year + '-' + two(month) + '-' + two(day) + ' ' + time.join(':'); picker.style.display = 'none' }</script>`);
    await on('fill', 'textbox Due', { value: '2031-03-14 16:45' });
    expect(await saved()).toBe('2031-03-14%2016:45');
    // A date alone leaves the clock as it is.
    await refused('holds "2031-03-15 16:45"', 'fill', 'textbox Due', { value: '2031-03-15' });
  });

  test('a clock that the click on a day sets back is set again', async () => {
    await open(`${CALENDAR}${form(`readonly onclick="show(0);picker.style.display=''"`)}
      <div id=picker style="display:none"><div id=days></div><input id=dial value=09:00 onchange="take()"><button
      onclick="picker.style.display='none'">OK</button></div>
      <script>var day = 1; pick = function (n) { day = n; dial.value = '00:00'; take() };
      function take() { document.forms[0].due.value = year + '-' + two(month) + '-' + two(day) + ' ' + dial.value }</script>`);
    await on('fill', 'textbox Due', { value: '2031-03-14 16:45' });
    expect(await saved()).toBe('2031-03-14%2016:45');
  });

  test.runIf(engine === 'chromium')(
    'a clock that lacks the minute is found out before the day is clicked',
    async () => {
      await open(`${CALENDAR}${form(`readonly onclick="show(0);dial.style.display=''"`)}<div id=days></div>
      <div id=dial style="display:none">${column(24, 0)}${column(6, 1)}</div><script>var time = []; pick = hit</script>`);
      const before = hits().length;
      await refused('No day was clicked', 'fill', 'textbox Due', { value: '2031-03-14 16:45' });
      expect(hits()).toHaveLength(before);
    },
  );

  test.runIf(engine === 'chromium')('a slider that does not move is not clicked where a button is', async () => {
    await open(`<div style="position:relative;width:300px;height:12px"><span role=slider aria-label=Level aria-valuenow=20
      aria-valuemin=0 aria-valuemax=500 style="position:absolute;left:5px;width:14px;height:14px"></span>
      <button onclick="hit('Order')" style="position:absolute;left:100px;width:200px">Order</button></div>`);
    await refused('must be a number', 'fill', 'slider Level', { value: '50%' });
    await refused('shows "20"', 'fill', 'slider Level', { value: '400' });
    expect(hits()).not.toContain('Order');
  });

  test('a dialog that comes after its mask is in the answer to the click', async () => {
    await open(`<button onclick="veil.style.display='';setTimeout('ask.style.display=String()',350)">Reject</button>
      <div id=veil style="display:none;position:fixed;top:0;left:0;width:100%;height:100%;background:#888;z-index:5"></div>
      <div id=ask style="display:none;position:absolute;top:90px;z-index:6">Why?</div>`);
    expect(await on('click', 'button Reject')).toContain('Why?');
  });

  test('a suggestion is chosen by a search, by its whole label, or by its name without the code', async () => {
    await open(SUGGESTIONS);
    await on('select', 'textbox Supplier', { label: 'S30 - Northfield Oil', search: 'North' });
    expect(await on('select', 'textbox Supplier', { label: 'Harbour Ink' })).toMatch(/^selected "S20 - Harbour Ink"/);
    await on('select', 'textbox Supplier', { label: 'S10 - Northfield Paper' });
    expect(hits()).toEqual(['S30', 'S20', 'S10']);
  });

  test.runIf(engine === 'chromium')(
    'a longer name is not chosen, though it is the only suggestion, and nor is a line that finds none',
    async () => {
      for (const label of ['Northfield', 'Harbour', 'Quay']) {
        await open(SUGGESTIONS);
        await refused('showed no option', 'select', 'textbox Supplier', { label });
      }
      expect(hits()).toEqual([]);
    },
  );

  test('a link that shows a hidden select is chosen from, and another link is not clicked', async () => {
    await open(`<script>function el(id){return document.getElementById(id)}
      function pick(a){hit(el('v').innerHTML=a.innerHTML);el('o').style.display='none';return false}</script>
      <p><a href="#" id=v onclick="el('o').style.display='block'">Yes</a><select style="display:none"><option>Yes<option>No</select>
      <a href="#" onclick="hit('delete')">Delete</a></p><ul id=o style="display:none;position:absolute;background:#fff">
      <li><a href="#" onclick="return pick(this)">Yes</a><li><a href="#" onclick="return pick(this)">No</a></ul>`);
    await refused('is not a select', 'select', 'link Delete', { label: 'No' });
    await caller.call('browser_select', { ref: /\[(e\d+)\]/.exec(page)![1], label: 'No' });
    expect(hits()).toEqual(['No']);
  });

  test('a choice is read from the box that lies under a see-through one', async () => {
    await open(`<div style="position:relative"><input id=shown tabindex=-1 style="width:150px">
      <input title=Depot style="position:absolute;left:2px;top:0;width:146px;background:none" onclick="depots.style.display=''"></div>
      <div id=depots style="display:none" onclick="hit(shown.value=event.srcElement.innerText);this.style.display='none'">
      <div>North</div><div>South</div></div>`);
    await on('select', 'textbox Depot', { label: 'South' });
    expect(hits()).toEqual(['South']);
  });

  test('a radio button is checked through its skin', async () => {
    const radio = (
      id,
    ) => `<span style="position:relative;display:inline-block;width:20px;height:20px"><input type=radio name=r id=${id}
      style="position:absolute;opacity:0"><ins style="position:absolute;width:20px;height:20px"
      onclick="this.previousSibling.checked=true;hit('${id}')"></ins></span><label for=${id}>${id}</label>`;
    await open(radio('Road') + radio('Rail'));
    await on('set_checked', 'radio Rail', { checked: true });
    expect(hits()).toEqual(['Rail']);
  });

  test.each([4, -16])('a box that is drawn %i pixels below a label of no height', async (top) => {
    await open(`<style>label{display:inline-block;position:relative;width:16px;margin:20px 0}
      label:before{content:'';position:absolute;top:${top}px;width:16px;height:16px}</style>
      <label for=c></label><input type=checkbox id=c hidden onclick="hit(this.checked)"> Cot`);
    await on('set_checked', 'checkbox', { checked: true });
    expect(hits()).toEqual(['true']);
  });

  test.runIf(engine === 'ie')('an entry of a createPopup menu is clicked', async () => {
    // Chromium has no createPopup. This one has the documented document, isOpen, show and hide.
    await open(`<script>function createPopup() { return { document: document.implementation.createHTMLDocument(''),
      show: function () { this.isOpen = true }, hide: function () { this.isOpen = false } } }
      var menu = window.createPopup(), body = menu.document.body;
      body.innerHTML = '<div>Open</div>\\n<div>Delete</div>';
      body.firstChild.onclick = body.lastChild.onclick = function () { hit(this.innerHTML); menu.hide() }</script>
      <button onclick="menu.show(0, 0, 90, 40)">Menu</button>`);
    await on('click', 'button Menu');
    await refused('"Open", "Delete"', 'select', 'button Menu', { label: 'Copy' });
    expect(await on('select', 'button Menu', { label: 'Delete' })).toMatch(/^clicked "Delete" in the pop-up menu/);
    await refused('is not a select', 'select', 'button Menu', { label: 'Delete' });
    expect(hits()).toEqual(['Delete']);
  });

  test('an entry that is taken as the button goes down, and goes at once, is read back', async () => {
    await open(`<label>Room <input id=room readonly onclick="rooms.style.display = ''"></label>
      <div id=rooms style="display:none;position:absolute" onmousedown="hit(room.value = (event.target || event.srcElement).innerText); this.innerHTML = ''">
      <div>Single</div><div>Double</div></div>`);
    const before = hits().length;
    expect(await on('select', 'textbox Room', { label: 'Double' })).toContain('Double');
    expect(hits().slice(before)).toEqual(['Double']);
  });

  test('a drawn switch is clicked on the button inside it', async () => {
    await open(`<b>Cot</b> <span class="switch off" style="display:inline-block;padding:6px"><button style="width:44px;height:20px;cursor:pointer"
      onclick="this.parentNode.className = 'switch on'; hit('switched')"></button></span>`);
    await on('set_checked', 'checkbox Cot', { checked: true });
    expect(hits().at(-1)).toBe('switched');
  });

  test('an item as wide as the page is clicked on its words', async () => {
    await open(`<ul><li style="cursor:pointer"><b id=words>Rooms</b></ul>
      <script>document.body.onclick = function () { hit('on-' + (event.target || event.srcElement).id) }</script>`);
    await on('click', 'button Rooms');
    expect(hits().at(-1)).toBe('on-words');
  });

  test('a grid that counts presses by its own clock opens its editor', async () => {
    await open(`<table class=grid><tr><th>Key<th>Nights<tr><td>K1<td id=cell>4<tr><td>K2<td>5</table><script>var last = 0;
      cell.onmouseup = function () {
        if (new Date() - last < 200) cell.innerHTML = '<input size=3 onblur="hit(this.value); cell.innerHTML = this.value">';
        last = new Date();
      }</script>`);
    const found = await caller.call('browser_find', { query: 'K1', column: 'Nights' });
    await caller.call('browser_fill', { ref: /^ {4}\[(e\d+)/m.exec(found)![1], value: '7' });
    expect(hits().at(-1)).toBe('7');
  });

  test('a number that is only stepped is set by keys, from empty too', async () => {
    await open(`<label for=n>Nights</label><div id=n role=spinbutton tabindex=0 aria-valuemin=1 aria-valuemax=30
      style="width:90px;height:20px" onkeydown="step(event.keyCode)"></div><button onclick="hit(nights)">Save</button>
      <script>var nights = 0, n = document.getElementById('n');
      function step(key) { if (key == 38 || key == 40) n.setAttribute('aria-valuenow', n.innerHTML = nights += 39 - key) }</script>`);
    await on('fill', 'slider Nights', { value: '9' });
    await on('fill', 'slider Nights', { value: '4' });
    await refused('from 1 to 30', 'fill', 'slider Nights', { value: '31' });
    expect(await saved()).toBe('4');
  });

  test('a stepper that has its number only as text is not stepped the wrong way first', async () => {
    await open(`<div role=spinbutton aria-label=Guests tabindex=0 style="width:90px"
      onkeydown="hit(this.innerHTML = +this.innerHTML + 39 - event.keyCode)">5</div>`);
    await on('fill', 'slider Guests = 5', { value: '3' });
    expect(hits()).toEqual(['4', '3']);
  });

  test('a date that a label shows is picked through the button beside it', async () => {
    await open(`${CALENDAR}<form><input type=hidden name=due></form><label for=b>Due</label><div style="width:200px">
      <button id=b type=button aria-haspopup=dialog onclick="show(0)" style="width:24px;height:24px"></button>
      <label id=shown for=b>No day yet</label></div>
      <div id=days onclick="shown.innerHTML=document.forms[0].due.value||'No day yet'"></div>
      <button onclick="hit(document.forms[0].due.value)">Save</button>`);
    await on('fill', 'select Due', { value: '2031-04-14' });
    expect(await saved()).toBe('2031-04-14');
  });

  test.runIf(engine === 'chromium')('the prefix of a mask that calls itself empty is not typed again', async () => {
    await open(`${form('')}<script>var box = document.forms[0].due, typed = '';
      var write = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set;
      function drawn() { return '+7 ' + (typed + '___').slice(0, 3) }
      function draw() { write.call(box, drawn()) }
      Object.defineProperty(box, 'value', { get: function () { return typed && drawn() }, set: function () {} });
      box.addEventListener('focus', draw);
      box.addEventListener('keypress', function (event) { event.preventDefault(); typed += event.key.replace(/\\D/, ''); draw() });
      </script>`);
    await on('fill', 'textbox Due', { value: '+7 123' });
    expect(await saved()).toBe('+7%20123');
  });

  test.runIf(engine === 'chromium')(
    'a hover waits for a menu that lets the pointer through as it unfolds',
    async () => {
      // The item begins to take the pointer only once it has been tested for cover.
      await open(`<div id=menu style="position:absolute;pointer-events:none"><a href=# onmouseover="hit('over')">Export</a></div>
      <script>var at = document.elementFromPoint;
      document.elementFromPoint = function (x, y) { setTimeout(function () { menu.style.pointerEvents = '' }, 100); return at.call(this, x, y) }</script>`);
      await on('hover', 'link Export');
      expect(hits()).toEqual(['over']);
    },
  );
});
