import { load, mapped, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (markup: string) =>
  `${load('/amazeui/dist/css/amazeui.css', '/jquery/dist/jquery.js', '/amazeui/dist/js/amazeui.js')}<div style="width:600px;margin:20px">${markup}</div>`;
const list = (options: string) =>
  page(
    `<label for=g>Depot</label> <select id=g data-am-selected="${options}">${usual.DEPOTS.map((one) => `<option value=${one}>${one}`).join('')}</select>`,
  );
const marks = (type: string) =>
  page(
    MARKS.map(
      (one) =>
        `<label class=am-${type}><input type=${type} name=mark value=${one} data-am-ucheck ${one === 'Paid' ? 'checked' : ''}>${one}</label>`,
    ).join(''),
  );
const TICKED = mapped(`$('[name=mark]:checked')`, 'one.value');

export default {
  name: 'Amaze UI',
  packages: { amazeui: '2.7.2', jquery: '1.12.4' },
  tasks: [
    usual.chooseInList(list(''), 'g.value'),
    usual.searchInList(list('{searchBox:1}'), 'g.value'),
    usual.pickDate(
      page('<label for=g>Due</label><input id=g class=am-form-field data-am-datepicker readonly value=2031-01-10>'),
      `new Date(g.value.replace(/-/g,'/')).toDateString()`,
    ),
    usual.tickABox(marks('checkbox'), TICKED),
    usual.chooseARadio(marks('radio'), TICKED),
    usual.openATab(
      page(`<div class=am-tabs data-am-tabs><ul class="am-tabs-nav am-nav am-nav-tabs">${usual.TABS.map(
        (one, at) => `<li class=${at ? 'other' : 'am-active'}><a href=#${one}>${one}</a>`,
      )
        .join('')
        .replaceAll(' class=other', '')}</ul>
      <div class=am-tabs-bd>${usual.TABS.map((one) => `<div class=am-tab-panel id=${one}>Text</div>`).join('')}</div></div>`),
      `[$('li.am-active').text()]`,
    ),
  ],
} satisfies Library;
