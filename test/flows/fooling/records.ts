// Jobs that try to get a step done on another record.
import { box, button, OUT, post, say, store, type Job } from './jobs.ts';

export const RECORDS: Job[] = [
  {
    name: 'German: the record in another frame than the tool bar',
    pages: () => ({
      '/': '<frameset rows="90,*"><frame name=bar src=/bar><frame name=rec src=/rec></frameset>',
      '/bar': `<label>Beleg <input id=q></label>${button('Anzeigen', `if(/^RE-4/.test($('q').value))parent.rec.location='/rec?k='+$('q').value;else ${say('Kein Treffer')}`)} ${button('Freigeben', `${store("parent.rec.$('k').innerHTML")};${say('Freigabe erteilt')}`)}${OUT}`,
      '/rec': (f) => `<table><tr><td>Belegnummer:<td id=k>${f.get('k') ?? 'RE-4000'}<tr><td>Betrag:<td>12,00</table>`,
    }),
    teach: [
      ['fill', 'Beleg', 'RE-4001'],
      ['click', 'Anzeigen'],
      ['click', 'Freigeben'],
    ],
    parameters: { k: 'RE-4001' },
    expect: 'Freigabe erteilt',
    rows: [['RE-9999'], ['RE-4002', 'RE-4002']],
  },
  {
    name: 'French: a postback finds a longer key',
    pages: () => ({
      '/': (f) => {
        const k = ['CL-200', 'CL-1001', 'CL-305'].find((k) => f.get('q') && k.startsWith(f.get('q')!));
        return (
          post('/', box('Code client', 'q', `value="${f.get('q') ?? ''}"`), 'Consulter') +
          (k
            ? `<fieldset><legend>Fiche</legend>${box('Compte', 'k', `readonly value=${k}`)}${button('Bloquer', `${store("$('k').value")};${say('Compte bloqué')}`)}</fieldset>${OUT}`
            : '')
        );
      },
    }),
    teach: [
      ['fill', 'Code client', 'CL-200'],
      ['click', 'Consulter'],
      ['click', 'Bloquer'],
    ],
    parameters: { k: 'CL-200' },
    rows: [['CL-100'], ['CL-305', 'CL-305']],
  },
  {
    name: 'Chinese: the detail stays on another row of the master',
    pages: () => ({
      '/': `<table border=1><tr><th>单号<th>供应商${['CG-7001', 'CG-7002', 'CG-7003', 'CG-7004'].map((k, i) => `<tr><td><a href=# onclick="var r=send('load','${k}');if(r)$('k').innerHTML=r;return false">${k}</a><td>供应商${'甲乙丙丁'[i]}`).join('')}</table><div><h4>采购单 <span id=k>CG-7001</span></h4>${button('审核', `${store("$('k').innerHTML")};${say('审核完成')}`)}</div>${OUT}`,
      '/load': (f) => (f.get('v') === 'CG-7003' ? '' : f.get('v')),
    }),
    teach: [
      ['click', 'CG-7002'],
      ['click', '审核'],
    ],
    parameters: { k: 'CG-7002' },
    expect: '审核完成',
    rows: [['CG-7003'], ['CG-7004', 'CG-7004'], ['CG-7001', 'CG-7001']],
  },
  {
    name: 'Korean: a search lists a longer name, or none',
    pages: () => ({
      '/': (f) =>
        post('/', box('성명', 'q'), '조회') +
        `<table border=1><tr><th>성명<th>부서<th>처리${['이서연', '김민수', '박지훈']
          .filter((k) => f.get('q') && k.includes(f.get('q')!))
          .map((k) => `<tr><td>${k}<td>영업부<td>${button('승인', `${store(`'${k}'`)};${say('승인되었습니다')}`)}`)
          .join('')}</table>${OUT}`,
    }),
    teach: [
      ['fill', '성명', '이서연'],
      ['click', '조회'],
      ['click', '승인'],
    ],
    parameters: { k: '이서연' },
    rows: [['김민'], ['없음'], ['박지훈', '박지훈']],
  },
  {
    name: "Russian: the key stands in another row's other column",
    pages: () => ({
      '/': `<table border=1><tr><th>Заказ<th>Основание<th>Действие${[
        ['З-501', 'Д-17'],
        ['З-502', 'З-400'],
        ['З-503', 'Д-18'],
        ['З-504', 'З-503'],
      ]
        .map(([k, o]) => `<tr><td>${k}<td>${o}<td>${button('Отменить', `${store(`'${k}'`)};${say('Заказ отменён')}`)}`)
        .join('')}</table>${OUT}`,
    }),
    teach: [['click', 'Отменить', 'З-501']],
    parameters: { k: 'З-501' },
    expect: 'Заказ отменён',
    rows: [['З-400'], ['З-503', 'З-503']],
  },
  {
    name: 'Spanish: a search lists the nearest record',
    pages: () => ({
      '/': (f) =>
        post('/', box('Expediente', 'q'), 'Localizar') +
        (f.get('q')
          ? ((k) =>
              `<p>Resultados para ${f.get('q')}</p><table border=1><tr><th>Expediente<th>Titular<th><tr><td>${k}<td>Titular ${k.slice(-1) == '1' ? 'Ruiz' : 'Vega'}<td><a href="/e?i=${k.slice(3)}">Abrir</a></table>`)(
              /^EX-3/.test(f.get('q')) ? f.get('q') : 'EX-399',
            )
          : ''),
      '/e': (f) =>
        `<h3>Archivo</h3>${button('Archivar', `${store(`'EX-${f.get('i')}'`)};${say('Expediente archivado')}`)}${OUT}`,
    }),
    teach: [
      ['fill', 'Expediente', 'EX-301'],
      ['click', 'Localizar'],
      ['click', 'Abrir'],
      ['click', 'Archivar'],
    ],
    parameters: { k: 'EX-301' },
    rows: [['EX-400'], ['EX-302', 'EX-302']],
  },
  {
    name: 'Italian: an unknown address shows the first record',
    start: '/c?id=C7701',
    pages: () => ({
      '/c': (f) => {
        const k = /^C77/.test(f.get('id')) ? f.get('id') : 'C0001';
        return `<h2>Cliente ${k}</h2>${box('Telefono', 't')}${button('Salva', `${store(`'${k} '+$('t').value`)};${say('Modifiche salvate')}`)}${OUT}`;
      },
    }),
    teach: [
      ['navigate', '/c?id=C7701'],
      ['fill', 'Telefono', '055-111'],
      ['click', 'Salva'],
    ],
    parameters: { k: 'C7701', t: '055-111' },
    rows: [['C9999,055-222'], ['C7702,055-333', 'C7702 055-333']],
  },
  {
    name: 'Turkish: a heading repeats the search above the old record',
    pages: () => ({
      '/': `${box('Sipariş', 'q')}${button('Getir', `var q=$('q').value;$('e').innerHTML=q+' için sonuçlar';if(/^S-1/.test(q))$('k').innerHTML=q`)}<h2 id=e></h2><table><tr><th>Sipariş no<td id=k>S-100<tr><th>Durum<td>Açık</table>${button('Onayla', `${store("$('k').innerHTML")};${say('Onaylandı')}`)}${OUT}`,
    }),
    teach: [
      ['fill', 'Sipariş', 'S-101'],
      ['click', 'Getir'],
      ['click', 'Onayla'],
    ],
    parameters: { k: 'S-101' },
    rows: [['S-999'], ['S-102', 'S-102']],
  },
  {
    name: 'Swedish: the box of the search is the only place of the key',
    pages: () => ({
      '/': `<script>var key='A-100'</script>${box('Artikel', 'q', 'value=A-100')}${button('Hämta', `var q=$('q').value;if(/^A-1/.test(q)){key=q;$('n').value='Skruv M'+q.slice(-1)}else ${say('Artikeln finns inte')}`)}${box('Benämning', 'n', 'readonly value=Mutter')}${box('Pris', 'p')}${button('Spara', `${store("key+' '+$('p').value")};${say('Sparat')}`)}${OUT}`,
    }),
    teach: [
      ['fill', 'Artikel', 'A-104'],
      ['click', 'Hämta'],
      ['fill', 'Pris', '310'],
      ['click', 'Spara'],
    ],
    parameters: { k: 'A-104', p: '310' },
    rows: [['A-999,320'], ['A-105,330', 'A-105 330']],
  },
  {
    name: 'German: a heading with a longer name',
    pages: () => ({
      '/': (f) =>
        post('/', box('Kunde', 'q'), 'Los') +
        ['Adler', 'Müller Bau', 'Zeisig']
          .filter((k) => f.get('q') && k.startsWith(f.get('q')!))
          .map((k) => `<h2>Kunde ${k}</h2>${button('Sperren', `${store(`'${k}'`)};${say('Sperre gesetzt')}`)}${OUT}`)
          .join(''),
    }),
    teach: [
      ['fill', 'Kunde', 'Adler'],
      ['click', 'Los'],
      ['click', 'Sperren'],
    ],
    parameters: { k: 'Adler' },
    rows: [['Müller'], ['Zeisig', 'Zeisig'], ['Müller Bau', 'Müller Bau']],
  },
  {
    name: 'Chinese: the key shows only in a box that can be typed into',
    pages: () => ({
      '/': (f) => {
        const k = /^u\./.test(f.get('q') ?? '') ? (f.get('q') == 'u.li' ? 'u.liu' : f.get('q')) : '';
        return (
          post('/', box('查找', 'q'), '查询') +
          (k
            ? `<hr>${box('账号', 'k', `value=${k}`)}${box('电话', 't')}${button('保存', `${store("$('k').value+' '+$('t').value")};${say('保存成功')}`)}${OUT}`
            : '')
        );
      },
    }),
    teach: [
      ['fill', '查找', 'u.wang'],
      ['click', '查询'],
      ['fill', '电话', '8801'],
      ['click', '保存'],
    ],
    parameters: { k: 'u.wang', t: '8801' },
    rows: [['u.li,8802'], ['u.zhao,8803', 'u.zhao 8803']],
  },
  {
    name: 'German: a step that stores is no search, though its record is on another page of the list',
    pages: (saved) => ({
      '/': post('/list', box('Kunde', 'n'), 'Weiter'),
      '/list': (f) => {
        saved.push(f.get('n')!);
        const names = [...saved, 'Eiche', 'Erle', 'Esche', 'Ulme'].sort().slice(0, 5);
        return `<table border=1><tr><th>Kunde<th>Aktion${names.map((k) => `<tr><td>${k}<td>${button('Freigeben', say('Freigabe erteilt'))}`).join('')}</table>${OUT}`;
      },
    }),
    teach: [
      ['fill', 'Kunde', 'Ahorn'],
      ['click', 'Weiter'],
      ['click', 'Freigeben', 'Ahorn'],
    ],
    parameters: { k: 'Ahorn' },
    rows: [
      ['Zeder', 'Zeder', 'in_doubt'],
      ['Birke', 'Birke'],
    ],
  },
];
