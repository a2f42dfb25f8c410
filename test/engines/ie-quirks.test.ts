// What IEDriver's source shows that it does unasked, and that the engine must steer around.
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { ieForTest } from '../support/server.ts';

test('an editor in design mode takes keys without being entered, and so stays an editor', async () => {
  const { caller, site } = await ieForTest(8);
  const editor = site.page(`<body onload="document.designMode='on'" onclick="hit('click')"><p>Draft</p>`);
  const page = await caller.call('browser_start', {
    url: site.page(`<iframe name=notice src="${editor}"></iframe>
      <button onclick="var d=frames[0].document;hit(d.designMode.toLowerCase());hit(d.body.innerText)">Send</button>`),
  });
  const ref = refIn(page, 'textbox notice?');
  expect(await caller.refusal('UNSUPPORTED', 'browser_click', { ref, mode: 'native' })).toMatch(/sent: no.*"dom"/);
  await caller.call('browser_click', { ref });
  await caller.call('browser_fill', { ref, value: 'Final' });
  await caller.call('browser_press_key', { ref, key: 'END', modifiers: ['CONTROL'] });
  await caller.call('browser_press_key', { ref, key: 'BACKSPACE', times: 2 });
  await caller.call('browser_click', { ref: refIn(page, 'button Send') });
  expect([site.hits('on'), site.hits('off'), site.hits('Fin')]).toEqual([1, 0, 1]);
});

test('a mask that moves the caret from a timer is given time between the keys', async () => {
  const { caller, site } = await ieForTest(11);
  const url = site.page(`Code <input onchange="hit(value)"
    oninput="var box=this;setSelectionRange(0,0);setTimeout(function(){box.setSelectionRange(99,99)},10)"><button>Save</button>`);
  const page = await caller.call('browser_start', { url });
  await caller.call('browser_fill', { ref: refIn(page, 'textbox Code'), value: 'Ab-12号' });
  await caller.call('browser_click', { ref: refIn(page, 'button Save') });
  expect(site.requests.map(decodeURI).filter((path) => path.startsWith('/hit/'))).toEqual(['/hit/Ab-12号']);
});

test('clicks that follow one another do not become a double click', async () => {
  const { standIn, caller, site } = await ieForTest(11);
  // The box at its centre has the row clicked at an offset, by the actions command.
  const row = `<table width=300><tr onclick="hit('row')"><td align=center>Order 1 <input type=checkbox> of today</table>`;
  const ref = /\[(e\d+)\]/.exec(await caller.call('browser_start', { url: site.page(row) }))![1];
  for (const action of ['click', 'click', 'double'])
    await caller.call('browser_click', { ref, action, mode: 'native' });
  expect(standIn.commands.filter(({ name }) => name === 'actions')).toHaveLength(3);
  expect([standIn.violations, site.hits('row')]).toEqual([[], 4]);
});

test('the black picture that a hidden tab gives is an error, and a dark page is not', async () => {
  const { caller, site } = await ieForTest(11);
  await caller.call('browser_start', { url: site.page('<body bgcolor=black>') });
  expect(await caller.refusal('NOT_INTERACTABLE', 'browser_screenshot')).toContain('all black');
  await caller.call('browser_navigate', { url: site.page('<body bgcolor=black text=#000010>.') });
  expect((await caller.attempt('browser_screenshot')).png).not.toBeNull();
});

test.each([7, 11] as const)(
  'in mode %i, a chord that comes without its modifier is stopped, and not called pressed',
  async (mode) => {
    const { standIn, caller, site } = await ieForTest(mode);
    const url = site.page(`Code <input onkeydown="if(event.keyCode==81&&event.ctrlKey)hit('chord')">`);
    const ref = refIn(await caller.call('browser_start', { url }), 'textbox Code');
    const chord = { ref, key: 'q', modifiers: ['CONTROL'] };
    expect(await caller.call('browser_press_key', chord)).toContain('pressed CONTROL+q');
    standIn.inject({ kind: 'bareKeys' });
    expect(await caller.refusal('OUTCOME_UNKNOWN', 'browser_press_key', chord)).toContain('without its modifiers');
    expect(await caller.call('browser_snapshot', { include_values: true })).not.toMatch(/"q"|filled/);
    expect(site.hits('chord')).toBe(1);
  },
);

test('a driver that is blocked for 11 s, looking for a new window, does not cost the click its changes', async () => {
  const { standIn, caller, site } = await ieForTest(11);
  const url = site.page(
    `<button onclick="hit('print');this.nextSibling.innerHTML='Report made'">Print</button><p></p>`,
  );
  const ref = refIn(await caller.call('browser_start', { url }), 'button Print');
  const match = ({ body }) => site.hits('print') > 0 && /"op":"(status|capture)"/.test(body.args[0]);
  standIn.inject({ kind: 'hang', command: 'execute', match, ms: 11_000 });
  expect(await caller.call('browser_click', { ref })).toContain('+ Report made');
});
