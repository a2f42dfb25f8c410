import { describe, expect, test } from 'vitest';
import { byId, classicServer, idsOf, note, number, snapshotWith, text } from './classic.ts';

const classic = classicServer();
const { call, refusal, visit, open, openThen, find, hits } = classic;
const repeat = (length: number, make: (n: number) => string) => Array.from({ length }, (_, n) => make(n)).join('');

describe('a snapshot', () => {
  test('has exactly its keys, and so has a control', async () => {
    const style = 'position:absolute;left:10.5px;top:20.25px;width:30.5px;height:40px;box-sizing:border-box';
    const url = classic.site
      .page(`<title>订单</title>Hello <input id=a name=n type=TEXT value=v readonly style="${style}">
      <select disabled><option>One<option selected>Two</select>`);
    const raw = await classic.caller.call('browser_navigate', { url });
    expect(raw).toBe(JSON.stringify(JSON.parse(raw), null, 2));
    const ref = expect.stringMatching(/^r\d+e\d$/);
    const bounds = { x: 10.5, y: 20.25, width: 30.5, height: 40 };
    const input = { ref, tag: 'input', type: 'TEXT', id: 'a', name: 'n', label: '', bounds };
    const select = { ref, tag: 'select', type: null, id: '', name: null, label: 'Two' };
    const anywhere = { x: number, y: number, width: number, height: number };
    const controls = [
      { ...input, enabled: true, readonly: true, selected_option: null },
      { ...select, bounds: anywhere, enabled: false, readonly: false, selected_option: 'Two' },
    ];
    expect(JSON.parse(raw)).toEqual(
      snapshotWith({ url, frame_url: url, title: '订单', text: 'Hello Two', controls, total_controls: 2 }),
    );
  });

  test('gives values only when asked, and never a password', async () => {
    await visit(`<input id=plain value=v><input id=empty><input id=password type=password value=secret>
      <input type=hidden value=secret><textarea id=long>${'x'.repeat(4001)}</textarea><button id=button value=b>B</button>
      <select id=list><option value=1>One</select><input id=box type=checkbox checked><input id=radio type=radio value=r>`);
    const snapshot = await call('browser_snapshot', { include_values: true });
    expect(JSON.stringify(snapshot)).not.toContain('secret');
    const having = (key: string) =>
      byId(
        snapshot.controls.filter((control: object) => key in control),
        key,
      );
    expect(having('value')).toEqual({
      plain: 'v',
      empty: '',
      long: 'x'.repeat(4000),
      list: '1',
      box: 'on',
      radio: 'r',
    });
    expect(having('checked')).toEqual({ box: true, radio: false });
  });

  test('lists what is a control, in document order', async () => {
    const { controls } = await visit(`<body id=body onclick=";"><a id=anchor>a</a><button id=button></button>
      <input id=input><select id=select></select><textarea id=textarea></textarea><iframe id=iframe srcdoc="<a>x</a>"></iframe>
      <table id=table><tr><td id=tab tabID=1>x<td tabID="">x<td>x</table><div tabID=1>x</div>
      <i id=role1 role=button>x</i><i id=role2 role=tab>x</i><i id=role3 role=option>x</i>
      <i role=Button>x</i><i role=link>x</i><i role="button link">x</i><i onmousedown="" tabindex=0 style="cursor:pointer">x</i>
      <div id=q_completionListElem><div id=suggestion><div>x</div></div><p>x</div><div id=q_completionListElem2><div>x</div></div>
      <b id=onclick onclick=";">x</b><b id=scripted>x</b><script>scripted.onclick = function () {}</script>
      <a style="display:inline-block"></a><input type=hidden><a style="display:none">x</a><a style="visibility:hidden">x</a><p hidden><a>x</a></p>
      <p style="visibility:hidden"><a>x</a><a id=shown style="visibility:visible">x</a></p>
      <a id=flat style="display:block;height:0"></a>
      <a id=away style="position:absolute;left:-999px;opacity:0">x</a>`);
    expect(idsOf(controls).join(' ')).toBe(
      'body anchor button input select textarea iframe table tab role1 role2 role3 suggestion onclick shown flat away',
    );
  });

  test.each([
    ['<b onclick="">x</b>', 1],
    // The Python server lists this one, which nobody can see.
    ['<a style="visibility:collapse">x</a>', 0],
  ])('%s counts as %i', async (markup, count) => {
    expect((await visit(markup)).total_controls).toBe(count);
  });

  test('labels a control by the first rule that gives words', async () => {
    const row = (caption: string, control: string) => `<table><tr><td>${caption}<td>${control}</table>`;
    const LABELS: Record<string, [string, string]> = {
      aria: ['<input id=aria aria-label=Aria title=Title>', 'Aria'],
      title: ['<input id=title aria-label="" title=Title alt=Alt>', 'Title'],
      alt: ['<label for=alt>For</label><input id=alt alt=Alt>', 'Alt'],
      first: ['<label for=first>One</label><label for=first>Two</label><input id=first type=submit value=V>', 'One'],
      submit: [row('Cell', '<input id=submit type=submit value=Send>'), 'Send'],
      button: ['<input id=button type=button value=Push>', 'Push'],
      reset: ['<input id=reset type=reset value=Undo>', 'Undo'],
      cell: [row('<b>客户</b>名称：<i hidden>x</i>', '<span><input id=cell value=V></span>'), '客户 名称：'],
      list: [row('Region', '<select id=list><option>East</select>'), 'Region'],
      wide: [row('c'.repeat(121), '<textarea id=wide></textarea>'), 'c'.repeat(120)],
      link: [row('Cell', '<a id=link>Own <b>text</b></a>'), 'Own text'],
      image: ['<a id=image><img alt=Alt title=Title><img alt=Second>Own</a>', 'Alt'],
      imageTitle: ['<a id=imageTitle><img title=Title>Own</a>', 'Title'],
      long: [`<a id=long title=${'t'.repeat(301)}>x</a>`, 't'.repeat(300)],
      wrapped: ['<label>Wrap <input id=wrapped placeholder=Hint value=V></label>', ''],
      area: ['<textarea id=area>Typed</textarea>', ''],
    };
    const cases = Object.entries(LABELS);
    const { controls } = await visit(cases.map(([, [markup]]) => markup).join(''));
    expect(byId(controls, 'label')).toMatchObject(Object.fromEntries(cases.map(([id, [, label]]) => [id, label])));
  });

  test('joins the visible text nodes with one space', async () => {
    const { text } = await visit(`<title>no</title><p>  one \n two<b>th</b>ree<br>four</p><pre>five\n  six</pre>
      <script>'no'</script><style>no {}</style><noscript>no</noscript><input value=no><textarea>no</textarea><!-- no -->
      <p style="display:none">no</p><p style="visibility:hidden">no<b style="visibility:visible">no</b></p>
      <select><option>no<option selected>seven</select><iframe srcdoc=no></iframe><p>[e1] &lt;eight&gt;&nbsp; nine`);
    expect(text).toBe('one two th ree four five six seven [e1] <eight> nine');
  });

  test('pages its controls, with no cap on the size', async () => {
    const first = await visit(repeat(205, (n) => `<a id=a${n} title=${'t'.repeat(300)}>x</a> `));
    expect([first.controls.length, first.total_controls, first.next_offset]).toEqual([200, 205, 200]);
    for (const [args, ids, next_offset] of [
      [{ offset: 200, limit: 2 }, ['a200', 'a201'], 202],
      [{ offset: 203, limit: 2 }, ['a203', 'a204'], null],
      [{ offset: 999, limit: 2 }, [], null],
    ] as const) {
      const page = await call('browser_snapshot', args);
      expect(page).toEqual(snapshotWith({ ...args, total_controls: 205, next_offset }));
      expect(idsOf(page.controls)).toEqual(ids);
    }
  });

  test('pages its text in UTF-16 units', async () => {
    const all = `😀${'文'.repeat(39_996)}终点`;
    expect(await visit(all)).toMatchObject({ text: all.slice(0, 12_000), next_text_offset: 12_000 });
    for (const [text_offset, text_limit, next_text_offset] of [
      [2, 32_000, 32_002],
      [39_998, 2, null],
      [50_000, 2, null],
    ] as const) {
      const text = all.slice(text_offset, text_offset + text_limit);
      expect(await call('browser_snapshot', { text_offset, text_limit })).toEqual(
        snapshotWith({ text, text_offset, next_text_offset }),
      );
    }
  });

  test('counts all the controls of a very large page', async () => {
    const snapshot = await visit(`${repeat(12_000, (n) => `<p><a>${n}</a>`)}<p id=last>End`);
    expect(snapshot.total_controls).toBe(12_000);
    expect(idsOf((await call('browser_find', { query: 'End' })).matches)).toEqual(['last']);
  });

  test('of a region covers the root and what is in it', async () => {
    const { table } = await open('<a>Outside</a><table id=table><tr><td>Cell <a id=inside>Inside</a></table>');
    const region = await call('browser_snapshot', { root_ref: table });
    expect(region).toEqual(snapshotWith({ text: 'Cell Inside', total_controls: 2, scope_ref: text }));
    expect(idsOf(region.controls)).toEqual(['table', 'inside']);
  });

  test('takes lenient arguments', async () => {
    await visit('<a>1</a><a>2</a>');
    expect(await call('browser_snapshot', { limit: '1', root_ref: 'null', colour: 'red' })).toEqual(
      snapshotWith({ limit: 1, next_offset: 1 }),
    );
  });
});

describe('browser_find', () => {
  const PAGE = `<title>Order</title><p id=own name=Para>New   Order <b id=child>No.</b> here</p>
    <span id=titled title=Hint alt=Alt>Words</span><input id=field name=q value=Order aria-label=Search title=Hint>
    <textarea id=area>Order</textarea><p hidden>Order</p><script style="display:block">'Order'</script>
    <iframe srcdoc=Order></iframe><div id=long>${'y'.repeat(1000)}z</div>`;

  test('has exactly its keys', async () => {
    const { url } = await visit(PAGE);
    expect(await call('browser_find', { query: 'words' })).toEqual({
      matches: [{ ref: text, tag: 'span', id: 'titled', name: null, label: 'Hint Words' }],
      ...{ total: 1, next_offset: null, frame_url: url, offset: 0, limit: 50, note },
    });
  });

  test.each([
    ['text', 'ORDER', { own: 'New Order here' }],
    ['text', 'order here', { own: 'New Order here' }],
    ['text', 'search', { field: 'Search' }],
    ['text', ' No.', {}],
    ['text', 'alt', {}],
    ['text', 'yy', { long: 'y'.repeat(1000) }],
    ['text', 'yz', {}],
    ['id', 'area', { area: '' }],
    ['id', 'AREA', {}],
    ['id', 'are', {}],
    ['name', 'Para', { own: 'New Order here' }],
    ['name', 'para', {}],
    ['tag', 'B', { child: 'No.' }],
    ['tag', 'html', { '': '' }],
    ['tag', 'script', {}],
  ])('by %s, for %j', async (by, query, labels) => {
    const { matches, total } = await call('browser_find', { by, query });
    expect(byId(matches, 'label')).toEqual(labels);
    expect(total).toBe(Object.keys(labels).length);
  });

  test('pages its matches', async () => {
    await visit(repeat(53, (n) => `<p id=p${n}>Item`));
    const first = await call('browser_find', { query: 'item' });
    expect([first.matches.length, first.total, first.next_offset]).toEqual([50, 53, 50]);
    expect(await call('browser_find', { query: 'item', offset: 52, limit: 1 })).toMatchObject({
      matches: [{ id: 'p52', ref: expect.stringMatching(/e1$/) }],
      ...{ total: 53, next_offset: null, offset: 52, limit: 1 },
    });
  });
});

describe('browser_read_table', () => {
  test('gives every row and cell below the table, so a nested one repeats', async () => {
    const { outer } = await open(`<table id=outer><tr><th colspan=2> Head <b>er</b>s<tr><td>a<td><i hidden>no</i>
      <tr><td><table><tr><td>in</table></table>`);
    expect(await call('browser_read_table', { ref: outer })).toEqual({
      rows: [['Head ers'], ['a', ''], ['in', 'in'], ['in']],
      truncated: false,
    });
  });

  test.each([
    ['keeps line breaks', '<tr><td>a<br>b<div>c</div>', [['a\nb\nc']]],
    ['gives hidden rows and cells as empty', '<tr><td hidden>no<td>a<tr hidden><td>no', [['', 'a'], ['']]],
  ])('%s', async (_, markup, rows) => {
    const { table } = await open(`<table id=table>${markup}</table>`);
    expect(await call('browser_read_table', { ref: table })).toEqual({ rows, truncated: false });
  });

  test.each([
    [200, false],
    [201, true],
  ])('gives 200 of %i rows', async (length, truncated) => {
    const { table } = await open(`<table id=table>${repeat(length, (n) => `<tr><td>${n}`)}</table>`);
    const rows = Array.from({ length: 200 }, (_, n) => [String(n)]);
    expect(await call('browser_read_table', { ref: table })).toEqual({ rows, truncated });
  });

  test('refuses the container of a table', async () => {
    await visit('<div id=box><table><tr><td>x</table></div>');
    expect(await refusal('browser_read_table', { ref: await find('box') })).toMatch(/table/);
  });
});

test('browser_inspect_element gives raw attributes and runs no handler', async () => {
  const href = `../a//b?${'q'.repeat(3000)}`;
  const { url, controls } = await visit(`<a id=link href="${href}" title="" target=main onclick="hit( 'x' )">x</a>`);
  expect(await call('browser_inspect_element', { ref: controls[0].ref })).toEqual({
    ...{ tag: 'a', frame_url: url, id: 'link', href, title: '', target: 'main', onclick: "hit( 'x' )" },
    ...{ name: null, type: null, src: null, alt: null, onchange: null },
  });
  expect(hits()).toEqual([]);
});

test('a screenshot is one PNG block, of the page or of an element', async () => {
  const { box } = await open(
    '<p style="height:2000px"></p><a id=box style="display:block;width:50px;height:30px"></a>',
  );
  const width = async (name: string, args = {}) => {
    const { content }: any = await classic.caller.client.callTool({ name, arguments: args });
    expect(content).toEqual([{ type: 'image', mimeType: 'image/png', data: expect.stringMatching(/^iVBORw0KGgo/) }]);
    return Buffer.from(content[0].data, 'base64').readUInt32BE(16);
  };
  expect(await width('browser_screenshot')).toBeGreaterThan(300);
  expect(await width('browser_element_screenshot', { ref: box })).toBe(50);
});

describe('an element that has been hidden since the snapshot', () => {
  const hidden = () => openThen('<a id=witness>x</a><p id=box><a id=link>x</a>', 'box.hidden = true');

  test.each([
    ['browser_snapshot', 'root_ref'],
    ['browser_element_screenshot', 'ref'],
  ])('is refused by %s, which keeps the refs', async (tool, name) => {
    const { link, witness } = await hidden();
    expect(await refusal(tool, { [name]: link })).toMatch(/visible|hidden/);
    expect(await classic.isAlive(witness)).toBe(true);
  });

  test('can still be inspected', async () => {
    expect(await call('browser_inspect_element', { ref: (await hidden()).link })).toMatchObject({ id: 'link' });
  });
});
