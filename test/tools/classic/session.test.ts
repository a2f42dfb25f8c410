import { describe, expect, test } from 'vitest';
import { serverForTest } from '../../support/server.ts';
import { Classic, classicServer, idsOf, note, number, snapshotWith, startGate, text } from './classic.ts';

const classic = classicServer();
const { call, refusal, visit, open, refs, isAlive, hits } = classic;
const page = (markup: string) => classic.site.page(markup);
const running = { session_exists: true, managed_session_id: null };
const state = async () => (await call('browser_status')).state;
const patiently = { timeout: 20_000 };

describe('navigation', () => {
  test('the path keeps its case and its doubled slashes', async () => {
    await call('browser_navigate', { url: `${classic.site.origin}/App//Main.ASPX?a=%2f&b` });
    expect(classic.site.requests).toContain('/App//Main.ASPX?a=%2f&b');
  });

  test('browser_history goes back and forward', async () => {
    const [first, second] = [await visit('<a>One</a>'), await visit('<a>Two</a>')];
    expect(await call('browser_history', { direction: 'back' })).toEqual(snapshotWith({ url: first.url, text: 'One' }));
    expect(await isAlive(second.controls[0].ref)).toBe(false);
    expect(await call('browser_history', { direction: 'forward' })).toEqual(snapshotWith({ text: 'Two' }));
  });

  test('a time-out is not an error, and the session survives it', async () => {
    const hasty = Object.assign(new Classic(), { site: classic.site });
    hasty.caller = await serverForTest(['--compat', '--timeout', '2']);
    const { url, open } = await startGate();
    await hasty.call('browser_start', { url: page('') });
    expect(await hasty.call('browser_navigate', { url })).toEqual({
      navigation_timed_out: true,
      requested_url: url,
      note,
    });
    open();
    await expect.poll(() => hasty.call('browser_status'), patiently).toMatchObject({ state: 'ready' });
    expect(await hasty.visit('Alive')).toMatchObject({ text: 'Alive' });
  });
});

describe('frames', () => {
  test('browser_frame enters, stays, goes up and goes to the top', async () => {
    const inner = page(
      `<title>Inner</title><body style="margin:0"><a id=deep onclick="hit('deep')">Deep</a><p style="height:3000px">`,
    );
    const middle = page(`Middle <iframe id=inner src="${inner.replace('127.0.0.1', 'localhost')}"></iframe>`);
    const top = await visit(
      `<title>Top</title><frameset cols="100,*"><frame id=side><frame id=main src="${middle}"></frameset>`,
    );
    expect([top.text, idsOf(top.controls)]).toEqual(['', ['side', 'main']]);
    const inside = (known: object) => snapshotWith({ url: top.url, title: 'Top', ...known });
    const enter = async (id: string) => call('browser_frame', { ref: (await refs())[id] });

    expect(await enter('main')).toEqual(inside({ frame_url: middle, text: 'Middle' }));
    const deepest = await enter('inner');
    expect(deepest).toEqual(inside({ text: 'Deep' }));
    expect(deepest.controls[0].bounds).toMatchObject({ x: 0, y: 0 });
    await call('browser_click', { ref: deepest.controls[0].ref });
    expect(hits()).toEqual(['deep']);
    expect(await call('browser_scroll')).toMatchObject({ position: { x: 0, y: 600 } });
    expect(await call('browser_status')).toMatchObject({ url: top.url, title: 'Top' });
    expect(await call('browser_find', { query: 'Deep' })).toMatchObject({ total: 1, frame_url: deepest.frame_url });
    expect(await call('browser_frame', { parent: true })).toEqual(inside({ frame_url: middle }));
    await enter('inner');
    expect(await call('browser_frame')).toEqual(inside({ frame_url: top.url }));
    expect(await call('browser_frame', { parent: true })).toEqual(inside({ frame_url: top.url }));
  });

  test('a frame stays selected when it navigates, until window details or a navigation', async () => {
    const markup = `Top <iframe id=frame src="${page(`<a id=next href="${page('Second')}">First</a>`)}"></iframe>`;
    const { controls } = await call('browser_frame', { ref: (await open(markup)).frame });
    await call('browser_click', { ref: controls[0].ref });
    expect(await call('browser_wait_text', { text: 'Second' })).toMatchObject({ text: 'Second' });
    await call('browser_windows', { include_details: true });
    const top = await call('browser_snapshot');
    expect(top.text).toBe('Top');
    await call('browser_frame', { ref: top.controls[0].ref });
    expect((await visit(markup)).text).toBe('Top');
  });

  test('only a frame can be entered', async () => {
    expect(await refusal('browser_frame', { ref: (await open('<a id=link>x</a>')).link })).toMatch(/frame/);
  });
});

describe('waiting', () => {
  test('browser_wait_text gives the snapshot that met the condition', async () => {
    await visit(`<p id=p>Loading</p><script>setTimeout(() => p.innerHTML = 'All <b>done</b>', 500)</script>`);
    expect(await call('browser_wait_text', { text: 'All done' })).toEqual(snapshotWith({ text: 'All done' }));
    expect(await call('browser_wait_text', { text: 'Loading', gone: true })).toEqual(snapshotWith());
  });

  test('browser_wait_text minds case, the current frame and the first 12000 characters', async () => {
    await visit(`Here <iframe srcdoc=Framed></iframe><input value=Typed>${'x '.repeat(6000)}Beyond`);
    for (const text of ['here', 'Framed', 'Typed', 'Beyond']) {
      expect(await call('browser_wait_text', { text, gone: true, seconds: 1 })).toHaveProperty('controls');
    }
    await refusal('browser_wait_text', { text: 'Beyond', seconds: 1 });
  });

  const counts = { complete: true, elements: number, elapsed_seconds: number, note };

  test.each([
    [true, 2, 1],
    [false, 1, 0],
  ])('browser_wait_ready with include_frames %s', async (include_frames, documents, skipped_frames) => {
    await visit(
      `<iframe src="${page('Same')}"></iframe><iframe src="${page('').replace('127.0.0.1', 'localhost')}"></iframe>`,
    );
    const answer = await call('browser_wait_ready', { stable_seconds: 0.25, include_frames });
    expect(answer).toEqual({ ...counts, documents, skipped_frames, ready: true, timed_out: false });
    expect(String(answer.elapsed_seconds)).toMatch(/^\d+(\.\d\d?)?$/);
  });

  test('browser_wait_ready times out without an error while a frame keeps changing its markup', async () => {
    await visit(
      `<iframe src="${page('<p id=p>x</p><script>setInterval(() => p.lang = Date.now(), 20)</script>')}"></iframe>`,
    );
    expect(await call('browser_wait_ready', { seconds: 1, stable_seconds: 0.75 })).toEqual({
      ...counts,
      ...{ documents: 2, skipped_frames: 0, ready: false, timed_out: true },
    });
  });
});

describe('dialogs', () => {
  test.each([
    ['accept', 'true', 'native'],
    ['dismiss', 'false', 'dom'],
  ])('a confirm stays open until browser_alert is told to %s', async (action, result, mode) => {
    const { button } = await open(`<button id=button onclick="hit(confirm('确定?\\nSure?'))">Go</button>`);
    expect(await call('browser_click', { ref: button, mode })).toEqual({ performed: 'click', note });
    for (const tool of ['browser_snapshot', 'browser_screenshot', 'browser_wait_ready', 'browser_scroll']) {
      expect(await refusal(tool)).toMatch(/alert|dialog/i);
    }
    await refusal('browser_navigate', { url: page('') });
    expect(await call('browser_status')).toEqual({ ...running, state: 'dialog_open', handles: [text], note });
    expect(await call('browser_alert')).toEqual({ text: '确定?\nSure?', action: 'read' });
    expect(hits()).toEqual([]);
    expect(await call('browser_alert', { action })).toEqual({ text: '确定?\nSure?', action });
    await expect.poll(hits, patiently).toEqual([result]);
    await refusal('browser_alert', { action });
  });

  test('answering ends the refs, and nothing can be typed into a prompt', async () => {
    const { link } = await classic.openThen('<a id=link>x</a>', `setTimeout(() => hit(prompt('Name?')))`);
    await expect.poll(state, patiently).toBe('dialog_open');
    await call('browser_alert', { action: 'accept', text: 'typed' });
    expect(await isAlive(link)).toBe(false);
    expect(hits()).toEqual(['']);
  });
});

describe('windows', () => {
  test('opening, listing, switching and closing', async () => {
    const home = await visit('<title>Home</title>');
    const status = await call('browser_status');
    const first = status.current;
    expect(status).toEqual({
      ...running,
      state: 'ready',
      handles: [first],
      current: text,
      url: home.url,
      title: 'Home',
    });

    const url = page('<title>Second</title><a id=link></a><script>link.innerText = opener && name</script>');
    const named = expect.stringMatching(/^ie_mode_mcp_[0-9a-f]{32}$/);
    const opened = await call('browser_open_page', { url });
    expect(opened).toEqual(snapshotWith({ url, text: named }));
    const { current: second, ...listed } = await call('browser_windows');
    expect(listed).toEqual({ handles: [first, second] });
    expect(await call('browser_windows', { include_details: true })).toEqual({
      ...{ current: second, handles: [first, second], note },
      windows: [
        { handle: first, url: home.url, title: 'Home' },
        { handle: second, url, title: 'Second' },
      ],
    });

    expect(await call('browser_switch_window', { handle: first })).toEqual(snapshotWith({ url: home.url }));
    const { controls } = await call('browser_switch_window', { handle: second });
    expect(await call('browser_close_window')).toEqual({ current: first, handles: [first] });
    expect(await isAlive(controls[0].ref)).toBe(false);
    expect(await call('browser_snapshot')).toMatchObject({ title: 'Home' });
  });

  test('a pop-up is not followed, and nothing is repaired when it closes itself', async () => {
    const popup = page('<button id=done onclick="setTimeout(() => window.close(), 100)">Done</button>');
    const { button } = await open(`<button id=button onclick="window.open('${popup}')">Look up</button>`);
    expect(await call('browser_click', { ref: button })).toEqual({ performed: 'click', note });
    await expect.poll(async () => (await call('browser_windows')).handles, patiently).toHaveLength(2);
    const { current, handles } = await call('browser_windows');
    expect(current).toBe(handles[0]);
    await call('browser_switch_window', { handle: handles[1] });
    const { controls } = await call('browser_wait_text', { text: 'Done' });
    await call('browser_click', { ref: controls[0].ref });

    await expect.poll(state, patiently).toBe('window_closed');
    const gone = { current: null, handles: [current], note };
    expect(await call('browser_status')).toEqual({ ...running, state: 'window_closed', ...gone });
    expect(await call('browser_windows', { include_details: true })).toEqual(gone);
    await refusal('browser_snapshot');
    expect(await call('browser_switch_window', { handle: current })).toMatchObject({ text: 'Look up' });
  });

  test('closing the only window ends the session', async () => {
    expect(await call('browser_close_window')).toEqual({ closed: true });
    expect(await state()).toBe('not_started');
  });
});
