import { bundled } from '../bundled.ts';
import { load, MARKS, optionsOf } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const VERSION = '23.6.4';
const PACKAGES =
  'select combo-box multi-select-combo-box checkbox-group radio-group number-field date-picker tabs menu-bar confirm-dialog button'
    .split(' ')
    .map((name) => `@vaadin/${name}`);

const install = bundled(
  PACKAGES.map((name) => `${name}@${VERSION}`),
  PACKAGES.map((name) => `import '${name}';`).join(''),
);

const page = (markup: string, script = '') =>
  `<body style="margin:20px">${load('/vaadin/all.js')}${markup}<script>var picked=null;${script}</script>`;
const list = (tag: string, names: string[]) =>
  page(`<vaadin-${tag} id=g label=Depot></vaadin-${tag}>`, `g.items=${optionsOf(names)}`);
const marks = (group: string, tag: string, value: string) =>
  page(
    `<vaadin-${group} id=g label=Marks>${MARKS.map((one) => `<vaadin-${tag} value=${one} label=${one}></vaadin-${tag}>`).join('')}</vaadin-${group}>`,
    `g.value=${value}`,
  );
const DATE = page('<vaadin-date-picker id=g label=Due value=2031-01-10></vaadin-date-picker>');

export default {
  name: 'Vaadin',
  packages: { vaadin: install },
  tasks: [
    usual.chooseInList(list('select', usual.DEPOTS), 'g.value'),
    usual.searchInList(list('combo-box', usual.DEPOTS), 'g.value'),
    usual.chooseFarDown(list('combo-box', usual.BAYS), 'g.value'),
    usual.chooseTwo(
      list('multi-select-combo-box', usual.DEPOTS),
      'g.selectedItems.map(function(one){return one.value}).sort()',
    ),
    usual.tickABox(marks('checkbox-group', 'checkbox', `['Paid']`), 'g.value'),
    usual.chooseARadio(marks('radio-group', 'radio-button', `'Paid'`), '[g.value]'),
    usual.fillNumber(page('<vaadin-number-field id=g label=Price value=3></vaadin-number-field>'), '+g.value'),
    {
      ...usual.pickDate(DATE, `new Date(g.value+'T12:00').toDateString()`),
      name: 'type a date',
      async act(agent) {
        await agent.fill('Due', '5/2/2031');
        await agent.on('Due', 'browser_press_key', { key: 'ENTER' });
      },
    },
    usual.openATab(
      page(`<vaadin-tabs id=g>${usual.TABS.map((one) => `<vaadin-tab>${one}</vaadin-tab>`).join('')}</vaadin-tabs>`),
      '[g.items[g.selected].innerText]',
    ),
    usual.chooseInClickedMenu(
      page(
        '<vaadin-menu-bar id=g></vaadin-menu-bar>',
        `g.items=[{text:'File',children:[{text:'Export',children:[{text:'As text',key:'text'}]}]}];
        g.addEventListener('item-selected',function(event){picked=event.detail.value.key})`,
      ),
      'picked',
    ),
    usual.answerDialog(
      page(
        `<vaadin-button onclick="g.opened=true">Archive</vaadin-button>
        <vaadin-confirm-dialog id=g confirm-text=Yes cancel cancel-text=No>Put this order away?</vaadin-confirm-dialog>`,
        `g.addEventListener('confirm',function(){picked='Yes'})`,
      ),
      'picked',
    ),
  ],
} satisfies Library;
