// browser_read, browser_extract, browser_find and browser_inspect_element, which must answer alike on every engine.
// The scenario suite takes them through the other document modes.
import { describe, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { json, serverForTest, siteForTest } from '../support/server.ts';
import { bodyOf, grid, serving } from './reading-support.ts';

const FORMATS = ['markdown', 'html', 'text', 'links', 'forms', 'metadata'];
const TOKEN = 'tokenMarker0123456789';

describe.each([
  ['Chromium', null],
  ['mode 5', 5],
] as const)('on %s', (_, mode) => {
  const { stage, call, open, read, find, extract } = serving(mode);

  test('markdown flattens layout, keeps a grid and leaves out what is hidden', async () => {
    await open(`<base href="/app/"><table><tr><td colspan=2><h2>Orders</h2><tr><td><ul><li><a href="a.do?q=1">Open</a>
      <ul><li>Sub</ul><li><a href="javascript:go()">Run</a></ul><td><p>A <b>bold </b>word<span style="display:none">no</span>
      <i style="visibility:hidden">no</i></p>${grid(2)}</table>`);
    expect((await read()).join('\n')).toBe(
      `## Orders\n\n- [Open](/app/a.do?q=1)\n  - Sub\n- Run\n\nA **bold** word\n\n` +
        '| No | Customer | Action |\n|---|---|---|\n| SO-0 | Firm 0 | Delete |\n| SO-1 | Firm 1 | Delete |',
    );
    expect(await read({ format: 'text', selector: '#grid' })).toEqual([
      'No\tCustomer\tAction',
      'SO-0\tFirm 0\tDelete',
      'SO-1\tFirm 1\tDelete',
    ]);
  });

  test('html has every attribute, hidden elements, and what the fields hold now', async () => {
    const page = await open(`<div id=box _id=7 class="a b">Qty <input name=q value=1><input type=checkbox checked
      disabled><a href="../x" onclick="go('a')">&lt;b&gt;</a><span style="display:none">gone</span><!-- note --></div>`);
    await call('fill', { ref: refIn(page, 'textbox Qty'), value: '25' });
    const [html] = await read({ format: 'html', selector: '#box' });
    expect(html.replace(/display: none;/, 'display:none')).toBe(
      '<div id="box" _id="7" class="a b">Qty <input name="q" value="25"><input type="checkbox" checked disabled>' +
        `<a href="../x" onclick="go('a')">&lt;b></a><span style="display:none">gone</span></div>`,
    );
  });

  test('forms gives names and refs, also for a form that lies between a table and its rows', async () => {
    await open(`<table><form name=f action=save.do method=POST><input type=hidden name=t value=1>
      <tr><td>姓　名：<td><input name=n value=张三> *<tr><td>区域<td><select name=r><option value=1>华东<option selected>华南</select>
      <tr><td><td><input type=submit value=保存></form></table><p><label><input type=checkbox name=k value=y>同意</label>`);
    expect(await read({ format: 'forms' })).toEqual([
      `form "f" post ${stage.site.origin}/save.do`,
      '  [e] textbox 姓名 required = "张三" (n)',
      '  [e] select 区域 = 华南 (2 options) (r)',
      '    options: "华东"=1, "华南"',
      '  [e] button 保存',
      'outside any form:',
      '  [e] checkbox 同意 unchecked (k=y)',
    ]);
  });

  test('metadata has the mode, the charset and the structured data', async () => {
    await open(
      `<title>订单</title><meta name=Keywords content=a><meta property=og:image content=1><meta property=og:image content=2>
      <meta name=twitter:card content=s><meta name=csrf content=x><link rel=canonical href=/c>
      <script type="application/ld+json">{"a":1}</script>Text`,
      { charset: 'gbk' },
    );
    expect(await read({ format: 'metadata' })).toEqual([
      expect.stringMatching(/^url: http/),
      'title: 订单',
      ...(mode ? [`document_mode: ${mode}`] : []),
      'charset: gbk',
      `meta: {"x-ua-compatible":"IE=${mode ?? 11}","keywords":"a"}`,
      'open_graph: {"image":["1","2"]}',
      'twitter_card: {"card":"s"}',
      `links: {"canonical":"${stage.site.origin}/c"}`,
      'json_ld: ["{\\"a\\":1}"]',
    ]);
  });

  test('every tool reaches a frame of another origin, and browser_frame narrows them', async () => {
    const { site, other } = stage;
    const far = other.page(`<h1>Far</h1><a id=go href="javascript:hit('far')">Go</a>`);
    const near = site.page('<h1>Near</h1><a href="n.do">Stay</a>');
    await open(`<h1>Top</h1><iframe name=far src="${far}"></iframe><iframe name=near src="${near}"></iframe>`);
    expect(await extract({ all: ['h1'], id: { selector: 'a', attr: 'id' } })).toEqual({
      all: ['Top', 'Far', 'Near'],
      id: 'go',
    });
    expect(await read({ format: 'html', selector: 'h1' })).toEqual([
      ...['<h1>Top</h1>', 'frame far', '<h1>Far</h1>', 'frame near', '<h1>Near</h1>'],
    ]);
    expect(await read({ format: 'links' })).toEqual([
      ...['frame far', '[e] Go -> (script)', 'frame near', `[e] Stay -> ${site.origin}/n.do`],
    ]);
    const ref = refIn(await call('find', { by: 'xpath', query: '//a[@id="go"]' }), 'link Go');
    expect(await call('inspect_element', { ref })).toContain('frame: far\ncss: #go\n');
    await call('click', { ref });
    await expect.poll(() => other.hits('far')).toBe(1);

    await call('frame', { name: 'far' });
    expect(await extract({ all: ['h1'] })).toEqual({ all: ['Far'] });
    expect(await read({ format: 'text' })).toEqual(['frame far', 'Far', '', 'Go']);
    await call('frame');
  });

  test('no answer has a password or a hidden value, wherever the page has put it', async () => {
    const page = await open(`<meta name=description content=${TOKEN}><form>
      <input type=hidden name=a value=marker data-old=marker><input type=HIDDEN name=b value=${TOKEN}>
      Key <input type=password id=key value=marker-1 oldvalue=marker><input style="display:none" value=marker>
      <textarea style="display:none">marker</textarea><a id=link href="x.do?t=${TOKEN}" onclick="go('marker-1')">Link</a></form>
      <div style="display:none">${TOKEN}</div><script>var p = 'marker'</script><!-- marker -->
      <noscript><input type=hidden value=marker></noscript><iframe srcdoc="<input type=hidden value=marker>"></iframe>
      <object><param name=Password value=marker></object>`);
    const values = ['value', 'data-old', 'oldvalue', 'href', 'onclick', 'content', 'srcdoc'];
    const fields = { text: '', ...Object.fromEntries(values.map((attr) => [attr, { attr }])) };
    const answers = [
      await call('extract', { schema: { all: [{ selector: '*', fields }] } }),
      await call('inspect_element', { ref: refIn(page, 'password Key') }),
      await call('inspect_element', { ref: refIn(page, 'link Link') }),
    ];
    for (const format of FORMATS) answers.push(await call('read', { format }));
    expect(answers.join('\n')).toContain('x.do?t=***');
    expect(answers.join('\n')).not.toMatch(/marker/i);
    // Nor can a selector be used to guess one.
    expect(await extract({ all: ['[value^=m]'] })).toEqual({ all: [] });
  });

  test('a password that the page has revealed stays masked where it was copied', async () => {
    const page =
      await open(`<div id=box><input type=password value=marker-1></div><a id=link href="x.do?p=marker-1">Link</a>
      <button onclick="box.firstChild.type = 'text'">Show</button>`);
    await call('click', { ref: refIn(page, 'button Show') });
    const answer = await call('read', { format: 'html' });
    expect(answer).toContain('x.do?p=***');
    expect(answer).not.toMatch(/marker/);
  });

  test('selectors that mode 5 has never heard of', async () => {
    await open(`<ul><li class="x y" _k=1>One<li>Two <input TYPE=CHECKBOX checked title=Tick><li>Three</ul>`);
    const css = (query) => find({ by: 'css', query });
    expect(await css('li:not(.y):nth-last-child(1)')).toEqual(['[e] li Three']);
    expect(await css('li:has(input[type=checkbox]:checked)')).toEqual(['[e] li Two']);
    expect(await css('[_k="1"]')).toEqual(['[e] li One']);
    expect(await find({ by: 'xpath', query: '//LI[@_k=1]/following-sibling::li[last()]/text()' })).toEqual([
      '[e] li Three',
    ]);
  });

  test('a hit among the folded rows shows its row, whose link can be clicked', async () => {
    await open(grid(400, (n) => (n === 333 ? 'ｶﾞｽ　<b>１２</b>号' : '')));
    const found = await call('find', { query: 'ガス12号' });
    expect(bodyOf(found)).toEqual([
      'columns: No | Customer | Action',
      'row: SO-333 | ｶﾞｽ １２号 | [e] Delete',
      '  [e] td ｶﾞｽ １２号',
    ]);
    await call('click', { ref: refIn(found, 'Delete') });
    await expect.poll(() => stage.site.hits('row333')).toBe(1);
    expect(await find({ by: 'css', query: 'tr:nth-child(300) > :first-child' })).toContain('  [e] td SO-298');
  });

  test('the selector and the XPath of each element lead back to it', async () => {
    await open(
      `<div id=twin><p>a</p><div id=twin><p>b<p name="x$1">c</div><p id="1 a">d</div><o:p><b>e</b></o:p><p id='q"'>f`,
    );
    const refs = (await call('find', { by: 'css', query: 'body *' })).match(/e\d+(?=\])/g)!;
    expect(refs).toHaveLength(9);
    for (const ref of refs) {
      const details = await call('inspect_element', { ref });
      for (const by of ['css', 'xpath']) {
        const query = new RegExp(`^${by}: (.*)`, 'm').exec(details)![1];
        expect(await call('find', { by, query })).toMatch(new RegExp(String.raw`^ {2}\[${ref}\].*\ntotal: 1$`));
      }
    }
  });
});

describe('on any engine', () => {
  const { stage, call, refusal, open, stayOn, read, find, extract } = serving(null);

  async function pages(name: string, args: object) {
    const answers = [await call(name, args)];
    for (let next; (next = /next_offset: (\d+)/.exec(answers.at(-1)!)?.[1]);)
      answers.push(await call(name, { ...args, offset: Number(next) }));
    expect(answers.length).toBeGreaterThan(1);
    expect(answers.join('\n')).not.toMatch(/^cut:/m);
    return answers.join('\n');
  }

  test('paging gives each row once, in every format', async () => {
    await open(grid(700, () => '宏远贸易有限公司华东分公司'));
    const orders = Array.from({ length: 700 }, (_, n) => `SO-${n}`);
    for (const format of ['markdown', 'text', 'html'])
      expect((await pages('read', { format })).match(/SO-\d+/g)).toEqual(orders);
    expect(new Set((await pages('read', { format: 'links', limit: 400 })).match(/\[e\d+\]/g)).size).toBe(700);
    const schema = { rows: [{ selector: 'tr + tr', fields: { cells: ['td'] } }] };
    expect((await pages('extract', { schema })).match(/SO-\d+/g)).toEqual(orders);
  });

  test('page text passes for neither Markdown, a ref nor a line of ours', async () => {
    await open(
      '<p># a *b* [c](d) &lt;i&gt; ORDER_NO [e1]</p><p>1. one</p><pre>```\nnotice: x\u2028frame y\n[e2]</pre>',
    );
    expect(await read()).toEqual([
      ...['\\# a \\*b\\* \\[c\\](d) \\<i> ORDER_NO (e1)', '', '1\\. one', ''],
      ...['````', '```', 'notice: x', 'frame y', '(e2)', '````'],
    ]);
    const answers = [await call('extract', { schema: { all: ['p, pre'] } })];
    for (const format of ['markdown', 'text', 'html']) answers.push(await call('read', { format }));
    expect(answers.join('\n')).not.toMatch(/^(notice|frame)|\[e\d\]/m);
  });

  test('a ref scopes every tool', async () => {
    await open('<div id=a><p>Same</p></div><div id=b><p>Same</p><p>More</p></div>');
    const ref = refIn(await call('find', { by: 'id', query: 'b' }), 'div');
    expect(await read({ ref })).toEqual(['Same', '', 'More']);
    expect(await read({ ref, selector: 'p:first-child', format: 'html' })).toEqual(['<p>Same</p>']);
    expect(await extract({ own: '', all: ['> p'] }, { ref })).toEqual({ own: 'Same More', all: ['Same', 'More'] });
    for (const [by, query] of [
      ['text', 'same'],
      ['css', 'div p:first-child'],
      ['xpath', '//p[1]'],
      ['xpath', './p[1]'],
    ])
      expect(await find({ by, query, region: ref })).toEqual(['[e] p Same']);
  });

  test('the schema language', async () => {
    await open('<h1> A\n title </h1><ul><li id=x><a href=/a>One</a><img src=p.gif><li>Two<br>lines<li>Three</ul>');
    const fields = {
      own: '',
      id: { attr: 'ID' },
      link: { selector: 'a', attr: 'href' },
      pictures: [{ selector: 'img', attr: 'src' }],
    };
    const schema = {
      title: 'h1',
      none: 'h2',
      empty: ['h2'],
      list: { selector: 'ul', fields: { items: [{ selector: 'li', limit: 2, fields }] } },
    };
    const { origin } = stage.site;
    const items = [
      { own: 'One', id: 'x', link: `${origin}/a`, pictures: [`${origin}/p.gif`] },
      { own: 'Two lines', id: null, link: null, pictures: [] },
    ];
    expect(await extract(JSON.stringify(schema))).toEqual({ title: 'A title', none: null, empty: [], list: { items } });
  });

  test.each([
    ['find', { by: 'css', query: 'p[' }, 'is not a CSS selector: Expected name'],
    ['find', { by: 'css', query: 'p >' }, 'it ends in a combinator'],
    ['find', { by: 'css', query: 'p:shiny' }, 'Unknown pseudo-class :shiny'],
    ['find', { by: 'css', query: '//p' }, 'It looks like XPath'],
    ['find', { by: 'xpath', query: '//p[1' }, 'square brackets do not pair up'],
    ['find', { by: 'xpath', query: 'count(//p)' }, 'gives a value'],
    ['find', { by: 'xpath', query: '//p[ends-with(., "a")]' }, 'ends-with'],
    ['find', { query: '\u200b　' }, 'must not be blank'],
    ['read', { selector: '#box > table' }, '"#box" matches 1, with "div#box", "p"'],
    ['extract', { schema: '{"a":' }, 'schema is not JSON'],
    ['extract', { schema: '{}' }, 'at least one key'],
    [
      'extract',
      { schema: { a: [{ selector: 'p', fields: { b: 'p[' } }] } },
      'schema.a.fields.b: "p[" is not a CSS selector',
    ],
    ['extract', { schema: { a: { selecter: 'p' } } }, 'unknown key "selecter"'],
    ['extract', { schema: { type: 'object', properties: { a: { type: 'string' } } } }, 'is a JSON Schema'],
    ['extract', { schema: { a: 'h1' } }, 'Every value is null. Nothing matches "h1". There is "div#box"'],
  ])('%s %j names the cause', async (name, args, cause) => {
    await stayOn('<div id=box><p>Text</p></div>');
    expect(await refusal('INVALID_ARGUMENT', name, args)).toContain(cause);
  });

  test('a schema that multiplies is refused, and an XPath without end is stopped', async () => {
    await open('<div>text'.repeat(200));
    const nested = (depth: number) => [{ selector: '*', ...(depth && { fields: { a: nested(depth - 1) } }) }];
    expect(await refusal('INVALID_ARGUMENT', 'extract', { schema: { a: nested(8) } })).toContain('does not fit');
    await refusal('TIMEOUT', 'find', { by: 'xpath', query: '//*[//*[//*[//*[//*]]]]' });
    expect(await call('find', { query: 'text', limit: 1 })).toContain('total: 200');
  });
});

test('as JSON, and within --allow-origin', async () => {
  const [site, other] = [await siteForTest(), await siteForTest()];
  const caller = await serverForTest(['--output', 'json', '--read-only', '--allow-origin', site.origin]);
  const url =
    site.page(`<table><tr><td>Area *<td><select id=area _k=1><option value=e>East<option selected>West</select></table>
    ${grid(2)}<iframe name=out src="${other.page('<h1>marker</h1>')}"></iframe>`);
  await caller.call('browser_start', { url });
  const [{ ref }] = (await json(caller, 'browser_find', { by: 'label', query: 'area' })).matches;
  expect(await json(caller, 'browser_inspect_element', { ref })).toEqual({
    ...{ tag: 'select', frame_url: url, id: 'area', name: null, type: null, href: null, src: null, title: null },
    ...{ alt: null, onclick: null, onchange: null, target: null, attributes: { id: 'area', _k: '1' } },
    ...{ role: 'select', label: 'Area', state: ['required'], value: 'West', frame: null, total_options: 2 },
    ...{ css: '#area', xpath: '//*[@id="area"]', bounds: expect.objectContaining({ width: expect.any(Number) }) },
    options: [
      { text: 'East', value: 'e' },
      { text: 'West', value: 'West', selected: true },
    ],
  });
  expect((await json(caller, 'browser_find', { query: 'SO-1' })).matches).toMatchObject([
    { tag: 'td', label: 'SO-1', row: ['SO-1', 'Firm 1', expect.stringMatching(/^\[e\d+\] Delete$/)] },
  ]);
  expect(await json(caller, 'browser_read', { format: 'forms' })).toMatchObject({
    fields: [{ ref, label: 'Area', value: 'West', form: null }],
    unread: [expect.stringContaining('outside --allow-origin')],
  });
  expect(await json(caller, 'browser_extract', { schema: '{"all":["h1"]}' })).toMatchObject({ result: { all: [] } });
  for (const format of FORMATS) expect(await caller.call('browser_read', { format })).not.toContain('marker');
});
