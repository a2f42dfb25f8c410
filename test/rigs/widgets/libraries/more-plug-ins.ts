import { mapped, optionsOf, pluginPage, widgetPage } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const select = (attributes = '') =>
  `<label>Depot</label> <select id=g ${attributes}>${usual.DEPOTS.map((one) => `<option>${one}`).join('')}</select>`;
const BOX = '<label>Depot</label> <input id=g>';
const NOTE = '<textarea id=g>One box</textarea>';
const SELECT_PAGE = ['/selectpage/selectpage.css', '/selectpage/selectpage.js'];
const TOKENS = ['/jquery-tokeninput/styles/token-input.css', '/jquery-tokeninput/src/jquery.tokeninput.js'];
const TAKEN = mapped(`$(el).tokenInput('get')`, 'one.label');
const EDITABLE = ['css', 'js'].map((kind) => `/jquery-editable-select/dist/jquery-editable-select.${kind}`);
const UEDITOR = '/ueditor/example/public/ueditor';
const selectPage = (names: string[], options = '') =>
  pluginPage(
    SELECT_PAGE,
    BOX,
    `$(el).selectPage({data:${optionsOf(names)},showField:'label',keyField:'value',lang:'en',${options}})`,
  );
const tokens = (options: string) =>
  pluginPage(
    TOKENS,
    BOX,
    `$(el).tokenInput(${JSON.stringify(usual.DEPOTS.map((label, id) => ({ id, label })))},{propertyToSearch:'label',${options}})`,
  );

export default {
  name: 'More plug-ins',
  packages: {
    jquery: '1.12.4',
    selectpage: '2.20.0',
    'jquery-tokeninput': '1.6.0',
    'jquery-editable-select': '2.2.5',
    'jquery-autocomplete': '1.2.8',
    'ms-dropdown': '4.0.3',
    'layer-src': '3.5.1',
    jodit: '3.24.9',
    suneditor: '2.47.0',
    ueditor: '1.2.3',
  },
  tasks: [
    usual.chooseInList(selectPage(usual.DEPOTS, 'selectOnly:true'), `$('#g').val()`, ', in SelectPage'),
    usual.chooseFarDown(selectPage(usual.BAYS), `$('#g').val()`, ', in SelectPage'),
    usual.chooseTwo(selectPage(usual.DEPOTS, 'multiple:true'), `$('#g').val().split(',').sort()`, ', in SelectPage'),
    usual.searchInList(tokens('tokenLimit:1'), `${TAKEN}[0]`, ', in Tokeninput'),
    usual.chooseTwo(tokens(''), `${TAKEN}.sort()`, ', in Tokeninput'),
    usual.searchInList(
      pluginPage(
        EDITABLE,
        select(),
        `$(el).editableSelect().on('select.editable-select',function(_,item){picked=item.text()})`,
      ),
      'picked',
      ', in Editable Select',
    ),
    usual.searchInList(
      pluginPage(
        ['css', 'js'].map((kind) => `/jquery-autocomplete/jquery.autocomplete.${kind}`),
        BOX,
        `$(el).autocomplete({source:[${JSON.stringify(usual.DEPOTS)}]}).on('selected.xdsoft',function(_,one){picked=one})`,
      ),
      'picked',
      ", in XDSoft's box",
    ),
    usual.chooseInList(
      widgetPage(['/ms-dropdown/dist/css/dd.css', '/ms-dropdown/dist/js/dd.min.js'], select(), 'MsDropdown.make(el)'),
      'el.value',
      ', in msDropdown',
    ),
    usual.answerDialog(
      pluginPage(
        ['/layer-src/dist/layer.js'],
        '<button id=g>Archive</button>',
        `el.onclick=function(){layer.confirm('Put this order away?',{btn:['Yes','No']},function(at){picked='Yes';layer.close(at)})}`,
      ),
      'picked',
      ', in layer',
    ),
    usual.writeInEditor(
      widgetPage(['/jodit/build/jodit.min.css', '/jodit/build/jodit.min.js'], NOTE, 'Jodit.make(el)'),
      `el.value.replace(/<.*?>/g,'')`,
      ', in Jodit',
    ),
    usual.writeInEditor(
      widgetPage(
        ['/suneditor/dist/css/suneditor.min.css', '/suneditor/dist/suneditor.min.js'],
        NOTE,
        `var editor=SUNEDITOR.create(el,{width:400})`,
      ),
      'editor.getText()',
      ', in SunEditor',
    ),
    usual.onceLoaded(
      usual.writeInEditor(
        widgetPage(
          [`${UEDITOR}/ueditor.config.js`, `${UEDITOR}/ueditor.all.js`],
          NOTE,
          `var editor=UE.getEditor('g',{UEDITOR_HOME_URL:'${UEDITOR}/',serverUrl:''})`,
        ),
        'editor.getContentTxt()',
        ', in UEditor',
      ),
    ),
  ],
} satisfies Library;
