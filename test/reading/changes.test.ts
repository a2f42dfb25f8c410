// What an action reports on pages that move by themselves, post back, or wait for their server.
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { linesIn, sharedReader } from './support.ts';

const reader = sharedReader();
const MARQUEES = `<marquee id=news>News 0</marquee><div id=slide style="position:relative">Notice</div><p id=roll>Maintenance-tonight</p><p id=now></p>
  <script>var n=0,$=function(id){return document.getElementById(id)};setInterval(function(){n++;
  $('news').innerHTML='News '+n;$('slide').style.left=n%90+'px';$('now').innerHTML=new Date().toTimeString().slice(0,8)},30)</script>`;

test('marquees and clocks are no change, and do not keep a page from being ready', async () => {
  const roll = `var t=$('roll').innerHTML;$('roll').innerHTML=t.slice(1)+t.charAt(0)`;
  const page = await reader.open(
    `${MARQUEES}<button onclick="${roll};$('out').innerHTML='Saved'">Save</button><p id=out></p>`,
  );
  expect(linesIn(await reader.click(page, 'button Save'))).toEqual(['+ Saved']);
  expect(await reader.caller.call('browser_wait_ready', { stable_seconds: 1.5, seconds: 20 })).toContain('ready: true');
});

test('a postback gives what differs, and the new refs, and leaves the rest out', async () => {
  const url = reader.site.page(`<h1>Orders</h1><p>Terms apply</p><table><tr><th>No<th>Item<tr><td>1<td>Bolt</table>
    <form method=post>Qty <input name=q><input type=submit value=Post></form>
    <script>document.write(window.name ? '<p>Booked' : '<p>Draft');window.name=window.name ? '' : 'posted'</script>`);
  const page = await reader.caller.call('browser_navigate', { url });
  const answer = await reader.caller.showing(await reader.click(page, 'button Post'), 'Booked');
  expect(answer).toContain('top page loaded again, so its refs are new (4 unchanged lines left out)');
  expect(linesIn(answer)).toEqual(['@table 1 row', '@textbox Qty', '@button Post', '+ Booked', '- Draft']);
});

test('a postback that brings other rows gives them all, and one that changes a row gives that row', async () => {
  const url = reader.site
    .page(`<form method=post><input type=submit value=Post onclick="window.name+='x'"></form><h1>Orders</h1><p>Terms<p>Help</p>
    <script>var step=window.name.length,html='';for(var i=0;i<4;i++)html+='<tr><td><a href="#">A-'+(step&&i?i+5:i)+'</a><td>'+(step>1&&!i?'Paid':'Open');
    document.write('<table><tr><th>No<th>State'+html+'</table>');if(step>1)window.name=''</script>`);
  const queried = await reader.click(await reader.caller.call('browser_navigate', { url }), 'button Post');
  expect(linesIn(queried).slice(-4)).toEqual(['@A-0 | Open', '@A-6 | Open', '@A-7 | Open', '@A-8 | Open']);
  expect(linesIn(await reader.click(queried, 'button Post'))).toEqual([
    '@button Post',
    '@table 4 rows',
    '~ @A-0 | Paid',
  ]);
});

test('an action waits for a request that a script library counts, and says so if it is still open', async () => {
  const page = await reader.open(`<script>var Ajax={activeRequestCount:0};function ask(ms){Ajax.activeRequestCount++;
    if(ms)setTimeout(function(){Ajax.activeRequestCount--;document.getElementById('out').innerHTML='Found'},ms)}</script>
    <button onclick="ask(900)">Quick</button><button onclick="ask()">Slow</button><p id=out></p>`);
  expect(linesIn(await reader.click(page, 'button Quick'))).toEqual(['+ Found']);
  expect(await reader.click(page, 'button Slow')).toContain('still loading');
});

test('a login form that takes the place of a frame is a lapsed login', async () => {
  const login = reader.site.page('User <input> Password <input type=password><input type=submit value="Log in">');
  const page = await reader.open(
    `<a href="${login}" target=main>Orders</a><iframe name=main src="${reader.site.page('Welcome')}"></iframe>`,
  );
  expect(await reader.click(page, 'link Orders')).toContain('the login has probably lapsed');
});

test.each([
  ['XMLHttpRequest', "var x=new XMLHttpRequest;x.open('GET',url);x.onload=done;x.send()"],
  ['fetch', 'fetch(url).then(done)'],
])('an action waits for its %s', async (_, ask) => {
  const page = await reader.open(`<script>var url='${reader.site.page('', { delayMs: 900 })}';
    function done(){document.getElementById('out').innerHTML='Found'}</script><button onclick="${ask}">Ask</button><p id=out></p>`);
  const answer = await reader.click(page, 'button Ask');
  expect(linesIn(answer)).toEqual(['+ Found']);
  expect(answer).not.toContain('still loading');
});

test('a countdown does not make a dead button look alive', async () => {
  const page = await reader.open(`Ends in <b id=left>600</b> seconds<p><button>Dead</button>
    <script>setInterval(function(){document.getElementById('left').innerHTML--},1000)</script>`);
  await reader.caller.call('browser_wait_ready', { stable_seconds: 1.5 });
  expect(await reader.click(page, 'button Dead')).toContain('Nothing has changed yet');
});

test.each([
  ['ends when the subject changes under the same type', 'Leave', 'Ann: 3 days in May', 1, true],
  ['lasts when a status changes beside the same number', 'Draft', 'SO-101', 0, false],
])("a row's ref %s", async (_, first, second, changed, isStale) => {
  const page =
    await reader.open(`<table><tr><th>A<th>B<th>Do<tr id=row><td>${first}<td>${second}<td><a href="#">Approve</a>
    <tr><td>Other<td>SO-102<td></table><button onclick="document.getElementById('row').cells[${changed}].innerHTML='Something else'">Swap</button>`);
  await reader.click(page, 'button Swap');
  const { text } = await reader.caller.attempt('browser_click', { ref: refIn(page, 'Approve') });
  expect(text).toContain(isStale ? 'STALE_REF' : 'clicked');
});

test('fields that were filled after a postback are given with their new refs', async () => {
  const page = await reader.open(`<h1>Order</h1><p>Terms<p>Help</p><form method=post>
    <p>Region <select onchange="form.submit()"><option>East<option>West</select><p>Item <input name=item>
    <p>Note <input name=note><p><input type=submit value=Save></form>`);
  const fields = [
    { ref: refIn(page, 'select Region'), value: 'West' },
    { ref: refIn(page, 'textbox Item'), value: 'Bolt' },
  ];
  const answer = await reader.caller.call('browser_fill_many', { fields });
  expect(answer).toContain('loaded again');
  expect(await reader.caller.call('browser_fill', { ref: refIn(answer, 'textbox Item'), value: 'Nut' })).toContain(
    'filled',
  );
});

test.each([
  ['ends after its key', '@<td>SO-1<td>Bolt<td>5<td>Open', '', '~ @☑ | SO-1 | …'],
  ['keeps a key that comes late', '@<td>Bolt<td>5<td>SO-1<td>Open', '', '~ @☑ | Bolt | 5 | SO-1 | Open'],
  ['keeps a box that comes last', 'SO-1<td>Bolt<td>5<td>Open<td>@', '', '~ SO-1 | Bolt | 5 | Open | @☑'],
  [
    'is whole if more has changed',
    '@<td>SO-1<td>Bolt<td>5<td>Open',
    'parentNode.parentNode.cells[3].innerHTML=6',
    '~ @☑ | SO-1 | Bolt | 6 | Open',
  ],
])('a row that was ticked %s', async (_, cells, handler, line) => {
  const row = `<tr><td>${cells.replace('@', `<input type=checkbox onclick="${handler}">`)}`;
  const page = await reader.open(`<table><tr><th>A<th>B<th>C<th>D<th>E${row.replace('SO-1', 'SO-2')}${row}</table>`);
  expect(linesIn(await reader.click(page, '☐'))).toEqual([line]);
});

test('a complaint that scripted fields set off through a timer comes with the answer', async () => {
  const page = await reader.open(`A <input id=a> B <input><p id=out></p>
    <script>a.addEventListener('input',function(){setTimeout(function(){out.innerHTML='Too short'},85)})</script>`);
  const fields = ['A', 'B'].map((name) => ({ ref: refIn(page, `textbox ${name}`), value: 'x' }));
  expect(linesIn(await reader.caller.call('browser_fill_many', { fields, mode: 'dom' }))).toEqual(['+ Too short']);
});
