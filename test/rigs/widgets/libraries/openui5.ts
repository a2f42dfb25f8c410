import { cp, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { cached, exec, FILES, npmPackage } from '../../lab/support/cache.ts';
import { cellsOf, fillAndLeave, mapped, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const VERSION = '1.108.1';
const THEME = 'sap_fiori_3';
const LIBRARIES = ['sap.ui.core', 'sap.m', 'sap.ui.layout', 'sap.ui.table', 'sap.ui.unified'];

/** SAP's packages hold only sources. They run as they are from one folder, once the theme is compiled. */
const install = () =>
  cached(join(FILES, `openui5-${VERSION}-${THEME}`), async (cwd) => {
    for (const name of [...LIBRARIES, `themelib_${THEME}`])
      await cp(join(await npmPackage(`@openui5/${name}`, VERSION), 'src'), cwd, { recursive: true });
    await writeFile(join(cwd, 'package.json'), '{}');
    await exec('npm install --ignore-scripts --no-audit --no-fund --silent less-openui5@0.11.6', [], {
      cwd,
      shell: true,
    });
    const { Builder } = createRequire(join(cwd, 'package.json'))('less-openui5');
    for (const name of LIBRARIES) {
      const theme = `${name.replaceAll('.', '/')}/themes/${THEME}`;
      const { css } = await new Builder().build({
        lessInputPath: `${theme}/library.source.less`,
        rootPaths: [cwd],
        library: { name },
      });
      await writeFile(join(cwd, theme, 'library.css'), css);
    }
  });

/** The control is `g`. The page shows `shown`, and binds it to the records in `all` and the lists in `model`. */
const page = (control: string, { shown = 'g', count = 5, model = '' } = {}) =>
  `<script id=sap-ui-bootstrap src="/openui5/sap-ui-core.js" data-sap-ui-theme=${THEME} data-sap-ui-language=en
  data-sap-ui-compatVersion=edge data-sap-ui-libs="${LIBRARIES}"></script>
  <body class="sapUiBody sapUiSizeCompact"><div id=content style="width:700px;margin:20px"></div>
  <script>var g,m=sap.m,picked=null,all=${parts(count)};sap.ui.getCore().attachInit(function(){
  g=${control};(${shown}).setModel(new sap.ui.model.json.JSONModel({all:all,${model}})).placeAt('content')})</script>`;
const field = (label: string, control: string) =>
  page(control, {
    // The form would otherwise fetch its layout after the load event.
    shown: `sap.ui.requireSync('sap/ui/layout/form/ResponsiveGridLayout'),
    new sap.ui.layout.form.SimpleForm({editable:true,layout:'ResponsiveGridLayout',content:[new m.Label({text:'${label}'}),g]})`,
  });
const list = (control: string, names: string[]) =>
  field('Depot', `new m.${control}({items:[${names.map((one) => `new sap.ui.core.Item({text:'${one}'})`)}]})`);
const toggle = (state: boolean) => field('Urgent', `new m.Switch({state:${state}})`);

const TITLES = ['No', 'Item', 'Qty'];
const text = (title: string) => `new m.Text({text:'{${title.toLowerCase()}}',wrapping:false})`;
const table = (count: number, options = '', binding = '') =>
  page(
    `new m.Table({columns:[${TITLES.map((title) => `new m.Column({header:new m.Text({text:'${title}'})})`)}],
    items:{path:'/all',template:new m.ColumnListItem({cells:[${TITLES.map(text)}]}),${binding}},${options}})`,
    { count },
  );
const column = (title: string, template = text(title)) =>
  `new sap.ui.table.Column({label:new m.Label({text:'${title}'}),template:${template}})`;
const grid = (count: number, options = '', quantity?: string) =>
  page(
    `new sap.ui.table.Table({rows:'{/all}',columns:[${column('No')},${column('Item')},${column('Qty', quantity)}],${options}})`,
    {
      count,
    },
  );

const SELECTED = mapped('g.getSelectedContexts()', `one.getProperty('no')`);

export default {
  name: 'OpenUI5',
  packages: { openui5: install },
  tasks: [
    usual.exportGrid(table(8)),
    usual.exportPages(table(28, 'growing:true,growingThreshold:10'), cellsOf('all'), ' that grows'),
    usual.exportGrid(grid(150), cellsOf('all'), ' that recycles its rows'),
    usual.readGroups(
      table(6, '', `sorter:new sap.ui.model.Sorter('shelf',false,true)`),
      mapped('all', '[one.no,one.shelf]'),
    ),
    usual.findQuantity(grid(5), 'all[3].qty'),
    usual.selectARow(
      grid(5, `selectionMode:'Single',selectionBehavior:'RowOnly'`),
      mapped('g.getSelectedIndices()', `g.getContextByIndex(one).getProperty('no')`),
    ),
    usual.tickARow(table(5, `mode:'MultiSelect'`), SELECTED),
    usual.editACell(grid(5, '', `new m.Input({value:'{qty}'})`), '+all[2].qty'),
    // An index, since the entry's words could come back masked.
    {
      ...usual.chooseInList(list('Select', usual.DEPOTS), 'g.getSelectedIndex()'),
      expected: usual.DEPOTS.indexOf('South'),
    },
    {
      ...usual.chooseFarDown(list('Select', usual.BAYS), 'g.getSelectedIndex()'),
      expected: usual.BAYS.indexOf('Bay 47'),
    },
    usual.searchInList(list('ComboBox', usual.DEPOTS), 'g.getSelectedItem()&&g.getSelectedItem().getText()'),
    usual.chooseTwo(list('MultiComboBox', usual.DEPOTS), `${mapped('g.getSelectedItems()', 'one.getText()')}.sort()`),
    usual.tickABox(
      page(`new m.VBox({items:[${MARKS.map((one, at) => `new m.CheckBox({text:'${one}',selected:${at === 0}})`)}]})`),
      mapped('g.getItems().filter(function(one){return one.getSelected()})', 'one.getText()'),
    ),
    usual.chooseARadio(
      page(`new m.RadioButtonGroup({buttons:[${MARKS.map((one) => `new m.RadioButton({text:'${one}'})`)}]})`),
      '[g.getSelectedButton().getText()]',
    ),
    usual.turnOn(toggle(false), 'g.getState()'),
    usual.turnOff(toggle(true), 'g.getState()'),
    usual.keepOn(toggle(true), 'g.getState()'),
    usual.moveSlider(field('Level', 'new m.Slider({value:20})'), 'g.getValue()'),
    usual.fillNumber(field('Price', 'new m.StepInput({value:3,displayValuePrecision:1})'), 'g.getValue()'),
    usual.pickDate(
      field(
        'Due',
        'new sap.ui.unified.Calendar({selectedDates:new sap.ui.unified.DateRange({startDate:new Date(2031,0,10)})})',
      ),
      'g.getSelectedDates()[0].getStartDate().toDateString()',
    ),
    {
      name: 'type a date',
      ask: 'Set Due to 2 May 2031, and leave the box.',
      page: field('Due', 'new m.DatePicker({dateValue:new Date(2031,0,10)})'),
      act: (agent) => fillAndLeave(agent, 'Due', 'May 2, 2031'),
      state: 'g.getDateValue().toDateString()',
      expected: 'Fri May 02 2031',
    },
    usual.chooseInTree(
      page(
        `new m.Tree({mode:'SingleSelectMaster',items:{path:'/jobs',template:new m.StandardTreeItem({title:'{text}'})}})`,
        { model: `jobs:[{text:'Fit-out',nodes:[{text:'Wiring'},{text:'Painting'}]},{text:'Handover'}]` },
      ),
      mapped('g.getSelectedItems()', 'one.getTitle()'),
    ),
    usual.openATab(
      page(
        `new m.IconTabBar({items:[${usual.TABS.map((one) => `new m.IconTabFilter({key:'${one}',text:'${one}',content:new m.Text({text:'Text'})})`)}]})`,
      ),
      '[g.getSelectedKey()]',
    ),
    usual.chooseInClickedMenu(
      page(
        `new m.MenuButton({text:'File',menu:new m.Menu({itemSelected:function(event){picked=event.getParameter('item').getKey()},
        items:new m.MenuItem({text:'Export',items:new m.MenuItem({key:'text',text:'As text'})})})})`,
      ),
      'picked',
    ),
    {
      ...usual.answerDialog(
        page(
          `new m.Button({text:'Archive',press:function(){sap.ui.require(['sap/m/MessageBox'],function(Box){
        Box.confirm('Put this order away?',{actions:[Box.Action.YES,Box.Action.NO],onClose:function(action){picked=action}})})}})`,
        ),
        'picked',
      ),
      expected: 'YES',
    },
  ],
} satisfies Library;
