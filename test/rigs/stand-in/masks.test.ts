import { expect, test } from 'vitest';
import { useSession } from './harness.ts';
import { MODES } from './index.ts';

const ie = useSession({ unhandledPromptBehavior: 'ignore' });

// Each expression, with the first and last mode in which it is true.
const FEATURES: [string, number, number][] = [
  ['window.JSON && b.hasAttribute && b.querySelector', 8, 11],
  ['window.JSON || b.hasAttribute || document.querySelector', 8, 11],
  ['[].map || "".trim || Object.keys || isNaN.bind || b.textContent || document.defaultView', 9, 11],
  ['"addEventListener" in window || document.createEvent || b.getBoundingClientRect().width', 9, 11],
  ['b.classList || window.console', 10, 11],
  ['window.Map || window.WeakMap || b.dataset', 11, 11],
  ['window.Promise || window.Symbol || b.closest || b.isConnected || document.contains || [].includes', 0, 0],
  ['b.attachEvent && b.fireEvent && document.createEventObject', 5, 10],
  ['b.currentStyle.display == "block" && b.contains(a) && document.parentWindow == window && b.uniqueID', 5, 11],
  ['a.sourceIndex == b.sourceIndex + 1 && sessionStorage', 5, 11],
  ['a.getAttribute("className") == "k" && typeof a.getAttribute("onclick") == "function"', 5, 7],
  ['a.getAttribute("href") != "x" && a.getAttribute("href", 2) == "x" && !a.getAttributeNode("title").specified', 5, 7],
  ['t.value == "1\\r\\n2"', 5, 8],
  ['document.elementFromPoint(a.getBoundingClientRect().left + 1, a.getBoundingClientRect().top + 1) == a', 5, 11],
  ['b.clientLeft + document.documentElement.clientLeft == 2 && a.getBoundingClientRect().left == 10', 5, 7],
  ['fails(function () { new Event("x"); }) && fails(function () { a.cloneNode().getBoundingClientRect(); })', 5, 11],
];

test.each(MODES)('mode %i has its members, and the page gets its own back', async (mode) => {
  await ie.show('<body id=b><a id=a class=k href=x onclick="1">link</a><textarea id=t>1\n2</textarea>', mode);
  const fails = 'function fails(f) { try { f(); } catch (e) { return true; } }';
  const found = await ie.run(`${fails} return [document.documentMode, ${FEATURES.map(([code]) => `!!(${code})`)}]`);
  expect(found.shift()).toBe(mode);
  expect(FEATURES.filter(([, first, last], i) => found[i] !== (first <= mode && mode <= last))).toEqual([]);
  expect(await ie.standIn.byHand('return [typeof Promise, typeof b.closest, "attachEvent" in b]')).toEqual([
    'function',
    'function',
    false,
  ]);
});

test('each frame has its own mode', async () => {
  await ie.show(`<iframe src="${ie.page('plain')}"></iframe><iframe></iframe>`, 7);
  const modes = 'return [frames[0].document.documentMode, frames[1].document.documentMode, typeof frames[0].Map]';
  expect(await ie.run(modes)).toEqual([8, 5, 'undefined']);
});

test('timers and listeners are masked, and the handlers of the page are not', async () => {
  await ie.show('<script>var log = []</script><button id=b onclick="log.push(typeof JSON)">b</button>', 7);
  await ie.run(`
    document.attachEvent('onclick', function (e) { log.push([typeof JSON, event.srcElement.id, typeof e.target] + ''); });
    setTimeout(function () { b.click(); log.push(typeof JSON); }, 0);`);
  const once = ['object', 'undefined,b,undefined'];
  await expect.poll(() => ie.run('return log')).toEqual([...once, 'undefined']);
  await ie.act('b', 'click');
  expect(await ie.run('return log.slice(3)')).toEqual(once);
});

test('fireEvent has no default action, change does not bubble, and returnValue cancels', async () => {
  await ie.show('<body onclick="log+=1" onchange="log+=2"><input id=c type=checkbox onchange="log+=3">', 8);
  const fire = "log = ''; c.fireEvent('onclick', document.createEventObject()); c.fireEvent('onchange');";
  expect(await ie.run(`${fire} return [log, c.checked]`)).toEqual(['13', false]);
  await ie.run("document.attachEvent('onclick', function () { event.returnValue = false; })");
  await ie.act('c', 'click');
  expect(await ie.run('return c.checked')).toBe(false);
});

test('createEvent and listeners work from mode 9', async () => {
  await ie.show('<input id=c type=checkbox>', 9);
  const script = `var seen = [], e = document.createEvent('MouseEvents');
    function note() { seen.push(typeof Map); }
    addEventListener('click', note, true);
    e.initMouseEvent('click', true, true, window, 1, 0, 0, 0, 0, false, false, false, false, 0, null);
    c.dispatchEvent(e);
    var checked = c.checked;
    removeEventListener('click', note, true);
    c.click();
    return [seen, checked]`;
  expect(await ie.run(script)).toEqual([['undefined'], true]);
});

test('a page keeps the built-ins that it replaced, and the driver still works', async () => {
  await ie.show(
    `<input id=i><script>function Map() { return 'mine'; } function no() { throw new Error('no'); }
     JSON.stringify = no; Object.prototype.extra = no;
     for (var k of ['push', 'map', 'forEach', 'indexOf', 'includes', 'slice', 'join']) Array.prototype[k] = no;</script>`,
    7,
  );
  expect(await ie.act('i', 'click')).toBeNull();
  expect(await ie.act('i', 'value', { text: '订单' })).toBeNull();
  expect(await ie.run('return [Map(), [].map == no, [].push == no, i.value]')).toEqual(['mine', true, true, '订单']);
  expect(await ie.standIn.byHand('return [].push == no && JSON.stringify == no')).toBe(true);
});
