import { load } from '../stock.ts';
import type { Library, Task } from '../task.ts';

const JQUERY = '/jquery/dist/jquery.js';
const FILES = {
  Inputmask: ['/inputmask/dist/inputmask.js'],
  'jQuery Mask': [JQUERY, '/jquery-mask-plugin/dist/jquery.mask.js'],
  Cleave: ['/cleave.js/dist/cleave.js'],
  IMask: ['/imask/dist/imask.js'],
  AutoNumeric: ['/autonumeric/dist/autoNumeric.min.js'],
  maskMoney: [JQUERY, '/jquery-maskmoney/dist/jquery.maskMoney.js'],
};

function task(mask: keyof typeof FILES, setUp: string, value: string, expected = value): Task {
  return {
    name: `type ${value} into ${mask}`,
    page: `${load(...FILES[mask])}<p>Code <input id=box></p><script>var box=document.getElementById('box');${setUp}</script>`,
    act: (agent) => agent.fill('Code', value),
    state: 'box.value',
    expected,
  };
}

export default {
  name: 'Six masks',
  packages: {
    autonumeric: '4.10.5',
    'cleave.js': '1.6.0',
    imask: '7.6.1',
    inputmask: '5.0.8',
    jquery: '3.7.1',
    'jquery-mask-plugin': '1.14.16',
    'jquery-maskmoney': '3.0.2',
  },
  tasks: [
    task('Inputmask', `Inputmask('999-99-9999').mask(box)`, '123-45-6789'),
    task('Inputmask', `Inputmask('999-99-9999').mask(box)`, '123456789', '123-45-6789'),
    task('Inputmask', `Inputmask('+33 999 999').mask(box)`, '+33 612 345'),
    task('Inputmask', `Inputmask('currency').mask(box)`, '1234.50', '1,234.50'),
    task('jQuery Mask', `$(box).mask('000-00-0000')`, '123456789', '123-45-6789'),
    task('jQuery Mask', `$(box).mask('#,##0.00',{reverse:true})`, '1,234.50'),
    task('Cleave', 'new Cleave(box,{numeral:true})', '1234567.5', '1,234,567.5'),
    task('Cleave', `new Cleave(box,{date:true,delimiter:'-',datePattern:['Y','m','d']})`, '2031-05-02'),
    task('IMask', `IMask(box,{mask:'000-00-0000'})`, '123456789', '123-45-6789'),
    task('IMask', `IMask(box,{mask:'000-00-0000',lazy:false})`, '123-45-6789'),
    task('AutoNumeric', 'new AutoNumeric(box)', '1234.50', '1,234.50'),
    task('maskMoney', '$(box).maskMoney()', '1,234.50'),
  ],
} satisfies Library;
