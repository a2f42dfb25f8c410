import { choosePainting, load, withState } from '../stock.ts';
import type { Library } from '../task.ts';

const FILES = [
  '/jquery.fancytree/dist/skin-win8/ui.fancytree.css',
  '/jquery/dist/jquery.js',
  '/jquery.fancytree/dist/jquery.fancytree-all-deps.js',
];
const tree = (
  options = '',
) => `${load(...FILES)}<div id=g></div><script>var g=$.ui.fancytree.createTree('#g',{${options}toggleEffect:false,
  source:[{title:'Fit-out',children:[{title:'Wiring'},{title:'Painting'}]},{title:'Handover'}]})</script>`;

export default {
  name: 'Fancytree',
  packages: { jquery: '1.12.4', 'jquery.fancytree': '2.30.2' },
  tasks: [
    {
      name: 'open a node, and choose its child',
      page: tree(),
      act: choosePainting,
      state: 'g.getActiveNode().title',
      expected: 'Painting',
    },
    {
      name: 'tick a node, and say which are ticked',
      page: tree('checkbox:true,'),
      async act(agent) {
        await agent.setChecked('checkbox Handover', true);
        return withState(agent, / checked\b/, /(Fit-out|Handover)/);
      },
      state: 'g.getSelectedNodes().map(function(node){return node.title})',
    },
  ],
} satisfies Library;
