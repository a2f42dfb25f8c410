import { expect, test } from 'vitest';
import { asking, call, useSession } from './harness.ts';

const ie = useSession({ unhandledPromptBehavior: 'ignore' });
const noted = () => ie.standIn.violations.splice(0).join('\n');
const failing = (error: string, message = '') => ({ error, message: expect.stringContaining(message) });

test('the initial URL is cut at a space, and there is one session only', async () => {
  expect(await ie.get('/url')).toBe(ie.page('first'));
  expect(noted()).toContain('--extra');
  expect((await call(`${ie.standIn.url}/session`, 'POST', asking({}))).message).toContain('Only one session');
});

test('foreign commands and modern scripts are refused', async () => {
  expect(await ie.post('/goog/cdp/execute')).toMatchObject(failing('unknown command'));
  expect(await ie.post('/actions', { actions: [{ type: 'wheel' }] })).toMatchObject(failing('invalid argument'));
  expect(await ie.run('return {}.class')).toMatchObject(failing('javascript error', 'Error executing JavaScript'));
  expect(noted()).toMatch(/goog.*\n.*wheel\n.*not ES3/);
});

test('scripts convert as in the driver', async () => {
  expect(await ie.run('return [arguments[0], { length: 1, 0: undefined }]', 'a\0b')).toEqual(['a', [null]]);
  expect((await ie.run('throw new Error("x")')).message).toBe('Error from JavaScript: x');
  await ie.run('document.designMode = "on"');
  expect(await ie.run('return document.designMode')).toBe('off');
});

test('an element works in its own frame only, and a new top document clears the focus', async () => {
  await ie.show(`<iframe id=f src="${ie.page('<p id=p>inner')}"></iframe>`);
  const inner = await ie.run('return frames[0].p');
  expect(await ie.run('return 1', inner)).toMatchObject(failing('stale element reference'));
  await ie.post('/frame', { id: await ie.element('f') });
  expect(await ie.run('return arguments[0].id', inner)).toBe('p');
  await ie.standIn.byHand('f.remove()');
  expect(await ie.run('return 1')).toMatchObject(failing('javascript error'));
  await ie.standIn.byHand(`location = "${ie.page('next')}"`);
  await expect.poll(() => ie.run('return document.body.innerText')).toBe('next');
});

test('a dialog ends a script with null and stays open', async () => {
  expect(await ie.run('window.answer = confirm("Sure?"); return 1')).toBeNull();
  expect(await ie.get('/window/rect')).toMatchObject({ error: 'unexpected alert open', data: { text: 'Sure?' } });
  expect(await ie.get('/screenshot')).toMatch(/^iVBOR/);
  await ie.post('/alert/accept');
  expect(await ie.run('return answer')).toBe(true);
});

test('a leave-page prompt waits for alert commands, and any other accepts it', async () => {
  await ie.show('<body onbeforeunload="return 1">stay');
  await ie.run('var url = arguments[0]; setTimeout(function () { location = url; }, 0)', ie.page('left'));
  await expect.poll(() => ie.get('/alert/text')).toEqual(expect.stringContaining('leave this page'));
  expect(noted()).toBe('');
  await expect.poll(() => ie.run('return document.body.innerText')).toBe('left');
  expect(noted()).toContain('silently accepted');
});

test('handles are GUIDs, newest first, and a pop-up is masked and may close itself', async () => {
  const first = await ie.get('/window');
  await ie.run('open(arguments[0])', ie.page('pop-up'));
  await expect.poll(() => ie.get('/window/handles')).toEqual([expect.stringMatching(/^[\da-f-]{36}$/), first]);
  await ie.post('/window', { handle: (await ie.get('/window/handles'))[0] });
  await expect.poll(() => ie.run('return document.body.innerText + document.documentMode')).toBe('pop-up8');
  await ie.run('setTimeout(function () { close(); }, 0)');
  await expect.poll(() => ie.get('/window')).toMatchObject(failing('no such window'));
  expect(await ie.post('/window', { handle: first })).toBeNull();
});

test('old modes fail an option click and hang on an upload', async () => {
  await ie.show('<select><option id=o>1</select><input id=f type=file><input id=d disabled>', 8);
  expect((await ie.act('o', 'click')).message).toContain('Cannot click on option element');
  expect((await ie.act('d', 'value', { text: 'x' })).message).toMatch(/not enabled$/);
  const upload = ie.act('f', 'value', { text: import.meta.filename });
  expect(await Promise.race([upload, new Promise((resolve) => setTimeout(resolve, 300, 'hung'))])).toBe('hung');
  await ie.standIn.release();
  expect([await upload, await ie.run('return f.value')]).toEqual([null, '']);
});

test('input can be lost, late, or done with its reply cut', async () => {
  await ie.show(`<iframe src="${ie.page('<button id=b onclick="top.n++">b</button>')}"></iframe><script>n=0</script>`);
  const clicks = () => ie.run('return top.n');
  await ie.post('/frame', { id: 0 });
  ie.standIn.inject({ kind: 'cut', command: 'click' });
  await expect(ie.act('b', 'click')).rejects.toThrow();
  ie.standIn.inject({ kind: 'lost' });
  ie.standIn.inject({ kind: 'late' });
  expect([await ie.act('b', 'click'), await ie.act('b', 'click'), await clicks()]).toEqual([null, null, 1]);
  await ie.post('/frame', { id: null });
  await ie.standIn.release();
  expect(await ie.run('return [n, top == window]')).toEqual([2, true]);
});

test('replies can be spoilt', async () => {
  ie.standIn.inject({ kind: 'nullScript', times: 2, match: ({ body }) => body.script === 'return 1' });
  const scripts = [
    await ie.run('return 2'),
    await ie.run('return 1'),
    await ie.run('return 1'),
    await ie.run('return 1'),
  ];
  expect(scripts).toEqual([2, null, null, 1]);
  ie.standIn.inject({ kind: 'garbled' });
  await expect(ie.get('/url')).rejects.toThrow(SyntaxError);
  ie.standIn.inject({ kind: 'errorAsSuccess', message: 'oops' });
  expect(await ie.post('/back')).toBe('oops');
  ie.standIn.inject({ kind: 'chromium' });
  expect(await ie.run('return typeof document.documentMode')).toBe('undefined');
});

test('a dead browser has no windows', async () => {
  await ie.standIn.killBrowser();
  expect([(await ie.run('')).message, await ie.get('/window/handles')]).toEqual(['Unable to get browser', []]);
});

test('commands queue behind a hung one, and only Quit gets past', async () => {
  ie.standIn.inject({ kind: 'hang' });
  const waiting = [ie.get('/title'), ie.get('/title')];
  await expect.poll(noted).toBe('getTitle sent while getTitle was still running');
  expect(await ie.quit()).toBeNull();
  for (const reply of waiting) expect(await reply).toMatchObject(failing('invalid session id'));
});
