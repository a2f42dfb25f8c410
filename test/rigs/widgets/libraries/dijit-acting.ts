import type { Library } from '../task.ts';

/** The markup declares its widgets, and the last one is the global `w`. */
function page(markup: string, ...modules: string[]) {
  return `<link rel="stylesheet" href="/dijit/themes/claro/claro.css"><body class="claro">${markup}
    <script src="/dojo/dojo.js" data-dojo-config="async: false, locale: 'en-us'"></script>
    <script>require(${JSON.stringify(['dojo/parser', ...modules])}, function (parser) { parser.parse() })</script>`;
}

function field(label: string, module: string, props = '', tag = 'input', content = '') {
  const widget = `<${tag} id="w" data-dojo-id="w" data-dojo-type="${module}" data-dojo-props="${props}">`;
  return page(`<label for="w">${label}</label> ${widget}${content && `${content}</${tag}>`}`, module);
}

const STATES = '<option value="AL">Alabama<option value="CA">California<option value="CO">Colorado';

export default {
  name: 'Dijit, acting',
  packages: { dojo: '1.17.3', dijit: '1.17.3' },
  tasks: [
    {
      name: 'type a date',
      page: field('Due', 'dijit/form/DateTextBox'),
      act: (agent) => agent.fill(/textbox/, '5/2/2031'),
      state: `w.get('value').toDateString()`,
      expected: 'Fri May 02 2031',
    },
    {
      name: 'replace an amount of money',
      page: field('Amount', 'dijit/form/CurrencyTextBox', `currency: 'USD', value: 54775.53`),
      act: (agent) => agent.fill(/textbox/, '1200.5'),
      state: `w.get('value')`,
      expected: 1200.5,
    },
    {
      name: 'choose from a filtering select',
      page: field('State', 'dijit/form/FilteringSelect', '', 'select', STATES),
      act: (agent) => agent.select(/(textbox|select)/, 'Colorado'),
      state: `w.get('value')`,
      expected: 'CO',
    },
    {
      name: 'choose from a select',
      page: field('State', 'dijit/form/Select', '', 'select', STATES),
      act: (agent) => agent.select(/select/, 'California'),
      state: `w.get('value')`,
      expected: 'CA',
    },
    {
      name: 'set a slider',
      page: field(
        'Share',
        'dijit/form/HorizontalSlider',
        `value: 10, maximum: 200, discreteValues: 201, style: 'width:400px'`,
      ),
      act: (agent) => agent.fill(/slider/, '137'),
      state: `Math.round(w.get('value'))`,
      expected: 137,
    },
    {
      name: 'tick a box',
      page: field('Urgent', 'dijit/form/CheckBox'),
      act: (agent) => agent.setChecked(/checkbox/, true),
      state: `w.get('checked')`,
      expected: true,
    },
    {
      name: 'write in the editor',
      page: field('Notes', 'dijit/Editor', `height: '90px'`, 'div', 'Old text'),
      act: (agent) => agent.fill(/textbox/, 'Call on Monday'),
      state: `w.editNode.innerHTML.replace(/<[^>]*>/g, '')`,
      expected: 'Call on Monday',
    },
    {
      name: 'drag an item to another list',
      page: page(
        `<div data-dojo-type="dojo/dnd/Source"><div class="dojoDndItem">Anchor</div><div class="dojoDndItem">Bolt</div></div>
         <hr><div data-dojo-type="dojo/dnd/Source" data-dojo-id="w"><div class="dojoDndItem">Washer</div></div>`,
        'dojo/dnd/Source',
      ),
      act: (agent) => agent.drag('Bolt', 'Washer'),
      state: `w.getAllNodes().map(function (node) { return node.innerHTML }).sort().join()`,
      expected: 'Bolt,Washer',
    },
  ],
} satisfies Library;
