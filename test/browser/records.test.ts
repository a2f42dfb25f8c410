// A ref is for one record. Each page changes twice: first harmlessly, and then to another record.
import { expect, test } from 'vitest';
import { LastingRefs } from '../../src/browser/identity/refs.ts';
import { causeOf } from '../../src/common/errors.ts';
import { elementsOf, type PageDocument } from '../../src/reading/tree.ts';
import { word } from '../../src/wording/index.ts';
import { captured } from '../support/captures.ts';

const set = (texts: Record<string, string>) =>
  Object.entries(texts)
    .map(
      ([id, text]) => `var e=document.getElementById('${id}');e['value' in e&&e.type?'value':'innerHTML']='${text}';`,
    )
    .join('');
const targetIn = ({ root }: PageDocument) => elementsOf(root).find(({ details }) => details['id'] === 'go')!;

/** What a click is told, if the caller last saw the first page. */
function refusalOf(before: PageDocument, after: PageDocument) {
  const refs = new LastingRefs();
  const entry = refs.lookUp(refs.issue('main', targetIn(before)));
  try {
    return (refs.confirm(entry, targetIn(after), targetIn(before)), null);
  } catch (error) {
    return word(causeOf(error));
  }
}

const GO = '<button id=go>OK</button>';
const OK = '<button>OK</button>';

// prettier-ignore
const PAGES: [string, string, Record<string, string>, Record<string, string>][] = [
  ['a heading beside a clock and a count',
    `<h2 id=k>Order SO-101</h2><p>Time <span id=a>10:31</span>, <span id=b>12</span> waiting</p>${GO}`,
    { a: '10:32', b: '13' }, { k: 'Order SO-102' }],
  ['records of two rows',
    `<table><tr><td id=k>SO-101<td id=a>Open<tr><td colspan=2>${GO}<tr><td id=l>SO-102<td>Held<tr><td colspan=2>${OK}</table>`,
    { a: 'Sent' }, { k: 'SO-102', l: 'SO-101' }],
  ['records of two rows with the buttons first, in French',
    `<table><tr><td colspan=2>${GO}<tr><td id=k>Dupont<td>Lyon<tr><td colspan=2>${OK}<tr><td id=a>Lefèvre<td>Nice</table>`,
    { a: 'Moreau' }, { k: 'Girard' }],
  ['records of three rows under a spanning cell, in Japanese',
    `<table><tr><td rowspan=3 id=k>20310045<td>山田<tr><td id=a>未処理<tr><td>${GO}<tr><td rowspan=3>20310046<td>佐藤<tr><td>保留<tr><td>${OK}</table>`,
    { a: '処理中' }, { k: '20310047' }],
  ['read-only fields, in German',
    `<fieldset><legend>Auftrag</legend><label>Nummer <input id=k readonly value=4711></label><label>Summe <input id=a readonly value="12,50"></label>
    <label>Uhrzeit <input id=b readonly value="10:31:05"></label></fieldset><fieldset><legend>Freigabe</legend><input id=c>${GO}</fieldset>`,
    { a: '99,00', b: '10:31:06', c: 'AB-12' }, { k: '4712' }],
  ['captions and values in a layout table, in Chinese',
    `<table><tr><td>在线人数：<span id=a>1280</span><tr><td><table><tr><td>客户：<td id=k>宏远贸易<tr><td>金额：<td id=b>1,200.00</table><tr><td>${GO}</table>`,
    { a: '1281', b: '1,300.00' }, { k: '华新电子' }],
  ['a name alone, in Russian',
    `<div>Пользователь: U123</div><div><p>Клиент: <span id=k>Иванов</span></p><p id=a>Готово</p><p>Обновлено: <span id=b>только что</span></p>${GO}</div>`,
    { a: 'Черновик сохранён', b: '1 минуту назад' }, { k: 'Петров' }],
  ['cards, in Spanish',
    `<section><article><h3 id=k>Ana Ruiz</h3><footer>${GO}</footer></article><article><h3 id=a>Luis Gil</h3><footer>${OK}</footer></article></section>`,
    { a: 'Eva Sanz' }, { k: 'Eva Sanz', a: 'Ana Ruiz' }],
  ['a flat list of headings and buttons, in Polish',
    `<h4 id=k>Faktura FV/17/2031</h4>${GO}<h4 id=a>Faktura FV/18/2031</h4>${OK}`,
    { a: 'Faktura FV/19/2031' }, { k: 'Faktura FV/19/2031', a: 'Faktura FV/17/2031' }],
  ['a definition list under its tool bar, in Korean',
    `<div>${GO}<span id=a>새 메시지 3</span></div><dl><dt>주문<dd id=k>KR-2041<dt>상태<dd id=b>대기</dl>`,
    { a: '새 메시지 4', b: '처리' }, { k: 'KR-2042' }],
  ['a short number in a heading, under a heading with a count, in Dutch',
    `<h1 id=a>Postvak (3)</h1><h2 id=k>Melding 17</h2><p role=status id=b>M-16 opgeslagen</p>${GO}`,
    { a: 'Postvak (4)', b: 'M-15 opgeslagen' }, { k: 'Melding 18' }],
  ['two panels side by side, in Arabic',
    `<div dir=rtl><div><h2>طلب <span id=k>P-501</span></h2><div><h3>إجراءات</h3>${GO}</div></div><div><h2>التالي <span id=a>P-777</span></h2></div></div>`,
    { a: 'P-778' }, { k: 'P-502' }],
  ['a detail beside a live grid, in Turkish',
    `<table><tr><th>No<th>Durum<tr><td id=a>T-1<td>Açık<tr><td>T-2<td>Açık</table><div>Sipariş <span id=k>T-1</span></div>${GO}`,
    { a: 'T-9' }, { k: 'T-2' }],
  ['a link that is its row’s name, beside a count',
    `<table><tr><th>Branch<th>Staff<tr><td><a href="#" id=go><span id=k>Leeds</span></a><td id=a>7<tr><td><a href="#">York</a><td>3</table>`,
    { a: '8' }, { k: 'Hull' }],
  ['pairs that look like a grid, with the button in the last row, in Swedish',
    `<table><tr><td>Order<td id=k>SE-101<tr><td>Kund<td>Alm<tr><td>Status<td id=a>Öppen<tr><td><td>${GO}</table>`,
    { a: 'Låst' }, { k: 'SE-102' }],
  ['two pairs in each row, in Portuguese',
    `<table><tr><td>Pedido<td id=k>PT-101<td>Cliente<td>Silva<tr><td>Estado<td id=a>Aberto<td>Cidade<td>Porto<tr><td>Canal<td>Loja<td>Zona<td>Norte</table>${GO}`,
    { a: 'Retido' }, { k: 'PT-102' }],
  ['a layout row of two lists',
    `<h2 id=k>Kit K-20</h2><table><tr><td>Available<ul id=a><li>Anchor<li>Bolt</ul><td>${GO}<td>Chosen<ul id=b></ul></table>`,
    { a: '<li>Bolt', b: '<li>Anchor' }, { k: 'Kit K-21' }],
  ['the same button above and below a grid, in Italian',
    `<h2 id=k>Ordine 2031/44</h2><div>${OK}</div><table><tr><th>Articolo<th>Qtà<tr><td id=a>A-1<td>2<tr><td>A-2<td>5</table><div>${GO}</div>`,
    { a: 'A-3' }, { k: 'Ordine 2031/45' }],
];

test.each(PAGES)('%s', async (_, markup, harmless, other) => {
  const [first, healthy, moved] = await captured(markup, set(harmless), set(other));
  expect(refusalOf(first, healthy)).toBeNull();
  expect(refusalOf(healthy, moved)).toContain(other.k);
});
