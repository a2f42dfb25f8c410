import { cellsOf, load, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/@blueprintjs/core/lib/css/blueprint.css',
  '/@blueprintjs/select/lib/css/blueprint-select.css',
  '/@blueprintjs/table/lib/css/table.css',
  '/classnames/index.js',
  '/tslib/tslib.js',
  '/react/umd/react.production.min.js',
  '/react-dom/umd/react-dom.production.min.js',
  '/react-transition-group/dist/react-transition-group.min.js',
  '/popper.js/dist/umd/popper.js',
  '/react-popper/dist/index.umd.js',
  '/@blueprintjs/icons/dist/icons.bundle.js',
  '/@blueprintjs/core/dist/core.bundle.js',
  '/@blueprintjs/select/dist/select.bundle.js',
  '/@blueprintjs/table/dist/table.bundle.js',
];

/** The element is drawn again whenever the library hands a new `value` to `set`. */
const page = (element: string, value = 'null', count = 5) =>
  `<body>${load(...FILES)}<div id=g style="width:600px;height:300px;margin:20px"></div>
  <script>var h=React.createElement,B=Blueprint.Core,S=Blueprint.Select,T=Blueprint.Table,all=${parts(count)},value=${value},isOpen=false;
  function flip(one){set(value.includes(one)?value.filter(other=>other!=one):value.concat(one))}
  function set(next){value=next;ReactDOM.render(${element},document.getElementById('g'))}set(value)</script>`;
const field = (label: string, control: string, value?: string) =>
  page(`h(B.FormGroup,{label:'${label}'},${control})`, value);
const entries = (names: string[]) =>
  `items:${JSON.stringify(names)},itemPredicate:(query,one)=>one.includes(query),
  itemRenderer:(one,{handleClick,modifiers})=>h(B.MenuItem,{key:one,text:one,active:modifiers.active,onClick:handleClick})`;
const list = (names: string[]) =>
  field(
    'Depot',
    `h(S.Select,{${entries(names)},onItemSelect:set},h(B.Button,{text:value||'Choose',rightIcon:'caret-down'}))`,
  );
const grid = (count: number, cell = 'h(T.Cell,null,all[at][key])', more = 0) =>
  page(
    `h(T.Table,{numRows:all.length},['No','Item',...Array.from({length:${more}},(_,at)=>'Note '+at),'Qty'].map(name=>h(T.Column,{name,key:name,
    cellRenderer(at){var key=name.toLowerCase();return ${cell}}})))`,
    'null',
    count,
  );

export default {
  name: 'Blueprint',
  packages: {
    '@blueprintjs/core': '3.54.0',
    '@blueprintjs/icons': '3.33.0',
    '@blueprintjs/select': '3.19.1',
    '@blueprintjs/table': '3.10.0',
    classnames: '2.3.1',
    'popper.js': '1.16.1',
    react: '16.14.0',
    'react-dom': '16.14.0',
    'react-popper': '1.3.11',
    'react-transition-group': '2.9.0',
    tslib: '2.3.1',
  },
  tasks: [
    usual.exportGrid(grid(5)),
    usual.exportGrid(grid(150), cellsOf('all'), ' that recycles its rows'),
    usual.exportGrid(grid(5, undefined, 12), cellsOf('all'), ' that recycles its columns'),
    usual.findQuantity(grid(5), 'all[3].qty'),
    usual.editACell(
      grid(5, `h(T.EditableCell,{value:''+all[at][key],onConfirm(next){all[at][key]=next}})`),
      '+all[2].qty',
    ),
    usual.chooseInList(list(usual.DEPOTS), 'value'),
    usual.chooseFarDown(list(usual.BAYS), 'value'),
    usual.searchInList(
      field('Depot', `h(S.Suggest,{${entries(usual.DEPOTS)},onItemSelect:set,inputValueRenderer:String})`),
      'value',
    ),
    usual.chooseTwo(
      field(
        'Depot',
        `h(S.MultiSelect,{${entries(usual.DEPOTS)},onItemSelect:flip,selectedItems:value,tagRenderer:String})`,
        '[]',
      ),
      'value.slice().sort()',
    ),
    usual.tickABox(
      page(
        `h('div',null,${MARKS.map((one) => `h(B.Checkbox,{label:'${one}',checked:value.includes('${one}'),onChange(){flip('${one}')}})`)})`,
        `['Paid']`,
      ),
      'value',
    ),
    usual.turnOn(page(`h(B.Switch,{label:'Urgent',checked:value,onChange(){set(!value)}})`, 'false'), 'value'),
    usual.moveSlider(field('Level', 'h(B.Slider,{value,max:100,labelStepSize:25,onChange:set})', '20'), 'value'),
    usual.fillNumber(field('Price', 'h(B.NumericInput,{value,onValueChange(_,text){set(text)}})', '3'), '+value'),
    usual.chooseInTree(
      page(
        `h(B.Tree,{onNodeClick(node){set(node.label)},onNodeExpand(){isOpen=true;set(value)},contents:[{id:1,label:'Fit-out',isExpanded:isOpen,
        childNodes:['Wiring','Painting'].map(label=>({id:label,label,isSelected:value==label}))},{id:2,label:'Handover'}]})`,
      ),
      '[value]',
    ),
    usual.openATab(
      page(
        `h(B.Tabs,{selectedTabId:value,onChange:set},${usual.TABS.map((one) => `h(B.Tab,{id:'${one}',title:'${one}',panel:h('p',null,'Text')})`)})`,
        `'Orders'`,
      ),
      '[value]',
    ),
    usual.chooseInSubmenu(
      page(
        `h(B.Menu,{style:{width:180}},h(B.MenuItem,{text:'File'},h(B.MenuItem,{text:'Export'},h(B.MenuItem,{text:'As text',onClick(){set('text')}}))))`,
      ),
      'value',
    ),
  ],
} satisfies Library;
