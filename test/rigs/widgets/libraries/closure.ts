import { load, mapped, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const HOME = '/google-closure-library/closure/goog';
const STYLES = 'common menu menuitem submenu menubutton combobox checkbox datepicker inputdatepicker tab tabbar tree';
const page = (modules: string, markup: string, script: string) =>
  `${load(...STYLES.split(' ').map((name) => `${HOME}/css/${name}.css`), `${HOME}/base.js`)}
  <script>${modules
    .split(' ')
    .map((name) => `goog.require('goog.${name}')`)
    .join(';')}</script>
  <div style="width:600px;margin:20px">${markup}</div><script>var el=document.getElementById('box'),ui=goog.ui,g,chosen;${script}</script>`;
const field = (label: string) => `<table><tr><td>${label}<td id=box></table>`;
const each = (list: string[], script: string) => `${JSON.stringify(list)}.forEach(function(one){${script}});`;

export default {
  name: 'Closure',
  packages: { 'google-closure-library': '20190618.0.0' },
  tasks: [
    usual.chooseInList(
      page(
        'ui.Select ui.Option',
        field('Depot'),
        `g=new ui.Select;${each(usual.DEPOTS, 'g.addItem(new ui.Option(one))')}g.setSelectedIndex(0);g.render(el)`,
      ),
      'g.getValue()',
    ),
    usual.searchInList(
      page(
        'ui.ComboBox',
        field('Depot'),
        `g=new ui.ComboBox;g.setUseDropdownArrow(true);${each(usual.DEPOTS, 'g.addItem(new ui.ComboBoxItem(one))')}g.render(el)`,
      ),
      'g.getValue()',
    ),
    usual.pickDate(
      page(
        'ui.InputDatePicker i18n.DateTimeFormat i18n.DateTimeParse',
        '<label for=box>Due</label> <input id=box readonly value=2031-01-10>',
        `g=new ui.InputDatePicker(new goog.i18n.DateTimeFormat('yyyy-MM-dd'),new goog.i18n.DateTimeParse('yyyy-MM-dd'));g.decorate(el)`,
      ),
      `new Date(el.value.replace(/-/g,'/')).toDateString()`,
    ),
    usual.tickABox(
      page(
        'ui.Checkbox',
        MARKS.map((one) => `<p><span id=${one} class=goog-checkbox></span>${one}`).join(''),
        `g=[];${each(MARKS, `var box=new ui.Checkbox(one=='Paid');box.decorate(document.getElementById(one));box.setChecked(one=='Paid');g.push(box)`)}`,
      ),
      mapped('g.filter(function(box){return box.isChecked()})', 'one.getElement().id'),
    ),
    usual.moveSlider(
      page(
        'ui.Slider',
        'Level <div id=box class=goog-slider style="position:relative;width:300px;height:20px;background:#eee"><div class=goog-slider-thumb style="position:absolute;width:20px;height:100%;background:#888"></div></div>',
        'g=new ui.Slider;g.decorate(el);g.setValue(20)',
      ),
      'g.getValue()',
    ),
    usual.chooseInTree(
      page(
        'ui.tree.TreeControl',
        '<div id=box></div>',
        `g=new ui.tree.TreeControl('Jobs');var job=g.createNode('Fit-out');g.add(job);job.add(g.createNode('Wiring'));job.add(g.createNode('Painting'));g.add(g.createNode('Handover'));g.render(el)`,
      ),
      '[g.getSelectedItem().getText()]',
    ),
    usual.openATab(
      page(
        'ui.TabBar ui.Tab',
        '<div id=box></div>',
        `g=new ui.TabBar;${each(usual.TABS, 'g.addChild(new ui.Tab(one),true)')}g.render(el);g.setSelectedTabIndex(0)`,
      ),
      '[g.getSelectedTab().getCaption()]',
    ),
  ],
} satisfies Library;
