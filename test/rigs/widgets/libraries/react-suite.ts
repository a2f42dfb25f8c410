import { cellsOf, MARKS, optionsOf, REACT, reactPages } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = reactPages('rsuite', '/rsuite/dist/rsuite.min.css', '/rsuite/dist/rsuite.min.js');
const field = (label: string, control: string, options: string, value?: string) =>
  page(
    `h(R.Form,null,h(R.Form.Group,null,h(R.Form.ControlLabel,null,'${label}'),h(R.${control},{onChange:set,${options}})))`,
    value,
  );
const list = (control: string, names: string[], options = '', value?: string) =>
  field('Depot', control, `value:value,style:{width:220},data:${optionsOf(names)},${options}`, value);
const marks = (control: string, value: string) =>
  page(
    `h(R.${control}Group,{value:value,onChange:set},${MARKS.map((one) => `h(R.${control},{value:'${one}'},'${one}')`)})`,
    value,
  );
const column = (title: string, cell = `{dataKey:'${title.toLowerCase()}'}`) =>
  `h(R.Table.Column,null,h(R.Table.HeaderCell,null,'${title}'),h(R.Table.Cell,${cell}))`;
const table = (options: string, first = '') =>
  `h(R.Table,{${options}},${first}${['No', 'Item', 'Qty'].map((title) => column(title))})`;
const TICK = `{style:{padding:0}},function(row){return h(R.Checkbox,{checked:value.indexOf(row.no)>=0,
  onChange:function(_,on){set(on?value.concat(row.no):value.filter(function(no){return no!=row.no}))}})}`;

export default {
  name: 'React Suite',
  packages: { ...REACT, rsuite: '5.70.0' },
  tasks: [
    usual.exportPages(
      page(
        `h('div',null,${table('autoHeight:true,data:all.slice(value*10-10,value*10)')},
        h(R.Pagination,{total:all.length,limit:10,prev:true,next:true,activePage:value,onChangePage:set}))`,
        '1',
        28,
      ),
    ),
    usual.exportGrid(page(table('data:all'), 'null', 40), cellsOf('all'), ' that scrolls'),
    usual.exportGrid(
      page(table('data:all,height:400,virtualized:true'), 'null', 150),
      cellsOf('all'),
      ' that recycles its rows',
    ),
    usual.findQuantity(page(table('data:all,autoHeight:true')), 'all[3].qty'),
    usual.tickARow(page(table('data:all.slice(),autoHeight:true', `${column('', TICK)},`), '[]'), 'value'),
    usual.chooseInList(list('SelectPicker', usual.DEPOTS), 'value'),
    usual.chooseFarDown(list('SelectPicker', usual.BAYS), 'value'),
    usual.searchInList(list('InputPicker', usual.DEPOTS), 'value'),
    usual.chooseTwo(list('CheckPicker', usual.DEPOTS, '', '[]'), 'value.slice().sort()'),
    usual.tickABox(marks('Checkbox', `['Paid']`), 'value'),
    usual.chooseARadio(marks('Radio', `'Paid'`), '[value]'),
    usual.turnOn(field('Urgent', 'Toggle', 'checked:value', 'false'), 'value'),
    usual.moveSlider(field('Level', 'Slider', 'value:value', '20'), 'value'),
    usual.fillNumber(field('Price', 'InputNumber', 'value:value', '3'), '+value'),
    {
      ...usual.pickDate(
        field('Due', 'DatePicker', 'value:value', 'new Date(2031,0,10)'),
        'value&&value.toDateString()',
      ),
      name: 'type a date',
    },
    usual.chooseInTree(
      page(
        `h(R.Tree,{value:value,onChange:set,data:window.jobs=window.jobs||[{label:'Fit-out',value:'Fit-out',
        children:[{label:'Wiring',value:'Wiring'},{label:'Painting',value:'Painting'}]},{label:'Handover',value:'Handover'}]})`,
      ),
      '[value]',
    ),
    usual.openATab(
      page(
        `h(R.Nav,{appearance:'tabs',activeKey:value,onSelect:set},${usual.TABS.map((one) => `h(R.Nav.Item,{eventKey:'${one}'},'${one}')`)})`,
        `'Orders'`,
      ),
      '[value]',
    ),
    usual.chooseInClickedMenu(
      page(
        `h(R.Dropdown,{title:'File',onSelect:set},h(R.Dropdown.Menu,{title:'Export'},h(R.Dropdown.Item,{eventKey:'text'},'As text')))`,
      ),
      'value',
    ),
    usual.answerDialog(
      page(
        `h('div',null,h(R.Button,{onClick:function(){set('asked')}},'Archive'),
        h(R.Modal,{open:value=='asked',onClose:function(){set('closed')}},h(R.Modal.Body,null,'Put this order away?'),
        h(R.Modal.Footer,null,${['Yes', 'No'].map((one) => `h(R.Button,{onClick:function(){set('${one}')}},'${one}')`)})))`,
      ),
      'value',
    ),
  ],
} satisfies Library;
