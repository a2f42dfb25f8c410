import { load, mapped, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (markup: string) =>
  `${load('/metro4/build/css/metro-all.css')}<script>var all=${parts(18)},chosen=''</script><div style="width:600px;margin:20px">${markup}</div>${load('/metro4/build/js/metro.js')}`;
const field = (label: string, control: string) => page(`<div class=form-group><label>${label}</label>${control}</div>`);
const rows = (JSON.parse(parts(18)) as Record<string, unknown>[]).map(
  ({ no, item, qty }) => `<tr><td>${no}<td>${item}<td>${qty}`,
);
const grid = (options = '') =>
  page(
    `<table id=g class=table data-role=table data-rows=5 data-rows-steps=5,10 ${options}><thead><tr><th>No<th>Item<th>Qty</thead><tbody>${rows.join('')}</table>`,
  );
const list = (options: string) =>
  field(
    'Depot',
    `<select id=g data-role=select ${options}>${usual.DEPOTS.map((one) => `<option value=${one}>${one}`).join('')}</select>`,
  );
const marks = (type: string) =>
  page(
    MARKS.map(
      (one) =>
        `<input type=${type} name=mark value=${one} data-role=${type} data-caption=${one} ${one === 'Paid' ? 'checked' : ''}>`,
    ).join(''),
  );
const TICKED = mapped(`document.querySelectorAll('[name=mark]:checked')`, 'one.value');

export default {
  name: 'Metro UI',
  packages: { metro4: '4.3.10' },
  tasks: [
    usual.exportPages(grid()),
    usual.tickARow(grid('data-check=true'), mapped(`Metro.getPlugin('#g','table').getSelectedItems()`, 'one[0]')),
    usual.chooseInList(list('data-filter=false'), 'g.value'),
    usual.searchInList(list(''), 'g.value'),
    usual.pickDate(
      field('Due', '<input id=g data-role=calendarpicker value=2031/01/10>'),
      `Metro.getPlugin('#g','calendarpicker').value.toDateString()`,
    ),
    usual.fillNumber(field('Price', '<input id=g data-role=spinner data-fixed=1 value=3>'), '+g.value'),
    usual.tickABox(marks('checkbox'), TICKED),
    usual.chooseARadio(marks('radio'), TICKED),
    usual.turnOn(page('<input id=g type=checkbox data-role=switch data-caption=Urgent>'), 'g.checked'),
    usual.moveSlider(
      field(
        'Level',
        '<input id=g data-role=slider data-value=20 data-accuracy=1 data-hint=true data-hint-always=true>',
      ),
      '+g.value',
    ),
    usual.chooseInTree(
      page(
        '<ul data-role=treeview><li data-caption=Fit-out data-collapsed=true><ul><li data-caption=Wiring></li><li data-caption=Painting></li></ul></li><li data-caption=Handover></li></ul>',
      ),
      mapped(`document.querySelectorAll('li.current')`, 'one.dataset.caption'),
    ),
    usual.openATab(
      page(
        `<ul data-role=tabs data-expand=true>${usual.TABS.map((one) => `<li><a href=#${one}>${one}</a>`).join('')}</ul>${usual.TABS.map((one) => `<div id=${one}>Text</div>`).join('')}`,
      ),
      `[document.querySelector('li.active').innerText]`,
    ),
  ],
} satisfies Library;
