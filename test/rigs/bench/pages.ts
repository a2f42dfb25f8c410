// The pages that are measured, in the manner of a 2005 intranet: layout tables, spacer images and no label elements.
// Each reports what was done to it, so that no figure rests on a server's own word.

export interface Field {
  /** Without the padding, the star and the colon that the page adds. */
  caption: string;
  name: string;
  kind: 'text' | 'select' | 'checkbox';
  /** What is entered: a text, an option's text, or "true". */
  value: string;
  options: string[];
  required: boolean;
}

export interface Clickable {
  /** What the site hears when it is clicked. */
  id: string;
  /** The text or alt, if it has one. */
  text?: string;
  picture?: string;
}

export const MENU = [
  { id: 'orders', text: '订单查询', style: 'cursor:hand' },
  { id: 'entry', text: '订单录入', style: 'cursor:hand' },
  { id: 'customers', text: '客户管理', style: 'cursor:pointer' },
  { id: 'stock', text: '库存查询', style: 'cursor:pointer' },
  { id: 'reports', text: '统计报表', style: '' },
  { id: 'settings', text: '系统设置', style: '' },
];

/** In the order of the toolbar. */
export const PICTURES: Clickable[] = [
  { id: 'search', text: '搜索', picture: 'btn_search' },
  { id: 'export', text: '导出', picture: 'btn_export' },
  { id: 'refresh', text: '刷新', picture: 'btn_refresh' },
  { id: 'print', picture: 'btn_print' },
];

/** Texts on either side of the toolbar. */
export const TOOLBAR = { after: '待办事项', before: '今日待审核订单' };
export const NOTICE = '本周六晚系统维护';
export const PLAIN_BUTTON = '检查';

const field = (kind: Field['kind'], caption: string, name: string, value: string, options: string[] = []): Field => ({
  kind,
  caption: caption.replace('*', ''),
  name,
  value,
  options,
  required: caption.startsWith('*'),
});

export const FIELDS = [
  field('text', '*客户编号', 'txtKHBH', 'C-20417'),
  field('text', '*客户名称', 'txtKHMC', '宏远贸易有限公司'),
  field('text', '简称', 'txtJC', '宏远'),
  field('select', '*客户类别', 'ddlKHLB', '经销商', ['直销客户', '经销商', '代理商', '政府机构']),
  field('text', '法人代表', 'txtFRDB', '张建国'),
  field('text', '注册资本', 'txtZCZB', '5000000'),
  field('text', '成立日期', 'txtCLRQ', '1998-06-18'),
  field('select', '所属行业', 'ddlSSHY', '机械', ['电子', '机械', '化工', '纺织', '食品', '其他']),
  field('text', '税号', 'txtSH', '310101607312345'),
  field('text', '营业执照', 'txtYYZZ', '3101012004567'),
  field('text', '*联系人', 'txtLXR', '李明'),
  field('text', '职务', 'txtZW', '采购经理'),
  field('text', '*电话', 'txtDH', '021-55550123'),
  field('text', '传真', 'txtCZ', '021-55550124'),
  field('text', '手机', 'txtSJ', '13800000000'),
  field('text', '电子邮件', 'txtEmail', 'liming@example.com'),
  field('select', '区域', 'ddlQY', '华东', ['华北', '东北', '华东', '华中', '华南', '西南', '西北']),
  field('text', '城市', 'txtCS', '上海'),
  field('text', '通讯地址', 'txtTXDZ', '中山北路 1200 号'),
  field('text', '邮编', 'txtYB', '200065'),
  field('text', '开户银行', 'txtKHYH', '工商银行普陀支行'),
  field('text', '银行账号', 'txtYHZH', '1001234509876543'),
  field('text', '信用额度', 'txtXYED', '200000'),
  field('text', '账期', 'txtZQ', '45'),
  field('select', '结算方式', 'ddlJSFS', '电汇', ['现金', '支票', '电汇', '承兑汇票']),
  field('text', '折扣率', 'txtZKL', '0.95'),
  field('text', '业务员', 'txtYWY', '王芳'),
  field('text', '备注', 'txtBZ', '每月底对账'),
  field('checkbox', '一般纳税人', 'chkYBNSR', 'true'),
  field('checkbox', '允许赊销', 'chkYXSX', 'true'),
];

const HEAD = `<meta http-equiv="Content-Type" content="text/html; charset=utf-8">
<style type="text/css">
body, td { font: 12px SimSun, sans-serif } body { margin: 4px }
.bar { background: #6da0de; color: #fff; font-weight: bold; height: 22px }
.cap { background: #e8eff8; text-align: right } .val, .odd { background: #fff } .even { background: #f2f6fb }
</style>
<script language="javascript">
function tell(what) { new Image().src = 'heard?' + what + '&r=' + Math.random(); }
function say(text) { document.getElementById('msg').innerHTML = text; }
</script>`;

const SPACER = '<img src="images/spacer.png" width="1" height="6">';
const page = (title: string, body: string) =>
  `<html><head><title>${title}</title>${HEAD}</head><body bgcolor="#f4f7fb">${body}</body></html>`;
const layout = (rows: string) => `<table width="100%" border="0" cellspacing="0" cellpadding="0">${rows}</table>`;
const ruled = (rows: string) =>
  `<table width="100%" border="0" cellspacing="1" cellpadding="3" bgcolor="#a3b9d6">\n${rows}\n</table>`;
const panel = (title: string, content: string) =>
  layout(`<tr><td class="bar">&nbsp;${title}</td></tr><tr><td>${content}</td></tr><tr><td>${SPACER}</td></tr>`);

const FRAMESET = `<html><head><title>销售管理系统</title>${HEAD}</head>
<frameset rows="50,*" border="0"><frame name="topFrame" src="top" scrolling="no" noresize>
<frameset cols="160,*"><frame name="leftFrame" src="menu"><frame name="mainFrame" src="main"></frameset>
</frameset></html>`;

const banner = () =>
  layout(`<tr><td><font size="4"><b>销售管理系统</b></font></td>
<td align="right">当前用户：王芳 | <a href="frameset" target="_top">退出</a></td></tr>`);

function menu() {
  const items = MENU.map(
    ({ id, text, style }) =>
      `<tr><td class="val" height="22"${style && ` style="${style}"`} onclick="go('${id}')">${text}</td></tr>`,
  );
  return `<script language="javascript">function go(id) { parent.mainFrame.location = 'main?click=' + id; }</script>
${panel('功能菜单', ruled(items.join('\n')))}`;
}

function main(query: URLSearchParams) {
  const size = 'width="62" height="21" border="0"';
  const place = MENU.find(({ id }) => id === query.get('click'))?.text;
  const toolbar = `<tr><td width="70"><input type="image" src="images/btn_search.png" ${size} alt="搜索" onclick="tell('click=search')"></td>
<td width="70"><a href="javascript:tell('click=export')"><img src="images/btn_export.png" ${size} alt="导出"></a></td>
<td width="70"><img src="images/btn_refresh.png" ${size} alt="刷新" onclick="tell('click=refresh')"></td>
<td><img src="images/btn_print.png" ${size} onclick="tell('click=print')"></td></tr>`;
  return `<div>当前位置：${place ? `${place}首页` : '桌面'}</div>
${panel(TOOLBAR.after, `${layout(toolbar)}${TOOLBAR.before} <font color="red">12</font> 张`)}
<iframe name="noticeFrame" src="notice" width="100%" height="80" frameborder="0"></iframe>`;
}

const HEARD = ['keydown', 'keypress', 'keyup', 'change', 'blur'];

/** Each handler adds its event to a hidden field. */
const HANDLERS = HEARD.map((type) => ` on${type}="form.heard.value += ' ' + name + '.${type}'"`).join('');

function control({ kind, name, options }: Field, handlers: string) {
  if (kind === 'checkbox') return `<input type="checkbox" name="${name}" id="${name}" value="true">`;
  if (kind === 'text') return `<input type="text" name="${name}" id="${name}" size="24" maxlength="50"${handlers}>`;
  const choices = ['--请选择--', ...options].map((text, index) => `<option value="${index}">${text}</option>`);
  return `<select name="${name}" id="${name}">${choices.join('')}</select>`;
}

function form(query: URLSearchParams) {
  const listens = query.has('listens');
  const cells = FIELDS.map((one) => {
    const padded = one.caption.length === 2 ? [...one.caption].join('　　') : one.caption;
    const star = one.required ? '<font color="red">*</font>' : '';
    return `<td class="cap" width="15%">${star}${padded}：</td><td class="val" width="35%">${control(one, listens ? HANDLERS : '')}</td>`;
  });
  const section = (title: string, first: number) => {
    const rows = [0, 2, 4, 6, 8].map((at) => `<tr>${cells[first + at]}\n${cells[first + at + 1]}</tr>`);
    return `<tr><td>${panel(title, ruled(rows.join('\n')))}</td></tr>`;
  };
  return `<script language="javascript">
var checks = 0;
function doCheck() { say('第 ' + ++checks + ' 次检查完毕'); tell('click=check'); }
</script>
<form name="form1" method="get" action="saved"><input type="hidden" name="__VIEWSTATE" value="dDwtMTA4MzE0MjEwNTs7Pg==">${listens ? '<input type="hidden" name="heard">' : ''}
${layout(`${section('基本信息', 0)}${section('联系方式', 10)}${section('财务信息', 20)}
<tr><td align="center"><input type="button" value="${PLAIN_BUTTON}" onclick="doCheck()">
<input type="submit" value="保存"></td></tr><tr><td align="center"><font color="red" id="msg"></font></td></tr>`)}
</form>`;
}

export const GRID_HEADERS = ['选择', '单号', '客户', '区域', '产品', '数量', '单价', '金额', '日期', '状态'];
const CUSTOMERS = ['宏远贸易', '东方机电', '华信电子', '长江物流', '金桥化工', '北辰五金', '南海食品'];
const PRODUCTS = ['深沟球轴承', '三相电机', '不锈钢法兰', '控制电缆', '液压油泵'];

export const orderNumber = (row: number) => `SO-${String(row).padStart(5, '0')}`;

/** The cells after the check box. Rows count from 1. */
export function gridCells(row: number): string[] {
  const pick = (items: string[]) => items[row % items.length]!;
  const [quantity, price] = [5 + ((row * 35) % 120), 6.5 + ((row * 17) % 400)];
  return [
    orderNumber(row),
    pick(CUSTOMERS),
    pick(['华北', '华东', '华南', '西南']),
    pick(PRODUCTS),
    String(quantity),
    price.toFixed(2),
    (quantity * price).toFixed(2),
    new Date(Date.UTC(2005, 0, 1 + (row % 700))).toISOString().slice(0, 10),
    pick(['待审核', '已审核', '已发货']),
  ];
}

function grid(query: URLSearchParams) {
  const count = Number(query.get('rows'));
  const rows = Array.from({ length: count }, (_, index) => {
    const [number, ...rest] = gridCells(index + 1);
    return `<tr class="${index % 2 ? 'even' : 'odd'}" align="center">
<td><input type="checkbox" name="ids" value="${number}" onclick="pick(this)"></td>
<td><a href="order?no=${number}">${number}</a></td>${rest.map((cell) => `<td>${cell}</td>`).join('')}</tr>`;
  });
  const head = `<tr class="bar" align="center">${GRID_HEADERS.map((text) => `<td>${text}</td>`).join('')}</tr>`;
  return `<script language="javascript">function pick(box) { tell('click=' + box.value); }</script>
<form name="form1">${panel('订单列表', ruled(head + rows.join('\n')))}
${layout(`<tr><td><input type="button" value="审核所选"></td><td align="right">共 ${count} 条</td></tr>`)}</form>`;
}

export const linkText = (number: number) => `公文 ${1000 + number}`;

/** Each link is a line with a record's number, and all are in one block. */
function links(query: URLSearchParams) {
  const lines = Array.from(
    { length: Number(query.get('count')) },
    (_, at) => `<a href="#" onclick="say('已打开'); tell('click=${at}'); return false">${linkText(at)}</a>`,
  );
  return `<div id="msg"></div>${lines.join('<br>\n')}`;
}

/** The grid's texts alone. It is shown once it has all come, or Chromium would lay it out again and again. */
function report(query: URLSearchParams) {
  const count = Number(query.get('rows'));
  const row = (cells: string[]) => `<tr><td>${cells.join('<td>')}</tr>`;
  const rows = Array.from({ length: count }, (_, index) => row(gridCells(index + 1)));
  return `<table id="report" style="display:none;table-layout:fixed;width:1200px">${row(GRID_HEADERS.slice(1))}
${rows.join('\n')}</table>共 ${count} 条<script>document.getElementById('report').style.display = ''</script>`;
}

export const PAGES: Record<string, (query: URLSearchParams) => string> = {
  '/frameset': () => FRAMESET,
  '/top': () => page('页眉', banner()),
  '/menu': () => page('菜单', menu()),
  '/main': (query) => page('桌面', main(query)),
  '/notice': () => page('公告', `<b>公告</b><br>${NOTICE}，<a href="notice">详情</a>`),
  '/form': (query) => page('客户资料', form(query)),
  '/saved': () => page('客户资料', '保存成功'),
  '/links': (query) => page('公文列表', links(query)),
  '/grid': (query) => page('订单列表', grid(query)),
  '/report': (query) => page('订单报表', report(query)),
};
