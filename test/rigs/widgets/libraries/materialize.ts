import { load, mapped, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (markup: string, script = 'M.AutoInit()') =>
  `${load('/materialize-css/dist/css/materialize.css', '/materialize-css/dist/js/materialize.js')}<div style="width:600px;margin:40px">${markup}</div><script>${script}</script>`;
const marks = (type: string) =>
  page(
    MARKS.map(
      (one) =>
        `<p><label><input type=${type} name=mark value=${one} ${one === 'Paid' ? 'checked' : ''}><span>${one}</span></label>`,
    ).join(''),
  );
const TICKED = mapped(`document.querySelectorAll('[name=mark]:checked')`, 'one.value');

export default {
  name: 'Materialize',
  packages: { 'materialize-css': '1.0.0' },
  tasks: [
    usual.chooseInList(
      page(
        `<div class=input-field><select id=g>${usual.DEPOTS.map((one) => `<option>${one}`).join('')}</select><label>Depot</label></div>`,
      ),
      'g.value',
    ),
    usual.searchInList(
      page(
        '<div class=input-field><input type=text id=g><label for=g>Depot</label></div>',
        `var chosen;M.Autocomplete.init(g,{data:{Central:null,North:null,South:null},onAutocomplete:function(text){chosen=text}})`,
      ),
      'chosen',
    ),
    usual.pickDate(
      page(
        '<div class=input-field><input type=text id=g readonly><label for=g>Due</label></div>',
        `M.Datepicker.init(g,{format:'yyyy-mm-dd',defaultDate:new Date(2031,0,10),setDefaultDate:true})`,
      ),
      `new Date(g.value.replace(/-/g,'/')).toDateString()`,
    ),
    usual.tickABox(marks('checkbox'), TICKED),
    usual.chooseARadio(marks('radio'), TICKED),
    usual.turnOn(
      page('<div class=switch><label>Urgent<input id=g type=checkbox><span class=lever></span></label></div>'),
      'g.checked',
    ),
    usual.openATab(
      page(
        `<ul class=tabs>${usual.TABS.map((one) => `<li class=tab><a href=#${one}>${one}</a>`).join('')}</ul>${usual.TABS.map((one) => `<div id=${one}>Text</div>`).join('')}<style>.tabs .tab{text-transform:none}</style>`,
      ),
      `[document.querySelector('a.active').textContent]`,
    ),
  ],
} satisfies Library;
