import { cellsOf, columns, load, mapped, parts, quantityOf, selectedParts, shelves, ticks } from '../stock.ts';
import type { Library } from '../task.ts';

const grid = (count: number, options = '', then = '') =>
  `${load('/tabulator-tables/dist/css/tabulator.css', '/tabulator-tables/dist/js/tabulator.js')}
  <div id=g style="width:540px"></div><script>var g=new Tabulator('#g',{data:${parts(count)},${options}columns:[
  {title:'No',field:'no'},{title:'Item',field:'item'},{title:'Qty',field:'qty'},
  {title:'Checked',field:'ok',formatter:'tickCross'}]});${then}</script>`;
const ALL = cellsOf('g.getData()');

export default {
  name: 'Tabulator',
  packages: { 'tabulator-tables': '4.9.3' },
  tasks: [
    { name: 'export a grid', page: grid(8), act: columns, state: ALL },
    { name: 'export a grid that recycles its rows', page: grid(300, 'height:260,'), act: columns, state: ALL },
    {
      name: 'export all pages of a grid',
      page: grid(25, `pagination:'local',paginationSize:10,`),
      act: (agent) => columns(agent, undefined, { pages: 5 }),
      state: ALL,
    },
    {
      name: 'say which group each row is in',
      page: grid(6, `groupBy:'shelf',`),
      act: shelves,
      state: mapped('g.getData()', '[one.no,one.shelf]'),
    },
    { name: 'read a column of ticks and crosses', page: grid(6), act: ticks, state: mapped('g.getData()', 'one.ok') },
    {
      name: 'look a quantity up',
      page: grid(8),
      act: (agent) => quantityOf(agent, 'P-103'),
      state: 'g.getRow(4).getData().qty',
    },
    {
      name: 'say which row is selected',
      page: grid(6, 'selectable:true,', 'g.selectRow(3)'),
      act: selectedParts,
      state: mapped('g.getSelectedData()', 'one.no'),
    },
    {
      name: 'select a row',
      page: grid(6, 'selectable:1,'),
      act: (agent) => agent.click('P-104'),
      state: mapped('g.getSelectedData()', 'one.no'),
      expected: ['P-104'],
    },
    {
      name: 'sort by a column',
      page: grid(7),
      act: (agent) => agent.click('Qty'),
      state: mapped('g.getSorters()', 'one.field'),
      expected: ['qty'],
    },
    {
      name: 'move a row',
      page: grid(3, 'movableRows:true,'),
      act: (agent) => agent.drag('P-102', 'P-100', { to_y: 2 }),
      state: mapped('g.getData()', 'one.no'),
      expected: ['P-102', 'P-100', 'P-101'],
    },
  ],
} satisfies Library;
