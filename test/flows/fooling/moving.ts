// Records that change between the look and the click.
import { box, button, store, type Move, type Pages } from './jobs.ts';

/** Pages with a script for the record's frame, which then shows another record, or changes in a harmless way. */
export const MOVING: [
  name: string,
  pages: (script: string) => Pages,
  button: string,
  swap: string,
  harmless: string,
  first?: Move[],
][] = [
  [
    'Japanese: a record in another frame',
    (s) => ({
      '/': '<frameset rows="60,*,40"><frame src=/bar><frame name=rec src=/rec><frame name=st src=/st></frameset>',
      '/bar': button('削除', store("parent.rec.$('k').value")),
      '/st': '<p>未読 <b id=n>3</b> 件 <span id=c>10:15:01</span>',
      '/rec': `<h3>受注詳細</h3>${box('受注番号', 'k', 'readonly value=J-20311')}${box('備考', 'b')}${s}`,
    }),
    '削除',
    "$('k').value='J-20312'",
    "parent.st.$('n').innerHTML=4;parent.st.$('c').innerHTML='10:15:09'",
  ],
  [
    'Polish: the ticked row of a grid',
    (s) => ({
      '/': `${button('Usuń', store("$('k').innerHTML"))}<table border=1><tr><th><th>Faktura<th>Klient<tr><td><input type=radio name=r title=Wybierz><td id=k>FV/31/001<td id=a>Nowak<tr><td><input type=radio name=r><td id=j>FV/31/002<td id=b>Kowal</table><p>W kolejce: <span id=n>7</span>${s}`,
    }),
    'Usuń',
    "$('k').innerHTML='FV/31/002';$('j').innerHTML='FV/31/001';$('a').innerHTML='Kowal';$('b').innerHTML='Nowak'",
    "$('n').innerHTML=8",
    [['click', '○', 'FV/31/001']],
  ],
  [
    'Dutch: a short number in a heading',
    (s) => ({
      '/': `<div>Berichten <b id=n>3</b></div><h2>Factuur <span id=k>17</span></h2><p>${button('Verwijderen', store("$('k').innerHTML"))}${s}`,
    }),
    'Verwijderen',
    "$('k').innerHTML=18",
    "$('n').innerHTML=4",
  ],
  [
    'German: cards with only names',
    (s) => ({
      '/':
        ['Anna Vogt', 'Jörg Weiß', 'Ute Brandt']
          .map(
            (k, i) =>
              `<div class=karte style="border:1px solid;margin:4px"><div><b id=k${i}>${k}</b></div><div id=t${i}>vor 2 Minuten</div>${button('Ablehnen', store(`$('k${i}').innerHTML`))}</div>`,
          )
          .join('') + s,
    }),
    'Ablehnen',
    "$('k0').innerHTML='Jörg Weiß';$('k1').innerHTML='Anna Vogt'",
    "$('t0').innerHTML='vor 3 Minuten'",
  ],
];
