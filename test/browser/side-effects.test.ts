// Pages whose handlers do more than the action asked for. Each is judged by what the application received.
import { describe, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { shareBrowser } from '../support/shared-browser.ts';

const byId = (id: string) => `document.getElementById('${id}')`;
const SAVE = `<input type=button value=Save onclick="hit('save')">`;

describe.each(['chromium', 'ie'])('on %s', (engine) => {
  let caller, site;
  shareBrowser(engine, (parts) => ({ caller, site } = parts));

  let page: string;
  const open = async (markup: string) => (page = await caller.call('browser_navigate', { url: site.page(markup) }));
  const ref = (words: string) => refIn(page, words);
  const click = (words: string) => caller.call('browser_click', { ref: ref(words) });
  const fill = (words: string, value: string) => caller.call('browser_fill', { ref: ref(`textbox ${words}`), value });
  const fillMany = (values: object) =>
    caller.call('browser_fill_many', {
      fields: Object.entries(values).map(([name, value]) => ({ ref: ref(`textbox ${name}`), value })),
    });

  test('a line break in a value is not Enter', async () => {
    await open(`<body onkeydown="if(event.keyCode==13)hit('save')">Notes <textarea></textarea>`);
    await fill('Notes', 'a\nb');
    expect(site.hits('save')).toBe(0);
  });

  test('a field that posts back as it is left stops the click, so the form is sent once', async () => {
    const next = site.page('Posted back', { delayMs: 300 });
    await open(
      `<iframe name=f src="${site.page(`<form method=post action="${next}">Qty <input onchange="this.form.submit()"><input type=submit value=Save></form>`)}"></iframe>`,
    );
    await fill('Qty', '3');
    expect(await caller.refusal('STALE_REF', 'browser_click', { ref: ref('button Save') })).toMatch(
      /was not sent[^]*Posted back/,
    );
    expect(site.hits(next)).toBe(1);
  });

  test('a question or a mask that leaving a field raises stops the click', async () => {
    await open(`Qty <input onchange="confirm('Over the limit?')">${SAVE}`);
    await fill('Qty', '999');
    expect(await caller.refusal('DIALOG_OPEN', 'browser_click', { ref: ref('button Save') })).toMatch(
      /sent: no.*Over the limit/,
    );
    await caller.call('browser_alert', { action: 'dismiss' });

    const mask = `<div id=mask style="display:none;position:absolute;left:0;top:0;width:900px;height:300px;background:#eee"></div>`;
    await open(`Qty <input onchange="${byId('mask')}.style.display='block'">${SAVE}${mask}`);
    await fill('Qty', '0');
    expect(await caller.refusal('NOT_INTERACTABLE', 'browser_click', { ref: ref('button Save') })).toContain(
      'div#mask',
    );
    expect(site.hits('save')).toBe(0);
  });

  test('a filter that swaps the rows as it is left stops a click on one of them', async () => {
    await open(`Filter <input onchange="${byId('k')}.innerHTML='SO-7'">
      <table><tr><th>Order<th>Action<tr><td id=k>SO-1<td><a href="#" onclick="hit('delete')">Delete</a></table>`);
    await fill('Filter', '7');
    expect(await caller.refusal('STALE_REF', 'browser_click', { ref: ref('Delete') })).toContain('now shows "SO-7"');
    expect(site.hits('delete')).toBe(0);
  });

  test.each([
    ['is placed absolutely', 'position:absolute;top:32px;left:30px'],
    ['appears with the typing', 'display:none'],
  ])('a Save that %s is stopped by the alert of the field before it', async (_, style) => {
    const opened = await open(`Qty <input onkeyup="${byId('s')}.style.display=''" onchange="alert('Too many')">
      <input id=s type=button value=Save style="${style}" onclick="hit('save')">`);
    page = opened + (await fill('Qty', '9'));
    await caller.refusal('DIALOG_OPEN', 'browser_click', { ref: ref('button Save') });
    await caller.call('browser_alert', { action: 'accept' });
    expect(site.hits('save')).toBe(0);
  });

  test('a button that hides as it is pressed was not clicked, and is not said to be', async () => {
    await open(`<button onmousedown="this.style.display='none'" onclick="hit('save')">Save</button>`);
    await caller.refusal('OUTCOME_UNKNOWN', 'browser_click', { ref: ref('button Save') });
    expect(site.hits('save')).toBe(0);
  });

  test('a suggestion that closes when its field is left, and acts as the button goes down, can be picked', async () => {
    const list = (display: string) => `${byId('list')}.style.display='${display}'`;
    await open(`Customer <input onkeyup="${list('block')}" onblur="${list('none')}">
      <div id=list style="display:none" onmousedown="hit('pick');${list('none')}">Acme Trading</div>`);
    page = await fill('Customer', 'Ac');
    expect(await click('button Acme Trading')).toContain('- button Acme Trading');
    expect(site.hits('pick')).toBe(1);
  });

  test('filling several fields does not wipe one that was locked, and tells of a value that was undone', async () => {
    await open(`Code <input onkeyup="${byId('n')}.value='From master';${byId('n')}.readOnly=true"> Name <input id=n>`);
    expect(await fillMany({ Code: '1', Name: 'Mine' })).toMatch(/INCOMPLETE.*read-only/);
    expect(await caller.call('browser_snapshot', { include_values: true })).toContain('= "From master"');

    await open(`Price <input id=p> Item <input onkeyup="${byId('p')}.value='99'">`);
    expect(await fillMany({ Price: '5', Item: 'A' })).toContain(`${ref('textbox Price')} now holds "99"`);
  });

  test('a click reaches a handler inside a link, and a link whose content floats', async () => {
    await open(`<a href="#"><span id=s>Approve</span></a><p><a href="#" onclick="hit('float')"><span style="float:left">Query</span></a></p>
      <script>${byId('s')}.addEventListener('click',function(){hit('inner')},false)</script>`);
    await click('link Approve');
    await click('link Query');
    expect([site.hits('inner'), site.hits('float')]).toEqual([1, 1]);
  });

  test('a click on a row avoids the control at its centre', async () => {
    await open(`<table><tr><th>A<th>B<th>C<tr onclick="hit('row')"><td width=200>SO-1<td width=200><div id=d style="cursor:pointer">Delete</div><td width=200>Open</table>
      <script>${byId('d')}.addEventListener('click',function(){hit('delete')},false)</script>`);
    await click('row:');
    expect([site.hits('row'), site.hits('delete')]).toEqual([1, 0]);
  });

  test.each([
    ['<td>1<td><input id=k readonly value=SO-1>', 'value'],
    ['<td>Acme<td id=k>PO-1', 'innerHTML'],
    ['<td>Acme<td id=k>Bolts', 'innerHTML'],
  ])('a row of %s that shows another record ends its refs, and names the new one', async (cells, property) => {
    await open(`<table><tr><th>A<th>B<th>C<tr>${cells}<td><a href="#" onclick="hit('delete')">Delete</a></table>
      <button onclick="${byId('k')}.${property}='PO-3'">Next</button>`);
    await click('button Next');
    const refusal = await caller.refusal('STALE_REF', 'browser_click', { ref: ref('Delete') });
    expect(site.hits('delete')).toBe(0);
    await caller.call('browser_click', { ref: /now shows "PO-3".* it is (e\d+) now/.exec(refusal)?.[1] });
    expect(site.hits('delete')).toBe(1);
  });

  test('a select whose handler resets it says that the handler ran, and what it did', async () => {
    await open(
      `Go <select onchange="${byId('o')}.innerHTML='Jumped';this.selectedIndex=0"><option>-<option>Far</select><p id=o></p>`,
    );
    expect(await caller.refusal('VALUE_MISMATCH', 'browser_select', { ref: ref('select Go'), label: 'Far' })).toMatch(
      /handler has run[^]*\+ Jumped/,
    );
  });

  test('staying on a page that asked is not a page that is loading', async () => {
    await open(
      `<body onbeforeunload="return window.calm?undefined:'Unsaved'">Note <input><a href="${site.page('')}">Away</a><button onclick="window.calm=1">Calm</button>`,
    );
    await fill('Note', 'x');
    await click('link Away');
    expect(await caller.call('browser_alert', { action: 'dismiss' })).toContain('Nothing else changed');
    await click('button Calm');
  });

  test('a hidden token that a form puts into its URL is masked, and its action is not', async () => {
    await open(
      `<form action="${site.page('Found')}"><input type=hidden name=method value=listOrders><div style="display:none"><input type=hidden name=t value=9f8e7d6c5b4a></div><input type=submit value=Go></form>`,
    );
    for (const answer of [await click('button Go'), await caller.call('browser_status')])
      expect(answer).toContain('?method=listOrders&t=***');
  });

  test("a page's own open() is not run, and a password in a URL is masked", async () => {
    await open(
      `<script>function open(){hit('open')}</script><form action="${site.page('In')}">Key <input type=password name=p><input type=submit value=Go></form>`,
    );
    await caller.refusal('NOT_INTERACTABLE', 'browser_open_page', { url: site.page('') });
    await caller.call('browser_fill', { ref: ref('password Key'), value: 'marker' });
    expect(await click('button Go')).toContain('?p=***');
    expect(await caller.call('browser_status')).toContain('?p=***');
    expect(site.hits('open')).toBe(0);
  });
});
