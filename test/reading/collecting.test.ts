// Rows that a grid does not show at once: behind a pager, or drawn only on scrolling.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { serverForTest } from '../support/server.ts';
import { linesIn, sharedReader } from './support.ts';

const reader = sharedReader();

/** Three pages of two rows. `pager(page)` is the source of an expression that gives the pager's markup. */
const paged = (pager: string, turn = 'show(to)') => `<div id=grid></div><script>
  function go(to){hit('turn');${turn}}
  function link(to,text){return '<a href="#" onclick="go('+to+');return false">'+text+'</a> '}
  function show(p){p=Math.min(p,3);document.getElementById('grid').innerHTML='<table><tr><th>No<th>Item'+
    '<tr><td>0'+(2*p-1)+'<td>Bolt<tr><td>0'+2*p+'<td>Nut'+${pager}}
  show(+location.hash.slice(1)||1)</script>`;
const NEXT = `'</table>共 6 条 '+(p<3?link(p+1,'下一页'):'下一页')`;
const NUMBERS = `'<tr><td colspan=2>'+[1,2,3].map(function(n){return n==p?'<span>'+n+'</span> ':link(n,n)}).join('')+'</table>'`;
const ALL = ['No | Item', '01 | Bolt', '02 | Nut', '03 | Bolt', '04 | Nut', '05 | Bolt', '06 | Nut'];

async function read(markup: string, args = {}) {
  const before = reader.site.hits('turn');
  const ref = refIn(await reader.open(markup), 'table');
  const answer = await reader.caller.call('browser_read_table', { ref, ...args });
  return { answer, rows: linesIn(answer.slice(answer.indexOf('headers:'))), turns: reader.site.hits('turn') - before };
}

test.each([
  ['a Next link', paged(NEXT)],
  ['page numbers inside the table', paged(NUMBERS)],
  ['Next beside the page number', paged(`'</table>Page '+p+' of 3 '+link(p+1,'Next')`)],
  ['an arrow in the last row', paged(`'<tr><td colspan=2>&lt; '+(p<3?link(p+1,'>'):'>')+'</table>'`)],
  [
    'a grid that stays empty for a while',
    paged(
      NEXT,
      `document.getElementsByTagName('tbody')[0].innerHTML='<tr><th>No<th>Item';setTimeout(function(){show(to)},to==2?3500:0)`,
    ),
  ],
  [
    'buttons in the last row that say nothing of pages',
    paged(
      `'<tr><td colspan=2><button>First</button><button>Previous</button><button onclick="go('+(p+1)+')" '+(p<3?'':'disabled')+'>Next</button></table>'`,
    ),
  ],
  [
    'numbers of which one is marked',
    paged(
      `'</table><div>总 6 条 '+[1,2,3].map(function(n){return '<b class="knob'+(n==p?' knob-selected':'')+'" onclick=go('+n+')>'+n+'</b> '}).join('')+'</div>'`,
    ),
  ],
  [
    'arrows beside a range in another language',
    paged(`'</table><p>Zeile '+(2*p-1)+' bis '+2*p+' von 6 '+link(p+1,'>')`),
  ],
  [
    'an icon that only its class explains',
    paged(`'</table><p>Page '+p+' of 3 <button class=go-next title=Weiter onclick=go('+(p+1)+')>▸</button>'`),
  ],
  ['a pager that loads a new page', paged(NEXT, 'location.hash=to;location.reload()')],
])('%s is followed to the end, one click a page', async (_, markup) => {
  expect(await read(markup, { pages: 9 })).toMatchObject({
    rows: ALL,
    turns: 2,
    answer: expect.stringContaining('Found no next page'),
  });
});

test('a button that adds rows is pressed until it has gone, and each row is read once', async () => {
  const growing = `<table id=list><tr><th>No<th>Item</table><button id=more onclick="hit('turn');add()"></button><script>var n=0;
    function add(){['Bolt','Nut'].forEach(function(item){list.insertRow(-1).innerHTML='<td>0'+ ++n+'<td>'+item});
    more.innerHTML='More ['+n+' / 6]';more.hidden=n==6}add()</script>`;
  const { answer, ...rest } = await read(growing, { pages: 9 });
  expect([rest, /partial/.test(answer)]).toEqual([{ rows: ALL, turns: 2 }, false]);
  expect(await read(growing)).toMatchObject({
    turns: 0,
    answer: expect.stringContaining('states 6 rows; 2 were read'),
  });
});

test('nothing is clicked unless asked, and no more pages than asked', async () => {
  expect(await read(paged(NEXT))).toMatchObject({
    turns: 0,
    answer: expect.stringContaining('states 6 rows; 2 were read'),
  });
  expect(await read(paged(NEXT), { pages: 2 })).toMatchObject({ turns: 1, rows: ALL.slice(0, 5) });
  expect(await read(paged(NEXT), { pages: 9, limit: 3 })).toMatchObject({
    turns: 0,
    answer: expect.stringContaining('would not fit'),
  });
});

test.each([
  ['stays on the last page', `'</table>'+link(p+1,'Next page')`],
  ['goes round', `'</table>'+link(p%3+1,'Next page')`],
])('a pager that %s is left at the repeat', async (_, pager) => {
  expect(await read(paged(pager), { pages: 9 })).toMatchObject({
    rows: ALL,
    turns: 3,
    answer: expect.stringContaining('no new rows'),
  });
});

test.each([
  `link(1,'Back')+link(2,'Next')`,
  `link(2,'下一步')`,
  `'全30件 <input type=submit value=次へ onclick=go(2)>'`,
  `'共30条记录 <input type=button value=">" onclick=go(2)>'`,
  `link(1,'First')+link(1,'Previous')+link(2,'Next')+link(3,'Last')`,
  `'Rating: 1 '+link(2,2)+link(3,3)`,
  `'Page 1 of 1 '+link(2,'>')`,
  `'共 2 条 '+link(2,'下一页')`,
])('%s is not followed', async (bar) => {
  expect(await read(paged(`'</table><p>'+${bar}`), { pages: 9 })).toMatchObject({ turns: 0 });
});

test('a pager that turns as the button goes down is followed, one press a page', async () => {
  const pager = `'</table><p>Page '+p+' of 3 <b style="cursor:pointer" onmousedown=go('+(p+1)+')>Next</b>'`;
  const { answer, ...rest } = await read(paged(pager), { pages: 9 });
  expect(rest).toEqual({ rows: ALL, turns: 2 });
  expect(answer).not.toContain('partial');
});

test('a table is partial where the page states more rows, and no pager is known', async () => {
  const { answer } = await read(paged(`'</table><p>共 6 条 '+link(2,'继续')`), { pages: 9 });
  expect(answer).toMatch(/total_rows: 2\+\n[^]*partial: The page states 6 rows/);
});

test('so is one whose pager has a frame of its own', async () => {
  const { site, caller } = reader;
  const frames = [
    '<table><tr><th>No<th>Item<tr><td>01<td>Bolt<tr><td>02<td>Nut</table>',
    'Page 1 of 3 <a href=#>Next</a>',
  ];
  const markup = frames.map(
    (one, at) => `<iframe src="${site.page(one)}" style="display:block;height:${at ? 40 : 200}px"></iframe>`,
  );
  const ref = refIn(await reader.open(markup.join('')), 'table');
  expect(await caller.call('browser_read_table', { ref })).toContain('speaks of further pages');
});

test('a grid that declares its count of rows is partial only while it has fewer', async () => {
  const grid = (count: number) => `<table role=grid aria-rowcount=${count}><tr><th>No<th>Item<tr><td>1<td>Bolt</table>`;
  expect((await read(grid(9))).answer).toContain('partial: The page states 8 rows');
  expect((await read(grid(2))).answer).not.toContain('partial');
  expect((await read(grid(3).replace('</table>', '<tr height=20><td><td>$&'))).answer).not.toContain('partial');
});

test.each(['<button onclick=hit("turn")>$&</button>', '<a href=# onclick=hit("turn")>$&</a>'])(
  "a form's record navigator of %s is neither pressed nor taken for a pager",
  async (control) => {
    const bar = 'First Previous Next Last'.replace(/\w+/g, control);
    const form = `<table><tr><th>Field<th>Content<tr><td>Name<td>Ann<tr><td>Phone<td>5512<tr><td colspan=2>${bar}</table>`;
    expect(await read(form, { pages: 9 })).toMatchObject({
      turns: 0,
      rows: ['Field | Content', 'Name | Ann', 'Phone | 5512'],
    });
    expect((await read(form)).answer).not.toMatch(/pager|partial/);
  },
);

test('--read-only turns no page', async () => {
  const caller = await serverForTest(['--read-only']);
  const ref = refIn(await caller.call('browser_start', { url: reader.site.page(paged(NEXT)) }), 'table');
  await caller.refusal('POLICY', 'browser_read_table', { ref, pages: 2 });
});

test('a grid of blocks that draws only the rows in view is scrolled through, equal rows included', async () => {
  const { answer } = await read(
    `<style>.cell{float:left;width:80px;height:20px}.row{position:absolute;width:160px;height:20px}</style>
    <div><div style="height:20px"><div class="header cell">No</div><div class="header cell">Item</div></div></div>
    <div id=box style="height:200px;width:200px;overflow:auto"><div id=all style="position:relative;height:800px"></div></div>
    <script>var box=document.getElementById('box');box.onscroll=function(){var html='',first=box.scrollTop/20|0;
    for(var i=first;i<first+11&&i<40;i++)html+='<div class=row style="top:'+i*20+'px"><div class=cell>'+(i>>1)+'</div><div class=cell>Bolt</div></div>';
    document.getElementById('all').innerHTML=html};box.onscroll()</script>`,
    { save_as: 'virtual.csv', limit: 1 },
  );
  const rows = readFileSync(/saved: (.*)/.exec(answer)![1], 'utf8')
    .trim()
    .split('\r\n');
  expect(rows).toEqual(['No,Item', ...Array.from({ length: 40 }, (_, index) => `${index >> 1},Bolt`)]);
  expect(answer).not.toContain('partial');
  expect(await reader.caller.call('browser_snapshot')).toMatch(/more on scrolling.*\n.*\n {4}0 \| Bolt/);
});

const scrolling = (script: string) => `<div id=box style="height:200px;width:300px;overflow:auto"></div><script>
  function draw(from,to,above,below){for(var html='';from<to;)html+='<tr height=20><td>P-'+from+++'<td>Bolt';
    box.innerHTML='<table cellspacing=0 cellpadding=0><tr><th>No<th>Item<tr height='+above+'></tr>'+html+'<tr height='+below+'></table>'}
  box.style.overflowAnchor='none';${script}</script>`;

test.each([
  [
    'drops as many rows as it adds',
    80,
    `var from=0;draw(0,30,0,0);box.onscroll=function(){if(from<50&&box.scrollTop>400){from+=10;draw(from,from+30,0,0);box.scrollTop=200}}`,
  ],
  [
    'draws more than a hundred rows at a time',
    400,
    `(box.onscroll=function(){var from=Math.min(280,(box.scrollTop/2000|0)*100);draw(from,from+120,from*20,(280-from)*20)})()`,
  ],
  [
    'draws its rows only when the scrolling has stopped',
    30,
    `function at(count){var from=Math.min(18,box.scrollTop/20|0);draw(from,from+count,from*20,(30-from-count)*20)}
    at(12);box.onscroll=function(){at(1);clearTimeout(box.timer);box.timer=setTimeout(function(){at(12)},500)}`,
  ],
])('a grid that %s is read to its end', async (_, count, script) => {
  const { answer, rows } = await read(scrolling(script), { limit: 1000 });
  expect(rows.slice(1)).toEqual(Array.from({ length: count }, (_, at) => `P-${at} | Bolt`));
  expect(answer).not.toContain('partial');
});

/** Forty rows, of which eight are drawn, beside a scroll bar that is two blocks. */
const withDrawnBar = (hearsWheel: boolean, drawn = 8) => `<div style="position:relative;width:300px;height:200px">
  <div id=rows></div><div style="position:absolute;right:0;top:0;width:12px;height:200px">
  <div id=thumb style="position:absolute;width:12px;height:40px;background:#888"></div></div></div><script>var top0=0;
  function draw(){for(var i=top0,html='';i<top0+${drawn};i++)html+='<tr height=22><td>P-'+i+'<td>Bolt';
    rows.innerHTML='<table width=288 cellspacing=0><tr height=22><th>No<th>Item'+html+'</table>';thumb.style.top=top0*5+'px'}
  ${hearsWheel ? `rows.onwheel=function(event){top0=Math.max(0,Math.min(32,top0+(event.deltaY>0?1:-1)));draw();return false};` : ''}draw()</script>`;

test('a grid that draws its own scroll bar is read to its end by the wheel, and left at its top', async () => {
  const { answer, rows } = await read(withDrawnBar(true));
  expect(rows.slice(1)).toEqual(Array.from({ length: 40 }, (_, at) => `P-${at} | Bolt`));
  expect(answer).not.toContain('partial');
  expect(await reader.caller.call('browser_snapshot')).toMatch(/more on scrolling[^]*P-0 /);
});

test('a turn that passes rows by is taken back', async () => {
  // The first notches move a row each, and every later one three.
  const faster = withDrawnBar(true).replace('(event.deltaY>0?1:-1)', '(event.deltaY>0?1:-1)*(top0<3?1:3)');
  const { answer, rows } = await read(faster);
  expect([rows.length, /partial/.test(answer)]).toEqual([41, false]);
});

test('a spare row that holds an earlier text is not kept', async () => {
  const { rows } = await read(withDrawnBar(true, 9).replace("P-'+i+'", "P-'+(top0>9&&i==top0+8?2:i)+'"));
  expect(rows.slice(1)).toEqual(Array.from({ length: 40 }, (_, at) => `P-${at} | Bolt`));
});

test('a last row that repeats another is kept, though the track ends above it', async () => {
  const short = withDrawnBar(true)
    .replace('width:12px;height:200px', 'width:12px;height:172px')
    .replace('top0*5', 'top0*4');
  const { rows } = await read(short.replace("P-'+i+'", "P-'+(i==39?2:i)+'"));
  expect([rows.length, rows.at(-1)]).toEqual([41, 'P-2 | Bolt']);
});

test('one that does not hear the wheel is marked as partial', async () => {
  expect((await read(withDrawnBar(false))).answer).toMatch(/total_rows: 8\+\npartial:/);
});

test('so is one that has drawn several screens', async () => {
  expect((await read(withDrawnBar(false, 30))).answer).toMatch(/total_rows: 30\+\npartial:/);
});

/** Twelve rows that a box cuts off, beside a thumb with no track. `atEnd` runs on each notch at the bottom. */
const withLoneThumb = (atEnd = '') => `<div style="position:relative;width:300px;height:150px;overflow:hidden">
  <div id=box style="height:150px;overflow:hidden"><table id=list width=290><tr><th>No<th>Item</table></div>
  <div id=thumb style="position:absolute;top:0;right:0;width:7px;height:40px;background:#888"></div></div><script>var count=0,isOver,timer;
  function more(){for(var end=Math.min(24,count+12);count<end;)list.insertRow(-1).innerHTML='<td>P-'+count+++'<td>Bolt'}more();
  box.onmouseover=box.onmouseout=function(event){isOver=event.type=='mouseover'};
  box.onwheel=function(event){if(!isOver)return;box.scrollTop+=event.deltaY;if(box.scrollTop+151>=box.scrollHeight){${atEnd}}}</script>`;

test.each([
  ['has all its rows', '', 12],
  ['loads more at its end', 'more()', 24],
  ['loads more once it has come to rest', 'clearTimeout(timer);timer=setTimeout(more,1300)', 24],
])('a box with a lone thumb that %s is read whole, with the pointer over it', async (_, atEnd, count) => {
  const { answer } = await read(withLoneThumb(atEnd));
  expect(answer).toMatch(new RegExp(`total_rows: ${count}$`));
});

test('a grid whose drawn rows have a hole is marked as partial', async () => {
  const gap = `<script>var whole=draw;draw=function(){whole();rows.innerHTML=rows.innerHTML.replace('P-20</td><td>Bolt','</td><td>')}</script>`;
  const { answer } = await read(withDrawnBar(true) + gap);
  expect(answer).toContain('partial:');
});

test('a drawn bar is found inside a panel that scrolls', async () => {
  const panel = `<div style="height:300px;overflow:auto">${withDrawnBar(true)}<p style="height:500px">Notes</div>`;
  expect((await read(panel)).rows).toHaveLength(41);
});

test('browser_scroll moves such a grid by the wheel, and says whether it has moved', async () => {
  await reader.open(withDrawnBar(true));
  const scroll = async (args: object) => {
    const ref = refIn(await reader.caller.call('browser_snapshot'), 'table');
    return reader.caller.call('browser_scroll', { ref, ...args });
  };
  expect(await scroll({ direction: 'up' })).toContain('Nothing moved, and the thumb is at that end');
  expect(await scroll({ pixels: 110 })).toMatch(/It moved\.[^]*y=25\b/);
  expect(await scroll({ direction: 'bottom' })).toMatch(/It moved, and the thumb is at that end[^]*y=160\b/);
});

test('browser_scroll fails on one that does not hear the wheel', async () => {
  const ref = refIn(await reader.open(withDrawnBar(false)), 'table');
  await reader.caller.refusal('NOT_INTERACTABLE', 'browser_scroll', { ref });
});
