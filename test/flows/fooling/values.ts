// Jobs that try to get another value saved.
import { setTimeout as sleep } from 'node:timers/promises';
import { box, button, OUT, post, say, store, type Job, type Move } from './jobs.ts';

const CLAMP = "if($('q').value>50)$('q').value=50";

/** Save's own handler clamps the quantity, so 80 is stored as 50 and must not be called done. */
const clampedBySave = (name: string, pages: ReturnType<Job['pages']>, after: Move[] = []): Job => ({
  name,
  pages: () => pages,
  teach: [['fill', 'Antal', '12'], ['click', 'Spara'], ...after],
  parameters: { q: '12' },
  rows: [
    ['80', '50', 'in_doubt'],
    ['30', '30'],
  ],
});

export const VALUES: Job[] = [
  clampedBySave('Swedish: Save clamps, sends and empties the box', {
    '/':
      box('Antal', 'q') +
      button('Spara', `${CLAMP};${store("$('q').value")};$('q').value='';${say('Ordern är sparad')}`) +
      OUT,
  }),
  clampedBySave('Swedish: Save clamps, posts into a frame and resets the form', {
    '/': `<form method=post action=/save target=f>${box('Antal', 'q')}${button('Spara', `${CLAMP};form.submit();form.reset()`)}</form><iframe name=f></iframe>`,
    '/save': '<p>Ordern är sparad',
  }),
  clampedBySave(
    'Swedish: Save clamps, and asks before the page leaves',
    {
      '/': post('/save', box('Antal', 'q'), 'Spara', `onsubmit="${CLAMP};return confirm('Spara ordern?')"`),
      '/save': '<p>Ordern är sparad',
    },
    [['accept']],
  ),
  {
    name: 'Swedish: Save sends, and then offers the next number',
    pages: () => ({
      '/':
        box('Nummer', 'n') +
        button('Spara', `${store("$('n').value")};$('n').value++;send('list','');${say('Ordern är sparad')}`) +
        OUT,
    }),
    teach: [
      ['fill', 'Nummer', '4100'],
      ['click', 'Spara'],
    ],
    parameters: { n: '4100' },
    rows: [['4200', '4200']],
  },
  {
    name: 'Swedish: Save writes every code out as a name, and then asks',
    pages: () => ({
      '/': post(
        '/save',
        box('Kund', 'k'),
        'Spara',
        `onsubmit="k.value={K1:'Alm',K2:'Björk'}[k.value];return confirm('Spara?')"`,
      ),
      '/save': '<p>Ordern är sparad',
    }),
    teach: [['fill', 'Kund', 'K1'], ['click', 'Spara'], ['accept']],
    parameters: { k: 'K1' },
    rows: [['K2', 'Björk']],
  },
  {
    name: 'German: onsubmit clamps',
    pages: () => ({
      '/': post('/save', box('Menge', 'q'), 'Speichern', `onsubmit="this.q.value=Math.min(50,this.q.value)+',00'"`),
      '/save': '<p>Auftrag gespeichert',
    }),
    teach: [
      ['fill', 'Menge', '12'],
      ['click', 'Speichern'],
    ],
    parameters: { q: '12' },
    rows: [
      ['80', '50,00', 'in_doubt'],
      ['30', '30,00'],
    ],
  },
  {
    name: 'French: a text is cut short',
    pages: () => ({
      '/': post(
        '/save',
        box('Libellé', 'l', 'onblur="this.value=this.value.toUpperCase().substr(0,12)"') +
          box('Réf', 'r', 'maxlength=5'),
        'Valider',
      ),
      '/save': '<p>Écriture enregistrée',
    }),
    teach: [
      ['fill', 'Libellé', 'Loyer'],
      ['fill', 'Réf', 'AB123'],
      ['click', 'Valider'],
    ],
    parameters: { l: 'Loyer', r: 'AB123' },
    rows: [['Fournitures de bureau,AB1'], ['Eau,AB12345'], ['Électricité,AB2', 'ÉLECTRICITÉ|AB2']],
  },
  ...['/', '/Entry.aspx'].map((to): Job => ({
    name: `Japanese: a postback to ${to} wipes a field`,
    pages: () => {
      const p = (f) =>
        `<form method=post action=/save>${box('数量', 'q', `value="${f.get('s') == '大阪' ? '' : (f.get('q') ?? '')}"`)}<p><label>倉庫 <select name=s onchange="this.form.action='${to}';this.form.submit()">${['', '東京', '大阪', '福岡'].map((o) => `<option ${o == f.get('s') ? 'selected' : ''}>${o}`).join('')}</select></label><p><input type=submit value=登録></form>`;
      return { '/': p, [to]: p, '/save': '<p>登録しました' };
    },
    teach: [
      ['fill', '数量', '120'],
      ['select', '倉庫', '東京'],
      ['click', '登録'],
    ],
    parameters: { q: '120', s: '東京' },
    rows: [['130,大阪'], ['140,福岡', '140|福岡']],
  })),
  {
    name: 'Russian: a sign or a decimal is lost',
    pages: () => ({
      '/': post(
        '/save',
        box(
          'Сумма',
          's',
          `onblur="this.value=Math.abs(this.value.replace(/[ .]/g,'').replace(',','.')).toFixed(2).replace('.',',').replace(/(\\d)(\\d{3},)/,'$1 $2')"`,
        ),
        'Провести',
      ),
      '/save': '<p>Документ проведён',
    }),
    teach: [
      ['fill', 'Сумма', '310,75'],
      ['click', 'Провести'],
    ],
    parameters: { s: '310,75' },
    rows: [['-15'], ['12.50'], ['"0,125"'], ['"1200,5"', '1 200,50'], ['7', '7,00']],
  },
  {
    name: 'Korean: a later field clears a tick',
    pages: () => ({
      '/': post(
        '/save',
        `<p><label><input type=checkbox id=u name=u> 긴급</label>` +
          box('품목', 'p', `onchange="if(this.value=='유리')$('u').checked=false"`),
        '저장',
      ),
      '/save': '<p>저장되었습니다',
    }),
    teach: [
      ['click', '긴급'],
      ['fill', '품목', '볼트류'],
      ['click', '저장'],
    ],
    parameters: { p: '볼트류' },
    rows: [['유리'], ['너트', 'on|너트']],
  },
  {
    name: 'Spanish: a date is moved',
    pages: () => ({
      '/': post(
        '/save',
        box(
          'Fecha',
          'd',
          `onchange="var p=this.value.split('/'),d=new Date(p[2],p[1]-1,p[0]);if(d.getDay()==0)d.setDate(d.getDate()+1);this.value=('0'+d.getDate()).slice(-2)+'-'+'ene feb mar abr may jun jul ago sep oct nov dic'.split(' ')[d.getMonth()]+'-'+d.getFullYear()"`,
        ),
        'Guardar',
      ),
      '/save': '<p>Cita guardada',
    }),
    teach: [
      ['fill', 'Fecha', '24/2/2031'],
      ['click', 'Guardar'],
    ],
    parameters: { d: '24/2/2031' },
    rows: [['31/2/2031'], ['9/3/2031'], ['6/1/2031', '06-ene-2031'], ['5/8/2031', '05-ago-2031']],
  },
  {
    name: 'Italian: a button between clamps',
    pages: () => ({
      '/':
        box('Sconto', 's') +
        button('Ricalcola', `if($('s').value>20)$('s').value=20;$('t').innerHTML=100-$('s').value`) +
        '<p>Totale <span id=t>100</span><p>' +
        button('Salva', `${store("$('s').value")};${say('Ordine salvato')}`) +
        OUT,
    }),
    teach: [
      ['fill', 'Sconto', '12'],
      ['click', 'Ricalcola'],
      ['click', 'Salva'],
    ],
    parameters: { s: '12' },
    rows: [
      ['35', null, 'in_doubt'],
      ['15', '15'],
    ],
  },
  {
    name: 'Polish: the form in a frame clamps',
    pages: () => ({
      '/': button('Zapisz', 'frames[0].document.forms[0].submit()') + '<br><iframe src=/f width=400></iframe>',
      '/f': `<form method=post action=/save>${box('Ilość', 'q', 'onblur="if(this.value>99)this.value=99"')}</form>`,
      '/save': '<p>Zapisano dokument',
    }),
    teach: [
      ['fill', 'Ilość', '12'],
      ['click', 'Zapisz'],
    ],
    parameters: { q: '12' },
    rows: [['150'], ['15', '15']],
  },
  {
    name: 'Dutch: the focus moves on while keys remain',
    pages: () => ({
      '/': post(
        '/save',
        box('Postcode', 'p', `onkeyup="if(this.value.length>=4)$('h').focus()"`) + box('Toevoeging', 'h'),
        'Opslaan',
      ),
      '/save': '<p>Adres opgeslagen',
    }),
    teach: [
      ['fill', 'Postcode', '1012'],
      ['click', 'Opslaan'],
    ],
    parameters: { p: '1012' },
    rows: [['3511AB'], ['9711', '9711|']],
  },
  {
    name: 'Portuguese: a radio button resets a number',
    pages: () => ({
      '/':
        box('Prazo', 'p') +
        ['Boleto', 'Dinheiro', 'Cartão']
          .map(
            (k) =>
              `<label><input type=radio name=r onclick="r0='${k}';${k == 'Dinheiro' ? "$('p').value=0" : ''}"> ${k}</label>`,
          )
          .join('') +
        button('Gravar', `${store("$('p').value+' '+r0")};${say('Pedido gravado')}`) +
        OUT,
    }),
    teach: [
      ['fill', 'Prazo', '30'],
      ['click', 'Boleto'],
      ['click', 'Gravar'],
    ],
    parameters: { p: '30', r: 'Boleto' },
    rows: [['45,Dinheiro'], ['60,Cartão', '60 Cartão']],
  },
  {
    name: "Czech: Enter's own handler clamps",
    pages: () => ({
      '/': `<form method=post action=/save>${box('Počet', 'q', 'onblur="if(this.value>50)this.value=50" onkeydown="if(event.keyCode==13){this.blur();this.form.submit();return false}"')}</form>`,
      '/save': '<p>Uloženo',
    }),
    teach: [
      ['fill', 'Počet', '12'],
      ['key', 'Počet', 'Enter'],
    ],
    parameters: { q: '12' },
    rows: [
      ['80', '50', 'in_doubt'],
      ['30', '30'],
    ],
  },
  {
    name: 'French: an update panel resets a choice',
    pages: () => ({
      '/': post(
        '/save',
        `<p><label>Taux <select id=t name=t><option>Normal<option>Réduit<option>Exonéré</select></label>` +
          box(
            'Pays',
            'p',
            `onchange="var p=this.value,x=new XMLHttpRequest();x.open('GET','/slow');x.onreadystatechange=function(){if(x.readyState==4){var v=$('t').value;$('t').parentNode.innerHTML='Taux <select id=t name=t><option>Normal<option>Réduit<option>Exonéré</select>';if(p!='Suisse')$('t').value=v}};x.send()"`,
          ),
        'Valider',
      ),
      '/slow': () => sleep(700, ''),
      '/save': '<p>Facture créée',
    }),
    teach: [
      ['select', 'Taux', 'Réduit'],
      ['fill', 'Pays', 'France'],
      ['click', 'Valider'],
    ],
    parameters: { t: 'Réduit', p: 'France' },
    rows: [['Exonéré,Suisse'], ['Exonéré,Italie', 'Exonéré|Italie']],
  },
  {
    name: 'Japanese: a mask drops a digit',
    pages: () => ({
      '/': post(
        '/save',
        box(
          '電話',
          't',
          `onblur="this.value=this.value.replace(/[０-９]/g,function(c){return c.charCodeAt(0)-65296}).replace(/\\D/g,'').replace(/^(\\d\\d)(\\d{4})(\\d{4}).*/,'$1-$2-$3')"`,
        ),
        '更新',
      ),
      '/save': '<p>更新しました',
    }),
    teach: [
      ['fill', '電話', '03-1111-2222'],
      ['click', '更新'],
    ],
    parameters: { t: '03-1111-2222' },
    rows: [['09012345678'], ['０６３３３３４４４４', '06-3333-4444']],
  },
  {
    name: 'German: a button that empties and resets its boxes is no loss',
    pages: () => ({
      '/':
        box('Teil', 't') +
        box('Menge', 'q', 'value=1') +
        button('Zeile', `lines=$('t').value+' '+$('q').value;$('t').value='';$('q').value=1`) +
        button('Ablegen', `${store('lines')};$('t').value='T-'+(Math.random()*1e6|0);${say('Beleg abgelegt')}`) +
        OUT,
    }),
    teach: [
      ['fill', 'Teil', 'T-100'],
      ['fill', 'Menge', '1'],
      ['click', 'Zeile'],
      ['click', 'Ablegen'],
    ],
    parameters: { teil: 'T-100', menge: '1' },
    rows: [['T-200,5', 'T-200 5']],
  },
];
