import { load, mapped, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const SOURCE = '/smart-webcomponents-community/source';
const page = (module: string, markup: string) =>
  `${load(`${SOURCE}/styles/smart.default.css`, `${SOURCE}/modules/smart.${module}.js`)}<div style="margin:20px">${markup}</div>
  <script>var picked=null</script>`;
const list = (tag: string, names: string[], attributes = '') =>
  page(
    tag.replaceAll('-', ''),
    `<label>Depot</label><br><smart-${tag} id=g ${attributes}>${names.map((one) => `<smart-list-item value="${one}">${one}</smart-list-item>`).join('')}</smart-${tag}>`,
  );
const marks = (tag: string) =>
  page(
    tag.replace('-', ''),
    `<div id=g>${MARKS.map((one, at) => `<smart-${tag} ${at ? '' : 'checked'}>${one}</smart-${tag}>`).join('')}</div>`,
  );
const TICKED = mapped('[].filter.call(g.children,function(one){return one.checked})', 'one.innerText.trim()');

export default {
  name: 'Smart Elements',
  packages: { 'smart-webcomponents-community': '27.0.1' },
  tasks: [
    usual.chooseInList(list('drop-down-list', usual.DEPOTS), 'g.selectedValues[0]'),
    usual.chooseFarDown(list('drop-down-list', usual.BAYS, 'virtualized'), 'g.selectedValues[0]'),
    usual.searchInList(list('combo-box', usual.DEPOTS), 'g.selectedValues[0]'),
    usual.clickTwo(list('list-box', usual.DEPOTS, 'selection-mode=zeroOrMany'), 'g.selectedValues.slice().sort()'),
    usual.tickABox(marks('check-box'), TICKED),
    usual.chooseARadio(marks('radio-button'), TICKED),
    usual.moveSlider(page('slider', '<label>Level</label><smart-slider id=g value=20></smart-slider>'), '+g.value'),
    usual.fillNumber(
      page(
        'numerictextbox',
        '<label>Price</label><smart-numeric-text-box id=g input-format=floatingPoint value=3></smart-numeric-text-box>',
      ),
      '+g.value',
    ),
    usual.chooseInTree(
      page(
        'tree',
        `<smart-tree id=g><smart-tree-items-group>Fit-out<smart-tree-item>Wiring</smart-tree-item><smart-tree-item>Painting</smart-tree-item>
        </smart-tree-items-group><smart-tree-item>Handover</smart-tree-item></smart-tree>`,
      ),
      mapped('g.selectedIndexes', 'g.getItem(one).label'),
    ),
    usual.openATab(
      page(
        'tabs',
        `<smart-tabs id=g>${usual.TABS.map((one) => `<smart-tab-item label=${one}>Text</smart-tab-item>`).join('')}</smart-tabs>`,
      ),
      `[${JSON.stringify(usual.TABS)}[g.selectedIndex]]`,
    ),
    usual.chooseInClickedMenu(
      page(
        'menu',
        `<smart-menu id=g><smart-menu-items-group>File<smart-menu-items-group>Export<smart-menu-item value=text>As text</smart-menu-item>
        </smart-menu-items-group></smart-menu-items-group></smart-menu>
        <script>g.addEventListener('itemClick',function(event){picked=event.detail.value})</script>`,
      ),
      'picked',
    ),
  ].map(usual.onceLoaded),
} satisfies Library;
