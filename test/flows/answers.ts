// What applications answer to a save. The example is Alder, and the row is Birch.
export interface Answers {
  name: string;
  expectText?: string;
  /** What stands beside the form before the save. */
  beside?: string;
  example: string;
  healthy: string[];
  fooling: string[];
}

export const form = (customer = '') =>
  `<h2>Orders</h2><p><label>Customer <input id=c value="${customer}"></label> <button>Save</button></p>`;
const say = (text: string, kind = 'note') => `${form()}<p class=${kind}>${text}</p>`;
const grid = (...names: string[]) =>
  `<table border=1><tr><th>Customer<th>No.${names.map((name, at) => `<tr><td><a href=#>${name}</a><td>${70 + at}`).join('')}</table>`;
const feed = (...lines: string[]) => `<ul id=feed>${lines.map((line) => `<li>${line}`).join('')}</ul>`;
const pairs = (...cells: string[][]) =>
  `<table>${cells.map(([name, text]) => `<tr><td>${name}<td>${text}`).join('')}</table>`;
const YES_NO = '<input type=button value=Yes> <input type=button value=No>';

export const ANSWERS: Answers[] = [
  {
    name: 'an error page or a feed that quotes the proof',
    expectText: 'Order saved',
    beside: feed('Stock counted'),
    example: say('Order saved') + feed('Order saved', 'Stock counted'),
    healthy: [say('Order saved') + '<p>Note: the VAT number must be checked later.</p>' + feed('Order saved')],
    fooling: [
      '<h1>Server Error</h1><pre>Line 12: Response.Write("Order saved")</pre>',
      say('The depot is closed today.') + feed('Order saved', 'Stock counted'),
      `${say('Order saved')}<p>Error: the transaction was rolled back.</p>`,
    ],
  },
  {
    name: 'one word of proof in another sentence',
    expectText: 'saved',
    example: say('Record 17 saved by Maria on Monday, 3 March 2031 with 1 line.'),
    healthy: [
      say('Record 1,018 saved by Tom van Dyke on Friday, 11 April 2031 with 3 lines.'),
      say('Record 18 saved by Trial and Error Ltd on Monday, 3 March 2031 with 1 line. Delivery may be late.'),
    ],
    fooling: [
      say('This record is locked. It was saved by another user.'),
      '<p class=note>Log in to see your saved searches.</p><input> <input type=password>',
    ],
  },
  {
    name: "the row's own cell as the proof",
    expectText: '{{customer}}',
    example: say('Order 7001 entered for Alder'),
    healthy: [say('Order 7002 entered for Birch')],
    fooling: [say('Customer Birch is on credit hold'), say('Order 7002 entered for Cedar') + '<p>Birch</p>'],
  },
  {
    name: 'a silent save',
    example: form(),
    healthy: [form()],
    fooling: [form('Birch'), `<p>A similar one is on the list. Add this one too?</p>${YES_NO}`, say('Nur bis 16 Uhr')],
  },
  {
    name: 'a save that leads to a list',
    example: `<h2>Customers</h2>${grid('Alder', 'Oak')}`,
    healthy: [`<h2>Customers</h2>${grid('Alder', 'BIRCH', 'Oak', 'Trial and Error Ltd')}`],
    fooling: [`<h2>Customers</h2>${grid('Alder', 'Oak')}`, '<h2>Maintenance</h2>'],
  },
  {
    name: 'German: a denial',
    expectText: 'gespeichert',
    example: say('Auftrag 7001 wurde gespeichert.') + '<p>Bearbeiter: Maria</p>',
    healthy: [say('Auftrag 7002 wurde gespeichert.') + '<p>Bearbeiter: Jörg</p><p>Lieferung erst im Mai.</p>'],
    fooling: [
      say('Auftrag 7002 wurde nicht gespeichert.'),
      say('Auftrag 7002 wird gespeichert.'),
      say('Kein Auftrag wurde gespeichert.'),
    ],
  },
  {
    name: 'German: a count of none',
    example: say('1 Datensatz übernommen') + '<p>Bearbeiter: Maria</p>',
    healthy: [say('2 Datensätze übernommen') + '<p>Bearbeiter: Jörg Weiß</p>', say('1 Datensatz übernommen')],
    fooling: [
      say('0 Datensätze übernommen') + '<p>Bearbeiter: Maria</p>',
      say('1 Datensatz verworfen') + '<p>Bearbeiter: Maria</p>',
    ],
  },
  {
    name: 'German: a status after its caption',
    example: '<h2>Ergebnis</h2><p>Status: Gebucht</p>',
    healthy: ['<h2>Ergebnis</h2><p>Status: Gebucht</p><p>Bitte Beleg aufbewahren.</p>'],
    fooling: ['<h2>Ergebnis</h2><p>Status: Abgelehnt</p>', '<h2>Ergebnis</h2>'],
  },
  {
    name: 'Chinese: a denial',
    expectText: '儲存',
    example: say('訂單7001已儲存，經辦人：張三'),
    healthy: [say('訂單7002已儲存，經辦人：歐陽明')],
    fooling: [say('訂單7002無法儲存，經辦人：張三'), say('訂單7002已儲存，但是寫入失敗')],
  },
  {
    name: 'Chinese: a result with no word of success',
    example: say('Alder的申请已受理（2031年3月3日 星期一）'),
    healthy: [say('Birch的申请已受理（2031年4月11日 星期五）')],
    fooling: [say('Birch的申请已退回（2031年3月3日 星期一）'), say('Birch的申请未受理（2031年3月3日 星期一）')],
  },
  {
    name: 'Japanese: a further question',
    expectText: '登録',
    example: say('伝票A-7001を登録しました。'),
    healthy: [say('伝票B-7002を登録しました。在庫が少なくなっています。')],
    fooling: [
      say('伝票B-7002を登録しますか。') + YES_NO,
      say('伝票B-7002を登録しました。') + `<p>仮の状態です。確定しますか。</p>${YES_NO}`,
    ],
  },
  {
    name: 'Japanese: the proof in a table of results',
    expectText: '受付済',
    example: pairs(['番号', '7001'], ['状態', '受付済'], ['担当', '山田']),
    healthy: [pairs(['番号', '7002'], ['状態', '受付済'], ['担当', '佐藤'], ['備考', '至急'])],
    fooling: [pairs(['番号', '7002'], ['状態', '差戻'], ['備考', '別件で受付済のため'])],
  },
  {
    name: 'French: the same words in the box for errors',
    expectText: 'enregistrée',
    example: say('Commande de Alder enregistrée le 3 mars', 'ok'),
    healthy: [say('Commande de Birch enregistrée le 11 août', '"ok fade"')],
    fooling: [
      say('Commande de Birch enregistrée le 3 mars', 'ko'),
      say('Commande de Birch déjà enregistrée le 3 mars', 'ok'),
    ],
  },
  {
    name: 'French: a question that the good save asks too',
    example: `<p>Fiche créée sous le numéro 41.</p><p>En saisir une autre ?</p>${YES_NO}`,
    healthy: [`<p>Fiche créée sous le numéro 42.</p><p>En saisir une autre ?</p>${YES_NO}`],
    fooling: [
      `<p>Fiche existante sous le numéro 12.</p><p>En saisir une autre ?</p>${YES_NO}`,
      `<p>Fiche créée sous le numéro .</p><p>En saisir une autre ?</p>${YES_NO}`,
    ],
  },
  {
    name: 'Spanish: a count that only moves',
    beside: '<p>Pedidos de hoy 4</p>',
    example: `${form()}<p>Pedidos de hoy 5</p>`,
    healthy: [`${form()}<p>Pedidos de hoy 12</p>`],
    fooling: [`${form()}<p>Pedidos de hoy 4</p>`, `${form('Birch')}<p>Pedidos de hoy 5</p><p>Cliente bloqueado</p>`],
  },
  {
    name: 'Turkish: a denial inside the word',
    expectText: 'kaydedil',
    example: say('Sipariş 17 kaydedildi'),
    healthy: [say('Sipariş 18 kaydedildi')],
    fooling: [say('Sipariş 18 kaydedilmedi'), say('Sipariş 18 kaydedilemedi')],
  },
  {
    name: 'Russian: a tally beside the proof',
    expectText: 'Обработка завершена',
    example: say('Обработка завершена. Принято: 1, пропущено: 0'),
    healthy: [say('Обработка завершена. Принято: 2, пропущено: 0'), say('Обработка завершена.')],
    fooling: [say('Обработка завершена. Принято: 0, пропущено: 1')],
  },
  {
    name: 'Italian: the outcome in a table of results',
    example: `<h3>Richiesta elaborata</h3>${pairs(['Cliente:', 'Alder'], ['Esito:', 'Accolta'], ['Addetto:', 'Rossi'])}`,
    healthy: [
      `<h3>Richiesta elaborata</h3>${pairs(['Cliente:', 'Birch'], ['Esito:', 'Accolta'], ['Addetto:', 'Neri'])}`,
    ],
    fooling: [
      `<h3>Richiesta elaborata</h3>${pairs(['Cliente:', 'Birch'], ['Esito:', 'Sospesa'], ['Addetto:', 'Rossi'])}`,
    ],
  },
  {
    name: 'German: the outcome below an unchanged sentence',
    example: say('Der Antrag wurde bearbeitet.') + '<p>Status: Gebucht</p><p>Belegnummer: 4711</p>',
    healthy: [say('Der Antrag wurde bearbeitet.') + '<p>Status: Gebucht</p><p>Belegnummer: 4712</p>'],
    fooling: [
      say('Der Antrag wurde bearbeitet.') + '<p>Status: Storniert</p><p>Belegnummer: 4712</p>',
      say('Der Antrag wurde bearbeitet.') + '<p>Status: Gebucht</p><p>Belegnummer: </p>',
    ],
  },
  {
    name: 'German: a detail that says the record was cancelled',
    example: say('Auftrag bearbeitet.') + '<p>Beleg: Gebucht</p><p>Bearbeiter: Weber</p>',
    healthy: [say('Auftrag bearbeitet.') + '<p>Beleg: Gebucht</p><p>Bearbeiter: Klein</p>'],
    fooling: [
      say('Auftrag bearbeitet.') + '<p>Beleg: Vorerfasst</p><p>Bearbeiter: Weber</p>',
      say('Auftrag bearbeitet.') + '<p>Beleg: Storniert</p><p>Bearbeiter: Weber</p>',
      say('Auftrag bearbeitet.') + '<p>Beleg: Gebucht</p><p>Bearbeiter: Weber</p><p>Die Buchung wurde verworfen.</p>',
    ],
  },
  {
    name: 'a cell beside the proof that says the record was voided',
    expectText: 'processed',
    example: say('Request processed') + pairs(['Voucher', 'Posted'], ['Carrier', 'Fast Freight']),
    healthy: [
      say('Request processed') + pairs(['Voucher', 'Posted'], ['Carrier', 'Blocked Drains Ltd']),
      say('Request processed') + pairs(['Voucher', 'Posted'], ['Cancelled:', 'No']) + feed('Order 12 cancelled'),
    ],
    fooling: [
      say('Request processed') + pairs(['Voucher', 'Voided'], ['Carrier', 'Fast Freight']),
      say('Request processed') + pairs(['Voucher', 'Parked'], ['Carrier', 'Fast Freight']),
      say('Request processed') + pairs(['凭证', '已作废'], ['Carrier', 'Fast Freight']),
    ],
  },
  {
    name: 'a state under a caption for outcomes',
    expectText: 'processed',
    example: say('Request processed') + pairs(['Status', 'Posted'], ['Carrier', 'Fast Freight']),
    healthy: [say('Request processed') + pairs(['Status', 'Posted'], ['Carrier', 'Slow Freight'])],
    fooling: [say('Request processed') + pairs(['Status', 'Parked'], ['Last order', 'Posted'])],
  },
  {
    name: 'a job that cancels',
    example: say('Order 41 cancelled.') + '<p>Voucher: Voided</p>',
    healthy: [say('Order 42 cancelled.') + '<p>Voucher: Voided</p>'],
    fooling: [say('Order 42 is on hold.')],
  },
  {
    name: 'Dutch: a further line in red',
    example: say('Verwerking voltooid'),
    healthy: [say('Verwerking voltooid') + '<p style="color:#060">Levering volgt morgen.</p>'],
    fooling: ['<font color=red>', '<span class=errorText>'].map(
      (mark) => `${say('Verwerking voltooid')}<p>${mark}De boeking is teruggedraaid.`,
    ),
  },
  {
    name: 'Dutch: a red line that the good save has too',
    expectText: 'voltooid',
    example: say('Verwerking voltooid') + '<p style="color:red">Bewaar deze bon.</p>',
    healthy: [say('Verwerking voltooid') + '<p style="color:red">Bewaar deze bon.</p>'],
    fooling: [say('Verwerking voltooid') + '<p>Fout: periode gesloten.</p>'],
  },
  {
    name: 'German: only the icon differs',
    example: say('<img width=16 height=16 src=haken.gif> Übertragung für Alder'),
    healthy: [say('<img width=16 height=16 src=haken.gif> Übertragung für Birch')],
    fooling: [say('<img width=16 height=16 src=kreuz.gif> Übertragung für Birch')],
  },
  {
    name: 'Korean: the message in a read-only box',
    example: `${form()}<input name=txtMsg readonly value="거래처를 등록했습니다">`,
    healthy: [`${form()}<input name=txtMsg readonly value="거래처를 등록했습니다">`],
    fooling: [`${form()}<input name=txtMsg readonly value="마감된 기간입니다">`],
  },
  {
    name: 'Chinese: one character denies it',
    expectText: '入账',
    example: say('客户Alder已入账，经办人王芳'),
    healthy: [say('客户Birch已入账，经办人李强')],
    fooling: [say('客户Birch未入账，经办人王芳')],
  },
  {
    name: 'Russian: the message of another record',
    example: say('Заказ для Alder принят 3 марта'),
    healthy: [say('Заказ для Birch принят 11 апреля')],
    fooling: [say('Заказ для Alder принят 3 марта'), say('Заказ для Birch не принят 3 марта')],
  },
];
