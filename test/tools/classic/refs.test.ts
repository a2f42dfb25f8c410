import { beforeAll, describe, expect, test } from 'vitest';
import { classicServer } from './classic.ts';

const classic = classicServer({ started: false });
const { call, refusal, open, openThen, isAlive, hits } = classic;

const PAGE = `<a id=witness href="#">Witness</a> <button id=button>Go</button> <input id=field>
  <input id=fixed readonly> <button id=off disabled>Off</button> <select id=list><option>A<option>B</select>
  <table id=table><tr id=row onclick=";" _key=1><td>Cell</table> <iframe id=frame srcdoc="<a>In</a>"></iframe>`;

type Refs = Record<string, string>;
const revisionOf = (ref: string) => Number(/^r(\d+)e\d+$/.exec(ref)![1]);
const refsOf = (items: { ref: string }[]) => items.map(({ ref }) => ref);
const revisionNow = async () => revisionOf((await call('browser_snapshot')).controls[0].ref);

describe('revisions', () => {
  test('the first refs are r2e1, r2e2', async () => {
    const { controls } = await call('browser_start', { url: classic.site.page('<a>1</a> <a>2</a>') });
    expect(refsOf(controls)).toEqual(['r2e1', 'r2e2']);
  });

  test('a snapshot or a search adds 1, an action 1, a navigation 2, and a call that keeps refs nothing', async () => {
    const first = revisionOf((await open(PAGE)).witness);
    expect(await revisionNow()).toBe(first + 1);
    const ref = await classic.find('button');
    expect(ref).toBe(`r${first + 2}e1`);
    await call('browser_click', { ref });
    expect(await revisionNow()).toBe(first + 4);
    await call('browser_status');
    expect(revisionOf((await open(PAGE)).witness)).toBe(first + 6);
  });

  test('each page counts from 1, and ends the refs of the page before', async () => {
    const { witness } = await open(PAGE);
    const revision = revisionOf(witness) + 1;
    const { controls } = await call('browser_snapshot', { offset: 2, limit: 2 });
    expect(refsOf(controls)).toEqual([`r${revision}e1`, `r${revision}e2`]);
    expect(await call('browser_inspect_element', { ref: controls[0].ref })).toMatchObject({ id: 'field' });
    for (const ref of [witness, `r${revision}e3`, `r${revision}scope`, 'e1', '']) {
      expect(await refusal('browser_inspect_element', { ref })).toMatch(/ref/i);
    }
  });

  test('a regional snapshot issues a ref for its root', async () => {
    const { table } = await open(PAGE);
    const { scope_ref } = await call('browser_snapshot', { root_ref: table });
    expect(scope_ref).toBe(`r${revisionOf(table) + 1}scope`);
    expect(await call('browser_inspect_element', { ref: scope_ref })).toMatchObject({ id: 'table' });
  });

  test('a reload by hand ends the refs, although the URL is the same', async () => {
    const markup = `<button id=button onclick="hit('click')">Go</button><script>hit('load')</script>`;
    const before = classic.site.hits('load');
    const { button } = await openThen(
      markup,
      'if (!sessionStorage.done) sessionStorage.done = setTimeout(() => location.reload()); else return',
    );
    await expect.poll(() => classic.site.hits('load'), { timeout: 20_000 }).toBe(before + 2);
    await refusal('browser_click', { ref: button });
    expect(hits()).not.toContain('click');
  });
});

describe('what each call does to refs', () => {
  const none = () => ({});
  const CALLS: [string, 'keeps' | 'clears' | 'replaces', (refs: Refs) => any][] = [
    ['environment_check', 'keeps', none],
    ['browser_sessions', 'keeps', none],
    ['browser_status', 'keeps', none],
    ['browser_windows', 'keeps', none],
    ['browser_screenshot', 'keeps', none],
    ['browser_read_table', 'keeps', ({ table }) => ({ ref: table })],
    ['browser_inspect_element', 'keeps', ({ field }) => ({ ref: field })],
    ['browser_windows', 'clears', () => ({ include_details: true })],
    ['browser_click', 'clears', ({ button }) => ({ ref: button })],
    ['browser_fill', 'clears', ({ field }) => ({ ref: field, value: 'x' })],
    ['browser_fill_many', 'clears', ({ field }) => ({ fields: [{ ref: field, value: 'y' }] })],
    ['browser_select', 'clears', ({ list }) => ({ ref: list, label: 'B' })],
    ['browser_press_key', 'clears', ({ field }) => ({ ref: field, key: 'END' })],
    ['browser_hover', 'clears', ({ button }) => ({ ref: button })],
    ['browser_scroll', 'clears', none],
    ['browser_resize', 'clears', () => ({ width: 1000, height: 700 })],
    ['browser_wait_ready', 'clears', () => ({ stable_seconds: 0.25 })],
    ['browser_element_screenshot', 'clears', ({ button }) => ({ ref: button })],
    ['browser_prepare_legacy_row', 'clears', ({ row }) => ({ ref: row, attributes: ['_key'] })],
    ['browser_snapshot', 'replaces', none],
    ['browser_find', 'replaces', () => ({ query: 'Go' })],
    ['browser_wait_text', 'replaces', () => ({ text: 'Cell' })],
    ['browser_switch_window', 'replaces', async () => ({ handle: (await call('browser_windows')).current })],
    ['browser_frame', 'replaces', none],
    ['browser_frame', 'replaces', ({ frame }) => ({ ref: frame })],
  ];

  describe('on success', () => {
    beforeAll(() => open(PAGE).then(() => {}));

    test.each(CALLS)('%s %s them', async (tool, effect, args) => {
      const refs = await classic.refs();
      const { isError, text } = await classic.caller.attempt(tool, await args(refs));
      expect(isError, text).toBe(false);
      expect(await isAlive(refs.witness)).toBe(effect === 'keeps');
      const issued = /"ref": "(\w+)"/.exec(text)?.[1];
      expect(issued !== undefined && (await isAlive(issued))).toBe(effect === 'replaces');
    });
  });

  // Checks come before the refs end, except the target checks of a DOM click and of both ways to select.
  const FAILURES: [string, string, 'keeps' | 'clears', (refs: Refs) => any][] = [
    ['browser_navigate', 'a bad URL', 'keeps', () => ({ url: 'about:blank' })],
    ['browser_start', 'a second session', 'keeps', () => ({ url: classic.site.page('') })],
    ['browser_snapshot', 'a bad limit', 'keeps', () => ({ limit: 0 })],
    ['browser_click', 'an unknown ref', 'keeps', () => ({ ref: 'r0e1' })],
    ['browser_click', 'a double click by script', 'keeps', (r) => ({ ref: r.button, mode: 'dom', action: 'double' })],
    ['browser_click', 'a right click on a disabled target', 'keeps', (r) => ({ ref: r.off, action: 'right' })],
    ['browser_fill', 'a read-only field', 'keeps', (r) => ({ ref: r.fixed, value: 'x' })],
    ['browser_fill', 'a button, by script', 'keeps', (r) => ({ ref: r.button, value: 'x', mode: 'dom' })],
    ['browser_fill_many', 'a read-only field', 'keeps', (r) => ({ fields: [{ ref: r.fixed, value: 'x' }] })],
    ['browser_choose_file', 'a text field', 'keeps', (r) => ({ ref: r.field, path: import.meta.filename })],
    ['browser_press_key', 'a disabled target', 'keeps', (r) => ({ ref: r.off, key: 'a' })],
    ['browser_hover', 'a disabled target', 'keeps', (r) => ({ ref: r.off })],
    ['browser_read_table', 'a row', 'keeps', (r) => ({ ref: r.row })],
    ['browser_prepare_legacy_row', 'a table', 'keeps', (r) => ({ ref: r.table, attributes: ['_key'] })],
    ['browser_frame', 'both ref and parent', 'keeps', (r) => ({ ref: r.frame, parent: true })],
    ['browser_scroll', 'into_view with no ref', 'keeps', () => ({ direction: 'into_view' })],
    ['browser_scroll', 'down with a ref', 'keeps', (r) => ({ ref: r.button })],
    ['browser_wait_ready', 'too long a stable time', 'keeps', () => ({ seconds: 1, stable_seconds: 2 })],
    ['browser_switch_window', 'an unknown handle', 'keeps', () => ({ handle: 'none' })],
    ['browser_alert', 'no dialog', 'keeps', none],
    ['browser_cleanup_session', 'a bad id', 'keeps', () => ({ session_id: 'none' })],
    ['browser_click', 'a disabled target, by script', 'clears', (r) => ({ ref: r.off, mode: 'dom' })],
    ['browser_select', 'a button', 'clears', (r) => ({ ref: r.button, label: 'A' })],
    ['browser_select', 'a missing option', 'clears', (r) => ({ ref: r.list, label: 'Z' })],
    ['browser_select', 'a missing option, by script', 'clears', (r) => ({ ref: r.list, label: 'Z', mode: 'dom' })],
  ];

  describe('on failure', () => {
    beforeAll(() => open(PAGE).then(() => {}));

    test.each(FAILURES)('%s refuses %s and %s them', async (tool, _, effect, args) => {
      const refs = await classic.refs();
      await refusal(tool, args(refs));
      expect(await isAlive(refs.witness)).toBe(effect === 'keeps');
    });
  });
});

test('closing ends the refs, and the next session goes on counting', async () => {
  const { witness } = await open(PAGE);
  await call('browser_close');
  expect(await isAlive(witness)).toBe(false);
  const { controls } = await call('browser_start', { url: classic.site.page(PAGE) });
  expect(revisionOf(controls[0].ref)).toBe(revisionOf(witness) + 3);
});
