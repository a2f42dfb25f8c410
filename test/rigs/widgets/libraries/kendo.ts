import { exportAsText, fillAndLeave, load, MARKS, openReturns, tickUrgent, withState } from '../stock.ts';
import type { Library } from '../task.ts';

const STYLES = ['common.core', 'default'].map((name) => `/kendo-ui-core/css/web/kendo.${name}.css`);
// The package has only CommonJS modules, each of which carries what it needs but for the other modules.
const MODULES =
  'core data binder fx popup list userevents draganddrop selectable calendar datepicker dropdownlist combobox multiselect numerictextbox slider menu tabstrip panelbar window dialog listbox'
    .split(' ')
    .map((name) => `/kendo-ui-core/js/kendo.${name}.js`);
const page = (markup: string, widget: string, options = '') =>
  `${load(...STYLES, '/jquery/dist/jquery.js')}<script>var module={};function require(){return jQuery}</script>${load(...MODULES)}${markup}
  <script>var chosen=[],g=$('#g').kendo${widget}({${options}}).data('kendo${widget}')</script>`;
const field = (label: string, widget: string, options = '', markup = '<input id=g>') =>
  page(`<label for=g>${label}</label> ${markup}`, widget, options);
const DEPOTS = `dataSource:['Central','North','South']`;

export default {
  name: 'Kendo UI',
  packages: { jquery: '1.12.4', 'kendo-ui-core': '2017.3.1026' },
  tasks: [
    {
      name: 'choose in a drawn list',
      page: field('Depot', 'DropDownList', DEPOTS),
      act: (agent) => agent.select('Depot', 'South'),
      state: 'g.value()',
      expected: 'South',
    },
    {
      name: 'choose in a combo box',
      page: field('Depot', 'ComboBox', DEPOTS),
      act: (agent) => agent.select('Depot', 'North'),
      state: 'g.select()',
      expected: 1,
    },
    {
      name: 'choose two in one box',
      page: field('Depot', 'MultiSelect', DEPOTS, '<select id=g multiple></select>'),
      async act(agent) {
        await agent.select('Depot', 'North');
        await agent.select('Depot', 'South');
      },
      state: 'g.value()',
      expected: ['North', 'South'],
    },
    {
      name: 'set a date',
      page: field('Due', 'DatePicker', `format:'yyyy-MM-dd'`),
      act: (agent) => fillAndLeave(agent, 'Due', '2031-05-02'),
      state: `kendo.toString(g.value(),'yyyy-MM-dd')`,
      expected: '2031-05-02',
    },
    {
      name: 'set a date that only its calendar can set',
      page:
        field('Due', 'DatePicker', `format:'yyyy-MM-dd',value:new Date(2031,0,10)`) +
        `<script>$('#g').prop('readonly',true)</script>`,
      act: (agent) => agent.fill('Due', '2031-05-02'),
      state: `kendo.toString(g.value(),'yyyy-MM-dd')`,
      expected: '2031-05-02',
    },
    {
      name: 'fill a box that formats its number',
      page: field('Price', 'NumericTextBox', `format:'c',value:3`),
      act: (agent) => fillAndLeave(agent, 'Price', '12.5'),
      state: 'g.value()',
      expected: 12.5,
    },
    {
      name: 'move a slider',
      page: field('Level', 'Slider', 'min:0,max:100,value:20,largeStep:50'),
      act: (agent) => agent.fill('slider Level', '65'),
      state: 'g.value()',
      expected: 65,
    },
    {
      name: 'tick a drawn box, and say which are ticked',
      page: page(
        MARKS.map(
          (name, at) =>
            `<p><input type=checkbox class=k-checkbox id=${name} ${at ? '' : 'checked'}><label class=k-checkbox-label for=${name}>${name}</label>`,
        ).join('') + '<p id=g>',
        'Popup',
      ),
      act: tickUrgent,
      state: `$(':checked').get().map(function(box){return box.id})`,
    },
    {
      name: 'open a tab, and say which is open',
      page: page(
        '<div id=g><ul><li class=k-state-active>Orders<li>Returns<li>Notes</ul><div>One</div><div>Two</div><div>Three</div></div>',
        'TabStrip',
      ),
      act: openReturns,
      state: '[g.select().text()]',
    },
    {
      name: 'choose an item of a submenu',
      page: page(
        '<ul id=g><li>File<ul><li>Print<li>Export<ul><li>As text</ul></ul><li>Help</ul>',
        'Menu',
        'select:function(event){chosen.push($(event.item).text())}',
      ),
      act: exportAsText,
      state: 'chosen',
      expected: ['As text'],
    },
    {
      name: 'open a panel, and say which of its items is chosen',
      page: page('<ul id=g><li>Fit-out<ul><li>Wiring<li>Painting</ul><li>Handover</ul>', 'PanelBar'),
      async act(agent) {
        await agent.click('Fit-out');
        await agent.click('Painting');
        return withState(agent, /\bselected\b/, /(Fit-out|Wiring|Painting|Handover)/);
      },
      state: '[g.select().text()]',
    },
    {
      name: 'answer a dialog',
      page: page(
        '<button>Save</button><div id=g></div>',
        'Dialog',
        `title:'Orders',content:'Remove the order?',modal:true,actions:[{text:'Yes',action:function(){chosen.push('Yes')}},{text:'No'}]`,
      ),
      act: (agent) => agent.click('Yes'),
      state: 'chosen',
      expected: ['Yes'],
    },
    {
      name: 'pass an entry to another list',
      page:
        page(
          '<select id=g><option>Central<option>North</select><select id=to></select>',
          'ListBox',
          `connectWith:'to',toolbar:{tools:['transferTo']}`,
        ) + `<script>var to=$('#to').kendoListBox().data('kendoListBox')</script>`,
      async act(agent) {
        await agent.click('North');
        await agent.click('Transfer To');
      },
      state: 'to.items().text()',
      expected: 'North',
    },
  ],
} satisfies Library;
