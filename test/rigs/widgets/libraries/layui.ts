import {
  cellsOf,
  choosePainting,
  columns,
  exportAsText,
  load,
  mapped,
  MARKS,
  openReturns,
  parts,
  tickRow,
  tickUrgent,
  withState,
} from '../stock.ts';
import type { Library } from '../task.ts';

const page = (markup: string, script = '') =>
  `${load('/layui/dist/css/layui.css', '/layui/dist/layui.js')}<div style="width:560px;margin:20px">${markup}</div>
  <script>var $=layui.$,chosen=[];${script}</script>`;
const form = (control: string) =>
  page(
    `<form class=layui-form lay-filter=f><div class=layui-form-item><label class=layui-form-label>Depot</label>
  <div class=layui-input-block>${control}</div></div></form>`,
    'layui.form.render()',
  );
const grid = (count: number, options = '') =>
  page(
    '<table id=g></table>',
    `var all=${parts(count)};layui.table.render({elem:'#g',data:all.slice(),${options}cols:[[{type:'checkbox',fixed:'left'},
    {field:'no',title:'No',fixed:'left',width:100},{field:'item',title:'Item',width:300},{field:'qty',title:'Qty',sort:true,edit:'text',width:200}]]})`,
  );
const tree = (options = '') =>
  page(
    '<div id=g></div>',
    `layui.tree.render({elem:'#g',id:'g',${options}click:function(node){chosen=[node.data.title]},
    data:[{id:1,title:'Fit-out',children:[{id:2,title:'Wiring'},{id:3,title:'Painting'}]},{id:4,title:'Handover'}]})`,
  );
const DEPOTS = '<option value=c>Central<option value=n>North<option value=s>South';
const VALUES = `layui.form.val('f')`;

export default {
  name: 'layui',
  packages: { layui: '2.6.8' },
  tasks: [
    { name: 'export a grid with frozen columns', page: grid(6), act: columns, state: cellsOf('all') },
    {
      name: 'export all pages of a grid',
      page: grid(25, 'page:true,'),
      act: (agent) => columns(agent, undefined, { pages: 5 }),
      state: cellsOf('all'),
    },
    {
      name: 'tick a row',
      page: grid(4),
      act: (agent) => tickRow(agent, 'P-102', true),
      state: mapped(`layui.table.checkStatus('g').data`, 'one.no'),
      expected: ['P-102'],
    },
    {
      name: 'choose in a drawn list',
      page: form(`<select name=depot>${DEPOTS}</select>`),
      act: (agent) => agent.select('Depot', 'South'),
      state: `${VALUES}.depot`,
      expected: 's',
    },
    {
      name: 'choose in a list that searches',
      page: form(`<select name=depot lay-search><option value="">${DEPOTS}</select>`),
      act: (agent) => agent.select('Depot', 'North'),
      state: `${VALUES}.depot`,
      expected: 'n',
    },
    {
      name: 'tick a drawn box, and say which are ticked',
      page: form(
        MARKS.map(
          (name, at) => `<input type=checkbox lay-skin=primary name=${name} title=${name} ${at ? '' : 'checked'}>`,
        ).join(''),
      ),
      act: tickUrgent,
      state: `Object.keys(${VALUES})`,
    },
    {
      name: 'choose a drawn radio button',
      page: form(
        '<input type=radio name=depot value=n title=North checked><input type=radio name=depot value=s title=South>',
      ),
      act: (agent) => agent.setChecked('South', true),
      state: `${VALUES}.depot`,
      expected: 's',
    },
    {
      name: 'turn a switch on',
      page: form('<input type=checkbox name=depot lay-skin=switch>'),
      act: (agent) => agent.setChecked('Depot', true),
      state: `${VALUES}.depot`,
      expected: 'on',
    },
    {
      name: 'open a tab, and say which is open',
      page: page(
        '<div class=layui-tab><ul class=layui-tab-title><li class=layui-this>Orders<li>Returns<li>Notes</ul></div>',
      ),
      act: openReturns,
      state: `[$('.layui-this').text()]`,
    },
    {
      name: 'choose an item of a submenu',
      page: page(
        '<button id=g class=layui-btn>File</button>',
        `layui.dropdown.render({elem:'#g',trigger:'hover',click:function(item){chosen.push(item.title)},
      data:[{title:'Print'},{title:'Export',child:[{title:'As text'}]}]})`,
      ),
      act: exportAsText,
      state: 'chosen',
      expected: ['As text'],
    },
    {
      name: 'open a node, and choose its child',
      page: tree('onlyIconControl:true,'),
      act: choosePainting,
      state: 'chosen',
      expected: ['Painting'],
    },
    {
      name: 'tick a node',
      page: tree('showCheckbox:true,'),
      act: (agent) => agent.setChecked('checkbox Handover', true),
      state: mapped(`layui.tree.getChecked('g')`, 'one.title'),
      expected: ['Handover'],
    },
    {
      name: 'move a slider',
      page: page(
        '<p>Level</p><br><div id=g></div>',
        `layui.slider.render({elem:'#g',value:20,input:true,change:function(value){chosen=+value}})`,
      ),
      act: (agent) => agent.fill(/slider/, '65'),
      state: 'chosen',
      expected: 65,
    },
    {
      name: 'answer a dialog',
      page: page(
        '<button id=g>Remove</button>',
        `$('#g').on('click',function(){layer.confirm('Remove the order?',{btn:['Yes','No']},function(at){chosen.push('Yes');layer.close(at)})})`,
      ),
      async act(agent) {
        await agent.click('Remove');
        await agent.click('Yes');
      },
      state: 'chosen',
      expected: ['Yes'],
    },
    {
      name: 'turn to a page, and say which is shown',
      page: page(
        '<div id=g></div>',
        `layui.laypage.render({elem:'g',count:50,jump:function(to){chosen=[''+to.curr]}})`,
      ),
      async act(agent) {
        await agent.click('3');
        return withState(agent, /\bselected\b|^ +\d$/, /\b(\d)\b/);
      },
      state: 'chosen',
    },
  ],
} satisfies Library;
