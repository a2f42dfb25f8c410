// Plug-ins that draw a list in the place of a select.
import { JQUERY, widgetPage } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const select = (options: string[], more = '') =>
  `<label for=g>Depot</label> <select id=g ${more} style="width:240px">${options.map((one) => `<option value="${one}">${one}`).join('')}</select>`;

function tasksOf(name: string, files: string[], script: string, takesSeveral = true) {
  const page = (markup: string) => widgetPage([JQUERY, ...files], markup, script);
  return [
    usual.chooseInList(page(select(usual.DEPOTS)), 'el.value', `, in ${name}`),
    usual.chooseFarDown(page(select(usual.BAYS)), 'el.value', `, in ${name}`),
    ...(takesSeveral
      ? [usual.chooseTwo(page(select(usual.DEPOTS, 'multiple')), '$(el).val().sort()', `, in ${name}`)]
      : []),
  ];
}

export default {
  name: 'Select plug-ins',
  packages: {
    jquery: '1.12.4',
    'jquery-nice-select': '1.1.0',
    'multiple-select': '1.5.2',
    select2: '3.5.1',
    selectric: '1.13.0',
    'slim-select': '1.27.1',
    sumoselect: '3.4.9',
    'tom-select': '2.2.2',
  },
  tasks: [
    ...tasksOf('SumoSelect', ['/sumoselect/sumoselect.css', '/sumoselect/jquery.sumoselect.js'], '$(el).SumoSelect()'),
    ...tasksOf(
      'Multiple Select',
      ['/multiple-select/dist/multiple-select.css', '/multiple-select/dist/multiple-select.js'],
      '$(el).multipleSelect()',
    ),
    ...tasksOf(
      'Nice Select',
      ['/jquery-nice-select/css/nice-select.css', '/jquery-nice-select/js/jquery.nice-select.js'],
      '$(el).niceSelect()',
      false,
    ),
    ...tasksOf(
      'Selectric',
      ['/selectric/public/selectric.css', '/selectric/public/jquery.selectric.js'],
      '$(el).selectric()',
    ),
    ...tasksOf('Select2 3', ['/select2/select2.css', '/select2/select2.js'], '$(el).select2()'),
    ...tasksOf(
      'Slim Select',
      ['/slim-select/dist/slimselect.css', '/slim-select/dist/slimselect.min.js'],
      'new SlimSelect({select:el})',
    ),
    ...tasksOf(
      'Tom Select',
      ['/tom-select/dist/css/tom-select.default.css', '/tom-select/dist/js/tom-select.complete.js'],
      'new TomSelect(el,{maxOptions:null})',
    ),
  ],
} satisfies Library;
