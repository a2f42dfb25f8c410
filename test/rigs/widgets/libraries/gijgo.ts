import {
  cellsOf,
  choosePainting,
  columns,
  load,
  mapped,
  MARKS,
  parts,
  selectedParts,
  setQuantity,
  shelves,
  tickRow,
  tickUrgent,
} from '../stock.ts';
import type { Library } from '../task.ts';

const page = (markup: string, script: string) =>
  `${load('/gijgo/css/gijgo.css', '/jquery/dist/jquery.js', '/gijgo/js/gijgo.js')}<div style="width:600px;margin:20px">${markup}</div><script>var g=$('#g');${script}</script>`;
const grid = (count: number, options = '', then = '') =>
  page(
    '<table id=g></table>',
    `var all=${parts(count)};g=g.grid({dataSource:all.slice(),primaryKey:'id',${options}
  columns:[{field:'no',title:'No'},{field:'item',title:'Item'},{field:'qty',title:'Qty',editor:true}]});${then}`,
  );
const tree = (options = '') =>
  page(
    '<div id=g></div>',
    `g=g.tree({primaryKey:'id',${options}dataSource:[{id:1,text:'Fit-out',children:[{id:2,text:'Wiring'},{id:3,text:'Painting'}]},{id:4,text:'Handover'}]})`,
  );
const SELECTED = mapped('g.getSelections()', 'g.getById(one).no');

export default {
  name: 'Gijgo',
  packages: { gijgo: '1.9.13', jquery: '1.12.4' },
  tasks: [
    {
      name: 'export all pages of a grid',
      page: grid(18, 'pager:{limit:5,sizes:[5,10]},'),
      act: (agent) => columns(agent, undefined, { pages: 9 }),
      state: cellsOf('all'),
    },
    {
      name: 'say which group each row is in',
      page: grid(6, `grouping:{groupBy:'shelf'},`),
      act: shelves,
      state: mapped('all', '[one.no,one.shelf]'),
    },
    { name: 'say which row is selected', page: grid(5, '', 'g.setSelected(3)'), act: selectedParts, state: SELECTED },
    {
      name: 'tick a row',
      page: grid(4, `selectionMethod:'checkbox',selectionType:'multiple',`),
      act: (agent) => tickRow(agent, 'P-102', true),
      state: SELECTED,
      expected: ['P-102'],
    },
    {
      name: 'edit a cell',
      page: grid(4),
      act: (agent) => setQuantity(agent, 'P-102', '33'),
      state: '+g.getById(3).qty',
      expected: 33,
    },
    {
      name: 'open a node, and choose its child',
      page: tree(),
      act: choosePainting,
      state: mapped('g.getSelections()', '+one'),
      expected: [3],
    },
    {
      name: 'tick a node',
      page: tree('checkboxes:true,'),
      act: (agent) => agent.setChecked('checkbox Handover', true),
      state: mapped('g.getCheckedNodes()', '+one'),
      expected: [4],
    },
    {
      name: 'choose in a drawn list',
      page: page(
        '<label for=g>Depot</label><select id=g><option>Central<option>North<option>South</select>',
        'g=g.dropdown()',
      ),
      act: (agent) => agent.select('Depot', 'South'),
      state: 'g.value()',
      expected: 'South',
    },
    {
      name: 'set a date that only its calendar can set',
      page: page(
        '<label for=g>Due</label><input id=g readonly>',
        `g=g.datepicker({format:'yyyy-mm-dd',value:'2031-01-10'})`,
      ),
      act: (agent) => agent.fill('Due', '2031-05-02'),
      state: 'g.value()',
      expected: '2031-05-02',
    },
    {
      name: 'tick a drawn box, and say which are ticked',
      page: page(
        MARKS.map((name, at) => `<div><input type=checkbox id=${name} ${at ? '' : 'checked'}> ${name}</div>`).join(''),
        `$('input').each(function(){$(this).checkbox()})`,
      ),
      act: tickUrgent,
      state: `$('input:checked').get().map(function(box){return box.id})`,
    },
    {
      name: 'move a slider',
      page: page(
        '<label for=g>Level</label><input id=g><span id=shown>20</span>',
        `g=g.slider({min:0,max:100,value:20,width:300,slide:function(event,value){$('#shown').text(value)}})`,
      ),
      act: (agent) => agent.fill(/slider/, '65'),
      state: '+g.value()',
      expected: 65,
    },
  ],
} satisfies Library;
