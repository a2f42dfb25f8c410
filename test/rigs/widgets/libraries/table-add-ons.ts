import { columns, JOBS, load, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

/** `draw(from, to)` adds those of `all` to the table, and `show` puts them in place of its rows. */
const page = (files: string[], count: number, script: string, after = '') =>
  `${load('/bootstrap/dist/css/bootstrap.css', '/jquery/dist/jquery.js', ...files)}<div style="width:600px;margin:20px"><div id=box style="position:relative">
  <table id=g class=table><thead><tr><th>No<th>Item<th>Qty<tbody></table></div>${after}</div><script>var all=${parts(count)},box=$('#box'),body=$('#g tbody');
  function draw(from,to){$.each(all.slice(from,to),function(_,one){body.append('<tr><td>'+one.no+'<td>'+one.item+'<td>'+one.qty)})}
  function show(at){body.empty();draw(at*5-5,at*5)}function more(){var from=body.children().length;draw(from,from+20)}${script}</script>`;

/** Each plug-in's files, how it is set up, and how it is told to load more at its end. */
const BARS: [string, string[], string, string][] = [
  [
    'slimScroll',
    ['/jquery-slimscroll/jquery.slimscroll.js'],
    `box.slimScroll({height:'250px'})`,
    `box.on('slimscroll',function(_,end){if(end=='bottom')more()})`,
  ],
  [
    'Perfect Scrollbar',
    ['css/perfect-scrollbar.css', 'js/perfect-scrollbar.jquery.js'].map((file) => `/perfect-scrollbar/dist/${file}`),
    'box.height(250).perfectScrollbar()',
    `box.on('ps-y-reach-end',more)`,
  ],
  [
    'Custom Scrollbar',
    ['css', 'concat.min.js'].map((kind) => `/malihu-custom-scrollbar-plugin/jquery.mCustomScrollbar.${kind}`),
    `var atEnd;box.height(250).mCustomScrollbar({theme:'dark',callbacks:{onTotalScroll:function(){atEnd&&atEnd()}}})`,
    'atEnd=more',
  ],
  [
    'NiceScroll',
    ['/jquery.nicescroll/dist/jquery.nicescroll.js'],
    'box.height(250).niceScroll()',
    'box.scroll(function(){if(this.scrollTop+260>this.scrollHeight){more();box.getNiceScroll().resize()}})',
  ],
];
const PAGER = '<div id=pager></div>';
const PARENTS = [0, 1, 2, 1, 0];

export default {
  name: 'Table add-ons',
  packages: {
    bootstrap: '3.4.1',
    floatthead: '2.2.5',
    jquery: '1.12.4',
    'jquery-slimscroll': '1.3.8',
    'jquery-treetable': '3.2.0-1',
    'jquery.nicescroll': '3.7.6',
    'malihu-custom-scrollbar-plugin': '3.1.5',
    paginationjs: '2.1.5',
    'perfect-scrollbar': '0.6.16',
    'simple-pagination.js': '1.6.0',
    tablefilter: '0.7.3',
    'twbs-pagination': '1.4.2',
  },
  tasks: [
    ...BARS.flatMap(([name, files, setUp, loading]) => [
      usual.exportGrid(page(files, 40, `draw(0,40);${setUp}`), undefined, ` that scrolls, in ${name}`),
      usual.exportGrid(
        page(files, 60, `more();${setUp};${loading}`),
        undefined,
        ` that loads as it scrolls, in ${name}`,
      ),
    ]),
    usual.exportPages(
      page(
        ['css', 'js'].map((kind) => `/paginationjs/dist/pagination.${kind}`),
        43,
        `$('#pager').pagination({dataSource:all,pageSize:5,callback:function(_,at){show(at.pageNumber)}})`,
        PAGER,
      ),
      undefined,
      ', in Pagination.js',
    ),
    usual.exportPages(
      page(
        ['/twbs-pagination/jquery.twbsPagination.js'],
        38,
        `$('#pager').twbsPagination({totalPages:8,first:'Erste',prev:'Zurück',next:'Weiter',last:'Letzte',onPageClick:function(_,at){show(at)}})`,
        PAGER,
      ),
      undefined,
      ' in German, in twbsPagination',
    ),
    usual.exportPages(
      page(
        ['simplePagination.css', 'jquery.simplePagination.js'].map((file) => `/simple-pagination.js/${file}`),
        43,
        `show(1);$('#pager').pagination({items:43,itemsOnPage:5,onPageClick:show})`,
        PAGER,
      ),
      undefined,
      ', in simplePagination',
    ),
    usual.exportPages(
      page(
        ['/tablefilter/dist/tablefilter/tablefilter.js'],
        38,
        `draw(0,38);new TableFilter('g',{base_path:'/tablefilter/dist/tablefilter/',paging:{length:10},rows_counter:true}).init()`,
      ),
      undefined,
      ', in TableFilter',
    ),
    usual.exportGrid(
      page(
        ['/floatthead/dist/jquery.floatThead.js'],
        40,
        `draw(0,40);box.css({height:250,overflow:'auto'});$('#g').floatThead({scrollContainer:true})`,
      ),
      undefined,
      ' that scrolls, in floatThead',
    ),
    {
      name: 'export the rows of a tree with their levels, in treetable',
      page: `${load('/jquery/dist/jquery.js', ...['css/jquery.treetable.css', 'css/jquery.treetable.theme.default.css', 'jquery.treetable.js'].map((file) => `/jquery-treetable/${file}`))}
      <table id=g><thead><tr><th>Job<th>Hours<tbody>${JOBS.map(([job, hours], at) => `<tr data-tt-id=${at + 1} ${PARENTS[at] ? `data-tt-parent-id=${PARENTS[at]}` : ''}><td>${job}<td>${hours}`).join('')}</table>
      <script>$('#g').treetable({expandable:true,initialState:'expanded'})</script>`,
      act: (agent) => columns(agent, ['Job', 'Hours', '(level)']),
      state: JSON.stringify(JOBS.map((job) => job.map(String))),
    },
  ],
} satisfies Library;
