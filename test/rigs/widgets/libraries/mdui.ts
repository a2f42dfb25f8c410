import { MARKS, widgetPage } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (markup: string, script = '') =>
  widgetPage(['/mdui/dist/css/mdui.css', '/mdui/dist/js/mdui.js'], markup, script);
const select = (options: string[]) =>
  page(`Depot <select id=g class=mdui-select mdui-select>${options.map((one) => `<option>${one}`).join('')}</select>`);
const marks = (kind: string) =>
  page(
    MARKS.map(
      (one, at) =>
        `<label class=mdui-${kind}><input type=${kind} name=mark value=${one} ${at ? '' : 'checked'}><i class=mdui-${kind}-icon></i>${one}</label>`,
    ).join(' '),
  );
const TICKED = `[].map.call(document.querySelectorAll(':checked'),function(one){return one.value})`;

export default {
  name: 'MDUI',
  packages: { mdui: '1.0.2' },
  tasks: [
    usual.chooseInList(select(usual.DEPOTS), 'el.value'),
    usual.chooseFarDown(select(usual.BAYS), 'el.value'),
    usual.tickABox(marks('checkbox'), TICKED),
    usual.chooseARadio(marks('radio'), TICKED),
    usual.turnOn(
      page('Urgent <label class=mdui-switch><input id=g type=checkbox><i class=mdui-switch-icon></i></label>'),
      'el.checked',
    ),
    usual.openATab(
      page(
        `<div class=mdui-tab mdui-tab>${usual.TABS.map((one) => `<a href=#${one}>${one}</a>`).join('')}</div>${usual.TABS.map((one) => `<div id=${one}>Text</div>`).join('')}`,
      ),
      `[document.querySelector('.mdui-tab-active').textContent]`,
    ),
  ],
} satisfies Library;
