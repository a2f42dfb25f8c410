import { cellsOf, columns, fillAndLeave, load, mapped, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/react/umd/react.production.min.js',
  '/react-dom/umd/react-dom.production.min.js',
  '/office-ui-fabric-react/dist/office-ui-fabric-react.min.js',
];

/** Both kinds of font would otherwise come from Microsoft's servers. The text font is in no package. */
const FONTS = `<script>var FabricConfig={fontBaseUrl:'',iconBaseUrl:'/@uifabric/icons/fonts/'}</script>`;

/** `componentRef:keep` makes a component `g`. The element is drawn again whenever `set` gets a new `value`. */
const page = (element: string, { count = 5, value = 'null', width = 700 } = {}) =>
  `<body>${FONTS}${load(...FILES)}<div id=root style="width:${width}px;margin:20px"></div>
  <script>var h=React.createElement,F=Fabric,g,boxes={},picked=null,all=${parts(count)},value=${value},selection=new F.Selection();
  function keep(one){g=one}
  function set(next){value=next;ReactDOM.render(h(F.Fabric,null,${element}),document.getElementById('root'))}set(value)</script>`;
const field = (component: string, props: string, value?: string) =>
  page(`h(F.${component},{componentRef:keep,${props}})`, { width: 300, value });

const choices = (names: string[]) => JSON.stringify(names.map((text) => ({ key: text, text })));
const list = (component: string, names: string[], props = '') =>
  field(component, `label:'Depot',options:${choices(names)},${props}`);
const toggle = (isOn: boolean) => field('Toggle', `label:'Urgent',onText:'On',offText:'Off',defaultChecked:${isOn}`);
const date = (props = '') =>
  field('DatePicker', `label:'Due',value:value,onSelectDate:set,${props}`, 'new Date(2031,0,10)');

const column = (name: string, props = '') =>
  `{key:'${name}',name:'${name}',fieldName:'${name.toLowerCase()}',minWidth:100,maxWidth:160,${props}}`;
const details = (props = '', quantity = '') =>
  `h(F.DetailsList,{items:all,selection:selection,columns:[${column('No')},${column('Item')},${column('Qty', quantity)}],
  ariaLabelForSelectAllCheckbox:'Select all rows',checkButtonAriaLabel:'Select row',${props}})`;

const SELECTED = mapped('selection.getSelection()', 'one.no');
const CHOSEN = mapped('g.selectedOptions', 'one.text');
const DUE = 'value&&value.toDateString()';
const FILE_MENU = `{items:[{key:'print',text:'Print',onClick:function(){picked='print'}},{key:'export',text:'Export',subMenuProps:{items:[
  {key:'table',text:'As table',onClick:function(){picked='table'}},{key:'text',text:'As text',onClick:function(){picked='text'}}]}}]}`;

export default {
  name: 'Office UI Fabric',
  isHeldOut: true,
  packages: {
    '@uifabric/icons': '7.9.5',
    'office-ui-fabric-react': '7.204.0',
    react: '16.14.0',
    'react-dom': '16.14.0',
  },
  tasks: [
    usual.exportGrid(page(details(), { count: 8 })),
    usual.exportGrid(
      page(`h('div',{'data-is-scrollable':true,style:{height:400,overflow:'auto'}},${details()})`, { count: 150 }),
      cellsOf('all'),
      ' that draws only the rows near the view',
    ),
    usual.readGroups(
      page(
        details(`groups:[{key:'e',name:'East',startIndex:0,count:2},{key:'n',name:'North',startIndex:2,count:1},
        {key:'s',name:'South',startIndex:3,count:3}]`),
        { count: 6 },
      ),
      mapped('all', '[one.no,one.shelf]'),
    ),
    usual.findQuantity(page(details()), 'all[3].qty'),
    usual.selectARow(page(details('selectionMode:F.SelectionMode.single')), SELECTED),
    usual.tickARow(page(details()), SELECTED),
    usual.editACell(
      page(
        details(
          'selectionMode:F.SelectionMode.none',
          `onRender:function(row){return h(F.TextField,{ariaLabel:'Qty',defaultValue:''+row.qty,componentRef:function(one){boxes[row.no]=one}})}`,
        ),
      ),
      `+boxes['P-102'].value`,
    ),
    {
      name: 'sort a grid, and export it',
      ask: 'Sort the grid by Qty, smallest first. Give the No of each row from the top, as an array.',
      page: page(
        details(
          '',
          'isSorted:!!value,onColumnClick:function(){all=all.slice().sort(function(a,b){return a.qty-b.qty});set(true)}',
        ),
        { count: 8 },
      ),
      async act(agent) {
        await agent.click('Qty');
        return (await columns(agent, ['No'])).flat();
      },
      state: `value&&${mapped('selection.getItems()', 'one.no')}`,
    },
    usual.chooseInList(list('Dropdown', usual.DEPOTS), `${CHOSEN}.join()`),
    usual.chooseFarDown(list('Dropdown', usual.BAYS), `${CHOSEN}.join()`),
    usual.chooseTwo(list('Dropdown', usual.DEPOTS, 'multiSelect:true'), `${CHOSEN}.sort()`),
    usual.searchInList(list('ComboBox', usual.DEPOTS, `allowFreeform:true,autoComplete:'on'`), `${CHOSEN}.join()`),
    usual.searchInList(
      page(
        `h('div',null,h(F.Label,{htmlFor:'depot'},'Depot'),h(F.TagPicker,{componentRef:keep,inputProps:{id:'depot'},
        onResolveSuggestions:function(typed){return ${JSON.stringify(usual.DEPOTS.map((name) => ({ key: name, name })))}
        .filter(function(one){return typed&&one.name.toLowerCase().indexOf(typed.toLowerCase())==0})}}))`,
        { width: 300 },
      ),
      `${mapped('g.items', 'one.name')}.join()`,
      ', and makes a tag',
    ),
    usual.tickABox(
      page(
        `h(F.Stack,{tokens:{childrenGap:10}},${MARKS.map(
          (mark, at) =>
            `h(F.Checkbox,{label:'${mark}',defaultChecked:${at === 0},componentRef:function(one){boxes.${mark}=one}})`,
        )})`,
      ),
      `${JSON.stringify(MARKS)}.filter(function(one){return boxes[one].checked})`,
    ),
    usual.chooseARadio(
      field('ChoiceGroup', `label:'Mark',defaultSelectedKey:'Paid',options:${choices(MARKS)}`),
      '[g.checkedOption.text]',
    ),
    usual.turnOn(toggle(false), 'g.checked'),
    usual.keepOn(toggle(true), 'g.checked'),
    usual.moveSlider(field('Slider', `label:'Level',max:100,defaultValue:20`), 'g.value'),
    usual.fillNumber(field('SpinButton', `label:'Price',defaultValue:'3',min:0,max:100,step:0.5`), '+g.value'),
    usual.pickDate(date(), DUE),
    {
      name: 'type a date',
      ask: 'Set Due to 2 May 2031, and leave the box.',
      page: date('allowTextInput:true'),
      act: (agent) => fillAndLeave(agent, 'Due', 'Fri May 02 2031'),
      state: DUE,
      expected: 'Fri May 02 2031',
    },
    usual.chooseInTree(
      field(
        'Nav',
        `expandButtonAriaLabel:'Expand or collapse',groups:[{links:[{key:'Fit-out',name:'Fit-out',url:'#fit-out',links:[{key:'Wiring',name:'Wiring',url:'#wiring'},
        {key:'Painting',name:'Painting',url:'#painting'}]},{key:'Handover',name:'Handover',url:'#handover'}]}]`,
      ),
      '[g.selectedKey||null]',
    ),
    usual.openATab(
      page(
        `h(F.Pivot,{selectedKey:value,onLinkClick:function(item){set(item.props.itemKey)}},
        ${usual.TABS.map((one) => `h(F.PivotItem,{itemKey:'${one}',headerText:'${one}'},'Text')`)})`,
        { value: `'Orders'` },
      ),
      '[value]',
    ),
    usual.chooseInClickedMenu(
      page(
        `h(F.CommandBar,{items:[{key:'file',text:'File',iconProps:{iconName:'Document'},subMenuProps:${FILE_MENU}},
        {key:'share',text:'Share',iconProps:{iconName:'Share'}}]})`,
      ),
      'picked',
    ),
    usual.answerDialog(
      page(
        `h('div',null,h(F.DefaultButton,{text:'Archive',onClick:function(){set(true)}}),
        h(F.Dialog,{hidden:!value,onDismiss:function(){set(false)},dialogContentProps:{title:'Question',subText:'Put this order away?'}},
        h(F.DialogFooter,null,h(F.PrimaryButton,{text:'Yes',onClick:function(){picked='Yes';set(false)}}),
        h(F.DefaultButton,{text:'No',onClick:function(){picked='No';set(false)}}))))`,
      ),
      'picked',
    ),
    {
      name: 'fill a box in a side panel',
      ask: 'Press Edit, set Remark to "Two crates", and press Save.',
      page: page(
        `h('div',null,h(F.DefaultButton,{text:'Edit',onClick:function(){set(true)}}),
        h(F.Panel,{isOpen:!!value,headerText:'Order 7002',closeButtonAriaLabel:'Close',onDismiss:function(){set(false)},
        onRenderFooterContent:function(){return h(F.PrimaryButton,{text:'Save',onClick:function(){picked=g.value;set(false)}})}},
        h(F.TextField,{label:'Remark',componentRef:keep})))`,
      ),
      async act(agent) {
        await agent.click('Edit');
        await agent.fill('Remark', 'Two crates');
        await agent.click('Save');
      },
      state: 'picked',
      expected: 'Two crates',
    },
  ],
} satisfies Library;
