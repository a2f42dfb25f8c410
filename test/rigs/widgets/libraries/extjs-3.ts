import { cellsOf, load, mapped, MARKS, parts } from '../stock.ts';
import { debianFolder, type Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

// Debian has this version only as a part of Deluge's web interface.
const FILES = ['css/ext-all-notheme.css', 'themes/css/xtheme-blue.css', 'js/extjs/ext-base.js', 'js/extjs/ext-all.js'];

const page = (widget: string, count = 5) =>
  `<body>${load(...FILES.map((file) => `/ext/${file}`))}<div id=place style="margin:20px"></div>
  <script>Ext.BLANK_IMAGE_URL='/ext/images/s.gif';var g,picked=null,all=${parts(count)},FIELDS=['no','item','qty','shelf','ok'];
  Ext.onReady(function(){(${widget}).render('place')})</script>`;
const form = (...fields: string[]) =>
  page(`new Ext.form.FormPanel({title:'Order',width:500,frame:true,items:[${fields}],buttons:[{text:'Save'}]})`);
const field = (label: string, kind: string, options = '') =>
  form(
    `new Ext.form.TextField({fieldLabel:'Customer'})`,
    `g=new Ext.${kind}({fieldLabel:'${label}'${options && ','}${options}})`,
  );
const list = (names: string[], options: string) =>
  field('Depot', 'form.ComboBox', `store:${JSON.stringify(names)},triggerAction:'all',${options}`);
const marks = (kind: string) =>
  field(
    'Marks',
    `form.${kind}Group`,
    `items:[${MARKS.map((one, at) => `{boxLabel:'${one}',name:'mark',checked:${at === 0}}`)}]`,
  );

const COLUMNS = `{header:'No',dataIndex:'no'},{header:'Item',dataIndex:'item'},{header:'Qty',dataIndex:'qty',editor:new Ext.form.NumberField()}`;
const STORE = 'new Ext.data.JsonStore({fields:FIELDS,data:all})';
const grid = (options: string, count?: number, kind = 'GridPanel') =>
  page(
    `g=new Ext.grid.${kind}(Ext.apply({width:600,height:260,store:${STORE},columns:[${COLUMNS}]},{${options}}))`,
    count,
  );
const PAGED = `store:window.store=new Ext.data.Store({autoLoad:{params:{start:0,limit:10}},
  reader:new Ext.data.JsonReader({root:'rows',totalProperty:'total'},FIELDS),
  proxy:Ext.apply(new Ext.data.MemoryProxy(),{doRequest:function(action,records,params,reader,done,scope,options){
  setTimeout(function(){done.call(scope,reader.readRecords({total:all.length,rows:all.slice(params.start,params.start+10)}),options,true)},150)}})}),
  bbar:new Ext.PagingToolbar({store:store,pageSize:10,displayInfo:true})`;
const SELECTED = mapped('g.getSelectionModel().getSelections()', `one.get('no')`);
const tree = (more = '') =>
  page(
    `g=new Ext.tree.TreePanel({width:300,height:200,rootVisible:false,loader:new Ext.tree.TreeLoader(),root:{children:[
    {text:'Fit-out',children:[{text:'Wiring',leaf:true},{text:'Painting',leaf:true}]},{text:'Handover',leaf:true${more}}]}})`,
  );

export default {
  name: 'ExtJS 3',
  packages: { ext: debianFolder('deluge-web', 'usr/lib/python3/dist-packages/deluge/ui/web') },
  tasks: [
    usual.exportGrid(grid('', 40)),
    usual.onceLoaded(usual.exportPages(grid(PAGED, 28))),
    usual.readGroups(
      grid(
        `store:new Ext.data.GroupingStore({reader:new Ext.data.JsonReader({},FIELDS),data:all,groupField:'shelf'}),
        columns:[${COLUMNS},{header:'Shelf',dataIndex:'shelf',hidden:true}],view:new Ext.grid.GroupingView()`,
      ),
      mapped('all', '[one.no,one.shelf]'),
    ),
    usual.findQuantity(grid(''), 'all[3].qty'),
    usual.selectARow(grid(''), SELECTED),
    usual.tickARow(grid(`sm:window.sm=new Ext.grid.CheckboxSelectionModel(),columns:[sm,${COLUMNS}]`), SELECTED),
    usual.editACell(grid('', 5, 'EditorGridPanel'), `g.getStore().getAt(2).get('qty')`),
    usual.exportGrid(
      page(
        `new Ext.Panel({width:500,height:200,layout:'fit',items:new Ext.list.ListView({store:${STORE},columns:[${COLUMNS}]})})`,
      ),
      cellsOf('all'),
      ' that is made of lists',
    ),
    usual.chooseInList(list(usual.DEPOTS, 'editable:false'), 'g.getValue()'),
    usual.chooseFarDown(list(usual.BAYS, 'editable:false'), 'g.getValue()'),
    usual.searchInList(list(usual.DEPOTS, 'typeAhead:true,forceSelection:true'), 'g.getValue()'),
    usual.tickABox(marks('Checkbox'), mapped('g.getValue()', 'one.boxLabel')),
    usual.chooseARadio(marks('Radio'), '[g.getValue().boxLabel]'),
    usual.moveSlider(field('Level', 'form.SliderField', 'width:300,value:20'), 'g.getValue()'),
    usual.fillNumber(field('Price', 'form.NumberField', 'value:3'), 'g.getValue()'),
    usual.pickDate(
      field('Due', 'form.DateField', `editable:false,format:'Y-m-d',value:'2029-11-10'`),
      'g.getValue().toDateString()',
    ),
    usual.writeInEditor(
      page(`new Ext.Panel({width:600,height:200,layout:'fit',items:g=new Ext.form.HtmlEditor({value:'One box'})})`),
      'g.getEditorBody().innerText',
    ),
    usual.chooseInTree(tree(), '[g.getSelectionModel().getSelectedNode().text]'),
    {
      name: 'tick a node',
      page: tree(',checked:false'),
      act: (agent) => agent.setChecked('checkbox Handover', true),
      state: mapped('g.getChecked()', 'one.text'),
      expected: ['Handover'],
    },
    usual.openATab(
      page(
        `g=new Ext.TabPanel({width:400,activeTab:0,items:[${usual.TABS.map((one) => `{title:'${one}',html:'Text'}`)}]})`,
      ),
      '[g.getActiveTab().title]',
    ),
    usual.chooseInClickedMenu(
      page(
        `new Ext.Toolbar({width:400,items:[{text:'File',menu:[{text:'Export',menu:[{text:'As text',handler:function(){picked='text'}}]}]}]})`,
      ),
      'picked',
    ),
    usual.answerDialog(
      page(
        `new Ext.Button({text:'Archive',handler:function(){Ext.Msg.confirm('Question','Put this order away?',function(id){picked=id=='yes'?'Yes':id})}})`,
      ),
      'picked',
    ),
  ],
} satisfies Library;
