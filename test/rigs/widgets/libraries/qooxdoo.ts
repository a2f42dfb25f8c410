import { cellsOf, fillAndLeave, load, mapped, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

// qooxdoo is compiled for each application. The build of its showcase has most classes, and the rest run from their sources.
const BUILD = '/qooxdoo-sdk/application/showcase/build';
const PARTS = [
  '22ebc7424fab',
  '37d1cef8679a',
  'e3e5e6a276ab',
  'd1b8ac8d6d58',
  'a127795f8dcf',
  '3d1613022ca7',
  '6e5c5f274cc8',
  '0762cd8fd04a',
  '2a89173d102c',
  'fdd111e6e391',
].map((hash) => `${BUILD}/script/showcase.${hash}.js`);
const SOURCES = [
  'application/Standalone',
  'ui/root/Application',
  'ui/menubar/MenuBar',
  'ui/tabview/TabButton',
  'ui/tabview/Page',
  'ui/tabview/TabView',
  'ui/table/cellrenderer/AbstractImage',
  'ui/table/cellrenderer/Boolean',
].map((name) => `/qooxdoo-sdk/framework/source/class/qx/${name}.js`);

/** The script makes the widget `g`, and may show it within `shown`. It runs in the place of the showcase's own application. */
const page = (script: string, count = 5) =>
  `<body>${load(`${BUILD}/script/showcase.js`)}
  <script>for(var name in qx.$$libraries)qx.$$libraries[name].resourceUri='${BUILD}/resource';
  qx.Part.$$notifyLoad=function(id,define){qx.$$loader.importPackageData(qx.$$packageData[id]);define()}</script>
  ${load(...PARTS, ...SOURCES)}
  <script>var g,shown,ui=qx.ui,picked=null,all=${parts(count)};qx.Class.undefine('showcase.Application');
  qx.Class.define('showcase.Application',{extend:qx.application.Standalone,members:{main:function(){this.base(arguments);
  ${script};this.getRoot().add(shown||g,{left:20,top:20})}}})</script>`;
const field = (label: string, script: string) =>
  page(`${script};var form=new ui.form.Form();form.add(g,'${label}');form.addButton(new ui.form.Button('Save'));
  shown=new ui.form.renderer.Single(form)`);
const list = (widget: string, names: string[]) =>
  field(
    'Depot',
    `g=new ui.form.${widget};${JSON.stringify(names)}.forEach(function(one){g.add(new ui.form.ListItem(one))})`,
  );
const marks = (group: string, widget: string) =>
  page(
    `g=new ui.${group}(new ui.layout.VBox(6));${MARKS.map((one) => `g.add(new ui.form.${widget}('${one}'))`).join(';')};
    g.getChildren()[0].setValue(true)`,
  );
const grid = (count: number, script = '', titles = ['No', 'Item', 'Qty']) =>
  page(
    `var model=new ui.table.model.Simple();model.setColumns(${JSON.stringify(titles)});
    model.setData(all.map(function(one){return [one.no,one.item,one.qty,false].slice(0,${titles.length})}));
    g=new ui.table.Table(model).set({width:600,height:400});${script}`,
    count,
  );

const CHOSEN = mapped('g.getSelection()', 'one.getLabel()');
const TICKED = mapped('g.getChildren().filter(function(one){return one.getValue()})', 'one.getLabel()');

export default {
  name: 'qooxdoo',
  packages: { 'qooxdoo-sdk': '5.0.2' },
  tasks: [
    usual.exportGrid(grid(8)),
    usual.exportGrid(grid(150), cellsOf('all'), ' that recycles its rows'),
    usual.findQuantity(grid(5), 'g.getTableModel().getValue(2,3)'),
    usual.selectARow(
      grid(5),
      mapped('g.getSelectionModel().getSelectedRanges()', 'g.getTableModel().getValue(0,one.minIndex)'),
    ),
    usual.tickARow(
      grid(
        5,
        `g.getTableColumnModel().setDataCellRenderer(3,new ui.table.cellrenderer.Boolean());
        g.addListener('cellTap',function(event){var row=event.getRow();if(event.getColumn()==3)model.setValue(3,row,!model.getValue(3,row))})`,
        ['No', 'Item', 'Qty', 'Checked'],
      ),
      mapped('g.getTableModel().getData().filter(function(row){return row[3]})', 'one[0]'),
    ),
    usual.editACell(grid(5, 'model.setColumnEditable(2,true)'), '+g.getTableModel().getValue(2,2)'),
    usual.chooseInList(list('SelectBox()', usual.DEPOTS), `${CHOSEN}[0]`),
    usual.chooseFarDown(list('SelectBox()', usual.BAYS), `${CHOSEN}[0]`),
    usual.chooseFarDown(
      field('Depot', `g=new ui.form.VirtualSelectBox(new qx.data.Array(${JSON.stringify(usual.BAYS)}))`),
      'g.getSelection().getItem(0)',
      ' that recycles its entries',
    ),
    usual.chooseInList(list('ComboBox()', usual.DEPOTS), 'g.getValue()', ' that also takes text'),
    usual.clickTwo(list(`List().set({selectionMode:'multi',height:100})`, usual.DEPOTS), `${CHOSEN}.sort()`),
    usual.tickABox(marks('container.Composite', 'CheckBox'), TICKED),
    usual.chooseARadio(marks('form.RadioButtonGroup', 'RadioButton'), TICKED),
    usual.moveSlider(
      page(
        `g=new ui.form.Slider().set({value:20,width:300});var label=new ui.basic.Label('Level'),number=new ui.basic.Label();
        label.setBuddy(g);g.bind('value',number,'value',{converter:String});
        shown=new ui.container.Composite(new ui.layout.HBox(10));shown.add(label);shown.add(g);shown.add(number)`,
      ),
      'g.getValue()',
    ),
    usual.fillNumber(
      field(
        'Price',
        'g=new ui.form.Spinner(0,3,100).set({numberFormat:new qx.util.format.NumberFormat().set({maximumFractionDigits:2})})',
      ),
      'g.getValue()',
    ),
    usual.pickDate(
      field('Due', 'g=new ui.control.DateChooser().set({value:new Date(2031,0,10)})'),
      'g.getValue()&&g.getValue().toDateString()',
    ),
    {
      name: 'type a date',
      ask: 'Set Due to 2 May 2031, and leave the box.',
      page: field('Due', 'g=new ui.form.DateField().set({value:new Date(2031,0,10)})'),
      act: (agent) => fillAndLeave(agent, 'Due', 'May 2, 2031'),
      state: 'g.getValue()&&g.getValue().toDateString()',
      expected: 'Fri May 02 2031',
    },
    usual.chooseInTree(
      page(
        `var root=new ui.tree.TreeFolder('Jobs').set({open:true}),job=new ui.tree.TreeFolder('Fit-out');
        job.add(new ui.tree.TreeFile('Wiring'),new ui.tree.TreeFile('Painting'));root.add(job,new ui.tree.TreeFile('Handover'));
        g=new ui.tree.Tree().set({width:300,height:200,root:root})`,
      ),
      CHOSEN,
    ),
    usual.openATab(
      page(
        `g=new ui.tabview.TabView().set({width:400});${JSON.stringify(usual.TABS)}.forEach(function(one){
        var tab=new ui.tabview.Page(one);tab.setLayout(new ui.layout.VBox());tab.add(new ui.basic.Label('Text'));g.add(tab)})`,
      ),
      CHOSEN,
    ),
    usual.chooseInClickedMenu(
      page(
        `var file=new ui.menu.Menu(),formats=new ui.menu.Menu(),text=new ui.menu.Button('As text');
        text.addListener('execute',function(){picked='text'});formats.add(text);file.add(new ui.menu.Button('Export',null,null,formats));
        g=new ui.menubar.MenuBar().set({width:400});g.add(new ui.menubar.Button('File',null,file))`,
      ),
      'picked',
    ),
    usual.answerDialog(
      page(
        `var box=new ui.window.Window('Question').set({modal:true,layout:new ui.layout.VBox(10)}),row=new ui.container.Composite(new ui.layout.HBox(10));
        box.add(new ui.basic.Label('Put this order away?'));box.add(row);['Yes','No'].forEach(function(one){
        var button=new ui.form.Button(one);button.addListener('execute',function(){picked=one;box.close()});row.add(button)});
        g=new ui.form.Button('Archive');g.addListener('execute',function(){box.center();box.open()})`,
      ),
      'picked',
    ),
  ],
} satisfies Library;
