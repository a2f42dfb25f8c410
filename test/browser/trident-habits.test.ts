// Habits of IE's that Chromium lacks, on the stand-in at its most hostile. Pages are masked too, and shown at 150%.
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { type Caller, refIn } from '../../src/selftest/caller.ts';
import { type Site, startSite } from '../../src/selftest/site.ts';
import { CONTENT_ORIGIN, FIRST_BOX, SCALE } from '../../src/engines/attach/scripts.ts';
import { MODES, type Mode, type StandIn, startStandIn } from '../rigs/stand-in/index.ts';
import { connect } from '../support/server.ts';

let standIn: StandIn;
let caller: Caller;
let page: string;
const sites = new Map<Mode, Site>();

beforeAll(async () => {
  for (const mode of MODES) sites.set(mode, await startSite(mode));
  standIn = await startStandIn({ habits: { hostile: true, masksPages: true, scale: 1.5 } });
  caller = await connect(['--engine', 'ie', '--webdriver-url', standIn.url, '--allow-script']);
  await caller.call('browser_start', { url: at(11, '') });
});
beforeEach(() => sites.forEach((site) => (site.requests.length = 0)));
afterAll(async () => {
  await caller.close();
  await standIn.close();
  for (const site of sites.values()) await site.close();
  expect(standIn.violations).toEqual([]);
});

const EL = '<script>function el(id){return document.getElementById(id)}</script>';
const at = (mode: Mode, markup: string, options?) => sites.get(mode)!.page(EL + markup, options);
const open = async (mode: Mode, markup: string) =>
  (page = await caller.call('browser_navigate', { url: at(mode, markup) }));
const framed = (mode: Mode, markup: string) =>
  `<iframe name=work width=600 height=200 src="${at(mode, markup)}"></iframe>`;
const on = (words: string, more = {}) => ({ ref: refIn(page, words), ...more });
const click = (words: string, more = {}) => caller.call('browser_click', on(words, more));
const fill = (words: string, value: string, mode?: string) => caller.call('browser_fill', on(words, { value, mode }));
const hits = () =>
  [...sites.values()].flatMap(({ requests }) => requests.flatMap((url) => url.match(/(?<=\/hit\/).*/) ?? []));
const timesIn = (text: string, words: string) => text.split(words).length - 1;
/** Gives an element a property that Chromium would not. */
const define = (id: string, name: string, body: string) =>
  `<script>el('${id}').__defineGetter__('${name}',function(){${body}})</script>`;

describe('a page in too new a mode', () => {
  const BASIC = '<script language=VBScript>Sub Go\nEnd Sub</script>Orders';

  test('VBScript is a sign of it in mode 11, and only there', async () => {
    expect(await open(11, BASIC)).toMatch(/has VBScript.*mode is probably wrong.*browser_navigate.*browser_attach/);
    expect(await open(7, BASIC)).not.toContain('probably wrong');
  });

  test.each([
    ["Object doesn't support property or method 'attachEvent'", true],
    ['对象不支持“attachEvent”属性或方法', true],
    ["Object doesn't support property or method 'attachFile'", false],
  ])('the error %s is a sign of it: %s', async (error, isSign) => {
    await open(11, `<script>function go(){throw new Error("${error}")}</script><button onclick="go()">Go</button>`);
    expect((await click('button Go')).includes('mode is probably wrong')).toBe(isSign);
    expect((await caller.call('browser_logs')).includes('mode is probably wrong')).toBe(isSign);
  });
});

describe('overlapping tags', () => {
  test('a node under two parents is read once, and equal texts are all kept', async () => {
    await open(7, '<div><font>Total due <input type=button value=Pay></font></div><p>Again<br>Again');
    for (const text of [page, await caller.call('browser_read')]) {
      expect(['Total due', 'Again'].map((words) => timesIn(text, words))).toEqual([1, 2]);
    }
    expect(timesIn(page, 'Pay')).toBe(1);
  });

  test('a long page is read to its end, though the way there leads out of the parent', async () => {
    await open(
      8,
      `<div id=f><div id=d>${'<i></i>'.repeat(6100)}</div></div><p id=e><input type=button value=Next></p>
      ${define('d', 'nextSibling', "return el('e')")}${define('f', 'nextSibling', 'return null')}`,
    );
    expect(page).toContain('button Next');
  });
});

describe.each([9, 10] as const)('the two lists of listeners in mode %i', (mode) => {
  const listen = (id: string, type: string) => `<script>
    el('${id}').attachEvent('on${type}',function(){hit('attached')});
    el('${id}').addEventListener('${type}',function(){hit('standard')},false)</script>`;

  test('each listener hears a choice once, and the handler stays', async () => {
    await open(
      mode,
      `<div id=d>Area <select onchange="hit('own'+window.event.srcElement.selectedIndex)"><option>N<option>S<option>W</select></div>${listen('d', 'change')}`,
    );
    for (const label of ['S', 'W']) await caller.call('browser_select', on('select Area', { label }));
    expect(hits()).toEqual(['own1', 'attached', 'standard', 'own2', 'attached', 'standard']);
  });

  test('a press that a handler keeps to itself reaches neither list further up', async () => {
    await open(
      mode,
      `<div id=d><button id=b onmousedown="window.event.cancelBubble=true">Go</button></div>${listen('b', 'mousedown')}${listen('d', 'mousedown')}`,
    );
    await click('button Go');
    expect(hits()).toEqual(['attached', 'standard']);
  });
});

test.each([7, 11] as const)('in mode %i what is inside a disabled container is disabled', async (mode) => {
  await open(
    mode,
    `<div disabled><p>Amount <input value=10> <span><input type=button value=Approve onclick="hit('approve')"></span></div>
    <input type=button value=Back onclick="hit('back')">`,
  );
  expect(page).toMatch(/Amount.* disabled[^]*Approve disabled/);
  await caller.refusal('NOT_INTERACTABLE', 'browser_click', on('button Approve'));
  await caller.refusal('NOT_INTERACTABLE', 'browser_fill', on('textbox Amount', { value: '1' }));
  await click('button Back');
  expect(hits()).toEqual(['back']);
});

describe.each([7, 10] as const)('a script link in mode %i', (mode) => {
  test.each(['href="javascript:;" onclick="el(\'f\').submit();return false"', 'href="javascript:el(\'f\').submit()"'])(
    'the page that <a %s> asks for is waited for',
    async (link) => {
      const saved = at(mode, 'Saved as 42', { delayMs: 1500 });
      await open(mode, framed(mode, `<form id=f method=post action="${saved}"></form><a ${link}>Save</a>`));
      expect(await click('link Save')).toMatch(/Saved as 42|still loading/);
    },
  );

  test.each(['', 'window.event.cancelBubble=true'])('one that stays is not waited for (%s)', async (onclick) => {
    await open(mode, `<p><a href="javascript:void(el('o').innerHTML='Shown')" onclick="${onclick}">Show</a><p id=o>`);
    const answer = await click('link Show');
    expect(answer).toContain('Shown');
    expect(answer).not.toContain('loading');
  });
});

test('a link that a delegated handler cancels does not hide the departure that the handler begins', async () => {
  const saved = at(7, 'Saved as 42', { delayMs: 1500 });
  const form = at(
    7,
    `<form id=f method=post action="${saved}"></form><a href="javascript:;">Save</a><script>function jQuery(){}
    jQuery._data=function(o){return o==document&&{click:[{selector:'a'}]}};
    document.attachEvent('onclick',function(){el('f').submit();return false})</script>`,
  );
  // A frame's first page may run unmasked.
  await open(7, framed(7, `<script>location.replace('${form}')</script>`));
  await caller.call('browser_wait_text', { text: 'Save' });
  page = await caller.call('browser_snapshot');
  expect(await click('link Save')).toMatch(/Saved as 42|still loading/);
  await expect.poll(() => sites.get(7)!.hits(saved)).toBe(1);
});

test.each([7, 9, 11] as const)(
  'in mode %i a typed field tells of its change once, whoever takes the focus',
  async (mode) => {
    await open(
      mode,
      `City <input onchange="hit(this.value)"> Street <input onchange="hit(this.value)"><button onclick="hit('save')">Save</button>`,
    );
    await fill('textbox City', 'Oslo');
    await caller.call('browser_press_key', on('textbox City', { key: 'Tab' }));
    await fill('textbox Street', 'Kai');
    await click('button Save');
    expect(hits()).toEqual(['Oslo', 'Kai', 'save']);
  },
);

test('a frame that cannot say what has the focus is filled', async () => {
  await open(9, framed(9, `City <input onchange="hit(this.value)"> Street <input onchange="hit(this.value)">`));
  await fill('textbox City', 'Oslo', 'dom');
  await caller.call('browser_fill_many', { fields: [on('textbox Street', { value: 'Kai' })], mode: 'dom' });
  expect(hits()).toEqual(['Oslo', 'Kai']);
});

test('in mode 8 the rows that a filter has left are the ones read', async () => {
  const row = (n: number) => `<tr${n < 150 || n > 152 ? ' style="display:none"' : ''}><td>${n}<td>item ${n}`;
  await open(
    8,
    `<table><thead><tr><th>No<th>Name<tbody>${Array.from({ length: 300 }, (_, n) => row(n)).join('')}</table>`,
  );
  expect(page.match(/item \d+/g)).toEqual(['item 150', 'item 151', 'item 152']);
});

test('a jQuery that numbers whatever it is asked about is asked only about what it has numbered', async () => {
  await open(
    7,
    `<div id=a>Open</div><div>Plain</div><script>var numbered=0,store={};function jQuery(){}
    jQuery.data=function(o,key){var id=o.jQuery1357||(o.jQuery1357=++numbered);if(o.nodeType&&id>1)hit('stamped');return key&&store[id]};
    jQuery.data(el('a'));store[1]={click:{1:jQuery}}</script>`,
  );
  expect(page).toMatch(/button Open/);
  expect(hits()).toEqual([]);
});

describe.each([5, 7, 8] as const)('a scale of 1.5 in mode %i', (mode) => {
  const FAR = `<input id=b type=button value=Far onclick="hit('far')" onmouseover="hit('over')"
    style="position:absolute;left:1100px;top:600px;width:60px;height:20px">`;

  test("the far corner is within reach, and IEDriver's click is not sent", async () => {
    await open(mode, FAR);
    expect(await caller.refusal('NOT_INTERACTABLE', 'browser_click', on('button Far', { mode: 'native' }))).toMatch(
      /sent: no.*scale other than 100%/,
    );
    await caller.call('browser_hover', on('button Far'));
    await click('button Far');
    expect(hits()).toEqual(['over', 'over', 'far']);
    expect(await caller.call('browser_inspect_element', on('button Far'))).toMatch(/width\W+60\b/);
  });

  test("an attached tab's scripts give the page's pixels and the scale", async () => {
    await open(mode, FAR);
    const ask = async (body: string) =>
      JSON.parse(await standIn.byHand(`var d=document,e=el('b');return (function(e,d){${body}})(e,d)`));
    const border = mode < 8 ? 2 : 0;
    expect(await ask(FIRST_BOX)).toMatchObject({
      left: expect.closeTo(1100 + border, 0),
      top: expect.closeTo(600 + border, 0),
    });
    expect((await ask(CONTENT_ORIGIN)).x).toBeLessThan(1115);
    expect((await ask(SCALE)).scale).toBeCloseTo(1.5);
  });
});

test("a placeholder's own input event is not a stray key", async () => {
  await open(
    11,
    `Find <input id=a placeholder=Any> Name <input onchange="hit(this.value)"><script>el('a').focus()</script>`,
  );
  expect(await fill('textbox Name', 'Ann')).toContain('(native)');
  standIn.inject({ kind: 'lost' });
  await caller.refusal('NOT_DELIVERED', 'browser_fill', on('textbox Find', { value: 'x' }));
});

test('an id or a name that is not marked as specified is still read', async () => {
  await open(7, '<p><label for=q>Quantity</label><p>Pieces<p><input id=q name=qty>');
  expect(page).toContain('textbox Quantity');
  expect(await caller.call('browser_read', { format: 'html' })).toMatch(/<input[^>]* name="qty"/);
});

test('a script runs in a frame that refuses the arrays of another window', async () => {
  await open(8, framed(8, 'City <input value=Oslo>'));
  expect(await caller.call('browser_evaluate', on('textbox City', { script: 'return element.value' }))).toContain(
    'Oslo',
  );
});

test('a request constructor that cannot be put back does not leave the fields unfinished', async () => {
  await open(8, 'City <input> Street <input>');
  const fields = [on('textbox City', { value: 'Oslo' }), on('textbox Street', { value: 'Kai' })];
  expect(await caller.call('browser_fill_many', { fields, mode: 'dom' })).toContain('filled and read back');
  expect(await caller.call('browser_logs')).toContain('nothing new');
});

test("a page's own function called fetch is left alone", async () => {
  await open(
    8,
    `<script>function fetch(a,b,c){hit(c)}</script>City <input onchange="fetch(1,2,'third');hit('after')">`,
  );
  await caller.call('browser_fill_many', { fields: [on('textbox City', { value: 'Oslo' })], mode: 'dom' });
  expect(hits()).toEqual(['third', 'after']);
});

test('looking at a VBScript handler does not run it', async () => {
  const handlers = ['focus', 'change', 'blur', 'contextmenu'].map((type) => `on${type}="hit('${type}')"`);
  await open(7, `City <input language=VBScript ${handlers.join(' ')}>`);
  expect(hits()).toEqual([]);
  await caller.call('browser_fill_many', { fields: [on('textbox City', { value: 'Oslo' })], mode: 'dom' });
  expect(hits()).toEqual(['focus', 'change', 'blur']);
});

test('a block is aimed at as a whole, as the driver does, and not at its first line', async () => {
  await open(
    7,
    `<div style="width:600px;height:100px" onclick="" onmousemove="hit(window.event.clientY>40?'middle':'top')"><a href="#">Open it</a> now</div>`,
  );
  await caller.call('browser_click', { ref: /\[(e\d+)\]/.exec(page)![1] });
  expect(hits()).toEqual(['middle']);
});

test('a data island is not part of the page, until its tag is unknown', async () => {
  const ISLAND = '<xml id=data><row>Island</row></xml><comment>Remark</comment>Orders';
  expect(await open(9, ISLAND)).not.toMatch(/Island|Remark/);
  expect(await open(10, ISLAND)).toMatch(/Island/);
});

describe.each([7, 11] as const)('in mode %i, an element whose every read throws', (mode) => {
  const SPOIL = `<script>function spoil(e,but){var names=[];for(var name in e)if(name!=but)names.push(name);
    names.push('currentStyle','sourceIndex','isDisabled');
    for(var i=0;i<names.length;i++)e.__defineGetter__(names[i],function(){throw new Error('Unspecified error.')})}</script>`;
  const KINDS = ['object', 'div', 'input', 'img', 'iframe', 'script', 'form', 'a', 'label', 'select'];

  test.each(['', 'nodeName'])('but for "%s" spoils nothing around it', async (but) => {
    const spoiled = KINDS.map((tag) => `<${tag} id=x${tag} style="width:9px;height:9px"></${tag}>`).join('');
    await open(
      mode,
      `${SPOIL}<h1>Order SO-1</h1><div>Before ${spoiled} After</div>
      <form onsubmit="hit(el('c').value);return false">City <input id=c><input type=submit value=Save></form>
      <script>var all=[${KINDS.map((tag) => `el('x${tag}')`)}];for(var n=0;n<all.length;n++)spoil(all[n],'${but}')</script>`,
    );
    expect(page).toMatch(/Before[^]*After/);
    expect(await caller.call('browser_read')).toMatch(/Before[^]*After/);
    await fill('textbox City', 'Oslo');
    await click('textbox City', { action: 'submit' });
    expect(hits()).toEqual(['Oslo']);
  });
});

test('an SVG picture, which has no scrollIntoView, is reached below the fold', async () => {
  await open(11, `<p style="height:3000px">Plan</p><div><svg width=99 height=40 onclick="hit('room')"></svg></div>`);
  const [ref] = /\be\d+/.exec(await caller.call('browser_find', { query: 'svg', by: 'tag' }))!;
  await caller.call('browser_click', { ref });
  expect(hits()).toEqual(['room']);
});

describe('a scripted click', () => {
  const BEHIND = `<script>document.hasFocus=function(){return false};
    function mute(event){if(event.isTrusted)event.stopImmediatePropagation()}
    addEventListener('focus',mute,true);addEventListener('blur',mute,true)</script>`;
  const IN_FRONT = '<script>document.hasFocus=function(){return true}</script>';
  const FORM = `<label>Due <input readonly onfocus="hit('focus')" onblur="hit('blur')"></label><button onclick="hit('save')">Save</button>`;

  test.each([
    ['behind another', BEHIND],
    ['in front', IN_FRONT],
  ])('in a window %s, a field is entered and left once', async (_, script) => {
    await open(11, `${script}<label>Note <input></label>${FORM}`);
    // The driver's keys bring the stand-in's window to the front.
    await fill('textbox Note', 'x');
    await click('textbox Due');
    await click('button Save');
    expect(hits().sort()).toEqual(['blur', 'focus', 'save']);
  });

  test.each([
    ['', ['click', 'mousedown', 'mouseup', 'pointerdown', 'pointerup']],
    ['pointerdown', ['click', 'pointerdown', 'pointerup']],
  ])('in mode 11 has pointer events, as a mouse has; cancelled: %s', async (cancelled, heard) => {
    await open(
      11,
      `<button id=b>Open</button><script>['pointerdown','mousedown','pointerup','mouseup','click'].forEach(function(type){
      el('b').addEventListener(type,function(event){hit(type);if(type=='${cancelled}')event.preventDefault()})})</script>`,
    );
    await click('button Open');
    expect(hits().sort()).toEqual(heard);
  });
});

test.each([7, 8] as const)('a drag in mode %i tells the page where in the window the pointer is', async (mode) => {
  await open(
    mode,
    `<button style="margin-left:300px" onmousedown="from=event.clientX">Handle</button>
    <script>var from;document.attachEvent('onmouseup',function(event){hit([from>300,event.clientX-from].join('-'))})</script>`,
  );
  await caller.call('browser_drag', on('button Handle', { dx: 120 }));
  expect(hits()).toEqual(['true-120']);
});

test.each([
  [7, 'event.detail/3'],
  [8, '-event.wheelDelta/120'],
] as const)('in mode %i the wheel tells its direction by %s, and a slow turn ends early', async (mode, notch) => {
  await open(
    mode,
    `<div style="position:relative;width:300px;height:200px"><div id=rows></div>
    <div style="position:absolute;right:0;top:0;width:12px;height:200px">
    <div id=thumb style="position:absolute;width:12px;height:40px;background:#888"></div></div></div><script>var first=0;
    function draw(){for(var i=first,html='';i<first+8;i++)html+='<tr height=22><td>P-'+i+'<td>Bolt';
      el('rows').innerHTML='<table width=288 cellspacing=0><tr height=22><th>No<th>Item'+html+'</table>';el('thumb').style.top=first*20+'px'}
    var notches=0;draw();el('rows').attachEvent('onmouseout',function(){hit(first+(notches<500?'':'-long'));notches=0});
    el('rows').attachEvent('onmousewheel',function(event){notches++;for(var end=+new Date+2;new Date<end;);
      first=Math.max(0,Math.min(8,first+${notch}));draw()})</script>`,
  );
  await caller.call('browser_scroll', on('table', { direction: 'bottom' }));
  expect([...new Set(hits())]).toEqual(['8']);
});
