import type { Agent } from '../agent.ts';
import { cellsOf, load, parts, setQuantity } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = ['/alloy-ui/build/aui-css/css/bootstrap.css', '/alloy-ui/build/aui/aui.js'];

const page = (modules: string, script: string, markup = '<div id=g></div>', count = 5) =>
  `<body class=yui3-skin-sam>${load(...FILES)}<div style="width:500px;margin:20px">${markup}</div>
  <script>var all=${parts(count)},g,picked=null;YUI({base:'/alloy-ui/build/',combine:false}).use(${JSON.stringify(modules.split(' '))},function(Y){${script}})</script>`;
const grid = (options = '', qty = '') =>
  page(
    'aui-datatable',
    `g=new Y.DataTable({data:all,columns:[{key:'no',label:'No'},{key:'item',label:'Item'},{key:'qty',label:'Qty',${qty}}],${options}}).render('#g')`,
  );
const tree = (type: string) =>
  page(
    'aui-tree-view',
    `g=new Y.TreeView({boundingBox:'#g',children:[{label:'Fit-out',leaf:false,type:'${type}',
    children:[{label:'Wiring',leaf:true,type:'${type}'},{label:'Painting',leaf:true,type:'${type}'}]},{label:'Handover',leaf:true,type:'${type}'}]}).render()`,
  );
const nodes = (test: string) => `g.getChildren(true).filter(one=>one.${test}()).map(one=>one.get('label'))`;

export default {
  name: 'AlloyUI',
  packages: { 'alloy-ui': '3.1.0' },
  tasks: [
    usual.exportGrid(grid(), cellsOf('all')),
    {
      ...usual.editACell(grid(`editEvent:'click'`, 'editor:new Y.TextCellEditor()'), `+g.data.item(2).get('qty')`),
      // The editor stays open after Enter, and has a button of its own.
      async act(agent: Agent) {
        await setQuantity(agent, 'P-102', '33');
        await agent.click('Save');
      },
    },
    usual.chooseInTree(tree('node'), nodes('isSelected')),
    {
      name: 'tick a node',
      page: tree('check'),
      act: (agent: Agent) => agent.setChecked(/checkbox Handover/, true),
      state: nodes('isChecked'),
      expected: ['Handover'],
    },
    usual.openATab(
      page(
        'aui-tabview',
        `g=new Y.TabView({children:${JSON.stringify(usual.TABS.map((label) => ({ label, content: 'Text' })))}}).render('#g')`,
      ),
      `[g.get('selection').get('label')]`,
    ),
    usual.searchInList(
      page(
        'autocomplete autocomplete-filters',
        `g=new Y.AutoComplete({inputNode:'#g',source:${JSON.stringify(usual.DEPOTS)},resultFilters:'startsWith',render:true});
        g.on('select',function(event){picked=event.result.text})`,
        '<label for=g>Depot</label> <input id=g>',
      ),
      'picked',
    ),
    usual.pickDate(
      page(
        'aui-datepicker',
        `new Y.DatePicker({trigger:'#g',mask:'%Y-%m-%d',popover:{zIndex:1}})`,
        '<label for=g>Due</label> <input id=g readonly value=2031-01-10>',
      ),
      `new Date(document.getElementById('g').value.replace(/-/g,'/')).toDateString()`,
    ),
    usual.turnOn(
      page('aui-button-switch', `g=new Y.ButtonSwitch().render('#g')`, 'Urgent <div id=g></div>'),
      `g.get('activated')`,
    ),
  ].map(usual.onceLoaded),
} satisfies Library;
