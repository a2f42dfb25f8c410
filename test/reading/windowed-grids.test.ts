// Grids that draw a window of their columns, or whose rows are recycled by something other than a box of their own.
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { linesIn, sharedReader } from './support.ts';

const reader = sharedReader();

async function read(markup: string) {
  const answer = await reader.caller.call('browser_read_table', { ref: refIn(await reader.open(markup), 'table') });
  return { rows: linesIn(answer.slice(answer.indexOf('headers:'))), partial: /^partial: (.*)/m.exec(answer)?.[1] };
}

const counting = (count: number) => Array.from({ length: count }, (_, at) => at);

/** Nine columns in a box that shows four. `line` gives a row's markup from its cells' texts, and the undrawn widths. */
const sideways = (around: string, line: string, text = `(down?'r'+down:'T')+'c'+at`) =>
  `<div id=box style="width:400px;overflow:auto"></div><script>(box.onscroll=function(){
  var from=Math.min(4,box.scrollLeft/100|0),before=from*100,after=400-before,html='';
  for(var down=0;down<3;down++){for(var at=from,texts=[];at<from+5;at++)texts.push(${text});html+=${line}}
  box.innerHTML=${around}})()</script>`;
const BLOCKS = [
  `'<div style="width:900px">'+html+'</div>'`,
  `'<div role=row style="display:flex;padding-left:'+before+'px">'+texts.map(function(one){
  return '<div role='+(down?'gridcell':'columnheader')+' style="width:100px;height:20px">'+one+'</div>'}).join('')+'</div>'`,
] as const;
const TABLE = [
  `'<table cellspacing=0 cellpadding=0 width=900 style="table-layout:fixed">'+html+'</table>'`,
  `('<tr height=20>'+(before?'<td width='+before+'>':'')+'<td width=100>'+texts.join('<td width=100>')+
  (after?'<td width='+after+'>':'')).replace(/<td/g,down?'<td':'<th')`,
] as const;
const WIDE = ['T', 'r1', 'r2'].map((row) =>
  counting(9)
    .map((at) => `${row}c${at}`)
    .join(' | '),
);

test.each([
  ['blocks', sideways(...BLOCKS)],
  ['a table with spacers', sideways(...TABLE)],
])('all the columns of %s are read, though the header draws only some', async (_, markup) => {
  expect(await read(markup)).toEqual({ rows: WIDE });
  expect(await reader.caller.call('browser_snapshot')).toContain('Tc0');
});

test('a row that is blank in the first columns is kept', async () => {
  const { rows, partial } = await read(sideways(...BLOCKS, `down==1&&at<8?'':(down?'r'+down:'T')+'c'+at`));
  expect([rows.length, rows[1].endsWith('| r1c8'), partial]).toEqual([3, true, undefined]);
});

test.each([
  ['blocks', sideways(...BLOCKS)],
  ['a table', sideways(...TABLE).replace('width:400px', 'width:350px')],
])('room for columns that never come makes %s partial', async (_, markup) => {
  expect((await read(markup.replace('box.onscroll=', ''))).partial).toContain('room for columns');
});

test('columns under one spanning title are not taken for one', async () => {
  const spanned = sideways(...TABLE).replace(
    'box.innerHTML=',
    `html=html.replace('100>Tc0<th width=100>Tc1','200 colspan=2>Both');$&`,
  );
  const { rows, partial } = await read(spanned);
  expect([rows[1], partial]).toEqual([expect.stringContaining('r1c0 | r1c1'), expect.stringContaining('columns')]);
});

test('a table that only ends in a blank column is whole', async () => {
  const { partial } = await read(`<div style="width:300px;overflow:auto"><table width=600 style="table-layout:fixed">
    <tr><th>No<th>Item<th><tr><td>1<td>Bolt<td><tr><td>2<td>Nut<td></table></div>`);
  expect(partial).toBeUndefined();
});

/** Rows of 60 pixels between two spacers, under a header that sticks in view. */
const downwards = (style: string, scroller: string, top: string) => `<div id=box style="width:300px;${style}">
  <div style="position:sticky;top:0"><table width=280 style="table-layout:fixed"><tr><th>No<th>Item</table></div>
  <div id=list style="overflow-anchor:none"></div></div><script>(${scroller}.onscroll=function(){
  for(var from=Math.min(40,${top}/60|0),at=from,html='';at<from+20;)html+='<tr height=60><td>P-'+at+++'<td>Bolt';
  list.innerHTML='<div style="height:'+from*60+'px"></div><table cellspacing=0 width=280 style="table-layout:fixed">'+html+
  '</table><div style="height:'+(40-from)*60+'px"></div>'})()</script>`;

test.each([
  ['its box', downwards('height:300px;overflow:auto', 'box', 'box.scrollTop')],
  ['the page', downwards('', 'window', 'pageYOffset') + '<p style="height:400px">Imprint'],
])('rows that pass under a sticky header as %s scrolls are all read', async (_, markup) => {
  expect(await read(markup)).toEqual({ rows: ['No | Item', ...counting(60).map((at) => `P-${at} | Bolt`)] });
});

test('room that scrolling the page does not fill makes a table partial', async () => {
  expect((await read(downwards('', 'window', '0'))).partial).toContain('room for rows');
});

test('rows that move as the grid learns their heights are read once', async () => {
  const { rows, partial } = await read(`<style>.cell{float:left;width:80px;height:20px}</style>
    <div><div style="height:20px"><div class="header cell">No</div><div class="header cell">Item</div></div></div>
    <div id=box style="height:200px;width:200px;overflow:auto"><div id=list style="position:relative;height:640px"></div></div>
    <script>(box.onscroll=function(){var shift=box.scrollTop?40:0,html='';
    for(var from=Math.max(0,(box.scrollTop-shift)/20|0),at=from;at<Math.min(30,from+11);at++)html+='<div style="position:absolute;height:20px;top:'+
    (at*20+shift)+'px"><div class=cell>P-'+at+'</div><div class=cell>Bolt</div></div>';list.innerHTML=html})()</script>`);
  expect([rows.slice(1), partial]).toEqual([counting(30).map((at) => `P-${at} | Bolt`), undefined]);
});

test('a table that is its own scrolling box is read to its end', async () => {
  const { rows, partial } = await read(`<table id=box style="display:block;width:300px;height:200px;overflow:auto">
    <thead><tr><th width=100>No<th width=100>Item<tbody id=list style="display:block;position:relative;height:600px"></table>
    <script>(box.onscroll=function(){for(var from=Math.min(18,box.scrollTop/20|0),at=from,html='';at<from+12;at++)
    html='<tr style="position:absolute;height:20px;top:'+at*20+'px"><td>P-'+at+'<td>Bolt'+html;list.innerHTML=html})()</script>`);
  expect([rows.slice(1), partial]).toEqual([counting(30).map((at) => `P-${at} | Bolt`), undefined]);
});
