import { load, mapped, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (markup: string) =>
  `${load('/jquery-mobile/dist/jquery.mobile.css', '/jquery/dist/jquery.js', '/jquery-mobile/dist/jquery.mobile.js')}<div data-role=page><div class=ui-content style="width:600px">${markup}</div></div>`;
const marks = (type: string) =>
  page(
    `<fieldset data-role=controlgroup>${MARKS.map((one) => `<input type=${type} name=mark id=${one} value=${one} ${one === 'Paid' ? 'checked' : ''}><label for=${one}>${one}</label>`).join('')}</fieldset>`,
  );
const list = (options: string) =>
  page(
    `<label for=g>Depot</label><select id=g ${options}>${usual.DEPOTS.map((one) => `<option value=${one}>${one}`).join('')}</select>`,
  );
const TICKED = mapped(`$('[name=mark]:checked')`, 'one.value');

export default {
  name: 'jQuery Mobile',
  packages: { jquery: '1.12.4', 'jquery-mobile': '1.4.1' },
  tasks: [
    usual.chooseInList(list('data-native-menu=false'), `$('#g').val()`),
    usual.chooseInList(list(''), `$('#g').val()`, ' that lies under a real one'),
    usual.tickABox(marks('checkbox'), TICKED),
    usual.chooseARadio(marks('radio'), TICKED),
    usual.turnOn(
      page('<label for=g>Urgent</label><input id=g type=checkbox data-role=flipswitch>'),
      `$('#g')[0].checked`,
    ),
    usual.moveSlider(
      page('<label for=g>Level</label><input id=g type=range min=0 max=100 value=20>'),
      `+$('#g').val()`,
    ),
    usual.openATab(
      page(
        `<div id=g data-role=tabs><div data-role=navbar><ul>${usual.TABS.map((one) => `<li><a href=#${one}>${one}</a>`).join('')}</ul></div>${usual.TABS.map((one) => `<div id=${one}>Text</div>`).join('')}</div>`,
      ),
      `[${JSON.stringify(usual.TABS)}[$('#g').tabs('option','active')]]`,
    ),
  ],
} satisfies Library;
