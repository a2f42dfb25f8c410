// Filling, choosing, checking and submitting. Each is judged by what the application received.
import { describe, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { DROP_DOWN, GRID } from '../../src/selftest/scenarios/forms.ts';
import { shareBrowser } from '../support/shared-browser.ts';

const HELPERS = `<script>function el(id){return document.getElementById(id)}
  function ask(url,then){var x=new XMLHttpRequest();x.open('GET',url,true);x.onreadystatechange=function(){if(x.readyState==4)then()};x.send('')}</script>`;

describe.each(['chromium', 'ie'])('on %s', (engine) => {
  let standIn, caller, site, page: string;
  shareBrowser(engine, (parts) => ({ standIn, caller, site } = parts));

  const open = async (markup: string, options?) =>
    (page = await caller.call('browser_navigate', { url: site.page(HELPERS + markup, options) }));
  const ref = (words: string) => refIn(page, words);
  const found = async (query: string) => /\[(e\d+)\].*\ntotal/.exec(await caller.call('browser_find', { query }))?.[1];
  const on = (tool: string, words: string, args) => caller.call(`browser_${tool}`, { ref: ref(words), ...args });
  const refused = (code: string, tool: string, words: string, args) =>
    caller.refusal(code, `browser_${tool}`, { ref: ref(words), ...args });
  const fillMany = (values: object, mode?: string) =>
    caller.call('browser_fill_many', {
      fields: Object.entries(values).map(([words, value]) => ({ ref: ref(words), value })),
      mode,
    });
  const hits = () => site.requests.filter((url) => url.startsWith('/hit/')).map((url) => url.slice(5));
  const values = () => caller.call('browser_snapshot', { include_values: true });
  const slow = () => site.page('', { delayMs: 400 });

  describe('browser_set_checked', () => {
    test('refuses to uncheck a radio, and reports a prevented click', async () => {
      await open(`<label><input type=radio checked>One</label><button>Go</button>
        <label><input type=checkbox onclick="hit('box');return false">Locked</label>`);
      await refused('INVALID_ARGUMENT', 'set_checked', 'radio One', { checked: false });
      await refused('NOT_INTERACTABLE', 'set_checked', 'button Go', { checked: true });
      expect(await refused('VALUE_MISMATCH', 'set_checked', 'checkbox Locked', { checked: true })).toContain(
        'sent: yes',
      );
      expect(hits()).toEqual(['box']);
    });

    test('sets drawn boxes, and does not claim a state behind a dialog', async () => {
      await open(`<p><span class="checkbox_false" style="display:inline-block;width:16px;height:16px" onclick="this.className='checkbox_true'"></span>Sales
        <p><span role=checkbox aria-checked=true onclick="this.setAttribute('aria-checked','false')">Mail</span>
        <p><label><input type=checkbox onclick="return confirm('Sure?')">Asks</label>`);
      expect(await on('set_checked', 'checkbox Sales', { checked: true })).toMatch(/^checked[^]*Sales checked/);
      expect(await on('set_checked', 'checkbox Mail', { checked: false })).toMatch(/^unchecked[^]*Mail unchecked/);
      expect(await on('set_checked', 'checkbox Asks', { checked: true })).toMatch(/could not be read back[^]*Sure/);
      await caller.call('browser_alert', { action: 'dismiss' });
    });
  });

  describe('browser_select', () => {
    test('takes a value, or a label that only one option matches loosely', async () => {
      await open(
        `Unit <select onchange="hit(this.value)"><option>-<option value=a>　├ 财　务<option value=b>├ Twin<option value=c>└ Twin</select>`,
      );
      await on('select', 'select Unit', { label: '财务' });
      expect(await refused('INVALID_ARGUMENT', 'select', 'select Unit', { label: 'Twin' })).toContain('(value "c")');
      await refused('INVALID_ARGUMENT', 'select', 'select Unit', { label: '-', value: 'a' });
      await on('select', 'select Unit', { value: 'c' });
      expect(hits()).toEqual(['a', 'c']);
    });

    test('waits for an option that is on its way', async () => {
      await open(`City <select id=c disabled><option>-</select>
        <button onclick="setTimeout(function(){el('c').options[1]=new Option('Harbin');el('c').disabled=false},900)">Load</button>`);
      await on('click', 'button Load', {});
      expect(await on('select', 'select City', { label: 'Harbin' })).toContain('= Harbin');
    });

    test('lists the entries of a drawn list on a miss, and then uses the list that is open', async () => {
      await open(DROP_DOWN);
      expect(await refused('INVALID_ARGUMENT', 'select', 'textbox Area', { label: 'West' })).toContain(
        '"East", "East End"',
      );
      await on('select', 'textbox Area', { label: 'East End' });
      expect(hits()).toEqual(['pick']);
    });

    test('picks a whole suggestion from a list in another frame, and not the part that is marked', async () => {
      const entry = (name: string, markup: string) =>
        `<div onclick="hit('${name}');frames[0].document.forms[0].c.value=this.innerText;el('l').style.display='none'">${markup}</div>`;
      const form = site.page(`<form>Customer <input name=c onkeyup="parent.el('l').style.display='block'"></form>`);
      await open(
        `<iframe src="${form}"></iframe><div id=l style="display:none">${entry('long', '<b>Acme</b> Ltd')}${entry('short', '<b>Acme</b>')}</div>`,
      );
      await on('select', 'textbox Customer', { label: 'Acme' });
      expect(hits()).toEqual(['short']);
    });

    test('never clicks a button or a link, and tells of an entry that was not taken', async () => {
      await open(`<button onclick="hit('button')">Pick</button>
        Area <input readonly onclick="el('l').style.display='block'">
        <div id=l style="display:none"><div>Dead</div><button onclick="hit('button')">Delete</button><a href="#" onclick="hit('link')">Delete</a></div>`);
      await refused('NOT_INTERACTABLE', 'select', 'button Pick', { label: 'Delete' });
      await refused('INVALID_ARGUMENT', 'select', 'textbox Area', { label: 'Delete' });
      await refused('VALUE_MISMATCH', 'select', 'textbox Area', { label: 'Dead' });
      expect(hits()).toEqual([]);
    });
  });

  describe('browser_fill', () => {
    test('by script, fires each event once and in order', async () => {
      const handlers = ['focus', 'keyup', 'change', 'blur'].map((type) => `on${type}="hit('${type}')"`);
      await open(`Name <input ${handlers.join(' ')}>`);
      await on('fill', 'textbox Name', { value: 'x', mode: 'dom' });
      expect(hits()).toEqual(['focus', 'keyup', 'change', 'blur']);
    });

    test('sets a locked field only when forced', async () => {
      await open(`Day <input readonly> Old <input onfocus="this.blur()">`);
      for (const words of ['textbox Day', 'textbox Old'])
        expect(await refused('NOT_INTERACTABLE', 'fill', words, { value: '1' })).toContain('force: true');
      const fields = ['textbox Day', 'textbox Old'].map((words) => ({ ref: ref(words), value: '1', force: true }));
      expect(await caller.call('browser_fill_many', { fields })).toContain('filled and read back');
    });

    test('says what a mask kept, and fails if that is another value', async () => {
      await open(
        `Sum <input onblur="this.value='1,200.00'"> Digits <input onkeyup="this.value=this.value.replace(/\\D/g,'')">`,
      );
      expect(await on('fill', 'textbox Sum', { value: '1200', mode: 'dom' })).toContain('shows it as "1,200.00"');
      expect(await refused('VALUE_MISMATCH', 'fill', 'textbox Digits', { value: '1.5' })).toContain('"15"');
    });

    test('warns of what the encoding lacks, without giving a password away', async () => {
      await open('Name <input> Key <input type=password>', { charset: 'gbk' });
      expect(await on('fill', 'textbox Name', { value: '王한' })).toContain('(GBK) lacks "한"');
      const answer = await fillMany({ 'textbox Name': '王', 'password Key': '한' }, 'dom');
      expect(answer.match(/lacks.*? for e\d+/g)).toEqual([
        `lacks some characters in the value for ${ref('password Key')}`,
      ]);
    });

    test('says so when a cell grows no editor or keeps it open, and leaves a link in a cell alone', async () => {
      await open(
        GRID.replace(
          '</table>',
          `<tr><td>SO-3<td onclick="this.onclick=null;this.innerHTML='<input>'">33
        <tr><td>SO-4<td><a href="#" onclick="hit('delete')">Delete</a></table>`,
        ),
      );
      const fill = async (query: string) =>
        (await caller.attempt('browser_fill', { ref: await found(query), value: '5' })).text;
      expect(await fill('SO-1')).toMatch(/sent: yes.*no editor opened/);
      expect(await fill('Delete')).toMatch(/sent: no.*not a text field/);
      expect(await fill('33')).toContain('still open');
      expect(hits()).toEqual([]);
    });

    test('fills a cell through an editor that floats over it', async () => {
      await open(`<table><tr><th>Order<th width=200>Quantity<tr><td>SO-1<td id=c onclick="var s=el('e').style,r=this.getBoundingClientRect();s.left=r.left+'px';s.top=r.top+'px';s.display='';el('e').focus()">11<tr><td>SO-2<td>22</table>
        <input id=e style="display:none;position:absolute" onblur="el('c').innerHTML=this.value;this.style.display='none'">`);
      expect(await caller.call('browser_fill', { ref: await found('11'), value: '5' })).toContain('now shows "5"');
    });
  });

  describe('browser_fill_many', () => {
    const panel = (
      inner: string,
    ) => `<script>function swap(){ask('${slow()}',function(){el('p').innerHTML=el('t').value})}</script>
      Code <input onchange="hit('code');swap()"><div id=p>Name <input name=n></div><textarea id=t style="display:none">${inner}</textarea>`;

    test.each([undefined, 'dom'])('in mode %s, waits for a panel that is swapped', async (mode) => {
      await open(panel('Name <input name=n>'));
      expect(await fillMany({ 'textbox Code': '1', 'textbox Name': 'Ann' }, mode)).toContain('filled and read back');
      expect(await values()).toContain('Name = "Ann"');
      expect(hits()).toEqual(['code']);
    });

    test.each(['Owner <input name=n>', 'Name <input name=m>', '<p>Name <input name=n><p>Name <input name=n>'])(
      'does not take %s for the field that has gone',
      async (inner) => {
        await open(panel(inner));
        expect(await fillMany({ 'textbox Code': '1', 'textbox Name': 'Ann' }, 'dom')).toMatch(/INCOMPLETE.*surely/);
        expect(await values()).not.toContain('Ann');
      },
    );

    test('tells of a value that a postback has lost, and of a field that it has put in another row', async () => {
      const rows = (
        order: string,
      ) => `<form action="${next}">Note <input name=t> Go <input name=g onchange="this.form.submit()">
        <table><tr><th>Order<th>Quantity<tr><td>${order}<td><input name=q1><tr><td>SO-9<td><input name=q2></table></form>`;
      let next = '';
      next = site.page(rows('SO-2'));
      await open(rows('SO-1'));
      const quantity = /SO-1 \| \[(e\d+)\]/.exec(page)?.[1];
      const fields = [ref('textbox Note'), ref('textbox Go'), quantity].map((ref) => ({ ref, value: '5' }));
      const answer = await caller.call('browser_fill_many', { fields, mode: 'dom' });
      expect(answer).toContain(`${ref('textbox Note')} now holds ""`);
      expect(answer).toContain(`Stopped at ${quantity}`);
      expect(site.hits(next)).toBe(1);
    });

    test('waits for a swap that a handler has put off', async () => {
      await open(
        `Code <input onchange="setTimeout(function(){el('p').innerHTML='Name <input name=n>'},300)"><div id=p>Name <input name=n></div>`,
      );
      expect(await fillMany({ 'textbox Code': '1', 'textbox Name': 'Ann' }, 'dom')).toContain('filled and read back');
      await caller.call('browser_wait_ready', { stable_seconds: 0.5 });
      expect(await values()).toContain('Name = "Ann"');
    });

    test('touches nothing after a dialog, and says how far it got once that is answered', async () => {
      await open(`A <input> B <input onchange="alert('Too many')"> C <input>`);
      expect(await fillMany({ 'textbox A': '1', 'textbox B': '2', 'textbox C': '3' }, 'dom')).toMatch(
        /INCOMPLETE[^]*Too many/,
      );
      expect(await caller.call('browser_alert', { action: 'accept' })).toContain(`Not touched: ${ref('textbox C')}.`);
      expect(await values()).not.toContain('"3"');
    });

    test('fills what an earlier field unlocks late, and what lies under its calendar', async () => {
      await open(`<label><input type=checkbox onclick="setTimeout(function(){el('b').disabled=false},300)">Other</label>
        <p>Day <input id=b disabled onfocus="var r=this.getBoundingClientRect(),s=el('k').style;s.left=r.left+'px';s.top=r.bottom+'px';s.display=''"><p>End <input>
        <div id=k style="display:none;position:absolute;width:300px;height:200px;background:#eee">Calendar</div>`);
      expect(await fillMany({ 'checkbox Other': 'true', 'textbox Day': '1', 'textbox End': '2' })).toContain(
        'and read back',
      );
    });

    test('stops at a prevented box, and checks the values for boxes first', async () => {
      await open(
        `A <input onchange="hit('a')"><p><label><input type=checkbox onclick="return false">Locked</label><p>C <input onchange="hit('c')">`,
      );
      await expect(fillMany({ 'textbox A': '1', 'checkbox Locked': 'yes' })).rejects.toThrow('"true" or "false"');
      expect(await fillMany({ 'textbox A': '1', 'checkbox Locked': 'true', 'textbox C': '3' })).toMatch(
        /INCOMPLETE.*prevented/,
      );
      expect(hits()).toEqual(['a']);
    });

    test.runIf(engine === 'ie')('sends thirty fields in fewer scripts than fields', async () => {
      const kindOf = (n: number) => (n % 8 === 3 ? 'select' : n % 15 === 14 ? 'checkbox' : 'textbox');
      const markup = {
        select: '<select><option>-<option>true</select>',
        checkbox: '<input type=checkbox>',
        textbox: '<input>',
      };
      const numbers = [...Array(30).keys()];
      await open(`<table>${numbers.map((n) => `<tr><td>F${n}<td>${markup[kindOf(n)]}`).join('')}</table>`);
      standIn.commands.splice(0);
      const answer = await fillMany(Object.fromEntries(numbers.map((n) => [`${kindOf(n)} F${n}`, 'true'])), 'dom');
      expect(answer).toContain('filled and read back');
      expect(standIn.commands.filter(({ body }) => JSON.stringify(body).includes('batch')).length).toBeLessThan(20);
    });
  });

  describe('submitting', () => {
    test('a form with no button runs its check, after the field has been left', async () => {
      const done = site.page('Saved');
      await open(
        `<form action="${done}" onsubmit="hit('check');return this.q.value!=''">Query <input name=q onchange="hit('change')"></form>`,
      );
      await on('click', 'textbox Query', { action: 'submit' });
      expect(site.hits(done)).toBe(0);
      await on('fill', 'textbox Query', { value: 'x' });
      await caller.showing(await on('click', 'textbox Query', { action: 'submit' }), 'Saved');
      expect([...hits(), site.hits(done)]).toEqual(['check', 'change', 'check', 1]);
    });

    test('is refused where a person could not do it either', async () => {
      await open(`Loose <input><form>Off <input><input type=submit disabled></form>
        <form>Own <input><input type=button value=Save onclick="hit('save')"></form>`);
      const refusal = (name: string) => refused('NOT_INTERACTABLE', 'click', `textbox ${name}`, { action: 'submit' });
      expect(await refusal('Loose')).toContain('in no form');
      expect(await refusal('Off')).toContain('disabled');
      expect(await refusal('Own')).toContain('no submit button');
    });
  });
});
