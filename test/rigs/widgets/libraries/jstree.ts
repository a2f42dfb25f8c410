import { choosePainting, load, withState } from '../stock.ts';
import type { Library } from '../task.ts';

const tree = (plugins = '', state = '') =>
  `${load('/jstree/dist/themes/default/style.css', '/jquery/dist/jquery.js', '/jstree/dist/jstree.js')}<div id=g></div>
  <script>var g=$.jstree.create('#g',{plugins:[${plugins}],core:{worker:false,check_callback:true,data:[{id:'Fit-out',text:'Fit-out',children:[
  {id:'Wiring',text:'Wiring'},{id:'Painting',text:'Painting',state:{${state}}}]},{id:'Handover',text:'Handover'}]}})</script>`;

export default {
  name: 'jsTree',
  packages: { jquery: '1.12.4', jstree: '3.3.12' },
  tasks: [
    {
      name: 'open a node, and choose its child',
      page: tree(),
      act: choosePainting,
      state: 'g.get_selected()',
      expected: ['Painting'],
    },
    {
      name: 'tick a node',
      page: tree(`'checkbox'`),
      act: (agent) => agent.setChecked('checkbox Handover', true),
      state: 'g.get_checked()',
      expected: ['Handover'],
    },
    {
      name: 'say which nodes are ticked',
      page: tree(`'checkbox'`, 'selected:true'),
      act: (agent) => withState(agent, /(?<!partly) checked\b/, /(Fit-out|Wiring|Painting|Handover)/),
      state: 'g.get_checked()',
    },
    {
      name: 'drag a node into another',
      page: tree(`'dnd'`),
      act: (agent) => agent.drag('treeitem Handover', 'treeitem Fit-out'),
      state: `g.get_parent('Handover')`,
      expected: 'Fit-out',
    },
  ],
} satisfies Library;
