import { MARKS, REACT, reactPages } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = reactPages(
  'ReactWidgets',
  '/react-widgets/dist/css/react-widgets.css',
  '/react-widgets/dist/react-widgets.js',
);
const field = (label: string, control: string, names: string[], options = '', value?: string) =>
  page(
    `h('div',null,h('label',null,'${label}'),h(R.${control},{value:value,onChange:set,data:${JSON.stringify(names)},${options}}))`,
    value,
  );

export default {
  name: 'React Widgets',
  packages: { ...REACT, 'react-widgets': '4.6.1' },
  tasks: [
    usual.chooseInList(field('Depot', 'DropdownList', usual.DEPOTS), 'value'),
    usual.chooseFarDown(field('Depot', 'DropdownList', usual.BAYS, `filter:'contains'`), 'value'),
    usual.searchInList(field('Depot', 'Combobox', usual.DEPOTS), 'value'),
    usual.chooseTwo(field('Depot', 'Multiselect', usual.DEPOTS, '', '[]'), 'value.slice().sort()'),
    usual.tickABox(field('Marks', 'SelectList', MARKS, 'multiple:true', `['Paid']`), 'value'),
    usual.chooseARadio(field('Marks', 'SelectList', MARKS, '', `'Paid'`), '[value]'),
  ],
} satisfies Library;
