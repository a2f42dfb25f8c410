import { cellsOf, fillAndLeave, load, mapped, MARKS, parts } from '../stock.ts';
import type { Library, Task } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const JET = '/@oracle/oraclejet/dist';
const LIBS = `${JET}/js/libs`;

const FILES = [`${JET}/css/alta/oj-alta-min.css`, '/requirejs/require.js'];

/** The build and the polyfills that Oracle ships for IE 11. */
const PATHS = JSON.stringify({
  corejs: `${LIBS}/corejs/shim.min`,
  css: '/require-css/css',
  customElements: '/@webcomponents/custom-elements/custom-elements.min',
  hammerjs: '/hammerjs/hammer.min',
  jquery: '/jquery/dist/jquery.min',
  'jqueryui-amd': '/jquery-ui/ui',
  knockout: '/knockout/build/output/knockout-latest',
  ojdnd: `${LIBS}/dnd-polyfill/dnd-polyfill-1.0.2.min`,
  ojL10n: `${LIBS}/oj/ojL10n`,
  ojs: `${LIBS}/oj/min_es5`,
  ojtranslations: `${LIBS}/oj/resources`,
  'regenerator-runtime': `${LIBS}/regenerator-runtime/runtime`,
  signals: '/signals/dist/signals.min',
  text: '/requirejs-text/text',
  touchr: `${LIBS}/touchr/touchr`,
});

/** The component is `g`. Its markup is bound to `model`, where `use` gives any of the modules. */
const page = (modules: string[], markup: string, model = '', count = 5) =>
  `<html lang=en-US>${load(...FILES)}<body class=oj-web-applayout-body><div id=root style="width:700px;margin:20px">${markup}</div>
  <script>var g=document.getElementById('g'),picked=null,all=${parts(count)};function use(name){return require('ojs/oj'+name)}
  function records(list,key){return new (use('arraydataprovider'))(list,{keyAttributes:key})}
  require.config({paths:${PATHS}});
  require(['knockout',${['knockout', 'arraydataprovider', ...modules].map((name) => `'ojs/oj${name}'`)}],function(ko){
  ko.applyBindings({${model}},document.getElementById('root'))})</script>`;
const field = (module: string, tag: string, label: string, attributes: string, inside = '', model = '') =>
  page(
    [module, 'formlayout'],
    `<oj-form-layout><oj-${tag} id=g label-hint=${label} ${attributes}>${inside}</oj-${tag}></oj-form-layout>`,
    model,
  );

const options = (names: string[]) => names.map((one) => `<oj-option value="${one}">${one}</oj-option>`).join('');
const list = (tag: string, names: string[]) => field('selectcombobox', tag, 'Depot', '', options(names));
const single = (names: string[]) =>
  field(
    'selectsingle',
    'select-single',
    'Depot',
    'data="[[depots]]"',
    '',
    `depots:records(${JSON.stringify(names.map((one) => ({ value: one, label: one })))},'value')`,
  );
const toggle = (isOn: boolean) => field('switch', 'switch', 'Urgent', `value=${isOn}`);
const date = (tag: string) => field('datetimepicker', tag, 'Due', 'value=2031-01-10');

const [NO, ITEM, QTY] = ['No', 'Item', 'Qty'].map((title) => ({ headerText: title, field: title.toLowerCase() }));
const table = ({
  count = 5,
  attributes = '',
  columns = [NO, ITEM, QTY] as object[],
  inside = '',
  modules = [] as string[],
  model = `rows:records(all,'no')`,
} = {}) =>
  page(
    ['table', ...modules],
    `<oj-table id=g aria-label=Parts data="[[rows]]" columns='${JSON.stringify(columns)}' ${attributes}
    style="width:100%;max-height:400px">${inside}</oj-table>`,
    model,
    count,
  );

const SELECTED = 'Array.from(g.selected.row.values())';
const DUE = `g.value&&new Date(g.value.slice(0,10).replace(/-/g,'/')).toDateString()`;

const tasks: Task[] = [
  usual.exportGrid(table({ count: 8 })),
  usual.exportPages(
    table({
      count: 28,
      modules: ['pagingcontrol', 'pagingdataproviderview'],
      inside: '<oj-paging-control slot=bottom data="[[rows]]" page-size=10></oj-paging-control>',
      model: `rows:new (use('pagingdataproviderview'))(records(all,'no'))`,
    }),
  ),
  usual.exportGrid(
    table({ count: 150, attributes: 'scroll-policy=loadMoreOnScroll' }),
    cellsOf('all'),
    ' that loads more as it scrolls',
  ),
  usual.exportGrid(
    page(
      ['datagrid', 'arraydatagriddatasource'],
      `<oj-data-grid id=g aria-label=Parts data="[[cells]]" scroll-policy=scroll style="width:400px;height:400px"></oj-data-grid>`,
      `cells:new oj.ArrayDataGridDataSource(all.map(function(one){return {No:one.no,Item:one.item,Qty:one.qty}}))`,
      150,
    ),
    cellsOf('all'),
    ' that recycles its cells',
  ),
  usual.readGroups(
    table({
      count: 6,
      modules: ['rowexpander', 'arraytreedataprovider', 'flattenedtreedataproviderview', 'keyset'],
      inside: `<template slot=rowTemplate data-oj-as=row><tr><td><oj-row-expander context="[[row.rowContext]]"></oj-row-expander>
      ${['no', 'item', 'qty'].map((one) => `<span><oj-bind-text value="[[row.data.${one}]]"></oj-bind-text></span>`).join('<td>')}</tr></template>`,
      model: `rows:new (use('flattenedtreedataproviderview'))(new (use('arraytreedataprovider'))(['East','North','South'].map(function(shelf){
      return {no:shelf,children:all.filter(function(one){return one.shelf==shelf})}}),{keyAttributes:'no'}),
      {expanded:new (use('keyset').KeySetImpl)(['East','North','South'])})`,
    }),
    mapped('all', '[one.no,one.shelf]'),
  ),
  usual.findQuantity(table(), 'all[3].qty'),
  usual.selectARow(table({ attributes: 'selection-mode.row=single' }), SELECTED),
  usual.tickARow(
    page(
      ['listview', 'listitemlayout', 'selector', 'keyset'],
      `<oj-list-view id=g aria-label=Parts data="[[rows]]" selection-mode=multiple selected="{{ticked}}">
      <template slot=itemTemplate data-oj-as=part><oj-list-item-layout>
      <oj-selector slot=selector aria-label=Select selection-mode=multiple selected-keys="{{ticked}}" row-key="[[part.key]]"></oj-selector>
      <span><oj-bind-text value="[[part.data.no]]"></oj-bind-text></span>
      <span slot=secondary><oj-bind-text value="[[part.data.item]]"></oj-bind-text></span></oj-list-item-layout></template></oj-list-view>`,
      `rows:records(all,'no'),ticked:ko.observable(new (use('keyset').KeySetImpl)())`,
    ),
    'Array.from(g.selected.values())',
  ),
  usual.editACell(
    table({
      modules: ['inputtext'],
      attributes: 'edit-mode=rowEdit display=grid',
      columns: [NO, ITEM, { ...QTY, template: 'quantity' }],
      inside: `<template slot=quantity data-oj-as=cell>
      <oj-bind-if test="[[cell.mode!='edit']]"><oj-bind-text value="[[cell.row.qty]]"></oj-bind-text></oj-bind-if>
      <oj-bind-if test="[[cell.mode=='edit']]"><oj-input-text aria-label=Qty value="{{cell.row.qty}}"></oj-input-text></oj-bind-if></template>`,
    }),
    '+all[2].qty',
  ),
  usual.chooseInList(list('select-one', usual.DEPOTS), 'g.value'),
  usual.searchInList(single(usual.DEPOTS), 'g.value'),
  usual.searchInList(list('combobox-one', usual.DEPOTS), 'g.value', ', and takes any text'),
  usual.chooseFarDown(single(usual.BAYS), 'g.value'),
  usual.chooseTwo(list('select-many', usual.DEPOTS), '(g.value||[]).slice().sort()'),
  usual.tickABox(
    field('checkboxset', 'checkboxset', 'Marks', `value='["Paid"]'`, options(MARKS)),
    `${JSON.stringify(MARKS)}.filter(function(one){return g.value.indexOf(one)>=0})`,
  ),
  usual.chooseARadio(field('radioset', 'radioset', 'Mark', 'value=Paid', options(MARKS)), '[g.value]'),
  usual.turnOn(toggle(false), 'g.value'),
  usual.turnOff(toggle(true), 'g.value'),
  usual.moveSlider(field('slider', 'slider', 'Level', 'min=0 max=100 value=20'), 'g.value'),
  usual.fillNumber(field('inputnumber', 'input-number', 'Price', 'value=3'), 'g.value'),
  usual.pickDate(date('date-picker'), DUE),
  {
    name: 'type a date',
    ask: 'Set Due to 2 May 2031, and leave the box.',
    page: date('input-date'),
    act: (agent) => fillAndLeave(agent, 'Due', '05/02/31'),
    state: DUE,
    expected: 'Fri May 02 2031',
  },
  usual.chooseInTree(
    page(
      ['treeview', 'arraytreedataprovider'],
      `<oj-tree-view id=g aria-label=Jobs data="[[jobs]]" selection-mode=single><template slot=itemTemplate data-oj-as=job>
      <span class=oj-treeview-item-icon></span><span class=oj-treeview-item-text><oj-bind-text value="[[job.data.text]]"></oj-bind-text></span></template></oj-tree-view>`,
      `jobs:new (use('arraytreedataprovider'))([{text:'Fit-out',children:[{text:'Wiring'},{text:'Painting'}]},{text:'Handover'}],{keyAttributes:'text'})`,
    ),
    'g.selection',
  ),
  usual.openATab(
    page(
      ['navigationlist', 'switcher'],
      `<oj-tab-bar id=g edge=top selection="{{tab}}"><ul>${usual.TABS.map((one) => `<li id=${one}><a href="#">${one}</a></li>`).join('')}</ul></oj-tab-bar>
      <oj-switcher value="[[tab]]">${usual.TABS.map((one) => `<div slot=${one}>Text</div>`).join('')}</oj-switcher>`,
      `tab:ko.observable('Orders')`,
    ),
    '[g.selection]',
  ),
  usual.chooseInClickedMenu(
    page(
      ['button', 'menu', 'option'],
      `<oj-menu-button id=g>File<oj-menu slot=menu style="display:none" on-oj-action="[[choose]]"><oj-option value=print>Print</oj-option>
      <oj-option><span>Export</span><oj-menu><oj-option value=table>As table</oj-option><oj-option value=text>As text</oj-option></oj-menu></oj-option>
      </oj-menu></oj-menu-button>`,
      'choose:function(event){picked=event.target.value}',
    ),
    'picked',
  ),
  usual.answerDialog(
    page(
      ['button', 'dialog'],
      `<oj-button on-oj-action="[[ask]]">Archive</oj-button><oj-dialog id=g dialog-title=Question style="display:none">
      <div slot=body>Put this order away?</div><div slot=footer><oj-button id=Yes on-oj-action="[[answer]]">Yes</oj-button>
      <oj-button id=No on-oj-action="[[answer]]">No</oj-button></div></oj-dialog>`,
      'ask:function(){g.open()},answer:function(event){picked=event.currentTarget.id;g.close()}',
    ),
    'picked',
  ),
  {
    name: 'fill a box in a closed section of an accordion',
    ask: 'Open Delivery, set Remark to "Two crates", and leave the box.',
    page: page(
      ['accordion', 'formlayout', 'inputtext'],
      `<oj-accordion><oj-collapsible expanded=true><h3 slot=header>Customer</h3><p>Text</p></oj-collapsible>
      <oj-collapsible><h3 slot=header>Delivery</h3><oj-form-layout><oj-input-text id=g label-hint=Remark></oj-input-text></oj-form-layout>
      </oj-collapsible></oj-accordion>`,
    ),
    async act(agent) {
      await agent.click('Delivery');
      await fillAndLeave(agent, 'Remark', 'Two crates');
    },
    state: 'g.value',
    expected: 'Two crates',
  },
];

export default {
  name: 'Oracle JET',
  isHeldOut: true,
  packages: {
    '@oracle/oraclejet': '9.2.0',
    '@webcomponents/custom-elements': '1.1.2',
    hammerjs: '2.0.8',
    jquery: '3.5.1',
    'jquery-ui': '1.12.1',
    knockout: '3.5.1',
    'require-css': '0.1.10',
    requirejs: '2.3.6',
    'requirejs-text': '2.0.15',
    signals: '1.0.0',
  },
  tasks: tasks.map(usual.onceLoaded),
} satisfies Library;
