import {
  cellsOf,
  choosePainting,
  columns,
  exportAsText,
  load,
  mapped,
  MARKS,
  openReturns,
  parts,
  selectedParts,
  tickUrgent,
} from '../stock.ts';
import type { Library } from '../task.ts';

const FILES = [
  '/primeui/themes/omega/theme.css',
  '/font-awesome/css/font-awesome.css',
  '/primeui/primeui-all.css',
  '/primeui/primeui-all.js',
];
const page = (markup: string, script: string) =>
  `${load(...FILES)}<div style="width:560px">${markup}</div><script>var g=$('#g'),chosen=[];${script}</script>`;
const grid = (count: number, options = '') =>
  page(
    '<div id=g></div>',
    `var all=${parts(count)};g.puidatatable({datasource:all,${options}selectionMode:'single',
  columns:[{field:'no',headerText:'No'},{field:'item',headerText:'Item'},{field:'qty',headerText:'Qty',sortable:true}]})`,
  );
const DEPOTS = '<option value=c>Central<option value=n>North<option value=s>South';
const list = (script: string) => page(`<label for=g>Depot</label> <select id=g>${DEPOTS}</select>`, script);
const boxes = (type: string, widget: string) =>
  page(
    MARKS.map(
      (name, at) =>
        `<div><input type=${type} name=mark id=${name} ${at ? '' : 'checked'}> <label for=${name}>${name}</label></div>`,
    ).join(''),
    `$('input').${widget}()`,
  );
const TICKED = `$('input:checked').get().map(function(box){return box.id})`;

export default {
  name: 'PrimeUI',
  packages: { 'font-awesome': '4.7.0', primeui: '4.1.15' },
  tasks: [
    {
      name: 'export a grid that scrolls',
      page: grid(20, 'scrollable:true,scrollHeight:150,'),
      act: columns,
      state: cellsOf('all'),
    },
    {
      name: 'export all pages of a grid',
      page: grid(18, 'paginator:{rows:5},'),
      act: (agent) => columns(agent, undefined, { pages: 9 }),
      state: cellsOf('all'),
    },
    {
      name: 'select a row, and say which is selected',
      page: grid(5),
      act: async (agent) => (await agent.click('P-103'), selectedParts(agent)),
      state: mapped(`g.puidatatable('getSelection')`, 'one.no'),
    },
    {
      name: 'choose in a drawn list',
      page: list('g.puidropdown()'),
      act: (agent) => agent.select('Depot', 'South'),
      state: 'g.val()',
      expected: 's',
    },
    {
      name: 'choose in a list box',
      page: list('g.puilistbox()'),
      act: (agent) => agent.click('South'),
      state: 'g.val()',
      expected: 's',
    },
    {
      name: 'choose a suggestion',
      page: page(
        '<label for=g>Depot</label> <input id=g>',
        `g.puiautocomplete({completeSource:['Central','North','South'],select:function(event,item){chosen.push(item.text())}})`,
      ),
      act: (agent) => agent.select('Depot', 'North'),
      state: 'chosen',
      expected: ['North'],
    },
    {
      name: 'tick a drawn box, and say which are ticked',
      page: boxes('checkbox', 'puicheckbox'),
      act: tickUrgent,
      state: TICKED,
    },
    {
      name: 'choose a drawn radio button, and say which is chosen',
      page: boxes('radio', 'puiradiobutton'),
      act: tickUrgent,
      state: TICKED,
    },
    {
      name: 'turn a switch on',
      page: page('<label for=g>Urgent</label> <input type=checkbox id=g>', 'g.puiswitch()'),
      act: (agent) => agent.setChecked('Urgent', true),
      state: 'g[0].checked',
      expected: true,
    },
    {
      name: 'open a tab, and say which is open',
      page: page(
        '<div id=g><ul><li><a href=#a>Orders</a><li><a href=#b>Returns</a><li><a href=#c>Notes</a></ul><div><div id=a>One</div><div id=b>Two</div><div id=c>Three</div></div></div>',
        'g.puitabview()',
      ),
      act: openReturns,
      state: `[$('li').eq(g.puitabview('getActiveIndex')).text()]`,
    },
    {
      name: 'choose an item of a submenu',
      page: page(
        '<ul id=g><li><a>File</a><ul><li><a>Print</a><li><a>Export</a><ul><li><a onclick="chosen.push(1)">As text</a></ul></ul><li><a>Help</a></ul>',
        'g.puimenubar()',
      ),
      act: exportAsText,
      state: 'chosen',
      expected: [1],
    },
    {
      name: 'open a node, and choose its child',
      page: page(
        '<div id=g></div>',
        `g.puitree({selectionMode:'single',nodeSelect:function(event,ui){chosen.push(ui.data)},nodes:[{label:'Fit-out',data:1,children:[{label:'Wiring',data:2},{label:'Painting',data:3}]},{label:'Handover',data:4}]})`,
      ),
      act: choosePainting,
      state: 'chosen',
      expected: [3],
    },
  ],
} satisfies Library;
