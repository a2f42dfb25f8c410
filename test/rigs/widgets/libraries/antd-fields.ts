import { load, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/antd/dist/antd.min.css',
  '/react/umd/react.production.min.js',
  '/react-dom/umd/react-dom.production.min.js',
  '/moment/moment.js',
  '/antd/dist/antd.min.js',
];
const options = (all: string[]) => JSON.stringify(all.map((one) => ({ label: one, value: one, key: one })));
const page = (element: string) =>
  `${load(...FILES)}<div id=g style="width:600px;margin:20px"></div><script>var h=React.createElement,value;
  function set(one){value=one&&one.target?one.target.value:one}ReactDOM.render(${element},document.getElementById('g'))</script>`;
const field = (label: string, kind: string, more = '') =>
  page(`h(antd.Form,null,h(antd.Form.Item,{label:'${label}'},h(antd.${kind},{onChange:set,${more}})))`);
const select = (all: string[], more = '') => field('Depot', 'Select', `options:${options(all)},${more}`);

export default {
  name: 'Ant Design 4 fields',
  packages: { antd: '4.24.16', moment: '2.29.4', react: '17.0.2', 'react-dom': '17.0.2' },
  tasks: [
    usual.chooseInList(select(usual.DEPOTS, `defaultValue:'Central'`), 'value'),
    usual.chooseFarDown(select(usual.BAYS), 'value'),
    usual.chooseTwo(select(usual.DEPOTS, `mode:'multiple'`), 'value.sort()'),
    usual.searchInList(select(usual.DEPOTS, 'showSearch:true'), 'value'),
    usual.pickDate(
      field('Due', 'DatePicker', `inputReadOnly:true,defaultValue:moment('2031-01-10')`),
      'value.toDate().toDateString()',
    ),
    usual.fillNumber(field('Price', 'InputNumber', 'defaultValue:3'), 'value'),
    usual.tickABox(field('Marks', 'Checkbox.Group', `options:${options(MARKS)},defaultValue:['Paid']`), 'value'),
    usual.chooseARadio(
      field('Marks', 'Radio.Group', `options:${options(MARKS)},defaultValue:'Paid',optionType:'button'`),
      '[value]',
    ),
    usual.turnOn(field('Urgent', 'Switch', `checkedChildren:'Yes',unCheckedChildren:'No'`), 'value'),
    usual.moveSlider(field('Level', 'Slider', 'defaultValue:20'), 'value'),
    usual.chooseInTree(
      page(
        `h(antd.Tree,{onSelect:set,treeData:[{key:'Fit-out',title:'Fit-out',children:[{key:'Wiring',title:'Wiring'},{key:'Painting',title:'Painting'}]},{key:'Handover',title:'Handover'}]})`,
      ),
      'value',
    ),
    usual.openATab(page(`h(antd.Tabs,{onChange:set,items:${options(usual.TABS)}})`), '[value]'),
    usual.chooseInSubmenu(
      page(
        `h(antd.Menu,{mode:'horizontal',onClick:function(item){set(item.key)},items:[{key:'file',label:'File',children:[{key:'open',label:'Open'},{key:'export',label:'Export',children:[{key:'table',label:'As table'},{key:'text',label:'As text'}]}]}]})`,
      ),
      'value',
    ),
  ],
} satisfies Library;
