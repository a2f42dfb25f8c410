// Fields that drop down more than a list: a tree, a grid, columns of choices, a calendar with a clock.
import {
  chooseChild,
  chooseInColumns,
  chooseRoot,
  chooseRow,
  chooseTime,
  chooseTwo,
  MOMENT,
  momentOf,
  pass,
  setMoment,
  setTime,
} from '../picker-tasks.ts';
import { load, parts } from '../stock.ts';
import type { Library } from '../task.ts';

const JOBS = JSON.stringify([
  {
    id: 1,
    text: 'Fit-out',
    state: 'closed',
    children: [
      { id: 2, text: 'Wiring' },
      { id: 3, text: 'Painting' },
    ],
  },
  { id: 4, text: 'Handover' },
]);
const easyui = (script: string, label = 'Job') =>
  `${load('/jquery-easyui/css/easyui.css', '/jquery/dist/jquery.js', '/jquery-easyui/js/jquery.easyui.min.js')}${label} <input id=w><script>var w=$('#w');${script}</script>`;
const element = (control: string, value: string, label = 'Job') =>
  `${load('/element-ui/lib/theme-chalk/index.css', '/vue/dist/vue.min.js', '/element-ui/lib/index.js')}<div id=g style="width:700px">
  <el-form label-width=80px><el-form-item label=${label}>${control}</el-form-item></el-form></div>
  <script>var g=new Vue({el:'#g',data:{value:${value},jobs:${JOBS},fields:{value:'id',key:'id',label:'text'}}})</script>`;
const antd = (control: string, options: string, label = 'Job') =>
  `${load('/antd/dist/antd.css', '/react/umd/react.production.min.js', '/react-dom/umd/react-dom.production.min.js', '/moment/moment.js', '/antd/dist/antd.min.js')}
  <div id=g style="width:600px;margin:20px"></div><script>var h=React.createElement,value,jobs=${JOBS},fields={value:'id',label:'text'};
  ReactDOM.render(h(antd.Form.Item,{label:'${label}'},h(antd.${control},{onChange:function(next){value=next},${options}})),g)</script>`;
const layui = (markup: string, script: string) =>
  `${load('/layui/dist/css/layui.css', '/layui/dist/layui.js')}<div style="width:560px;margin:20px">${markup}</div><script>${script}</script>`;
const extjs = (kind: string, options: string) =>
  `<body>${load('/extjs-gpl/build/classic/theme-classic/resources/theme-classic-all.css', '/extjs-gpl/build/ext-all.js')}
  <script>var w;Ext.onReady(function(){w=Ext.create('Ext.${kind}',{renderTo:document.body,width:400,${options}})})</script>`;

export default {
  name: 'Compound pickers',
  packages: {
    antd: '4.24.16',
    'element-ui': '2.15.14',
    'extjs-gpl': '6.2.0',
    jquery: '1.12.4',
    'jquery-easyui': '1.5.21',
    layui: '2.6.8',
    moment: '2.29.4',
    react: '17.0.2',
    'react-dom': '17.0.2',
    vue: '2.6.14',
  },
  tasks: [
    chooseRoot('EasyUI', easyui(`w.combotree({data:${JOBS}})`), `+w.combotree('getValue')`, 4),
    chooseChild('EasyUI', easyui(`w.combotree({data:${JOBS}})`), `+w.combotree('getValue')`, 3),
    chooseRow(
      'EasyUI',
      easyui(`w.combogrid({panelWidth:320,idField:'id',textField:'item',editable:false,data:${parts(5)},
      columns:[[{field:'no',title:'No',width:100},{field:'item',title:'Item',width:100},{field:'qty',title:'Qty',width:80}]]})`),
      `+w.combogrid('getValue')`,
      3,
    ),
    setMoment(
      'EasyUI',
      easyui(`w.datetimebox({editable:false,value:'01/10/2031 09:00:00'})`, 'Due'),
      momentOf(`w.datetimebox('getValue')`),
      MOMENT,
    ),
    setTime(
      'EasyUI',
      easyui(`w.timespinner({value:'09:00'})`, 'Start'),
      `w.timespinner('getHours')*100+w.timespinner('getMinutes')`,
      1430,
    ),
    chooseTwo(
      'EasyUI',
      easyui(
        `w.tagbox({width:300,hasDownArrow:true,valueField:'id',data:[{id:2,text:'Wiring'},{id:3,text:'Painting'},{id:4,text:'Handover'}]})`,
      ),
      `$.map(w.tagbox('getValues'),Number)`,
      [2, 4],
    ),
    chooseInColumns(
      'Element',
      element('<el-cascader v-model=value :options=jobs :props=fields></el-cascader>', '[]'),
      'g.value.slice()',
      [1, 3],
    ),
    setMoment(
      'Element',
      element(
        '<el-date-picker v-model=value type=datetime :editable=false></el-date-picker>',
        'new Date(2031,0,10,9)',
        'Due',
      ),
      momentOf('g.value'),
      MOMENT,
    ),
    chooseTime(
      'Element',
      element(
        `<el-time-select v-model=value :picker-options="{start:'08:00',step:'00:30',end:'18:00'}"></el-time-select>`,
        `''`,
        'Start',
      ),
      'g.value',
      '14:30',
    ),
    pass(/button.* (arrow-?right|right)|button (?!.*disabled).*arrow/)(
      'Element',
      element('<el-transfer v-model=value :data=jobs :props=fields></el-transfer>', '[]'),
      'g.value.slice()',
      [4],
    ),
    chooseRoot('Ant Design', antd('TreeSelect', 'treeData:jobs,fieldNames:fields'), 'value', 4),
    chooseChild('Ant Design', antd('TreeSelect', 'treeData:jobs,fieldNames:fields'), 'value', 3),
    chooseInColumns('Ant Design', antd('Cascader', 'options:jobs,fieldNames:fields'), 'value', [1, 3]),
    setMoment(
      'Ant Design',
      antd('DatePicker', `showTime:true,inputReadOnly:true,defaultValue:moment('2031-01-10 09:00')`, 'Due'),
      momentOf('+value'),
      MOMENT,
    ),
    setMoment(
      'layui',
      layui(
        'Due <input id=g readonly value="2031-01-10 09:00:00">',
        `layui.laydate.render({elem:'#g',type:'datetime'})`,
      ),
      momentOf(`g.value.replace(/-/g,'/')`),
      MOMENT,
    ),
    pass(/button (?!.*disabled).*next/)(
      'layui',
      layui(
        '<div id=g></div>',
        `layui.transfer.render({elem:'#g',id:'t',data:[{value:1,title:'Fit-out'},{value:4,title:'Handover'}]})`,
      ),
      `layui.transfer.getData('t').map(function(one){return one.title})`,
      ['Handover'],
    ),
    chooseTwo(
      'ExtJS',
      extjs('form.field.Tag', `fieldLabel:'Job',queryMode:'local',store:[[2,'Wiring'],[3,'Painting'],[4,'Handover']]`),
      'w.getValue()',
      [2, 4],
    ),
    chooseTime(
      'ExtJS',
      extjs('form.field.Time', `fieldLabel:'Start',format:'H:i',increment:30,editable:false`),
      'w.getRawValue()',
      '14:30',
    ),
  ],
} satisfies Library;
