import { load, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/backgrid/lib/backgrid.css',
  '/backgrid-paginator/backgrid-paginator.css',
  '/jquery/dist/jquery.js',
  '/underscore/underscore.js',
  '/backbone/backbone.js',
  '/backbone.paginator/lib/backbone.paginator.js',
  '/backgrid/lib/backgrid.js',
  '/backgrid-paginator/backgrid-paginator.js',
];
const grid = (count: number) =>
  `${load(...FILES)}<div id=g style="width:600px;margin:20px"></div>
  <script>var all=${parts(count)},data=new Backbone.PageableCollection(${parts(count)},{mode:'client',state:{pageSize:5}});
  $('#g').append(new Backgrid.Grid({collection:data,columns:[{name:'no',label:'No',cell:'string',editable:false},
  {name:'item',label:'Item',cell:'string'},{name:'qty',label:'Qty',cell:'integer'}]}).render().el,
  new Backgrid.Extension.Paginator({collection:data}).render().el)</script>`;

export default {
  name: 'Backgrid',
  packages: {
    backbone: '1.3.3',
    'backbone.paginator': '2.0.8',
    backgrid: '0.3.8',
    'backgrid-paginator': '0.3.9',
    jquery: '1.12.4',
    underscore: '1.8.3',
  },
  tasks: [
    usual.exportPages(grid(18)),
    usual.editACell(grid(5), `data.at(2).get('qty')`),
    usual.findQuantity(grid(5), 'all[3].qty'),
  ],
} satisfies Library;
