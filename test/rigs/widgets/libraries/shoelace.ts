import type { Agent } from '../agent.ts';
import { load, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const ROOT = '/@shoelace-style/shoelace/cdn';
const page = (markup: string) =>
  `<body>${load(`${ROOT}/themes/light.css`)}<script type=module src="${ROOT}/shoelace.js"></script>
  <div style="width:400px;margin:20px">${markup}</div><script>var picked=null;
  document.addEventListener('sl-select',event=>picked=event.detail.item.value);
  var textsOf=(all)=>[...all].map(one=>one.textContent),where=(selector)=>textsOf(document.querySelectorAll(selector))</script>`;
const each = (names: string[], tag: string, more: (name: string) => string = () => '') =>
  names.map((one) => `<${tag} value=${one.replace(' ', '_')} ${more(one)}>${one}</${tag}>`).join('');
const list = (names: string[], more = '') =>
  page(`<sl-select id=g label=Depot ${more}>${each(names, 'sl-option')}</sl-select>`);
const tree = (more = '') =>
  page(`<sl-tree ${more}><sl-tree-item>Fit-out${each(['Wiring', 'Painting'], 'sl-tree-item')}</sl-tree-item>
  <sl-tree-item>Handover</sl-tree-item></sl-tree>`);
const CHOSEN = 'textsOf(g.selectedOptions)';

export default {
  name: 'Shoelace',
  packages: { '@shoelace-style/shoelace': '2.20.1' },
  tasks: [
    usual.chooseInList(list(usual.DEPOTS), `${CHOSEN}[0]`),
    usual.chooseFarDown(list(usual.BAYS), `${CHOSEN}[0]`),
    usual.chooseTwo(list(usual.DEPOTS, 'multiple'), `${CHOSEN}.sort()`),
    usual.tickABox(
      page(each(MARKS, 'sl-checkbox', (one) => (one === 'Paid' ? 'checked' : ''))),
      `textsOf([...document.querySelectorAll('sl-checkbox')].filter(one=>one.checked))`,
    ),
    usual.chooseARadio(
      page(`<sl-radio-group id=g value=Paid>${each(MARKS, 'sl-radio')}</sl-radio-group>`),
      '[g.value]',
    ),
    usual.turnOn(page('<sl-switch id=g>Urgent</sl-switch>'), 'g.checked'),
    {
      ...usual.moveSlider(page('<sl-range id=g label=Level value=20></sl-range>'), 'g.value'),
      act: (agent: Agent) => agent.fill('Level', '65'),
    },
    usual.fillNumber(page('<sl-input id=g label=Price type=number value=3></sl-input>'), '+g.value'),
    {
      ...usual.pickDate(
        page('<sl-input id=g label=Due type=date value=2031-01-10></sl-input>'),
        `new Date(g.value.replace(/-/g,'/')).toDateString()`,
      ),
      name: 'type a date',
    },
    usual.chooseInTree(tree(), `where('sl-tree-item[selected]')`),
    {
      name: 'tick a node',
      page: tree('selection=multiple'),
      act: (agent: Agent) => agent.setChecked(/checkbox Handover/, true),
      state: `where('sl-tree-item[selected]')`,
      expected: ['Handover'],
    },
    usual.openATab(
      page(`<sl-tab-group>${each(usual.TABS, 'sl-tab', (one) => `slot=nav panel=${one}`)}
      ${usual.TABS.map((one) => `<sl-tab-panel name=${one}>Text</sl-tab-panel>`).join('')}</sl-tab-group>`),
      `where('sl-tab[active]')`,
    ),
    usual.chooseInSubmenu(
      page(`<sl-menu style="width:160px"><sl-menu-item>File<sl-menu slot=submenu><sl-menu-item>Export<sl-menu slot=submenu>
      <sl-menu-item value=text>As text</sl-menu-item></sl-menu></sl-menu-item></sl-menu></sl-menu-item></sl-menu>`),
      'picked',
    ),
  ].map(usual.onceLoaded),
} satisfies Library;
