import { load, mapped, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/ignite-ui/css/themes/infragistics/infragistics.theme.css',
  '/ignite-ui/css/structure/infragistics.css',
  '/jquery/dist/jquery.js',
  '/components-jqueryui/jquery-ui.js',
  '/ignite-ui/js/i18n/infragistics-en.js',
  '/ignite-ui/js/infragistics.core-lite.js',
  '/ignite-ui/js/infragistics.lob-lite.js',
];
const page = (markup: string, script: string) =>
  `${load(...FILES)}<div style="width:600px;margin:20px">${markup}</div><script>var g=$('#g');${script}</script>`;
const field = (label: string, script: string) => page(`<table><tr><td>${label}<td><div id=g></div></table>`, script);
const list = (mode: string) => field('Depot', `g.igCombo({mode:'${mode}',dataSource:${JSON.stringify(usual.DEPOTS)}})`);
const tree = (options = '') =>
  page(
    '<div id=g></div>',
    `g.igTree({${options}bindings:{textKey:'text',childDataProperty:'items'},dataSource:[{text:'Fit-out',items:[{text:'Wiring'},{text:'Painting'}]},{text:'Urgent'}]})`,
  );

export default {
  name: 'Ignite UI',
  packages: { 'components-jqueryui': '1.12.1', 'ignite-ui': '19.2.60', jquery: '1.12.4' },
  tasks: [
    usual.chooseInList(list('dropdown'), `g.igCombo('text')`),
    usual.searchInList(list('editable'), `g.igCombo('value')`),
    usual.pickDate(
      field('Due', `g.igDatePicker({value:new Date(2031,0,10),readOnly:true,dropDownOnReadOnly:true})`),
      `g.igDatePicker('value').toDateString()`,
    ),
    usual.fillNumber(field('Price', `g.igNumericEditor({value:3,buttonType:'spin'})`), `g.igNumericEditor('value')`),
    usual.tickABox(
      page(
        MARKS.map((one) => `<p><span id=${one} class=mark></span> ${one}`).join(''),
        `$('.mark').each(function(){$(this).igCheckboxEditor({checked:this.id=='Paid'})})`,
      ),
      `$.grep(${JSON.stringify(MARKS)},function(one){return $('#'+one).igCheckboxEditor('option','checked')})`,
    ),
    usual.chooseInTree(tree(), `[g.igTree('selectedNode').data.text]`),
    usual.tickABox(tree(`checkboxMode:'biState',`), mapped(`g.igTree('checkedNodes')`, 'one.data.text'), ', in a tree'),
  ],
} satisfies Library;
