// Pages that rewrite what was entered, each beside a healthy twin. They are judged by what the application received.
import { describe, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { shareBrowser } from '../support/shared-browser.ts';

const HELPERS = `<script>function el(id){return document.getElementById(id)}
  function ask(url,then,x){x=x||new XMLHttpRequest();x.open('GET',url,true);x.onreadystatechange=function(){if(x.readyState==4)then()};x.send('')}
  function save(){hit(encodeURIComponent(el('a').type=='checkbox'?el('a').checked:el('a').value))}</script>`;
const box = (label, id, more = '') => `<p><label>${label} <input id=${id} name=${id} ${more}></label>`;
const button = (label, onclick = 'save()') => `<p><input type=button value="${label}" onclick="${onclick}">`;

type Step = [words: string, value?: string | boolean];
interface Case {
  /** Given the script that differs between the twins, and the address of a slow answer. */
  page(script: string, slow: string): string;
  steps: Step[];
  harmful: [script: string, told: RegExp];
  healthy: [script: string, saved: string];
}

const CASES: Record<string, Case> = {
  'a quantity is clamped': {
    page: (script) => box('Menge', 'a', `onchange="${script}"`) + button('OK'),
    steps: [['textbox Menge', '1200']],
    harmful: [`this.value='500,00'`, /Menge now holds "500,00"/],
    healthy: [`this.value='1.200,00'`, '1.200,00'],
  },
  'a date is moved': {
    page: (script) => box('Échéance', 'a', `onblur="${script}"`) + button('OK'),
    steps: [['textbox Échéance', '1/8/2026']],
    harmful: [`this.value='3 août 2026'`, /3 août/],
    healthy: [`this.value='1 août 2026'`, '1 août 2026'],
  },
  'a name is cut': {
    page: (script) => box('Фамилия', 'a', `onblur="${script}"`) + button('OK'),
    steps: [['textbox Фамилия', 'Иванова']],
    harmful: [`this.value=this.value.substring(0,6)`, /"Иванов"/],
    healthy: [`this.value=this.value.toUpperCase()`, 'ИВАНОВА'],
  },
  'a later choice resets a price': {
    page: (script) =>
      `${box('単価', 'a')}<p><label>品目 <select onchange="${script}"><option>-<option>部品</select></label>${button('OK')}`,
    steps: [
      ['textbox 単価', '980'],
      ['select 品目', '部品'],
    ],
    harmful: [`el('a').value=0`, /単価 now holds "0"/],
    healthy: [`el('a').value='980円'`, '980円'],
  },
  'a later text resets a choice': {
    page: (script) =>
      `<label>Moneda <select id=a><option value=e>EUR<option value=u>USD</select></label>${box('País', 'b', `onchange="${script}"`)}${button('OK')}`,
    steps: [
      ['select Moneda', 'USD'],
      ['textbox País', 'Perú'],
    ],
    harmful: [`el('a').selectedIndex=0`, /Moneda now shows "EUR"/],
    healthy: [`el('a').options[2]=new Option('PEN')`, 'u'],
  },
  'a later text clears a tick': {
    page: (script) => box('긴급', 'a', 'type=checkbox') + box('수량', 'b', `onchange="${script}"`) + button('OK'),
    steps: [
      ['checkbox 긴급', true],
      ['textbox 수량', '3'],
    ],
    harmful: [`el('a').checked=false`, /긴급.* is unchecked now/],
    healthy: [`el('a').title=''`, 'true'],
  },
  'a field on a hidden tab is wiped': {
    page: (script) =>
      `<div id=one>${box('Sconto', 'a')}</div>${button('Avanti', `el('one').style.display='none'`)}${box('Cliente', 'b', `onchange="${script}"`)}${button('OK')}`,
    steps: [['textbox Sconto', '15'], ['button Avanti'], ['textbox Cliente', 'Rossi']],
    harmful: [`el('a').value=''`, /Sconto now holds ""/],
    healthy: [`el('a').value='15 %'`, '15 %'],
  },
  'a slow answer draws the field anew': {
    page: (script, slow) =>
      `<div id=p>${box('数量', 'a', `onchange="var v=this.value;setTimeout(function(){ask('${slow}',function(){el('p').innerHTML=el('p').innerHTML+' 件';el('a').value=${script}})},0)"`)}</div>${button('OK')}`,
    steps: [['textbox 数量', '12']],
    harmful: [`''`, /数量 now holds ""/],
    healthy: ['v', '12'],
  },
  'the answer to an ActiveX request wipes a code': {
    page: (script) =>
      `<script>window.ActiveXObject=function(){var x={readyState:0,open:function(){x.readyState=1},send:function(){setTimeout(function(){x.readyState=4;x.onreadystatechange()},900)}};return x}</script>
      ${box('Kod', 'a', `onchange="ask('',function(){${script}},new ActiveXObject('Microsoft.XMLHTTP'))"`)}${button('OK')}`,
    steps: [['textbox Kod', '42']],
    harmful: [`el('a').value=''`, /Kod now holds ""/],
    healthy: [`el('a').value='000042'`, '000042'],
  },
  'a complaint quotes the value that it wipes': {
    page: (script) =>
      `${box('Etiqueta', 'b', `onblur="${script};this.value=''"`)}<p id=m></p><input type=hidden id=a>${button('OK')}`,
    steps: [['textbox Etiqueta', 'azul']],
    harmful: [`el('m').innerHTML='<b>'+this.value+'</b> não existe'`, /Etiqueta now holds ""/],
    healthy: [`el('m').innerHTML='<b>'+(el('a').value=this.value)+'</b> ×'`, 'azul'],
  },
  'a second line is clamped after the first has been added': {
    page: (script) =>
      `${box('Aantal', 'b', `onchange="${script}"`)}<input type=hidden id=a>${button('Erbij', `el('a').value+=el('b').value;el('b').value=''`)}${button('OK')}`,
    steps: [['textbox Aantal', '5'], ['button Erbij'], ['textbox Aantal', '70']],
    harmful: [`if(this.value>9)this.value=9`, /Aantal now holds "9"/],
    healthy: ['', '5'],
  },
};

describe.each(['chromium', 'ie'])('on %s', (engine) => {
  let caller, site, page: string;
  shareBrowser(engine, (parts) => ({ caller, site } = parts));

  const open = async (markup: string, options?) =>
    (page = await caller.call('browser_navigate', { url: site.page(HELPERS + markup, options) }));
  const at = (words: string, more = {}) => ({ ref: refIn(page, words), ...more });
  const fill = (words, value, mode?) => caller.call('browser_fill', at(words, { value, mode }));
  const click = (words, mode?) => caller.call('browser_click', at(words, { mode }));
  const hits = () => site.requests.flatMap((url) => (url.startsWith('/hit/') ? decodeURIComponent(url.slice(5)) : []));
  const values = () => caller.call('browser_snapshot', { include_values: true });

  async function enter({ page: markup, steps }: Case, script: string) {
    await open(markup(script, site.page('', { delayMs: 900 })));
    for (const [words, value] of steps) {
      if (value === undefined) await click(words);
      else if (value === true) await caller.call('browser_set_checked', at(words, { checked: true }));
      else if (words.startsWith('select')) await caller.call('browser_select', at(words, { label: value }));
      else await fill(words, value);
    }
  }

  // Chromium has no ActiveX.
  test.each(Object.entries(CASES).filter(([name]) => engine === 'ie' || !name.includes('ActiveX')))(
    'the save is stopped when %s, and not on the healthy page',
    async (_, one) => {
      await enter(one, one.harmful[0]);
      const told = await caller.refusal('VALUE_MISMATCH', 'browser_click', at('button OK'));
      expect(told).toMatch(one.harmful[1]);
      expect(told).toContain('sent: no');
      expect(hits()).toEqual([]);
      await enter(one, one.healthy[0]);
      await click('button OK');
      expect(hits()).toEqual([one.healthy[1]]);
    },
  );

  test('a caller who has been told goes on by repeating the call, or by entering the value again', async () => {
    await open(box('Qty', 'a', 'onchange="if(this.value>50)this.value=50"') + button('OK'));
    for (const again of [null, '40']) {
      await fill('textbox Qty', '80');
      await caller.refusal('VALUE_MISMATCH', 'browser_click', at('button OK'));
      if (again) await fill('textbox Qty', again);
      await click('button OK');
    }
    expect(hits()).toEqual(['50', '40']);
  });

  test('Enter does not send a value that its own change event would clamp', async () => {
    await open(
      `<form onsubmit="save();return false">${box('Qty', 'a', 'onchange="if(this.value>50)this.value=50"')}<input type=submit></form>`,
    );
    await fill('textbox Qty', '80');
    await caller.refusal('VALUE_MISMATCH', 'browser_press_key', at('textbox Qty', { key: 'Enter' }));
    await fill('textbox Qty', '30');
    await caller.call('browser_press_key', at('textbox Qty', { key: 'Enter' }));
    expect(hits()).toEqual(['30']);
  });

  test("what the caller's own actions have cleared stops nothing", async () => {
    await open(`<form>${box('Find', 'q', `onblur="this.value=''"`)}</form>
      <form>${box('Name', 'a')}${box('Note', 'b')}${button('OK', 'save();this.form.reset()')}</form>`);
    await fill('textbox Find', 'bolt');
    await fill('textbox Name', 'one');
    await fill('textbox Note', 'only once');
    await click('button OK');
    await fill('textbox Name', 'twos');
    await caller.call('browser_press_key', at('textbox Name', { key: 'Backspace' }));
    await click('button OK');
    await fill('textbox Name', 'left behind');
    page = await caller.call('browser_navigate', { url: /http\S+/.exec(page)![0] });
    await click('button OK');
    expect(hits()).toEqual(['one', 'two', '']);
  });

  test('the next field is not typed into while an answer is on its way that would wipe it', async () => {
    const slow = site.page('', { delayMs: 900 });
    await open(
      box('Item', 'b', `onchange="ask('${slow}',function(){el('a').value=''})"`) + box('Qty', 'a') + button('OK'),
    );
    await fill('textbox Item', 'Hinge');
    await fill('textbox Qty', '4');
    await click('button OK');
    expect(hits()).toEqual(['4']);
  });

  test('a list that leads to another page is not expected to keep its choice there', async () => {
    const menu = (next) => `<select title=Go name=go onchange="location='${next}'"><option>-<option>Orders</select>`;
    await open(menu(site.page(menu('') + button('OK', `hit('there')`))));
    page = await caller.showing(await caller.call('browser_select', at('select Go', { label: 'Orders' })), 'button OK');
    await click('button OK');
    expect(hits()).toEqual(['there']);
  });

  test('a character that the form cannot send stops it, and is named', async () => {
    await open(`<form>${box('Name', 'a')}${button('OK')}</form>`, { charset: 'gbk' });
    await fill('textbox Name', '김민');
    expect(await caller.refusal('VALUE_MISMATCH', 'browser_click', at('button OK'))).toContain('lacks "김민"');
    await fill('textbox Name', '陈大文');
    await click('button OK');
    expect(hits()).toEqual(['陈大文']);
  });

  test.each(['native', 'dom'])('the box that takes the focus for a field is filled, in mode %s', async (mode) => {
    await open(`<p>Minutes <span><input id=s value="30.00" onfocus="this.style.display='none';el('a').style.display='';el('a').focus()"
      ><input id=a value=30 style="display:none" onblur="el('s').value=(+this.value).toFixed(2);this.style.display='none';el('s').style.display=''"></span>${button('OK')}`);
    await fill('textbox Minutes', '45', mode);
    await click('button OK');
    expect(hits()).toEqual(['45']);
  });

  test('keys do not spill into the field to which the page moves the focus', async () => {
    await open(
      box('Area', 'a', `onkeyup="if(this.value.length==3)el('b').focus()"`) + box('Number', 'b', 'value=kept'),
    );
    expect(await caller.refusal('VALUE_MISMATCH', 'browser_fill', at('textbox Area', { value: '030555' }))).toContain(
      '"030"',
    );
    expect(await values()).toContain('Number = "kept"');
  });

  test('a box that hands its keys on to the screen has taken them, and one that drops them has not', async () => {
    await open(`<pre>Command: <span id=o></span></pre>${box('Keys', 'b', `onkeyup="el('o').innerHTML+=this.value;this.value=''"`)}
      ${box('Dead', 'a', `onkeyup="this.value=''"`)}`);
    expect(await fill('textbox Keys', 'DSPJOB')).toContain('Command: DSPJOB');
    await caller.refusal('VALUE_MISMATCH', 'browser_fill', at('textbox Dead', { value: 'DSPJOB' }));
  });

  test('a cell that shows a date in its own way has taken it', async () => {
    await open(`<table border=1><tr><th>Part<th>Due<tr><td>Anchor<td ondblclick="edit(this)">Apr 27, 2026</table>
      <script>function edit(c){c.innerHTML='<input>';var i=c.firstChild;i.focus();i.onblur=function(){c.innerHTML='May 1, 2026'}}</script>`);
    const ref = /\[(e\d+)\].*\ntotal/.exec(await caller.call('browser_find', { query: 'Apr 27' }))![1];
    expect(await caller.call('browser_fill', { ref, value: '5/1/2026' })).toContain('now shows "May 1, 2026"');
  });

  test.each([
    ["alert('P first');a.focus();a.select()", 'a.onblur=check'],
    ["a.focus();alert('P first')", "a.attachEvent?a.attachEvent('onblur',check):a.addEventListener('blur',check)"],
  ])('a field that complains whenever it is left can be corrected: %s', async (complain, bind) => {
    const script = `var a=document.getElementById('a');function check(){if(!/^P/.test(a.value)){${complain}}}${bind}`;
    await open(`${box('Code', 'a')}${box('Sum', 'b')}${button('OK')}<script>${script}</script>`);
    for (const code of ['X12', 'X13']) {
      await fill('textbox Code', code);
      await caller.refusal('DIALOG_OPEN', 'browser_fill', at('textbox Sum', { value: '5' }));
      expect(await caller.call('browser_alert', { action: 'accept' })).not.toContain('is open');
    }
    await fill('textbox Code', 'P1');
    await fill('textbox Sum', '5');
    await click('button OK');
    expect(hits()).toEqual(['P1']);
  });

  test('a dialog that no answer has shown is not answered', async () => {
    await open(
      button(
        'OK',
        `ask('/gate',function(){var x=new XMLHttpRequest();x.open('GET','/hit/asking');x.send('');if(confirm('Delete all?'))hit('deleted')})`,
      ),
    );
    await click('button OK');
    site.openGate();
    const accept = async () => (await caller.attempt('browser_alert', { action: 'accept' })).text;
    let told = '';
    while (!told || told.includes('NO_DIALOG')) told = await accept();
    expect(told).toMatch(/DIALOG_OPEN \(sent: no\).*Delete all/);
    expect(hits()).not.toContain('deleted');
    await accept();
    expect(hits()).toContain('deleted');
  });
});
