// Small plug-ins that each draw one calendar, slider, switch or mask.
import { fillAndLeave, pluginPage as page } from '../stock.ts';
import type { Library, Task } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const switches = (name: string, files: string[], script: string) =>
  [usual.turnOn, usual.turnOff].map((task, isOn) =>
    task(
      page(files, `Urgent <input id=g type=checkbox ${isOn ? 'checked' : ''}>`, script),
      'el.checked',
      `, in ${name}`,
    ),
  );
const mask = (name: string, files: string[], script: string, old: string, value: string): Task => ({
  name: `fill a masked box, in ${name}`,
  page: page(files, `Code <input id=g value="${old}">`, script),
  act: (agent) => fillAndLeave(agent, 'Code', value),
  state: 'el.value',
  expected: value,
});

export default {
  name: 'Value plug-ins',
  packages: {
    dragdealer: '0.10.0',
    'foundation-datepicker': '1.5.6',
    jquery: '1.12.4',
    'jquery-price-format': '0.0.1',
    'jquery-simple-datetimepicker': '1.12.0',
    'kbw-datepick': '5.1.1',
    'lc-switch': '2.1.0',
    lightpick: '1.6.2',
    'mc-datepicker': '0.6.5',
    moment: '2.29.4',
    pickmeup: '3.2.1',
    'rangeslider-pure': '0.5.0',
    simplepicker: '2.0.4',
    'tail.datetime': '0.4.13',
    'tiny-date-picker': '3.2.8',
    'vanilla-masker': '1.2.0',
    'vanilla-text-mask': '5.1.1',
    'vanillajs-datepicker': '1.3.4',
    'weatherstar-switch': '1.0.7',
  },
  tasks: [
    usual.pickDateIn(
      'PickMeUp',
      ['/pickmeup/css/pickmeup.css', '/pickmeup/js/pickmeup.js'],
      `pickmeup(el,{format:'Y-m-d',hide_on_select:true})`,
    ),
    usual.pickDateIn(
      'Tiny Date Picker',
      ['/tiny-date-picker/tiny-date-picker.css', '/tiny-date-picker/dist/tiny-date-picker.js'],
      `TinyDatePicker(el,{mode:'dp-below'})`,
    ),
    usual.pickDateIn(
      'Vanilla JS Datepicker',
      ['/vanillajs-datepicker/dist/css/datepicker.css', '/vanillajs-datepicker/dist/js/datepicker.js'],
      `new Datepicker(el,{format:'yyyy-mm-dd'})`,
    ),
    usual.pickDateIn(
      'Foundation Datepicker',
      ['/foundation-datepicker/css/foundation-datepicker.css', '/foundation-datepicker/js/foundation-datepicker.js'],
      `$(el).fdatepicker({format:'yyyy-mm-dd',leftArrow:'<<',rightArrow:'>>'})`,
    ),
    usual.pickDateIn(
      'tail.DateTime',
      ['/tail.datetime/css/tail.datetime-default-blue.css', '/tail.datetime/js/tail.datetime.js'],
      'tail.DateTime(el,{timeFormat:false})',
    ),
    usual.pickDateIn(
      'Simple Datetimepicker',
      ['css', 'js'].map((type) => `/jquery-simple-datetimepicker/jquery.simple-dtpicker.${type}`),
      `$(el).appendDtpicker({dateOnly:true,dateFormat:'YYYY-MM-DD'})`,
    ),
    usual.pickDateIn(
      'Datepick',
      ['css/jquery.datepick.css', 'js/jquery.plugin.js', 'js/jquery.datepick.js'].map(
        (file) => `/kbw-datepick/dist/${file}`,
      ),
      `$(el).datepick({dateFormat:'yyyy-mm-dd'})`,
    ),
    usual.pickDateIn(
      'Lightpick',
      ['/lightpick/css/lightpick.css', '/moment/moment.js', '/lightpick/lightpick.js'],
      `new Lightpick({field:el,format:'YYYY-MM-DD'})`,
    ),
    usual.pickDateIn(
      'MCDatepicker',
      ['/mc-datepicker/dist/mc-calendar.min.css', '/mc-datepicker/dist/mc-calendar.min.js'],
      `MCDatepicker.create({el:'#g',dateFormat:'YYYY-MM-DD',selectedDate:new Date(2031,0,10)})`,
    ),
    usual.pickDateIn(
      'simplepicker',
      ['/simplepicker/dist/simplepicker.css', '/simplepicker/dist/simplepicker.js', '/moment/moment.js'],
      `var picker=new SimplePicker({disableTimeSection:true});picker.reset(new Date(2031,0,10));el.onclick=function(){picker.open()};
      picker.on('submit',function(day){el.value=moment(day).format('YYYY-MM-DD')})`,
    ),
    usual.moveSlider(
      page(
        ['/rangeslider-pure/dist/range-slider.css', '/rangeslider-pure/dist/range-slider.js'],
        'Level <input id=g type=range value=20><output id=o>20</output>',
        'rangeSlider.create(el,{onSlide:function(value){o.value=value}})',
      ),
      '+el.value',
      ', in rangeslider-pure',
    ),
    usual.moveSlider(
      page(
        ['/dragdealer/src/dragdealer.css', '/dragdealer/src/dragdealer.js'],
        'Level <div id=g class=dragdealer><div class="handle red-bar" id=o></div></div>',
        `new Dragdealer('g',{x:.2,slide:false,animationCallback:function(x){o.innerHTML=picked=Math.round(x*100)}})`,
      ),
      'picked',
      ', in Dragdealer',
    ),
    ...switches('LC Switch', ['/lc-switch/lc_switch.min.js'], 'lc_switch(el)'),
    ...switches(
      'Switch.js',
      ['/weatherstar-switch/dist/switch.css', '/weatherstar-switch/dist/switch.js'],
      'new Switch(el,{checked:el.checked})',
    ),
    mask(
      'VanillaMasker',
      ['/vanilla-masker/lib/vanilla-masker.js'],
      `VMasker(el).maskPattern('(99) 999-999')`,
      '(11) 222-333',
      '(45) 678-901',
    ),
    mask(
      'VanillaMasker, for money',
      ['/vanilla-masker/lib/vanilla-masker.js'],
      'VMasker(el).maskMoney()',
      '3,00',
      '1.234,50',
    ),
    mask(
      'Text Mask',
      ['/vanilla-text-mask/dist/vanillaTextMask.js'],
      String.raw`vanillaTextMask.maskInput({inputElement:el,mask:['(',/\d/,/\d/,')',' ',/\d/,/\d/,/\d/]})`,
      '(11) 222',
      '(45) 678',
    ),
    mask(
      'Price Format',
      ['/jquery-price-format/jquery.priceformat.js'],
      `$(el).priceFormat({prefix:''})`,
      '3.00',
      '1,234.50',
    ),
  ],
} satisfies Library;
