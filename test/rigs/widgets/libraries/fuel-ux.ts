// The markup is that of the library's templates, without the parts that a task does not need.
import { cellsOf, columns, load, mapped, MARKS, parts, selectedParts, tickRow, tickUrgent } from '../stock.ts';
import type { Library } from '../task.ts';

const FILES = [
  '/bootstrap/dist/css/bootstrap.css',
  '/fuelux/dist/css/fuelux.css',
  '/jquery/dist/jquery.js',
  '/bootstrap/dist/js/bootstrap.js',
  '/fuelux/dist/js/fuelux.js',
];
const page = (markup: string, script: string) =>
  `${load(...FILES)}<div class=fuelux style="width:640px;margin:20px">${markup}</div><script>var g=$('#g');${script}</script>`;
const icon = (name: string, words: string) =>
  `<span class="glyphicon glyphicon-${name}"></span><span class=sr-only>${words}</span>`;
const toggle = (inside: string) =>
  `<button type=button class="btn btn-default dropdown-toggle" data-toggle=dropdown>${inside}</button>`;
const CARET = '<span class=caret></span><span class=sr-only>Toggle Dropdown</span>';
const menu = (entries: string[]) =>
  `<ul class=dropdown-menu role=menu>${entries.map((entry) => `<li data-value=${entry}><a href=#>${entry}</a>`).join('')}</ul>`;
const list = (id: string, entries: string[]) =>
  `<div class="btn-group selectlist" id=${id}>${toggle(`<span class=selected-label></span> ${CARET}`)}${menu(entries)}<input class="hidden hidden-field" readonly></div>`;
const combo = (id: string, entries: string[]) =>
  `<div class="input-group dropdown combobox" id=${id}><input id=${id}Input class=form-control><div class=input-group-btn>${toggle(CARET)}${menu(entries)}</div></div>`;
const DEPOTS = ['Central', 'North', 'South'];
const boxes = (kind: string) =>
  page(
    MARKS.map(
      (name, at) =>
        `<div class=${kind}><label class=${kind}-custom><input class=sr-only type=${kind} name=mark value=${name} ${at ? '' : 'checked'}> <span class=${kind}-label>${name}</span></label></div>`,
    ).join(''),
    `$('label').${kind}()`,
  );
const TICKED = `$('input:checked').get().map(function(box){return box.value})`;
const grid = (count: number, options = '') =>
  page(
    `<div class=repeater id=g><div class=repeater-header></div><div class=repeater-viewport><div class=repeater-canvas></div><div class="loader repeater-loader"></div></div>
  <div class=repeater-footer><div class=repeater-footer-left><div class=repeater-itemization><span><span class=repeater-start></span> - <span class=repeater-end></span> of <span class=repeater-count></span> items</span> ${list('size', ['5', '10'])} <span>Per Page</span></div></div>
  <div class=repeater-footer-right><div class=repeater-pagination><button type=button class="btn btn-default btn-sm repeater-prev">${icon('chevron-left', 'Previous Page')}</button> <label class=page-label>Page</label>
  <div class="repeater-primaryPaging active">${combo('at', [])}</div><input class="form-control repeater-secondaryPaging"> <span>of <span class=repeater-pages></span></span>
  <button type=button class="btn btn-default btn-sm repeater-next">${icon('chevron-right', 'Next Page')}</button></div></div></div></div>`,
    `var all=${parts(count)};g.repeater({${options}defaultView:'list',dataSource:function(asked,give){var from=asked.pageIndex*5,items=all.slice(from,from+5);
  give({page:asked.pageIndex,pages:Math.ceil(all.length/5),count:all.length,start:from+1,end:from+items.length,items:items,
  columns:[{label:'No',property:'no'},{label:'Item',property:'item'},{label:'Qty',property:'qty',sortable:true}]})}})`,
  );
const SELECTED = mapped(`g.repeater('list_getSelectedItems')`, 'one.data.no');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const CALENDAR = `<label for=due>Due</label><div class=datepicker id=g><div class=input-group><input class=form-control id=due readonly><div class=input-group-btn>${toggle(icon('calendar', 'Toggle Calendar'))}
  <div class="dropdown-menu dropdown-menu-right datepicker-calendar-wrapper" role=menu><div class=datepicker-calendar><div class=datepicker-calendar-header>
  <button type=button class=prev>${icon('chevron-left', 'Previous Month')}</button><button type=button class=next>${icon('chevron-right', 'Next Month')}</button>
  <button type=button class=title><span class=month>${MONTHS.map((name, at) => `<span data-month=${at}>${name}</span>`).join('')}</span> <span class=year></span></button></div>
  <table class=datepicker-calendar-days><thead><tr><th>Su<th>Mo<th>Tu<th>We<th>Th<th>Fr<th>Sa<tbody></table>
  <div class=datepicker-calendar-footer><button type=button class=datepicker-today>Today</button></div></div></div></div></div></div>`;
const TREE = `<ul class=tree id=g role=tree><li class="tree-branch hidden" data-template=treebranch role=treeitem aria-expanded=false><div class=tree-branch-header><button type=button class=tree-branch-name>
  <span class="glyphicon icon-caret glyphicon-play"></span> <span class="glyphicon icon-folder glyphicon-folder-close"></span> <span class=tree-label></span></button></div><ul class=tree-branch-children role=group></ul>
  <li class="tree-item hidden" data-template=treeitem role=treeitem><button type=button class=tree-item-name><span class="glyphicon icon-item fueluxicon-bullet"></span> <span class=tree-label></span></button></ul>`;

export default {
  name: 'Fuel UX',
  packages: { bootstrap: '3.4.1', fuelux: '3.17.2', jquery: '1.12.4' },
  tasks: [
    {
      name: 'export all pages of a grid',
      page: grid(18),
      act: (agent) => columns(agent, undefined, { pages: 9 }),
      state: cellsOf('all'),
    },
    {
      name: 'select a row, and say which is selected',
      page: grid(5, 'list_selectable:true,'),
      act: async (agent) => (await agent.click('P-103'), selectedParts(agent)),
      state: SELECTED,
    },
    {
      name: 'tick a row',
      page: grid(5, `list_selectable:'multi',`),
      act: (agent) => tickRow(agent, 'P-102', true),
      state: SELECTED,
      expected: ['P-102'],
    },
    {
      name: 'choose in a drawn list',
      page: page(`<label for=g>Depot</label><div>${list('g', DEPOTS)}</div>`, 'g.selectlist()'),
      act: (agent) => agent.select('Depot', 'South'),
      state: `g.selectlist('selectedItem').value`,
      expected: 'South',
    },
    {
      name: 'choose in a combo box',
      page: page(`<label for=gInput>Depot</label>${combo('g', DEPOTS)}`, 'g.combobox()'),
      act: (agent) => agent.select('Depot', 'North'),
      state: `g.combobox('selectedItem').value`,
      expected: 'North',
    },
    {
      name: 'set a date that only its calendar can set',
      page: page(CALENDAR, 'g.datepicker({date:new Date(2031,0,10),allowPastDates:true})'),
      act: (agent) => agent.fill('Due', '2031-05-22'),
      state: `g.datepicker('getFormattedDate')`,
      expected: '05/22/2031',
    },
    { name: 'tick a drawn box, and say which are ticked', page: boxes('checkbox'), act: tickUrgent, state: TICKED },
    {
      name: 'choose a drawn radio button, and say which is chosen',
      page: boxes('radio'),
      act: tickUrgent,
      state: TICKED,
    },
    {
      name: 'step a number up',
      page: page(
        `<label for=count>Count</label><div class=spinbox id=g><input id=count class="form-control input-mini spinbox-input"><div class="spinbox-buttons btn-group btn-group-vertical">
      <button type=button class="btn btn-default spinbox-up btn-xs">${icon('chevron-up', 'Increase')}</button><button type=button class="btn btn-default spinbox-down btn-xs">${icon('chevron-down', 'Decrease')}</button></div></div>`,
        'g.spinbox({value:3})',
      ),
      act: (agent) => agent.click(/button (Increase|up)\b/),
      state: `+g.spinbox('getValue')`,
      expected: 4,
    },
    {
      name: 'open a node, and choose its child',
      page: page(
        TREE,
        `g.tree({dataSource:function(node,give){give({data:node.text?[{text:'Wiring',type:'item'},{text:'Painting',type:'item'}]:[{text:'Fit-out',type:'folder'},{text:'Handover',type:'item'}]})},folderSelect:false})`,
      ),
      async act(agent) {
        await agent.click('Fit-out');
        await agent.click('Painting');
      },
      state: mapped(`g.tree('selectedItems')`, 'one.text'),
      expected: ['Painting'],
    },
  ],
} satisfies Library;
