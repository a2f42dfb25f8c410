import { mapped, widgetPage } from '../stock.ts';
import { debianFolder, type Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const aculous = (markup: string, script: string) =>
  widgetPage(
    [
      '/prototype/prototype-1.7.3.js',
      ...['effects', 'controls', 'dragdrop', 'slider'].map((name) => `/aculous/${name}.js`),
    ],
    markup,
    script,
  );
const mootools = (markup: string, script: string) =>
  widgetPage(['/mootools/mootools-core-nc.js', '/mootools/mootools-more-nc.js'], markup, script);
const calendar = (options: string) =>
  widgetPage(
    ['calendar-blue.css', 'calendar.js', 'lang/calendar-en.js', 'calendar-setup.js'].map(
      (file) => `/jscalendar/${file}`,
    ),
    'Due <input id=g readonly value=2029-11-10> <button id=opener type=button>...</button>',
    `Calendar.setup({inputField:'g',ifFormat:'%Y-%m-%d',${options}})`,
  );

const DAY = `new Date(el.value.replace(/-/g,'/')).toDateString()`;
const SLIDER = `Level <span id=shown>20</span><div id=g style="width:300px;height:6px;background:#aaa"><div id=knob
  style="width:10px;height:16px;background:red;cursor:move"></div></div>`;
const JOBS = '<ul id=g><li>Wiring<li>Painting<li>Handover</ul>';
const sorting = (name: string, page: string) => ({
  name: `move an entry up, in ${name}`,
  page,
  act: (agent) => agent.drag('Painting', 'Wiring', { to_x: 20, to_y: 2 }),
  state: mapped('el.children', 'one.innerText'),
  expected: ['Painting', 'Wiring', 'Handover'],
});

export default {
  name: 'Early scripts',
  packages: {
    prototype: debianFolder('libjs-prototype', 'usr/share/javascript/prototype'),
    aculous: debianFolder('libjs-scriptaculous', 'usr/share/javascript/scriptaculous'),
    mootools: debianFolder('libjs-mootools', 'usr/share/javascript/mootools'),
    jscalendar: debianFolder('phpldapadmin', 'usr/share/phpldapadmin/htdocs/js/jscalendar'),
  },
  tasks: [
    usual.pickDate(calendar(''), DAY, ', in JSCalendar'),
    usual.pickDate(calendar(`button:'opener'`), DAY, ', in JSCalendar behind a button'),
    usual.searchInList(
      aculous(
        'Depot <input id=g><div id=list style="background:#fff;border:1px solid"></div>',
        `new Autocompleter.Local('g','list',${JSON.stringify(usual.DEPOTS)},{afterUpdateElement:function(box){picked=box.value}})`,
      ),
      'picked',
      ', in script.aculo.us',
    ),
    usual.moveSlider(
      aculous(
        SLIDER,
        `function show(value){shown.innerHTML=picked=Math.round(value)}
        new Control.Slider('knob','g',{range:$R(0,100),sliderValue:20,onSlide:show,onChange:show})`,
      ),
      'picked',
      ', in script.aculo.us',
    ),
    usual.moveSlider(
      mootools(
        SLIDER,
        `new Slider('g','knob',{initialStep:20,onChange:function(value){shown.innerHTML=picked=value}})`,
      ),
      'picked',
      ', in MooTools',
    ),
    sorting('script.aculo.us', aculous(JOBS, `Sortable.create('g')`)),
    sorting('MooTools', mootools(JOBS, `new Sortables(el,{clone:true})`)),
    usual.selectARow(
      mootools(
        `<style>.table-tr-selected{background:#cde}</style><table id=g></table>`,
        `var table=new HtmlTable(el,{selectable:true,headers:['No','Item'],rows:[['P-101','Bolt'],['P-102','Clamp'],['P-103','Dowel']]})`,
      ),
      mapped('table.getSelected()', 'one.cells[0].innerText'),
      ', in MooTools',
    ),
  ],
} satisfies Library;
