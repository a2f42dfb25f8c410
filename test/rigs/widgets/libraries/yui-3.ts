import { load, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (module: string, markup: string, script: string) =>
  `<body class=yui3-skin-sam>${load('/yui/yui/yui.js')}<div style="width:600px;margin:20px">${markup}</div>
  <script>var all=${parts(18)},g,chosen;YUI({base:'/yui/',combine:false}).use(${module},function(Y){${script}})</script>`;
const grid = (module: string, options: string) =>
  page(
    `'datatable','${module}'`,
    '<div id=box></div>',
    `g=new Y.DataTable({data:${parts(18)},sortable:true,${options},columns:[{key:'no',label:'No'},{key:'item',label:'Item'},{key:'qty',label:'Qty'}]}).render('#box')`,
  );

export default {
  name: 'YUI 3',
  packages: { yui: '3.18.1' },
  tasks: [
    usual.exportPages(grid('datatable-paginator', 'rowsPerPage:5')),
    usual.exportGrid(
      grid('datatable-scroll', `scrollable:'xy',height:'200px',width:'400px'`),
      undefined,
      ' that scrolls',
    ),
    usual.findQuantity(grid('datatable-scroll', `scrollable:'y',height:'200px'`), 'all[3].qty'),
    usual.searchInList(
      page(
        `'autocomplete','autocomplete-filters','autocomplete-highlighters'`,
        '<label for=box>Depot</label> <input id=box>',
        `new Y.AutoComplete({inputNode:'#box',render:true,resultFilters:'phraseMatch',resultHighlighter:'phraseMatch',source:${JSON.stringify(usual.DEPOTS)}}).on('select',function(event){chosen=event.result.text})`,
      ),
      'chosen',
    ),
    usual.moveSlider(
      page(`'slider'`, 'Level <span id=box></span>', `g=new Y.Slider({value:20,length:'300px'}).render('#box')`),
      `g.get('value')`,
    ),
    usual.openATab(
      page(
        `'tabview'`,
        '<div id=box></div>',
        `g=new Y.TabView({children:${JSON.stringify(usual.TABS.map((label) => ({ label, content: 'Text' })))}}).render('#box')`,
      ),
      `[g.get('selection').get('label')]`,
    ),
    usual.chooseInSubmenu(
      page(
        `'node-menunav'`,
        `<div id=box class="yui3-menu yui3-menu-horizontal"><div class=yui3-menu-content><ul><li><a class=yui3-menu-label href=#file>File</a>
        <div id=file class=yui3-menu><div class=yui3-menu-content><ul><li><a class=yui3-menu-label href=#export>Export</a>
        <div id=export class=yui3-menu><div class=yui3-menu-content><ul><li class=yui3-menuitem><a class=yui3-menuitem-content href=# onclick="chosen='text'">As text</a>
        </ul></div></div></ul></div></div></ul></div></div>`,
        `Y.one('#box').plug(Y.Plugin.NodeMenuNav)`,
      ),
      'chosen',
    ),
  ],
} satisfies Library;
