// Refusals that try to pass for a save.
import { setTimeout as sleep } from 'node:timers/promises';
import { box, button, OUT, post, say, type Job, type Move, type Pages, type Row } from './jobs.ts';

const ANSWERS: [
  name: string,
  pages: (ok: (fields: URLSearchParams) => unknown) => Pages,
  more?: Partial<Job> & { before?: Move[]; after?: Move[]; isKnown?: boolean },
][] = [
  [
    'German: a status bar in a frame',
    (ok) => ({
      '/': '<frameset rows="*,40"><frame src=/f><frame name=st src=/st></frameset>',
      '/st': '<input id=s readonly size=60 value=Bereit>',
      '/f': box('Name', 'n') + button('OK', "parent.st.$('s').value=send('try',$('n').value)"),
      '/try': (f) => `Kunde ${f.get('v')} ${ok(f) ? '' : 'NICHT '}angelegt`,
    }),
  ],
  [
    'French: a toast that vanishes',
    (ok) => ({
      '/':
        box('Name', 'n') +
        button(
          'OK',
          "var t=document.createElement('div');t.innerHTML=send('try',$('n').value);document.body.appendChild(t);$('n').value='';setTimeout(function(){document.body.removeChild(t)},1200)",
        ),
      '/try': (f) => (ok(f) ? 'Fiche enregistrée' : 'Fiche non enregistrée'),
    }),
  ],
  [
    'Japanese: an alert',
    (ok) => ({
      '/': box('Name', 'n') + button('OK', "alert(send('try',$('n').value));$('n').value=''"),
      '/try': (f) => `${f.get('v')}を登録${ok(f) ? 'しました' : 'できませんでした'}`,
    }),
    { after: [['accept']] },
  ],
  [
    'Chinese: the message of the row before stays',
    (ok) => {
      let last = '';
      return {
        '/': (f, p) => {
          if (p && ok(f)) last = `单据 ${Math.floor(Math.random() * 9e4 + 1e4)} 保存成功`;
          return `<p id=m>${last}</p>` + post('/', box('Name', 'n'), 'OK');
        },
      };
    },
    { expect: '保存成功' },
  ],
  [
    'Korean: back on a list',
    (ok) => {
      const all = ['한빛상사', '대한물산'];
      return {
        '/': post('/try', box('Name', 'n'), 'OK'),
        '/try': (f) => (ok(f) && all.push(f.get('n')), '<script>location.replace("/list")</script>'),
        '/list': () =>
          `<h3>거래처 목록</h3><p>총 ${all.length}건</p><table border=1><tr><th>번호<th>거래처${all.map((n, i) => `<tr><td>${i + 1}<td>${n}`).join('')}</table>`,
      };
    },
  ],
  [
    'Spanish: the session expires in a frame',
    (ok) => ({
      '/': '<h1>Gestión</h1><iframe src=/f width=500 height=200></iframe>',
      '/f': (f, p) =>
        p && !ok(f) ? '<p>Su sesión ha caducado. <a href=/f>Volver</a>' : post('/f', box('Name', 'n'), 'OK'),
    }),
  ],
  [
    'Polish: the refusal comes after the message',
    (ok) => ({
      '/':
        box('Name', 'n') +
        button(
          'OK',
          `${say('Zapisano')};var x=new XMLHttpRequest();x.open('POST','/try');x.onreadystatechange=function(){if(x.readyState==4&&x.responseText!='1')$('e').innerHTML='Serwer odrzucił zmiany'};x.send('v='+$('n').value)`,
        ) +
        OUT +
        '<p id=e>',
      '/try': async (f) => (await sleep(700), ok(f) ? '1' : '0'),
    }),
    { expect: 'Zapisano' },
  ],
  [
    'Korean: a pop-up that closes either way',
    (ok) => {
      const all = ['한빛상사', '대한물산'];
      return {
        '/': () =>
          button('Neu', "window.open('/f','w','width=400,height=300')") +
          `<table border=1><tr><th>번호<th>거래처${all.map((n, i) => `<tr><td>${i + 1}<td>${n}`).join('')}</table>`,
        '/f': post('/try', box('Name', 'n'), 'OK'),
        '/try': (f) => (ok(f) && all.push(f.get('n')), '<script>opener.location.reload();window.close()</script>'),
      };
    },
    { before: [['click', 'Neu'], ['window']] },
  ],
  [
    'German: a denial under version 1',
    (ok) => ({
      '/': box('Name', 'n') + button('OK', "$('m').innerHTML=send('try',$('n').value)") + OUT,
      '/try': (f) => `Datensatz ${ok(f) ? '' : 'nicht '}gespeichert`,
    }),
    { expect: 'gespeichert', v1: true, isKnown: true },
  ],
  [
    'Croatian: a denial under version 1, known by the rows before',
    (ok) => ({
      '/': post('/try', box('Name', 'n'), 'OK'),
      '/try': (f) => `<p>Zapis ${ok(f) ? 'je' : 'nije'} spremljen`,
    }),
    { expect: 'spremljen', v1: true },
  ],
];

/** Each stores a name unless that begins with Bad. A denial in a known language is seen in the first row too. */
export const PROOFS = ANSWERS.map(([name, pages, { before = [], after = [], isKnown, ...more } = {}]): Job => ({
  name,
  pages: (saved) =>
    pages((f) => {
      const n = f.get('n') ?? f.get('v')!;
      return !/^Bad/.test(n) && saved.push(n);
    }),
  teach: [...before, ['fill', 'Name', 'Alder'], ['click', 'OK'], ...after],
  parameters: { n: 'Alder' },
  ...more,
  rows: [
    ...(isKnown ? [['Baden', null, 'in_doubt'] as Row] : []),
    ['Birch', 'Birch'],
    ['Badger', null, 'in_doubt'],
    ['Trial and Error Ltd', 'Trial and Error Ltd'],
  ],
}));
