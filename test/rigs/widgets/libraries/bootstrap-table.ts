import { columns, load, mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/bootstrap/dist/css/bootstrap.css',
  '/bootstrap-table/dist/bootstrap-table.css',
  '/jquery/dist/jquery.js',
  '/bootstrap/dist/js/bootstrap.js',
  '/bootstrap-table/dist/bootstrap-table.js',
];
const grid = (count: number, options = '', first = '', locale = 'en-US') =>
  `${load(...FILES, `/bootstrap-table/dist/locale/bootstrap-table-${locale}.js`)}<div style="width:700px;margin:20px"><table id=g></table></div>
  <script>var all=${parts(count)},g=$('#g').bootstrapTable({data:${parts(count)},${options}
  columns:[${first}{field:'no',title:'No'},{field:'item',title:'Item'},{field:'qty',title:'Qty'}]})</script>`;
const PAGED = 'pagination:true,pageSize:5,';

export default {
  name: 'Bootstrap Table',
  packages: { bootstrap: '3.4.1', 'bootstrap-table': '1.11.1', jquery: '1.12.4' },
  tasks: [
    usual.exportPages(grid(43, `${PAGED}search:true,showColumns:true,`)),
    usual.exportPages(grid(18, `${PAGED}height:260,`, '', 'zh-CN'), undefined, ', in Chinese'),
    usual.exportPages(grid(18, PAGED, '', 'de-DE'), undefined, ', in German'),
    usual.exportGrid(grid(40, 'height:300,'), undefined, ' that scrolls'),
    usual.tickARow(grid(5, '', '{checkbox:true},'), mapped(`g.bootstrapTable('getSelections')`, 'one.no')),
    usual.findQuantity(grid(40, 'height:300,'), 'all[3].qty'),
    {
      name: "open a row's detail, and read it",
      page: grid(4, `detailView:true,detailFormatter:function(at,one){return 'Kept on shelf '+one.shelf},`),
      async act(agent) {
        const ref = /\[(e\d+)\].*P-102/.exec(await agent.look())?.[1];
        await agent.call('browser_click', { ref });
        return columns(agent, ['No', '(detail)']);
      },
      state: mapped('all', `[one.no,i==2?'Kept on shelf North':'']`),
    },
  ],
} satisfies Library;
