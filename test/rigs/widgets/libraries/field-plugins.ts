// Plug-ins for one field each: calendars, sliders, switches and editors.
import { JQUERY, widgetPage } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const BOOTSTRAP = ['/bootstrap/dist/css/bootstrap.css', '/bootstrap/dist/js/bootstrap.js'];
const MOMENT = '/moment/moment.js';
const page = (files: string[], markup: string, script: string) => widgetPage([JQUERY, ...files], markup, script);
const DUE = '<div style="position:relative"><label for=g>Due</label> <input id=g readonly value=2031-01-10></div>';
const DAY = `new Date(el.value.replace(/-/g,'/')).toDateString()`;
const date = (name: string, files: string[], script: string) =>
  usual.pickDate(page(files, DUE, script), DAY, `, in ${name}`);
const toggle = (state: string) =>
  page(
    [...BOOTSTRAP, '/bootstrap-toggle/css/bootstrap-toggle.css', '/bootstrap-toggle/js/bootstrap-toggle.js'],
    `Urgent <input id=g type=checkbox ${state}>`,
    '$(el).bootstrapToggle()',
  );
const toggles = (isOn: boolean) =>
  page(
    ['/jquery-toggles/css/toggles-full.css', '/jquery-toggles/toggles.js'],
    'Urgent <div id=g class="toggle toggle-light" style="display:inline-block"></div>',
    `$(el).toggles({on:${isOn},width:60,height:22})`,
  );
const IS_TOGGLED = `$(el).data('toggles').active`;
const EDITOR = '<p>Notes</p><div id=g><p>Old</p></div>';

export default {
  name: 'Field plug-ins',
  packages: {
    'air-datepicker': '2.2.3',
    bootstrap: '3.4.1',
    'bootstrap-slider': '10.6.2',
    'bootstrap-toggle': '2.2.2',
    daterangepicker: '3.1.0',
    'eonasdan-bootstrap-datetimepicker': '4.17.49',
    jquery: '1.12.4',
    'jquery-toggles': '4.0.0',
    moment: '2.29.4',
    pickadate: '3.6.4',
    quill: '1.3.7',
    'rangeslider.js': '2.3.3',
    summernote: '0.8.20',
    tinymce: '4.9.11',
    wangeditor: '3.1.1',
    zebra_datepicker: '1.9.19',
  },
  tasks: [
    date(
      'Air Datepicker',
      ['/air-datepicker/dist/css/datepicker.css', '/air-datepicker/dist/js/datepicker.js'],
      `$(el).datepicker({dateFormat:'yyyy-mm-dd',startDate:new Date(2031,0,10)})`,
    ),
    date(
      'pickadate',
      [
        '/pickadate/lib/themes/default.css',
        '/pickadate/lib/themes/default.date.css',
        '/pickadate/lib/picker.js',
        '/pickadate/lib/picker.date.js',
      ],
      `$(el).pickadate({format:'yyyy-mm-dd'})`,
    ),
    date(
      'Date Range Picker',
      [MOMENT, '/daterangepicker/daterangepicker.css', '/daterangepicker/daterangepicker.js'],
      `$(el).daterangepicker({singleDatePicker:true,locale:{format:'YYYY-MM-DD'}})`,
    ),
    date(
      'Zebra Datepicker',
      ['/zebra_datepicker/dist/css/default/zebra_datepicker.css', '/zebra_datepicker/dist/zebra_datepicker.src.js'],
      '$(el).Zebra_DatePicker()',
    ),
    date(
      'Bootstrap DateTimePicker',
      [
        ...BOOTSTRAP,
        MOMENT,
        '/eonasdan-bootstrap-datetimepicker/build/css/bootstrap-datetimepicker.css',
        '/eonasdan-bootstrap-datetimepicker/build/js/bootstrap-datetimepicker.min.js',
      ],
      `$(el).datetimepicker({format:'YYYY-MM-DD',ignoreReadonly:true})`,
    ),
    usual.moveSlider(
      page(
        [...BOOTSTRAP, '/bootstrap-slider/dist/css/bootstrap-slider.css', '/bootstrap-slider/dist/bootstrap-slider.js'],
        'Level <input id=g>',
        '$(el).slider({min:0,max:100,value:20})',
      ),
      '+el.value',
      ', in bootstrap-slider',
    ),
    usual.moveSlider(
      page(
        ['/rangeslider.js/dist/rangeslider.css', '/rangeslider.js/dist/rangeslider.js'],
        'Level <input id=g type=range value=20><output>20</output>',
        `$(el).rangeslider({polyfill:false,onSlide:function(at,value){$('output').text(value)}})`,
      ),
      '+el.value',
      ', in rangeslider.js',
    ),
    usual.turnOn(toggle(''), 'el.checked', ', in Bootstrap Toggle'),
    usual.turnOff(toggle('checked'), 'el.checked', ', in Bootstrap Toggle'),
    usual.turnOn(toggles(false), IS_TOGGLED, ', in Toggles'),
    usual.keepOn(toggles(true), IS_TOGGLED, ', in Toggles'),
    usual.writeInEditor(
      page(
        [...BOOTSTRAP, '/summernote/dist/summernote.css', '/summernote/dist/summernote.js'],
        EDITOR,
        '$(el).summernote()',
      ),
      `$('<div>').html($(el).summernote('code')).text()`,
      ', in Summernote',
    ),
    usual.writeInEditor(
      page(['/quill/dist/quill.snow.css', '/quill/dist/quill.js'], EDITOR, `var editor=new Quill(el,{theme:'snow'})`),
      'editor.getText().trim()',
      ', in Quill',
    ),
    usual.writeInEditor(
      page(['/tinymce/tinymce.js'], EDITOR, 'tinymce.init({target:el})'),
      `tinymce.activeEditor.getContent({format:'text'}).trim()`,
      ', in TinyMCE',
    ),
    usual.writeInEditor(
      page(['/wangeditor/release/wangEditor.js'], EDITOR, 'var editor=new wangEditor(el);editor.create()'),
      'editor.txt.text()',
      ', in wangEditor',
    ),
  ],
} satisfies Library;
