import { cellsOf, columns, load, mapped, parts, quantityOf, selectedParts, openReturns } from '../stock.ts';
import type { Library } from '../task.ts';

const page = (markup: string, script: string) =>
  `${load('/w2ui/w2ui-1.5.css', '/jquery/dist/jquery.js', '/w2ui/w2ui-1.5.js')}${markup}<script>var g;${script}</script>`;
const BOX = '<div id=g style="width:520px;height:260px"></div>';
const grid = (count: number, options = '', then = '') =>
  page(
    BOX,
    `g=$('#g').w2grid({name:'g',recid:'id',records:${parts(count)},${options}columns:[{field:'no',text:'No',size:'110px'},
    {field:'item',text:'Item',size:'150px'},{field:'qty',text:'Qty',size:'100px',editable:{type:'int'}}]});${then}`,
  );

export default {
  name: 'w2ui',
  packages: { jquery: '1.12.4', w2ui: '1.5.3' },
  tasks: [
    { name: 'export a grid', page: grid(8), act: columns, state: cellsOf('g.records') },
    { name: 'export a grid that recycles its rows', page: grid(400), act: columns, state: cellsOf('g.records') },
    {
      name: 'look a quantity up',
      page: grid(8),
      act: (agent) => quantityOf(agent, 'P-103'),
      state: 'g.get(4).qty',
    },
    {
      name: 'say which row is selected',
      page: grid(6, '', 'g.select(3)'),
      act: selectedParts,
      state: mapped('g.getSelection()', 'g.get(one).no'),
    },
    {
      name: 'select two rows that lie apart',
      page: grid(6),
      async act(agent) {
        await agent.click('P-101');
        await agent.click('P-104', { modifiers: ['CONTROL'] });
      },
      state: 'g.getSelection()',
      expected: [2, 5],
    },
    {
      name: 'move a row',
      page: grid(3, 'reorderRows:true,show:{orderColumn:false,lineNumbers:true},multiSelect:false,'),
      // A row is moved by its number.
      act: (agent) => agent.drag('button 3', 'button 1'),
      state: mapped('g.records', 'one.no'),
      expected: ['P-102', 'P-100', 'P-101'],
    },
    {
      name: 'choose in a drawn list',
      page: page(
        '<label for=g>Depot</label> <input id=g>',
        `$('#g').w2field('list',{items:['Central','North','South']})`,
      ),
      act: (agent) => agent.select('Depot', 'South'),
      state: `$('#g').data('selected').text`,
      expected: 'South',
    },
    {
      name: 'set a date',
      page: page('<label for=g>Due</label> <input id=g>', `$('#g').w2field('date',{format:'yyyy-mm-dd'})`),
      act: (agent) => agent.fill('Due', '2031-05-02'),
      state: `$('#g').val()`,
      expected: '2031-05-02',
    },
    {
      name: 'open a tab, and say which is open',
      page: page(
        '<div id=g></div>',
        `g=$('#g').w2tabs({name:'g',active:'Orders',tabs:[{id:'Orders',text:'Orders'},{id:'Returns',text:'Returns'},{id:'Notes',text:'Notes'}]})`,
      ),
      act: openReturns,
      state: '[g.active]',
    },
    {
      name: 'open a node of a sidebar, and choose its child',
      page: page(
        BOX,
        `g=$('#g').w2sidebar({name:'g',nodes:[{id:'jobs',text:'Fit-out',nodes:[{id:'wiring',text:'Wiring'},{id:'painting',text:'Painting'}]},{id:'end',text:'Handover'}]})`,
      ),
      async act(agent) {
        await agent.click('Fit-out', { action: 'double' });
        await agent.click('Painting');
      },
      state: 'g.selected',
      expected: 'painting',
    },
  ],
} satisfies Library;
