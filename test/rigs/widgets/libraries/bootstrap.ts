import { cellsOf, choosePainting, columns, load, mapped, parts, tickRow } from '../stock.ts';
import type { Library } from '../task.ts';

const BASE = ['/bootstrap/dist/css/bootstrap.css', '/jquery/dist/jquery.js', '/bootstrap/dist/js/bootstrap.js'];
const page = (files: string[], markup: string, script: string) =>
  `${load(...BASE, ...files)}<div style="width:600px;margin:20px">${markup}</div><script>var g=$('#g');${script}</script>`;
const both = (stem: string) => [`${stem}.css`, `${stem}.js`];
const apart = (name: string, folder = 'css') => [`/${name}/dist/${folder}/${name}.css`, `/${name}/dist/js/${name}.js`];
const grid = (count: number, options: string) =>
  page(
    both('/bootstrap-table/dist/bootstrap-table'),
    '<table id=g></table>',
    `var all=${parts(count)};g.bootstrapTable({data:all,${options},
  columns:[{checkbox:true},{field:'no',title:'No'},{field:'item',title:'Item'},{field:'qty',title:'Qty',sortable:true}]})`,
  );
const list = (attributes = '') =>
  `<label for=g>Depot</label> <select id=g ${attributes}><option>Central<option>North<option>South</select>`;

export default {
  name: 'Bootstrap plug-ins',
  packages: {
    bootstrap: '3.4.1',
    'bootstrap-multiselect': '0.9.15',
    'bootstrap-select': '1.12.4',
    'bootstrap-switch': '3.3.4',
    'bootstrap-table': '1.11.1',
    'bootstrap-treeview': '1.2.0',
    jquery: '1.12.4',
  },
  tasks: [
    {
      name: 'export all pages of a grid that scrolls',
      page: grid(25, 'pagination:true,height:300'),
      act: (agent) => columns(agent, undefined, { pages: 5 }),
      state: cellsOf('all'),
    },
    {
      name: 'tick a row',
      page: grid(4, 'clickToSelect:true'),
      act: (agent) => tickRow(agent, 'P-102', true),
      state: mapped(`g.bootstrapTable('getSelections')`, 'one.no'),
      expected: ['P-102'],
    },
    {
      name: 'choose in a drawn list',
      page: page(apart('bootstrap-select'), list('data-live-search=true'), 'g.selectpicker()'),
      act: (agent) => agent.select('Depot', 'South'),
      state: 'g.val()',
      expected: 'South',
    },
    {
      name: 'tick an entry of a list',
      page: page(apart('bootstrap-multiselect'), list('multiple'), 'g.multiselect()'),
      act: (agent) => agent.select('Depot', 'South'),
      state: 'g.val()',
      expected: ['South'],
    },
    {
      name: 'turn a switch on',
      page: page(
        apart('bootstrap-switch', 'css/bootstrap3'),
        '<label for=g>Urgent</label> <input type=checkbox id=g>',
        'g.bootstrapSwitch()',
      ),
      act: (agent) => agent.setChecked('Urgent', true),
      state: 'g[0].checked',
      expected: true,
    },
    {
      name: 'open a node, and choose its child',
      page: page(
        both('/bootstrap-treeview/dist/bootstrap-treeview.min'),
        '<div id=g></div>',
        `g.treeview({levels:1,data:[{text:'Fit-out',nodes:[{text:'Wiring'},{text:'Painting'}]},{text:'Handover'}]})`,
      ),
      act: choosePainting,
      state: `g.treeview('getSelected')[0].text`,
      expected: 'Painting',
    },
  ],
} satisfies Library;
