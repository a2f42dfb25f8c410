import { columns, JOBS, load, mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const JQUERY = '/jquery/dist/jquery.js';
const BOOTSTRAP = ['/bootstrap/dist/css/bootstrap.css', JQUERY, '/bootstrap/dist/js/bootstrap.js'];
const page = (files: string[], count: number, markup: string, script: string) =>
  `${load(...files)}<div id=box style="width:600px;margin:20px">${markup}</div><script>var all=${parts(count)},g=$('#g');${script}</script>`;
const rows = (count: number, isGrouped = false) =>
  JSON.parse(parts(count))
    .map(
      ({ no, item, qty, shelf }) =>
        `<tr><td class=no>${no}<td class=item>${item}<td class=qty>${qty}${isGrouped ? `<td>${shelf}` : ''}`,
    )
    .join('');
const HEAD = '<thead><tr><th>No<th>Item<th>Qty';

const sorter = (count: number, plugIn: string, script: string, after = '', isGrouped = false) =>
  page(
    [
      JQUERY,
      ...['css/theme.blue.css', 'js/jquery.tablesorter.combined.js', plugIn].map((file) => `/tablesorter/dist/${file}`),
    ],
    count,
    `<table id=g>${HEAD}${isGrouped ? '<th class=group-word>Shelf' : ''}<tbody>${rows(count, isGrouped)}</table>${after}`,
    script,
  );
const arrow = (name: string) => `<img src=/tablesorter/dist/css/images/${name}.png class=${name}>`;
const sorterPages = (display: string, output: string) =>
  sorter(
    18,
    'js/extras/jquery.tablesorter.pager.min.js',
    `g.tablesorter({theme:'blue'}).tablesorterPager({container:$('#pager'),size:5,savePages:false,output:'${output}'})`,
    `<div id=pager><form>${arrow('first')}${arrow('prev')}${display}${arrow('next')}${arrow('last')}<select class=pagesize><option>5<option>10</select></form></div>`,
  );
const fooTable = (count: number, foot: string, more = '') =>
  page(
    [
      JQUERY,
      '/footable/css/footable.core.css',
      '/footable/css/footable.standalone.css',
      '/footable/js/footable.js',
      '/footable/js/footable.paginate.js',
    ],
    count,
    `<table id=g class=footable data-page-size=5>${HEAD}${more}<tbody>${rows(count, !!more)}${foot}</table>`,
    'g.footable()',
  );
const bootgrid = (count: number, options = '') =>
  page(
    [...BOOTSTRAP, '/jquery-bootgrid/dist/jquery.bootgrid.css', '/jquery-bootgrid/dist/jquery.bootgrid.js'],
    count,
    `<table id=g class=table><thead><tr><th data-column-id=no data-identifier=true>No<th data-column-id=item>Item<th data-column-id=qty>Qty<tbody>${rows(count)}</table>`,
    `g.bootgrid({${options}})`,
  );
const PARENTS = [0, 1, 2, 1, 0];
const TREE = page(
  [JQUERY, '/jquery-treegrid/css/jquery.treegrid.css', '/jquery-treegrid/js/jquery.treegrid.js'],
  0,
  `<table id=g><tr><th>Job<th>Hours${JOBS.map(([job, hours], at) => `<tr class="treegrid-${at + 1} ${PARENTS[at] ? `treegrid-parent-${PARENTS[at]}` : ''}"><td>${job}<td>${hours}`).join('')}</table>`,
  'g.treegrid()',
);

export default {
  name: 'Table plug-ins',
  packages: {
    bootstrap: '3.4.1',
    'clusterize.js': '0.19.0',
    footable: '2.0.6',
    jquery: '1.12.4',
    'jquery-bootgrid': '1.3.1',
    'jquery-treegrid': '0.3.0',
    'list.js': '1.5.0',
    tablesorter: '2.32.0',
  },
  tasks: [
    usual.exportPages(
      sorterPages('<span class=pagedisplay></span>', '{startRow} to {endRow} of {totalRows} rows'),
      undefined,
      ', in tablesorter',
    ),
    usual.exportPages(
      sorterPages('<input class=pagedisplay>', '{page}/{totalPages}'),
      undefined,
      ' whose position is in a box, in tablesorter',
    ),
    usual.exportGrid(
      sorter(
        40,
        'js/widgets/widget-scroller.min.js',
        `g.tablesorter({theme:'blue',widgets:['scroller'],widgetOptions:{scroller_height:200}})`,
      ),
      undefined,
      ' that scrolls, in tablesorter',
    ),
    usual.exportGrid(
      sorter(
        8,
        'js/widgets/widget-scroller.min.js',
        `$(function(){g.tablesorter({theme:'blue',widthFixed:false,widgets:['scroller'],widgetOptions:{scroller_fixedColumns:1}})})`,
        '<style>th,td{min-width:300px}</style>',
      ),
      undefined,
      ' with a frozen column, in tablesorter',
    ),
    usual.exportGrid(
      sorter(
        6,
        'js/widgets/widget-pager.min.js',
        `g.tablesorter({theme:'blue',widgets:['filter','stickyHeaders','zebra']})`,
      ),
      undefined,
      ' with filters and a sticky header, in tablesorter',
    ),
    usual.readGroups(
      sorter(
        6,
        'js/widgets/widget-grouping.min.js',
        `g.tablesorter({theme:'blue',sortList:[[3,0]],widgets:['group']})`,
        '',
        true,
      ),
      mapped('all', '[one.no,one.shelf]'),
      ', in tablesorter',
    ),
    usual.exportPages(
      fooTable(18, '<tfoot><tr><td colspan=3><div class="pagination pagination-centered"></div>'),
      undefined,
      ', in FooTable',
    ),
    {
      name: "open a row's detail, and read it, in FooTable",
      page: fooTable(4, '', '<th data-hide=all>Shelf'),
      async act(agent) {
        await agent.click('P-102');
        return (await columns(agent, ['No', '(detail)'])).map(([no, detail]) => [no, /North/.test(detail)]);
      },
      state: mapped('all', '[one.no,i==2]'),
    },
    usual.exportPages(bootgrid(38), undefined, ', in Bootgrid'),
    usual.tickARow(bootgrid(5, 'selection:true,multiSelect:true'), `g.bootgrid('getSelectedRows')`, ', in Bootgrid'),
    usual.selectARow(bootgrid(5, 'selection:true,rowSelect:true'), `g.bootgrid('getSelectedRows')`, ', in Bootgrid'),
    {
      name: 'export the rows of a tree with their levels, in TreeGrid',
      page: TREE,
      act: (agent) => columns(agent, ['Job', 'Hours', '(level)']),
      state: JSON.stringify(JOBS.map((job) => job.map(String))),
    },
    usual.exportPages(
      page(
        [...BOOTSTRAP, '/list.js/dist/list.js'],
        38,
        `<table class=table>${HEAD}<tbody class=list>${rows(38)}</table><ul class=pagination></ul>`,
        `new List('box',{valueNames:['no','item','qty'],page:5,pagination:true})`,
      ),
      undefined,
      ', in List.js',
    ),
    usual.exportGrid(
      page(
        [...BOOTSTRAP, '/clusterize.js/clusterize.css', '/clusterize.js/clusterize.js'],
        500,
        `<style>td,th{width:190px}</style><div class=clusterize><table>${HEAD}</table><div id=area class=clusterize-scroll><table><tbody id=content class=clusterize-content></table></div></div>`,
        `new Clusterize({scrollId:'area',contentId:'content',rows:${mapped('all', `'<tr><td>'+one.no+'<td>'+one.item+'<td>'+one.qty+'</tr>'`)}})`,
      ),
      undefined,
      ' that recycles its rows, in Clusterize',
    ),
  ],
} satisfies Library;
