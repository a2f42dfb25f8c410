import * as pickers from '../picker-tasks.ts';
import { jobsWith, MARKS, optionsOf, REACT, reactPages } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const DIST = '/@douyinfe/semi-ui/dist';
const page = reactPages('SemiUI', `${DIST}/css/semi.min.css`, `${DIST}/umd/semi-ui.min.js`);
const field = (label: string, control: string, options = '', value = 'undefined') =>
  page(
    `h(R.Form,null,h(R.Form.${control},{field:'one',label:'${label}',initValue:value,onChange:function(next){value=next},${options}}))`,
    value,
  );
const list = (names: string[], options = '', value?: string) =>
  field('Depot', 'Select', `style:{width:220},optionList:${optionsOf(names)},${options}`, value);

export default {
  name: 'Semi',
  packages: { ...REACT, '@douyinfe/semi-ui': '2.60.0' },
  tasks: [
    usual.chooseInList(list(usual.DEPOTS), 'value'),
    usual.chooseFarDown(list(usual.BAYS, 'virtualize:{itemSize:36,height:270}'), 'value'),
    usual.searchInList(list(usual.DEPOTS, 'filter:true'), 'value'),
    usual.chooseTwo(list(usual.DEPOTS, 'multiple:true', '[]'), 'value.slice().sort()'),
    usual.tickABox(field('Marks', 'CheckboxGroup', `options:${optionsOf(MARKS)}`, `['Paid']`), 'value'),
    usual.chooseARadio(field('Marks', 'RadioGroup', `options:${optionsOf(MARKS)}`, `'Paid'`), '[value.target.value]'),
    usual.turnOn(field('Urgent', 'Switch', '', 'false'), 'value'),
    usual.turnOff(field('Urgent', 'Switch', '', 'true'), 'value'),
    usual.moveSlider(field('Level', 'Slider', '', '20'), 'value'),
    usual.fillNumber(field('Price', 'InputNumber', '', '3'), '+value'),
    usual.pickDate(field('Due', 'DatePicker', 'inputReadOnly:true', 'new Date(2031,0,10)'), 'value.toDateString()'),
    usual.chooseInTree(
      page(`h(R.Tree,{onChange:function(next){value=next},treeData:${jobsWith('label', 'key', 'value')}})`),
      '[value]',
    ),
    usual.openATab(
      page(
        `h(R.Tabs,{activeKey:value,onChange:set},${usual.TABS.map((one) => `h(R.TabPane,{itemKey:'${one}',tab:'${one}'},'Text')`)})`,
        `'Orders'`,
      ),
      '[value]',
    ),
    usual.chooseInClickedMenu(
      page(
        `h(R.Dropdown,{trigger:'click',render:h(R.Dropdown.Menu,null,h(R.Dropdown,{position:'rightTop',
        render:h(R.Dropdown.Menu,null,h(R.Dropdown.Item,{onClick:function(){value='text'}},'As text'))},h(R.Dropdown.Item,null,'Export')))},
        h(R.Button,null,'File'))`,
      ),
      'value',
    ),
    usual.answerDialog(
      page(
        `h(R.Button,{onClick:function(){R.Modal.confirm({title:'Put this order away?',okText:'Yes',cancelText:'No',
        onOk:function(){set('Yes')}})}},'Archive')`,
      ),
      'value',
    ),
    pickers.chooseChild(
      'Semi',
      field('Job', 'TreeSelect', `style:{width:220},treeData:${jobsWith('label', 'key', 'value')}`),
      'value',
      'Painting',
    ),
    pickers.chooseInColumns(
      'Semi',
      field('Job', 'Cascader', `style:{width:220},treeData:${jobsWith('label', 'value')}`),
      'value',
      ['Fit-out', 'Painting'],
    ),
    pickers.setMoment(
      'Semi',
      field('Due', 'DatePicker', `type:'dateTime',inputReadOnly:true`, 'new Date(2031,0,10,9)'),
      pickers.momentOf('value'),
      pickers.MOMENT,
    ),
    pickers.setTime(
      'Semi',
      field('Start', 'TimePicker', `format:'HH:mm'`, `'09:00'`),
      'value.toTimeString().slice(0,5)',
      '14:30',
    ),
  ],
} satisfies Library;
