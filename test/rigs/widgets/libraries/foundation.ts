import { JQUERY, widgetPage } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = ['/foundation-sites/dist/css/foundation.css', JQUERY, '/foundation-sites/dist/js/foundation.js'];
const page = (markup: string) => widgetPage(FILES, markup, '$(document).foundation()');
const toggle = (state = '') =>
  page(`<p>Urgent</p><div class=switch><input class=switch-input id=g type=checkbox ${state}>
  <label class=switch-paddle for=g><span class=show-for-sr>Urgent</span>
  <span class=switch-active aria-hidden=true>Yes</span><span class=switch-inactive aria-hidden=true>No</span></label></div>`);
const menu = (attributes: string) =>
  page(`<ul ${attributes}><li><a href=#>File</a><ul class="menu vertical nested"><li><a href=#>Export</a>
  <ul class="menu vertical nested"><li><a href=# onclick="picked='text'">As text</a></ul></ul></ul>`);
const byClicks = (kind: string, attributes: string) => ({
  ...usual.chooseInSubmenu(menu(attributes), 'picked', ` that ${kind}`),
  async act(agent: Parameters<Library['tasks'][0]['act']>[0]) {
    for (const words of ['File', 'Export', 'As text']) await agent.click(words);
  },
});

export default {
  name: 'Foundation',
  packages: { 'foundation-sites': '6.8.1', jquery: '3.7.1' },
  tasks: [
    usual.turnOn(toggle(), 'el.checked'),
    usual.turnOff(toggle('checked'), 'el.checked'),
    usual.moveSlider(
      page(`Level <div class=slider data-slider data-initial-start=20><span class=slider-handle data-slider-handle role=slider tabindex=1></span>
      <span class=slider-fill data-slider-fill></span><input type=hidden id=g></div>`),
      '+el.value',
    ),
    usual.openATab(
      page(`<ul class=tabs data-tabs id=g>${usual.TABS.map((one, at) => `<li class="tabs-title ${at ? '' : 'is-active'}"><a href=#p${at}>${one}</a>`).join('')}</ul>
      <div class=tabs-content data-tabs-content=g>${usual.TABS.map((_, at) => `<div class="tabs-panel ${at ? '' : 'is-active'}" id=p${at}>Text</div>`).join('')}</div>`),
      `[$('#g .is-active').text()]`,
    ),
    usual.chooseInSubmenu(menu('class="dropdown menu" data-dropdown-menu'), 'picked'),
    byClicks('unfolds', 'class="vertical menu accordion-menu" data-accordion-menu'),
    byClicks('slides in', 'class="vertical menu drilldown" data-drilldown'),
  ],
} satisfies Library;
