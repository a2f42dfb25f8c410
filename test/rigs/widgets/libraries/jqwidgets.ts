import { cellsOf, fillAndLeave, JQUERY, load, mapped, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/jqwidgets-scripts/jqwidgets/styles/jqx.base.css',
  JQUERY,
  '/jqwidgets-scripts/jqwidgets/jqx-all.js',
  '/jqwidgets-scripts/jqwidgets/globalization/globalize.js',
];
const page = (markup: string, script: string) =>
  `<body>${load(...FILES)}<div style="width:600px;margin:20px">${markup}</div><script>var g=$('#g'),picked=null;${script}</script>`;
const field = (label: string, script: string) =>
  page(`<table><tr><td>${label}</td><td><div id=g></div></td></tr></table>`, script);
const list = (widget: string, names: string[], options = '') =>
  field('Depot', `g.${widget}({source:${JSON.stringify(names)},${options}})`);
const grid = (count: number, options = '') =>
  page(
    '<div id=g></div>',
    `var all=${parts(count)};g.jqxGrid({source:new $.jqx.dataAdapter({localdata:all,datatype:'array'}),
    columns:[{text:'No',datafield:'no',width:120},{text:'Item',datafield:'item',width:120},{text:'Qty',datafield:'qty',width:120}],${options}})`,
  );
const marks = (widget: string) =>
  page(
    MARKS.map((one) => `<div id=${one}>${one}</div>`).join(''),
    `var marks=${JSON.stringify(MARKS)};$.each(marks,function(at,one){$('#'+one).${widget}({width:140,height:25,checked:at==0})})`,
  );

const ROWS = cellsOf(`g.jqxGrid('getrows')`);
const SELECTED = mapped(`g.jqxGrid('getselectedrowindexes')`, `g.jqxGrid('getrowdata',one).no`);
const TICKED = `$.grep(marks,function(one){return $('#'+one).val()})`;

export default {
  name: 'jQWidgets',
  packages: { 'jqwidgets-scripts': '9.1.6', jquery: '1.12.4' },
  tasks: [
    usual.exportPages(grid(28, 'pageable:true,autoheight:true'), ROWS),
    usual.exportGrid(grid(150), ROWS, ' that recycles its rows'),
    usual.findQuantity(grid(5), `g.jqxGrid('getcellvalue',3,'qty')`),
    usual.selectARow(grid(5), SELECTED),
    usual.tickARow(grid(5, `selectionmode:'checkbox'`), SELECTED),
    usual.editACell(grid(5, 'editable:true'), `+g.jqxGrid('getcellvalue',2,'qty')`),
    usual.chooseInList(list('jqxDropDownList', usual.DEPOTS), 'g.val()'),
    usual.chooseFarDown(list('jqxDropDownList', usual.BAYS), 'g.val()'),
    usual.searchInList(
      list('jqxComboBox', usual.DEPOTS, 'autoComplete:true'),
      `(g.jqxComboBox('getSelectedItem')||{}).value`,
    ),
    usual.chooseTwo(
      list('jqxDropDownList', usual.DEPOTS, 'checkboxes:true'),
      `${mapped(`g.jqxDropDownList('getCheckedItems')`, 'one.value')}.sort()`,
    ),
    usual.tickABox(marks('jqxCheckBox'), TICKED),
    usual.chooseARadio(marks('jqxRadioButton'), TICKED),
    usual.turnOn(field('Urgent', 'g.jqxSwitchButton({width:80,height:27})'), 'g.val()'),
    usual.moveSlider(field('Level', 'g.jqxSlider({max:100,value:20})'), 'g.val()'),
    usual.fillNumber(field('Price', 'g.jqxNumberInput({decimal:3})'), '+g.val()'),
    {
      name: 'type a date',
      page: field('Due', 'g.jqxDateTimeInput({value:new Date(2031,0,10)})'),
      act: (agent) => fillAndLeave(agent, 'Due', '02/05/2031'),
      state: `g.jqxDateTimeInput('getDate').toDateString()`,
      expected: 'Fri May 02 2031',
    },
    {
      ...usual.chooseInTree(
        page(
          '<div id=g></div>',
          `g.jqxTree({source:[{label:'Fit-out',items:[{label:'Wiring'},{label:'Painting'}]},{label:'Handover'}]})`,
        ),
        // The tree copies the label to a hidden field, so the label itself would come back masked.
        `(g.jqxTree('getSelectedItem')||{}).label=='Painting'`,
      ),
      expected: true,
    },
    usual.openATab(
      page(
        `<div id=g><ul>${usual.TABS.map((one) => `<li>${one}</li>`).join('')}</ul>${'<div>Text</div>'.repeat(3)}</div>`,
        'g.jqxTabs()',
      ),
      `[g.jqxTabs('getTitleAt',g.val())]`,
    ),
    usual.chooseInSubmenu(
      page(
        '<div id=g><ul><li>File<ul><li>Export<ul><li id=text>As text</li></ul></li></ul></li></ul></div>',
        `g.jqxMenu({height:30}).on('itemclick',function(event){picked=event.args.id})`,
      ),
      'picked',
    ),
    {
      ...usual.answerDialog(
        page(
          `<button id=open>Archive</button><div id=g><div>Question</div><div>Put this order away? <button id=yes>Yes</button> <button id=no>No</button></div></div>`,
          `g.jqxWindow({width:300,height:120,autoOpen:false,isModal:true,okButton:$('#yes'),cancelButton:$('#no')});
        g.on('close',function(event){picked=event.args.dialogResult.OK});$('#open').click(function(){g.jqxWindow('open')})`,
        ),
        'picked',
      ),
      expected: true,
    },
  ],
} satisfies Library;
