// Plug-ins for the rest of a form: uploads, tags, ratings, times, editors in place, questions and things that are dragged.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { type Agent, THINKING_MS } from '../agent.ts';
import { pluginPage as page } from '../stock.ts';
import type { Library, Task } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const BOOTSTRAP = ['/bootstrap/dist/css/bootstrap.css', '/bootstrap/dist/js/bootstrap.js'];
const kind =
  (name: string, act: Task['act'], expected: unknown) =>
  (library: string, markup: string, state = 'picked'): Task => ({
    name: `${name}, in ${library}`,
    page: markup,
    act,
    state,
    expected,
  });
const withEnter = (words: string | RegExp, value: string) => async (agent: Agent) => {
  const ref = await agent.ref(words);
  await agent.call('browser_fill', { ref, value });
  await agent.call('browser_press_key', { ref, key: 'ENTER' });
};

const attach = kind(
  'attach a file',
  (agent) => agent.on(/file /, 'browser_choose_file', { path: fileURLToPath(import.meta.url) }),
  'form-plug-ins.ts',
);
const addTag = kind('add a tag', withEnter(/textbox Marks/, 'Urgent'), 'Paid,Urgent');
const rate = kind('give four stars', (agent) => agent.click(/\w+:? \(?4\b/), 4);
const setTime = kind('set a time', (agent) => agent.fill('Start', '14:30'), '14:30');
const editInPlace = kind(
  'edit a text in its place',
  async (agent) => {
    await agent.click('Bolt');
    await withEnter(/textbox/, 'Clamp')(agent);
  },
  'Clamp',
);
const answer = kind(
  'answer a question with a text',
  async (agent) => {
    const question = await agent.click('Reject');
    // One of them takes a click in its first half second for a dismissal.
    await sleep(THINKING_MS);
    await agent.fill(/textbox/, 'Late');
    assert.match(question, /Reason/);
    await agent.click(/button ok\b|button OK\b/);
  },
  'Late',
);
const question = (files: string[], script: string) =>
  page(files, '<button id=g>Reject</button>', `function take(text){picked=text}el.onclick=function(){${script}}`);
const pass = kind('pass an entry to another list', (agent) => agent.click('South'), ['South']);
const DEPOTS = `Depots <select id=g multiple>${usual.DEPOTS.map((one) => `<option>${one}`).join('')}</select>`;
const reorder = kind(
  'drag an entry to the end',
  (agent) => agent.drag('Central', 'South', { to_y: 18 }),
  'NorthSouthCentral',
);
const ORDER = String.raw`el.textContent.replace(/\s/g,'')`;
const each = (markup: (name: string) => string) => usual.DEPOTS.map(markup).join('');

export default {
  name: 'Form plug-ins',
  packages: {
    '@yaireo/tagify': '4.17.9',
    'ace-builds': '1.4.12',
    alertifyjs: '1.14.0',
    'art-dialog': '7.0.0',
    bootbox: '4.4.0',
    bootstrap: '3.4.1',
    'bootstrap-duallistbox': '3.0.9',
    'bootstrap-tagsinput': '0.7.1',
    'bootstrap-timepicker': '0.5.2',
    clockpicker: '0.0.7',
    codemirror: '5.65.16',
    'components-jqueryui': '1.12.1',
    dragula: '3.7.3',
    dropzone: '5.9.3',
    jquery: '1.12.4',
    'jquery-bar-rating': '1.2.2',
    'jquery-confirm': '3.3.4',
    'jquery-jeditable': '2.0.19',
    'medium-editor': '5.23.3',
    multiselect: '0.9.12',
    nestable2: '1.6.0',
    plupload: '2.3.9',
    'raty-js': '2.9.0',
    sweetalert: '1.1.3',
    tablednd: '1.0.5',
    'tag-it': '2.0.0',
    timepicker: '1.14.1',
    trumbowyg: '2.31.0',
    webuploader: '0.1.8',
    'x-editable': '1.5.1',
  },
  tasks: [
    attach(
      'Plupload',
      page(
        ['/plupload/js/plupload.full.min.js'],
        '<a id=g href="javascript:;">Attach</a>',
        `new plupload.Uploader({browse_button:'g',url:'/',init:{FilesAdded:function(_,files){picked=files[0].name}}}).init()`,
      ),
    ),
    attach(
      'Web Uploader',
      page(
        ['/webuploader/dist/webuploader.css', '/webuploader/dist/webuploader.js'],
        '<div id=g>Attach</div>',
        `WebUploader.create({pick:'#g'}).on('fileQueued',function(file){picked=file.name})`,
      ),
    ),
    attach(
      'Dropzone',
      page(
        ['/dropzone/dist/dropzone.css', '/dropzone/dist/dropzone.js'],
        '<form id=g action=/ class=dropzone></form>',
        `Dropzone.options.g={autoProcessQueue:false,accept:function(file){picked=file.name}}`,
      ),
    ),
    addTag(
      'Tags Input',
      page(
        [
          ...BOOTSTRAP,
          '/bootstrap-tagsinput/dist/bootstrap-tagsinput.css',
          '/bootstrap-tagsinput/dist/bootstrap-tagsinput.js',
        ],
        '<label for=g>Marks</label> <input id=g value=Paid>',
        '$(el).tagsinput()',
      ),
      'el.value',
    ),
    addTag(
      'Tag-it',
      page(
        [
          '/components-jqueryui/themes/base/jquery-ui.css',
          '/components-jqueryui/jquery-ui.js',
          '/tag-it/css/jquery.tagit.css',
          '/tag-it/js/tag-it.js',
        ],
        '<label for=g>Marks</label> <input id=g value=Paid>',
        '$(el).tagit()',
      ),
      'el.value',
    ),
    addTag(
      'Tagify',
      page(
        ['/@yaireo/tagify/dist/tagify.css', '/@yaireo/tagify/dist/tagify.min.js'],
        '<label for=g>Marks</label> <input id=g value=Paid>',
        'var tags=new Tagify(el)',
      ),
      'tags.value.map(function(one){return one.value}).join()',
    ),
    rate(
      'Raty',
      page(['/raty-js/lib/jquery.raty.js'], 'Service <span id=g></span>', `$(el).raty({path:'/raty-js/lib/images'})`),
      `$(el).raty('score')`,
    ),
    rate(
      'Bar Rating',
      page(
        ['/jquery-bar-rating/dist/themes/css-stars.css', '/jquery-bar-rating/dist/jquery.barrating.min.js'],
        `Service <select id=g>${[1, 2, 3, 4, 5].map((stars) => `<option value=${stars}>${stars}`).join('')}</select>`,
        `$(el).barrating({theme:'css-stars'})`,
      ),
      '+el.value',
    ),
    setTime(
      'jquery.timepicker',
      page(
        ['/timepicker/jquery.timepicker.css', '/timepicker/jquery.timepicker.js'],
        'Start <input id=g value=09:00>',
        `$(el).timepicker({timeFormat:'H:i'})`,
      ),
      'el.value',
    ),
    setTime(
      'Bootstrap Timepicker',
      page(
        [
          ...BOOTSTRAP,
          '/bootstrap-timepicker/css/bootstrap-timepicker.css',
          '/bootstrap-timepicker/js/bootstrap-timepicker.js',
        ],
        '<div class=bootstrap-timepicker>Start <input id=g value=9:00></div>',
        '$(el).timepicker({showMeridian:false})',
      ),
      'el.value',
    ),
    setTime(
      'ClockPicker',
      page(
        ['/clockpicker/dist/jquery-clockpicker.css', '/clockpicker/dist/jquery-clockpicker.js'],
        'Start <input id=g value=09:00>',
        '$(el).clockpicker()',
      ),
      'el.value',
    ),
    editInPlace(
      'X-editable',
      page(
        [
          ...BOOTSTRAP,
          ...['css', 'js'].map((type) => `/x-editable/dist/bootstrap3-editable/${type}/bootstrap-editable.${type}`),
        ],
        '<br><br><br>Item <a href=# id=g>Bolt</a>',
        `$(el).editable({success:function(_,text){picked=text}})`,
      ),
    ),
    editInPlace(
      'Jeditable',
      page(
        ['/jquery-jeditable/dist/jquery.jeditable.min.js'],
        'Item <span id=g>Bolt</span>',
        '$(el).editable(function(text){return picked=text})',
      ),
    ),
    answer('Bootbox', question([...BOOTSTRAP, '/bootbox/bootbox.js'], `bootbox.prompt('Reason',take)`)),
    answer(
      'AlertifyJS',
      question(
        ['/alertifyjs/build/css/alertify.css', '/alertifyjs/build/alertify.js'],
        `alertify.prompt('Reason','',function(_,text){take(text)})`,
      ),
    ),
    answer(
      'SweetAlert',
      question(
        ['/sweetalert/dist/sweetalert.css', '/sweetalert/dist/sweetalert.min.js'],
        `swal({title:'Reason',type:'input'},take)`,
      ),
    ),
    answer(
      'jquery-confirm',
      question(
        ['css', 'js'].map((type) => `/jquery-confirm/dist/jquery-confirm.min.${type}`),
        `$.confirm({title:'Reason',content:'<input id=why>',buttons:{ok:function(){take($('#why').val())}}})`,
      ),
    ),
    answer(
      'artDialog',
      question(
        ['/art-dialog/dist/dialog.js'],
        `dialog({title:'Reason',content:'<input id=why>',ok:function(){take($('#why').val())}}).showModal()`,
      ),
    ),
    pass(
      'multiselect.js',
      page(
        ['/multiselect/css/multi-select.css', '/multiselect/js/jquery.multi-select.js'],
        DEPOTS,
        '$(el).multiSelect()',
      ),
      '$(el).val()',
    ),
    {
      ...pass(
        'Dual Listbox',
        page(
          [
            ...BOOTSTRAP,
            '/bootstrap-duallistbox/dist/bootstrap-duallistbox.css',
            '/bootstrap-duallistbox/dist/jquery.bootstrap-duallistbox.js',
          ],
          DEPOTS,
          '$(el).bootstrapDualListbox()',
        ),
        '$(el).val()',
      ),
      act: (agent) => agent.select(/select/, 'South'),
    },
    reorder(
      'Dragula',
      page(
        ['/dragula/dist/dragula.css', '/dragula/dist/dragula.js'],
        `<div id=g>${each((one) => `<div style="height:20px">${one}</div>`)}</div>`,
        'dragula([el])',
      ),
      ORDER,
    ),
    reorder(
      'TableDnD',
      page(
        ['/tablednd/dist/jquery.tablednd.min.js'],
        `<table id=g>${each((one) => `<tr id=${one}><td>${one}`)}</table>`,
        '$(el).tableDnD()',
      ),
      ORDER,
    ),
    reorder(
      'Nestable',
      page(
        ['/nestable2/jquery.nestable.css', '/nestable2/jquery.nestable.js'],
        `<div id=g class=dd><ol class=dd-list>${each((one) => `<li class=dd-item><div class=dd-handle>${one}</div>`)}</ol></div>`,
        '$(el).nestable()',
      ),
      ORDER,
    ),
    usual.writeInEditor(
      page(
        ['/trumbowyg/dist/ui/trumbowyg.css', '/trumbowyg/dist/trumbowyg.js'],
        '<textarea id=g>One box</textarea>',
        '$(el).trumbowyg()',
      ),
      `$('<p>').html(el.value).text()`,
      ', in Trumbowyg',
    ),
    usual.writeInEditor(
      page(
        ['/medium-editor/dist/css/medium-editor.css', '/medium-editor/dist/js/medium-editor.js'],
        '<textarea id=g>One box</textarea>',
        'new MediumEditor(el)',
      ),
      `$('<p>').html(el.value).text()`,
      ', in MediumEditor',
    ),
    usual.writeInEditor(
      page(
        ['/codemirror/lib/codemirror.css', '/codemirror/lib/codemirror.js'],
        '<textarea id=g>One box</textarea>',
        'var editor=CodeMirror.fromTextArea(el)',
      ),
      'editor.getValue()',
      ', in CodeMirror',
    ),
    usual.writeInEditor(
      page(['/ace-builds/src/ace.js'], '<div id=g style="height:200px">One box</div>', 'var editor=ace.edit(el)'),
      'editor.getValue()',
      ', in Ace',
    ),
  ],
} satisfies Library;
