import { cellsOf, choosePainting, columns, load, mapped, parts, quantityOf, setQuantity, tickRow } from '../stock.ts';
import type { Library } from '../task.ts';

const filesOf = (...names: string[]) =>
  load(...names.flatMap((name) => ['css', 'js'].map((kind) => `/tui-${name}/dist/tui-${name}.${kind}`)));
const page = (names: string[], markup: string, script: string) =>
  `${filesOf(...names)}<div style="width:600px;margin:20px">${markup}</div><script>var el=document.getElementById('g'),chosen=[];${script}</script>`;
// Unless told otherwise, each widget reports its use to its makers.
const QUIET = 'usageStatistics:false';
const grid = (count: number, options = '') =>
  page(
    ['pagination', 'grid'],
    '<div id=g></div>',
    `var all=${parts(count)},g=new tui.Grid({el:el,${QUIET},data:${parts(count)},${options}
  columns:[{name:'no',header:'No'},{name:'item',header:'Item'},{name:'qty',header:'Qty',editor:'text'}]})`,
  );
const TREE = page(
  ['tree'],
  '<div id=g class=tui-tree-wrap></div>',
  `var g=new tui.Tree(el,{${QUIET},data:[{text:'Fit-out',children:[{text:'Wiring'},{text:'Painting'}]},{text:'Handover'}]});g.enableFeature('Selectable')`,
);

export default {
  name: 'TOAST UI',
  packages: {
    'tui-context-menu': '2.1.9',
    'tui-date-picker': '4.3.3',
    'tui-grid': '4.21.22',
    'tui-pagination': '3.4.1',
    'tui-tree': '4.0.9',
  },
  tasks: [
    {
      name: 'export all pages of a grid',
      page: grid(18, 'pageOptions:{useClient:true,perPage:5},'),
      act: (agent) => columns(agent, undefined, { pages: 9 }),
      state: cellsOf('all'),
    },
    {
      name: 'export a grid that recycles its rows',
      page: grid(120, 'bodyHeight:300,'),
      act: (agent) => columns(agent),
      state: cellsOf('all'),
    },
    {
      name: 'export a grid with a frozen column',
      page: grid(5, 'columnOptions:{frozenCount:1},'),
      act: (agent) => columns(agent),
      state: cellsOf('all'),
    },
    { name: 'find a quantity', page: grid(5), act: (agent) => quantityOf(agent, 'P-103'), state: 'all[3].qty' },
    {
      name: 'tick a row',
      page: grid(5, `rowHeaders:['checkbox'],`),
      act: (agent) => tickRow(agent, 'P-102', true),
      state: mapped('g.getCheckedRows()', 'one.no'),
      expected: ['P-102'],
    },
    {
      name: 'edit a cell',
      page: grid(4),
      act: (agent) => setQuantity(agent, 'P-102', '33'),
      state: `+g.getValue(2,'qty')`,
      expected: 33,
    },
    {
      name: 'open a node, and choose its child',
      page: TREE,
      act: choosePainting,
      state: 'g.getNodeData(g.getSelectedNodeId()).text',
      expected: 'Painting',
    },
    {
      name: 'set a date that only its calendar can set',
      page: page(
        ['date-picker'],
        '<label for=due>Due</label> <div class="tui-datepicker-input tui-datetime-input"><input id=due readonly><span class=tui-ico-date></span></div><div id=g></div>',
        `var g=new tui.DatePicker(el,{${QUIET},date:new Date(2031,0,10),input:{element:'#due',format:'yyyy-MM-dd'}})`,
      ),
      act: (agent) => agent.fill('Due', '2031-05-02'),
      state: 'g.getDate().toDateString()',
      expected: 'Fri May 02 2031',
    },
    {
      name: 'choose an item of a context menu',
      page: page(
        ['context-menu'],
        '<p id=order>Order 7</p><div id=g></div>',
        `new tui.ContextMenu(el,{${QUIET}}).register('#order',function(event,command){chosen.push(command)},[{title:'Print'},{title:'Export',menu:[{title:'As text'}]}])`,
      ),
      async act(agent) {
        await agent.click('Order 7', { action: 'right' });
        await agent.on('Export', 'browser_hover');
        await agent.click('As text');
      },
      state: 'chosen',
      expected: ['As text'],
    },
  ],
} satisfies Library;
