import { cellsOf, JQUERY, MARKS, mapped, parts, widgetPage } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = ['/jqwidgets-scripts/jqwidgets/styles/jqx.base.css', JQUERY, '/jqwidgets-scripts/jqwidgets/jqx-all.js'];
const page = (markup: string, script: string) => widgetPage(FILES, markup, script);
const field = (label: string, script: string) => page(`<table><tr><td>${label}<td><div id=g></div></table>`, script);
const list = (kind: string, entries: string[]) =>
  field('Depot', `$(el).${kind}({width:200,height:26,source:${JSON.stringify(entries)}})`);
const marks = (kind: string) =>
  page(
    MARKS.map((one) => `<div class=mark>${one}</div>`).join(''),
    `$('.mark').${kind}({width:120,height:25}).first().val(true)`,
  );
const TICKED = `$('.mark').filter(function(){return $(this).val()}).map(function(){return $(this).text().trim()}).get()`;
const grid = (options: string) =>
  page(
    '<div id=g></div>',
    `var all=${parts(5)};$(el).jqxGrid({width:400,autoheight:true,source:new $.jqx.dataAdapter({localdata:all,datatype:'array'}),
    columns:[{text:'No',datafield:'no'},{text:'Item',datafield:'item'},{text:'Qty',datafield:'qty'}],${options}})`,
  );
const SELECTED = mapped(`$(el).jqxGrid('getselectedrowindexes')`, 'window.all[one].no');

export default {
  name: 'jQWidgets',
  packages: { jquery: '3.7.1', 'jqwidgets-scripts': '12.2.1' },
  tasks: [
    usual.exportGrid(grid(''), cellsOf('all')),
    usual.selectARow(grid(''), SELECTED),
    usual.tickARow(grid(`selectionmode:'checkbox'`), SELECTED),
    usual.editACell(grid('editable:true'), `+$(el).jqxGrid('getcellvalue',2,'qty')`),
    usual.chooseInList(list('jqxDropDownList', usual.DEPOTS), '$(el).val()'),
    usual.chooseFarDown(list('jqxDropDownList', usual.BAYS), '$(el).val()'),
    usual.searchInList(list('jqxComboBox', usual.DEPOTS), '$(el).val()'),
    usual.pickDate(
      field(
        'Due',
        `$(el).jqxDateTimeInput({width:200,height:26,formatString:'yyyy-MM-dd',readonly:true,value:new Date(2031,0,10)})`,
      ),
      `$(el).jqxDateTimeInput('getDate').toDateString()`,
    ),
    usual.fillNumber(
      field('Price', `$(el).jqxNumberInput({width:200,height:26,inputMode:'simple',decimal:3})`),
      '+$(el).val()',
    ),
    usual.tickABox(marks('jqxCheckBox'), TICKED),
    usual.chooseARadio(marks('jqxRadioButton'), TICKED),
    usual.turnOn(field('Urgent', '$(el).jqxSwitchButton({width:80,height:26})'), '$(el).val()'),
    usual.moveSlider(
      field('Level', `$(el).jqxSlider({width:300,max:100,value:20,mode:'fixed',showTicks:false})`),
      '$(el).val()',
    ),
    {
      ...usual.chooseInTree(
        page(
          '<div id=g><ul><li>Fit-out<ul><li>Wiring<li id=paint>Painting</ul><li>Handover</ul></div>',
          '$(el).jqxTree({width:300})',
        ),
        // Its label is also in a hidden field, which a script's result masks.
        `$(el).jqxTree('getSelectedItem').element.id`,
      ),
      expected: 'paint',
    },
    usual.openATab(
      page(
        `<div id=g><ul><li>${usual.TABS.join('<li>')}</ul>${'<div>Text</div>'.repeat(3)}</div>`,
        '$(el).jqxTabs({width:300})',
      ),
      `[${JSON.stringify(usual.TABS)}[$(el).val()]]`,
    ),
    usual.chooseInSubmenu(
      page(
        '<div id=g><ul><li>File<ul><li>Export<ul><li id=text>As text</ul></ul></ul></div>',
        `$(el).jqxMenu({width:300,height:30}).on('itemclick',function(event){picked=event.args.id})`,
      ),
      'picked',
    ),
  ],
} satisfies Library;
