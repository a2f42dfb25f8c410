// More calendars, and a slider, a number box and a tree.
import { pluginPage as page } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const BOOTSTRAP = '/bootstrap/dist/css/bootstrap.css';
const item = (text: string, inner = '') => `<li><span>${text}</span>${inner && `<ul>${inner}</ul>`}</li>`;

export default {
  name: 'Picker plug-ins',
  packages: {
    '@chenfengyuan/datepicker': '1.0.10',
    bootstrap: '3.4.1',
    'bootstrap-datetime-picker': '2.4.4',
    'bootstrap-touchspin': '4.3.0',
    jquery: '1.12.4',
    'jquery-range': '1.0.0',
    'jquery-treeview': '1.4.2',
    'js-datepicker': '5.18.0',
    litepicker: '2.0.12',
    rome: '2.1.22',
  },
  tasks: [
    usual.pickDateIn('Rome', ['/rome/dist/rome.css', '/rome/dist/rome.js'], 'rome(el,{time:false})'),
    usual.pickDateIn(
      'Datepicker',
      ['/@chenfengyuan/datepicker/dist/datepicker.css', '/@chenfengyuan/datepicker/dist/datepicker.js'],
      `$(el).datepicker({format:'yyyy-mm-dd'})`,
    ),
    usual.pickDateIn(
      'js-datepicker',
      ['/js-datepicker/dist/datepicker.min.css', '/js-datepicker/dist/datepicker.min.js'],
      'var picker=datepicker(el,{dateSelected:new Date(2031,0,10)})',
      'picker.dateSelected',
    ),
    usual.pickDateIn('Litepicker', ['/litepicker/dist/litepicker.js'], 'new Litepicker({element:el})'),
    usual.pickDateIn(
      'Datetime Picker',
      [
        BOOTSTRAP,
        '/bootstrap-datetime-picker/css/bootstrap-datetimepicker.css',
        '/bootstrap-datetime-picker/js/bootstrap-datetimepicker.js',
      ],
      `$(el).datetimepicker({format:'yyyy-mm-dd',minView:2,autoclose:true})`,
    ),
    usual.moveSlider(
      page(
        ['/jquery-range/jquery.range.css', '/jquery-range/jquery.range.js'],
        '<p>Level</p><br><input id=g type=hidden value=20>',
        '$(el).jRange({from:0,to:100,scale:[0,50,100],width:300})',
      ),
      '+el.value',
      ', in jRange',
    ),
    usual.fillNumber(
      page(
        [BOOTSTRAP, '/bootstrap-touchspin/dist/jquery.bootstrap-touchspin.js'],
        '<label>Price</label><input id=g value=3>',
        '$(el).TouchSpin({step:0.5,decimals:2})',
      ),
      '+el.value',
      ', in TouchSpin',
    ),
    usual.chooseInTree(
      page(
        ['/jquery-treeview/jquery.treeview.css', '/jquery-treeview/jquery.treeview.js'],
        `<ul id=g>${item('Fit-out', item('Wiring') + item('Painting')) + item('Handover')}</ul>`,
        `$(el).treeview({collapsed:true,animated:'fast'});$('span').click(function(){picked=[$(this).text()]})`,
      ),
      'picked',
      ', in Treeview',
    ),
  ],
} satisfies Library;
