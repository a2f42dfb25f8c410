import * as pickers from '../picker-tasks.ts';
import { jobsWith, MARKS, optionsOf, REACT, reactPages } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = reactPages('Next', '/moment/moment.js', '/@alifd/next/dist/next.min.css', '/@alifd/next/dist/next.min.js');
const field = (label: string, control: string, options: string, value?: string) =>
  page(
    `h(R.Form,{labelCol:{span:4},wrapperCol:{span:14}},h(R.Form.Item,{label:'${label}:'},h(R.${control},{onChange:set,${options}})))`,
    value,
  );
const list = (names: string[], options = '', value = 'undefined') =>
  field('Depot', 'Select', `value:value,style:{width:220},dataSource:${optionsOf(names)},${options}`, value);
const marks = (control: string, value: string) =>
  field('Marks', `${control}.Group`, `value:value,dataSource:${optionsOf(MARKS)}`, value);
const toggle = (state: boolean) => field('Urgent', 'Switch', 'checked:value', `${state}`);

export default {
  name: 'Fusion',
  packages: { ...REACT, moment: '2.29.4', '@alifd/next': '1.27.34' },
  tasks: [
    usual.chooseInList(list(usual.DEPOTS), 'value'),
    usual.chooseFarDown(list(usual.BAYS, 'useVirtual:true'), 'value'),
    usual.searchInList(list(usual.DEPOTS, 'showSearch:true'), 'value'),
    usual.chooseTwo(list(usual.DEPOTS, `mode:'multiple'`, '[]'), 'value.slice().sort()'),
    usual.tickABox(marks('Checkbox', `['Paid']`), 'value'),
    usual.chooseARadio(marks('Radio', `'Paid'`), '[value]'),
    usual.turnOn(toggle(false), 'value'),
    usual.turnOff(toggle(true), 'value'),
    usual.moveSlider(field('Level', 'Range', 'value:value', '20'), 'value'),
    usual.fillNumber(field('Price', 'NumberPicker', 'value:value,precision:1', '3'), '+value'),
    usual.pickDate(field('Due', 'DatePicker', 'value:value', `'2031-01-10'`), 'moment(value).toDate().toDateString()'),
    usual.chooseInTree(
      page(`h(R.Tree,{selectedKeys:value,onSelect:set,dataSource:${jobsWith('label', 'key')}})`, '[]'),
      'value',
    ),
    usual.openATab(
      page(
        `h(R.Tab,{activeKey:value,onChange:set},${usual.TABS.map((one) => `h(R.Tab.Item,{key:'${one}',title:'${one}'},'Text')`)})`,
        `'Orders'`,
      ),
      '[value]',
    ),
    usual.chooseInClickedMenu(
      page(
        `h(R.MenuButton,{label:'File',onItemClick:set},h(R.Menu.PopupItem,{label:'Export',triggerType:'hover',key:'export'},
        h(R.Menu,{onItemClick:set},h(R.Menu.Item,{key:'text'},'As text'))))`,
      ),
      'value',
    ),
    usual.answerDialog(
      page(
        `h(R.Button,{onClick:function(){R.Dialog.confirm({content:'Put this order away?',okProps:{children:'Yes'},
        onOk:function(){set('Yes')}})}},'Archive')`,
      ),
      'value',
    ),
    pickers.chooseChild(
      'Fusion',
      field('Job', 'TreeSelect', `style:{width:220},dataSource:${jobsWith('label', 'value')}`),
      'value',
      'Painting',
    ),
    pickers.chooseInColumns(
      'Fusion',
      field('Job', 'CascaderSelect', `style:{width:220},dataSource:${jobsWith('label', 'value')}`),
      'value',
      'Painting',
    ),
    pickers.setMoment(
      'Fusion',
      field('Due', 'DatePicker2', `showTime:true,inputReadOnly:true,defaultValue:'2031-01-10 09:00:00'`),
      pickers.momentOf('+value'),
      pickers.MOMENT,
    ),
    pickers.setTime(
      'Fusion',
      field('Start', 'TimePicker2', `format:'HH:mm',defaultValue:'09:00'`),
      `value.format('HH:mm')`,
      '14:30',
    ),
    pickers.pass('提交选中元素')(
      'Fusion',
      page(`h(R.Transfer,{onChange:function(next){value=next},dataSource:${optionsOf(['Wiring', 'Handover'])}})`),
      'value',
      ['Handover'],
    ),
  ],
} satisfies Library;
