// Suggestion boxes, and plug-ins that restyle a form's lists and boxes.
import { JQUERY, mapped, MARKS, widgetPage } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (files: string[], markup: string, script: string) => widgetPage([JQUERY, ...files], markup, script);
const row = (control: string) => `<table><tr><td>Depot</td><td>${control}</td></tr></table>`;
const select = (options: string[], more = '') =>
  row(
    `<select id=g ${more} style="width:240px">${options.map((one) => `<option value="${one}">${one}`).join('')}</select>`,
  );
const DEPOTS = JSON.stringify(usual.DEPOTS);
const UI = ['/components-jqueryui/themes/base/jquery-ui.css', '/components-jqueryui/jquery-ui.js'];
const BOOTSTRAP = '/bootstrap/dist/css/bootstrap.css';
const STYLER = [
  '/jquery-form-styler/dist/jquery.formstyler.css',
  '/jquery-form-styler/dist/jquery.formstyler.theme.css',
  '/jquery-form-styler/dist/jquery.formstyler.js',
];
const UNIFORM = ['/jquery.uniform/dist/css/default.css', '/jquery.uniform/dist/js/jquery.uniform.standalone.js'];
const MULTISELECT = [
  ...UI,
  '/jquery-ui-multiselect-widget/jquery.multiselect.css',
  '/jquery-ui-multiselect-widget/src/jquery.multiselect.js',
];
const MAGIC = [BOOTSTRAP, '/magicsuggest/magicsuggest.css', '/magicsuggest/magicsuggest.js'];

const lists = (name: string, files: string[], script: string, state = 'el.value') => [
  usual.chooseInList(page(files, select(usual.DEPOTS), script), state, `, in ${name}`),
  usual.chooseFarDown(page(files, select(usual.BAYS), script), state, `, in ${name}`),
];
const search = (name: string, files: string[], script: string) =>
  usual.searchInList(page(files, row('<input id=g>'), script), 'picked', `, in ${name}`);

function boxes(name: string, files: string[], script: string) {
  const marks = (kind: string) =>
    page(
      files,
      MARKS.map((one, at) => `<input type=${kind} name=mark value=${one} ${at ? '' : 'checked'}> ${one}`).join(' '),
      script,
    );
  const ticked = mapped(`$('input:checked')`, 'one.value');
  return [
    usual.tickABox(marks('checkbox'), ticked, `, in ${name}`),
    usual.chooseARadio(marks('radio'), ticked, `, in ${name}`),
  ];
}

export default {
  name: 'List plug-ins',
  packages: {
    awesomplete: '1.1.5',
    bootstrap: '3.4.1',
    'components-jqueryui': '1.12.1',
    ddslick: '1.0.3',
    'devbridge-autocomplete': '1.4.11',
    dropkickjs: '2.2.4',
    'easy-autocomplete': '1.3.5',
    jquery: '1.12.4',
    'jquery-form-styler': '2.0.2',
    'jquery-ui-multiselect-widget': '2.0.2',
    'jquery.uniform': '4.3.0',
    magicsuggest: '2.1.4',
    selectboxit: '3.8.1',
    'typeahead.js': '0.11.1',
  },
  tasks: [
    ...lists(
      'SelectBoxIt',
      [
        ...UI,
        '/selectboxit/src/stylesheets/jquery.selectBoxIt.css',
        '/selectboxit/src/javascripts/jquery.selectBoxIt.js',
      ],
      '$(el).selectBoxIt()',
    ),
    ...lists('DropKick', ['/dropkickjs/dist/dropkick.css', '/dropkickjs/dist/dropkick.js'], 'new Dropkick(el)'),
    ...lists('Form Styler', STYLER, '$(el).styler()'),
    ...lists(
      'ddSlick',
      ['/ddslick/dist/jquery.ddslick.min.js'],
      '$(el).ddslick({height:200,onSelected:function(now){picked=now.selectedData.value}})',
      'picked',
    ),
    usual.chooseTwo(
      page(MULTISELECT, select(usual.DEPOTS, 'multiple'), '$(el).multiselect()'),
      '$(el).val()',
      ', in MultiSelect',
    ),
    usual.chooseTwo(
      page(MAGIC, row('<div id=g style="width:300px"></div>'), `var box=$(el).magicSuggest({data:${DEPOTS}})`),
      'box.getValue().sort()',
      ', in MagicSuggest',
    ),
    search(
      'Ajax Autocomplete',
      ['/devbridge-autocomplete/dist/jquery.autocomplete.js'],
      `$(el).autocomplete({lookup:${DEPOTS},onSelect:function(one){picked=one.value}})`,
    ),
    search(
      'typeahead.js',
      ['/typeahead.js/dist/typeahead.bundle.js'],
      `var words=Bloodhound.tokenizers.whitespace;$(el).typeahead({highlight:true},{source:new Bloodhound({local:${DEPOTS},datumTokenizer:words,queryTokenizer:words})}).on('typeahead:select',function(e,one){picked=one})`,
    ),
    search(
      'Awesomplete',
      ['/awesomplete/awesomplete.css', '/awesomplete/awesomplete.js'],
      `new Awesomplete(el,{list:${DEPOTS}});$(el).on('awesomplete-selectcomplete',function(){picked=el.value})`,
    ),
    search(
      'EasyAutocomplete',
      ['/easy-autocomplete/dist/easy-autocomplete.css', '/easy-autocomplete/dist/jquery.easy-autocomplete.js'],
      `$(el).easyAutocomplete({data:${DEPOTS},list:{match:{enabled:true},onChooseEvent:function(){picked=el.value}}})`,
    ),
    ...boxes('Form Styler', STYLER, `$('input').styler()`),
    ...boxes('Uniform', UNIFORM, `$('input').uniform()`),
  ],
} satisfies Library;
