import { cellsOf, load, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/react/umd/react.production.min.js',
  '/react-dom/umd/react-dom.production.min.js',
  '/@material-ui/core/umd/material-ui.production.min.js',
];

/** The element is drawn again whenever the library hands a new `value` to `set`. */
const page = (element: string, value = 'null', count = 5) =>
  `<body>${load(...FILES)}<div id=g style="width:600px;margin:20px"></div>
  <script>var h=React.createElement,M=MaterialUI,all=${parts(count)},value=${value},picked=null;
  function take(event){set(event.target.value)}function second(_,next){set(next)}
  function flip(one){set(value.includes(one)?value.filter(other=>other!=one):value.concat(one))}
  function set(next){value=next;ReactDOM.render(${element},document.getElementById('g'))}set(value)</script>`;
const list = (names: string[], options = '', value = `''`) =>
  page(
    `h(M.FormControl,{style:{width:220}},h(M.InputLabel,{id:'l'},'Depot'),h(M.Select,{labelId:'l',value,onChange:take,${options}},
    ${JSON.stringify(names)}.map(one=>h(M.MenuItem,{value:one,key:one},one))))`,
    value,
  );
const cells = (...all: string[]) => all.map((one) => `h(M.TableCell,null,${one})`);
const table = (rows: string, row = 'null', ...first: string[]) =>
  `h(M.Table,null,h(M.TableHead,null,h(M.TableRow,null,${cells(...first.map(() => `''`), `'No'`, `'Item'`, `'Qty'`)})),
  h(M.TableBody,null,${rows}.map(row=>h(M.TableRow,${row},${cells(...first, 'row.no', 'row.item', 'row.qty')}))))`;
const labelled = (label: string, control: string) =>
  `h(M.FormControlLabel,{label:'${label}',value:'${label}',control:${control}})`;

export default {
  name: 'Material UI',
  packages: { '@material-ui/core': '4.12.4', react: '16.14.0', 'react-dom': '16.14.0' },
  tasks: [
    usual.exportPages(
      page(
        `h('div',null,${table('all.slice(value*10,value*10+10)')},
        h(M.TablePagination,{component:'div',count:all.length,rowsPerPage:10,page:value,onPageChange:second}))`,
        '0',
        28,
      ),
      cellsOf('all'),
    ),
    usual.findQuantity(page(table('all')), 'all[3].qty'),
    usual.tickARow(
      page(table('all', 'null', 'h(M.Checkbox,{checked:value.includes(row.no),onChange(){flip(row.no)}})'), '[]'),
      'value',
    ),
    usual.selectARow(page(table('all', '{hover:true,selected:value==row.no,onClick(){set(row.no)}}')), '[value]'),
    usual.chooseInList(list(usual.DEPOTS), 'value'),
    usual.chooseFarDown(list(usual.BAYS), 'value'),
    usual.chooseTwo(list(usual.DEPOTS, 'multiple:true', '[]'), 'value.slice().sort()'),
    usual.tickABox(
      page(
        `h(M.FormGroup,null,${MARKS.map((one) => labelled(one, `h(M.Checkbox,{checked:value.includes('${one}'),onChange(){flip('${one}')}})`))})`,
        `['Paid']`,
      ),
      'value',
    ),
    usual.chooseARadio(
      page(`h(M.RadioGroup,{value,onChange:take},${MARKS.map((one) => labelled(one, 'h(M.Radio)'))})`, `'Paid'`),
      '[value]',
    ),
    usual.turnOn(page(labelled('Urgent', 'h(M.Switch,{checked:value,onChange:second})'), 'false'), 'value'),
    usual.moveSlider(page(`h('div',null,'Level',h(M.Slider,{value,onChange:second}))`, '20'), 'value'),
    usual.fillNumber(page(`h(M.TextField,{id:'p',label:'Price',type:'number',value,onChange:take})`, '3'), '+value'),
    usual.openATab(
      page(
        `h(M.Tabs,{value,onChange:second},${usual.TABS.map((one) => `h(M.Tab,{value:'${one}',label:'${one}'})`)})`,
        `'Orders'`,
      ),
      '[value]',
    ),
    {
      name: 'choose an item of a menu that a click opens',
      page: page(
        `h('div',null,h(M.Button,{onClick(event){set(event.currentTarget)}},'File'),h(M.Menu,{anchorEl:value,open:!!value},
        ['As table','As text'].map(one=>h(M.MenuItem,{key:one,onClick(){picked=one;set(null)}},one))))`,
      ),
      async act(agent) {
        await agent.click('File');
        await agent.click('As text');
      },
      state: 'picked',
      expected: 'As text',
    },
  ],
} satisfies Library;
