import { describe, expect, test } from 'vitest';
import { classicServer, note, number, text } from './classic.ts';

const classic = classicServer();
const { call, refusal, visit, open, openThen, refs, find, values, hits } = classic;
const MODES = ['native', 'dom'];

/** Reports each of these events that bubbles up to the document, with `!` if it is the browser's own. */
const watch = (events: string) => `<script>for (const type of '${events}'.split(' '))
  document.addEventListener(type, (event) => hit(type + (event.isTrusted ? '!' : '')))</script>`;

describe('the pointer', () => {
  test.each([
    [{}, 'click', ['mousedown!', 'click!']],
    [{ mode: 'dom' }, 'click', ['click']],
    [{ action: 'double' }, 'double', ['mousedown!', 'click!', 'mousedown!', 'click!', 'dblclick!']],
    [{ action: 'right' }, 'right', ['mousedown!', 'contextmenu!']],
  ])('browser_click %j', async (args, performed, events) => {
    const { button } =
      await open(`<p style="height:3000px"></p><button id=button oncontextmenu="return false">Go</button>
      ${watch('mousedown click dblclick contextmenu')}`);
    expect(await call('browser_click', { ref: button, ...args })).toEqual({ performed, note });
    expect(hits()).toEqual(events);
  });

  test('a click by script reaches a covered target', async () => {
    const { button } = await open(
      `<button id=button onclick="hit('button')">Go</button><p style="position:fixed;inset:0;margin:0">`,
    );
    await call('browser_click', { ref: button, mode: 'dom' });
    expect(hits()).toEqual(['button']);
  });

  test('a native click on a disabled control is refused, where the Python server reports success', async () => {
    const { off } = await open('<button id=off disabled>Go</button>');
    expect(await refusal('browser_click', { ref: off })).toMatch(/disabled/);
  });

  test('browser_hover moves the pointer to the element', async () => {
    const { link } = await open(`<a id=link onmouseover="hit(event.isTrusted)" style="margin-left:500px">Menu</a>`);
    expect(await call('browser_hover', { ref: link })).toEqual({ performed: 'hover', note });
    expect(hits()).toEqual(['true']);
  });
});

test.each([
  ['browser_click', 'field', { mode: 'dom' }],
  ['browser_click', 'field', { action: 'double' }],
  ['browser_hover', 'field', {}],
  ['browser_fill', 'field', { mode: 'dom', value: 'x' }],
  ['browser_press_key', 'field', { key: 'a' }],
  ['browser_select', 'list', { mode: 'dom', label: 'B' }],
  ['browser_scroll', 'field', { direction: 'into_view' }],
  ['browser_prepare_legacy_row', 'row', { attributes: ['_key'] }],
  ['browser_choose_file', 'file', { path: import.meta.filename }],
])('%s refuses a %s under a hidden ancestor, with %j', async (tool, id, args) => {
  const shown = await openThen(
    `<div id=box><table><tr id=row onclick=";" _key=1><td><input id=field><input id=file type=file>
      <select id=list><option>A<option>B</select></table></div>${watch('click change keydown')}`,
    `box.style.visibility = 'hidden'`,
  );
  expect(await refusal(tool, { ref: shown[id], ...args })).toMatch(/visible|hidden/);
  expect(hits()).toEqual([]);
});

test('unlike in the Python server, a target that shows itself inside a hidden ancestor can be clicked', async () => {
  const { link } = await open('<p style="visibility:hidden"><a id=link style="visibility:visible">x</a>');
  expect(await call('browser_click', { ref: link, mode: 'dom' })).toMatchObject({ performed: 'click' });
});

describe('browser_fill', () => {
  test('natively, clicks, clears and types, and does not echo the value', async () => {
    const { field } = await open(`<input id=field value=old>${watch('click keypress')}`);
    const answer = await call('browser_fill', { ref: field, value: 'qz' });
    expect(answer).toEqual({ performed: 'fill', note });
    expect(answer.note).not.toContain('qz');
    expect(hits()).toEqual(['click!', 'keypress!', 'keypress!']);
    expect(await values()).toEqual({ field: 'qz' });
  });

  test('by script, fires only input and change, which cannot be cancelled', async () => {
    const { field } =
      await open(`<input id=field value=old oninput="hit(event.cancelable)" onchange="hit(event.cancelable)">
      ${watch('click focusin focusout keydown keyup input change')}`);
    expect(await call('browser_fill', { ref: field, value: '宏远', mode: 'dom' })).toEqual({ performed: 'fill', note });
    expect(hits()).toEqual(['false', 'input', 'false', 'change']);
    expect(await values()).toEqual({ field: '宏远' });
  });

  test.each(MODES)('%s: empties a field, and counts any line end as one in a textarea', async (mode) => {
    await visit('<input id=field value=old><textarea id=area></textarea>');
    await call('browser_fill', { ref: await find('field'), value: '', mode });
    await call('browser_fill', { ref: await find('area'), value: 'a\r\nb\nc', mode });
    expect(await values()).toEqual({ field: '', area: 'a\nb\nc' });
  });

  test.each(MODES)('%s: fails when the value read back differs, and echoes neither', async (mode) => {
    const { field } = await open('<input id=field oninput="value = value.toUpperCase()">');
    const reason = await refusal('browser_fill', { ref: field, value: 'qzx', mode });
    expect(await classic.isAlive(field)).toBe(false);
    expect(reason).not.toMatch(/qzx/i);
  });

  test('takes text fields only', async () => {
    const good = ['text', 'password', 'email', 'search', 'tel', 'url', 'number'];
    const bad = ['type=checkbox', 'type=file', 'type=date', 'type=submit', 'readonly', 'disabled'];
    const all = await open(`${good.map((type) => `<input id=${type} type=${type}>`).join('')}
      ${bad.map((attribute) => `<input id="${attribute}" ${attribute}>`).join('')}
      <select id=list></select><div id=editor contenteditable onclick=";">x</div>`);
    for (const id of [...bad, 'list', 'editor']) await refusal('browser_fill', { ref: all[id], value: '2020-01-01' });
    const fields = good.map((type) => ({ ref: all[type], value: '1' }));
    expect(await call('browser_fill_many', { fields, mode: 'dom' })).toMatchObject({ verified: true });
  });
});

describe('browser_fill_many', () => {
  const fieldsOf = (...all: string[]) => all.map((ref) => ({ ref, value: 'abc' }));

  test.each(MODES)('%s: fills each field', async (mode) => {
    const { a, b } = await open('<input id=a><textarea id=b></textarea>');
    expect(await call('browser_fill_many', { fields: JSON.stringify(fieldsOf(b, a)), mode })).toEqual({
      completed_refs: [b, a],
      verified: true,
      submitted: false,
    });
    expect(await values()).toEqual({ a: 'abc', b: 'abc' });
  });

  test('checks every field before it writes any', async () => {
    const { a, b } = await open('<input id=a><input id=b readonly>');
    for (const second of [a, b, 'r0e1']) await refusal('browser_fill_many', { fields: fieldsOf(a, second) });
    expect(await values()).toEqual({ a: '', b: '' });
  });

  test.each([
    ['the second', ['a', 'b', 'c'], 1],
    ['the first', ['b', 'c'], 0],
  ])('a mismatch in %s field stops it, and is not an error', async (_, ids, done) => {
    const all = await open('<input id=a><input id=b maxlength=2><input id=c>');
    const given = ids.map((id) => all[id]);
    expect(await call('browser_fill_many', { fields: fieldsOf(...given) })).toEqual({
      completed_refs: given.slice(0, done),
      failed_ref: all.b,
      error_type: 'RuntimeError',
      note,
    });
    expect(await values()).toMatchObject({ b: 'ab', c: '' });
  });
});

describe('browser_select', () => {
  const LIST = `<select id=list><option value=0>None<option value=1> East \n China <option value=2>Twin<option value=3>Twin
    <option disabled>Off<optgroup disabled><option>Grouped</optgroup><option hidden>Hidden</select>
    <select id=many multiple><option value=1 selected>A<option value=2>B<option value=3>B</select>
    <select id=stubborn onchange="selectedIndex = 0"><option>A<option>B</select><select id=off disabled><option>A<option>B</select>`;
  const select = async (id: string, label: string, mode: string) => ({ ref: (await refs())[id], label, mode });

  test.each([
    ['native', 'East China', '1', 1],
    ['native', 'Twin', '2', 1],
    ['native', 'None', '0', 0],
    ['dom', '  East   China', '1', 1],
  ])('%s: chooses %j', async (mode, label, value, changes) => {
    const { list } = await open(LIST + watch('change'));
    expect(await call('browser_select', { ref: list, label, mode })).toEqual({ performed: 'select', note });
    expect(hits()).toHaveLength(changes);
    expect((await values()).list).toBe(value);
  });

  test.each([
    ['native', ['east china', 'East', '1', 'Off', 'Hidden']],
    ['dom', ['east china', 'East', '1', 'Off', 'Grouped', 'Twin']],
  ])('%s: refuses %j', async (mode, labels) => {
    await visit(LIST + watch('change'));
    for (const label of labels) await refusal('browser_select', await select('list', label, mode));
    expect(hits()).toEqual([]);
  });

  test('natively, adds every match to a multiple choice', async () => {
    await visit(`${LIST}<script>many.onchange = () => hit([...many.selectedOptions].map(({value}) => value))</script>`);
    await call('browser_select', await select('many', 'B', 'native'));
    expect(hits().at(-1)).toBe('1,2,3');
  });

  test('natively, reads nothing back', async () => {
    await visit(LIST);
    expect(await call('browser_select', await select('stubborn', 'B', 'native'))).toEqual({
      performed: 'select',
      note,
    });
  });

  test('by script, refuses a multiple choice, a disabled list and a selection that a handler undid', async () => {
    await visit(LIST + watch('input change'));
    await refusal('browser_select', await select('many', 'A', 'dom'));
    await refusal('browser_select', await select('off', 'B', 'dom'));
    await refusal('browser_select', await select('stubborn', 'B', 'dom'));
    expect(hits()).toEqual(['input', 'change']);
  });
});

describe('browser_press_key', () => {
  test('sends the key with its modifiers, and lets go of them', async () => {
    await visit(`<input id=field onkeydown="/Shift|Control|Alt/.test(event.key) ||
      hit([event.code, event.ctrlKey, event.altKey, event.shiftKey])">`);
    for (const [key, modifiers, seen] of [
      ['ARROW_LEFT', ['CONTROL', 'SHIFT'], 'ArrowLeft,true,false,true'],
      ['q', ['ALT'], 'KeyQ,false,true,false'],
      ['SPACE', null, 'Space,false,false,false'],
      ['PAGE_DOWN', undefined, 'PageDown,false,false,false'],
    ] as const) {
      const args = { ref: await find('field'), key, modifiers };
      expect(await call('browser_press_key', args)).toEqual({ performed: 'press_key', note });
      expect(hits()).toEqual([seen]);
    }
  });

  test('refuses a file input', async () => {
    const { file } = await open('<input id=file type=file>');
    expect(await refusal('browser_press_key', { ref: file, key: 'a' })).toMatch(/file/);
  });
});

test('browser_prepare_legacy_row copies attributes to properties, all or nothing', async () => {
  await visit(`<table><tr id=row _a=1 _b=2 _same=3 _other=4 onclick="hit([this._a, this._b, this._other])"><td>x</table>
    <script>row._same = '3'; row._other = 'kept'</script>`);
  const on = async (...attributes: string[]) => ({ ref: await find('row'), attributes });
  expect(await refusal('browser_prepare_legacy_row', await on('_b', '_missing'))).toContain('_missing');
  expect(await refusal('browser_prepare_legacy_row', await on('_b', '_other'))).toContain('_other');
  expect(await call('browser_prepare_legacy_row', await on('_a', '_same'))).toEqual({ copied: ['_a'], note });
  await call('browser_click', { ref: await find('row'), mode: 'dom' });
  expect(hits()).toEqual(['1,,kept']);
});

test('browser_scroll moves the window and gives its position', async () => {
  await visit('<div style="width:5000px;height:5000px"></div><a id=far>Far</a><div style="height:2000px"></div>');
  for (const [args, x, y] of [
    [{}, 0, 600],
    [{ direction: 'right', pixels: 50 }, 50, 600],
    [{ direction: 'up', pixels: 100 }, 50, 500],
    [{ direction: 'left', pixels: 20 }, 30, 500],
    [{ direction: 'bottom' }, 0, expect.toSatisfy((y) => y > 5000)],
    [{ direction: 'right' }, 600, number],
    [{ direction: 'top' }, 0, 0],
  ] as const) {
    expect(await call('browser_scroll', args)).toEqual({ performed: 'scroll', position: { x, y }, note });
  }
  const { position } = await call('browser_scroll', { direction: 'into_view', ref: await find('far') });
  expect(position.y).toBeGreaterThan(4000);
  expect((await values('bounds')).far.y).toBeCloseTo(5008 - position.y, 0);
});

test('browser_resize gives the actual rectangle', async () => {
  expect(await call('browser_resize', { width: 900, height: 700 })).toEqual({
    window: { x: number, y: number, width: 900, height: 700 },
    note: text,
  });
});
