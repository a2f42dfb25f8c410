// What a model gets wrong at its first try either works or names the way that does.
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { linesIn, sharedReader } from '../reading/support.ts';

const reader = sharedReader();

test('a key may be spelt as the DOM spells it, and a letter keeps its case', async () => {
  const page = await reader.open(`Code <input onkeydown="out.innerHTML='Got '+event.key"><p id=out></p>`);
  const press = (key: string) => reader.caller.attempt('browser_press_key', { ref: refIn(page, 'textbox Code'), key });
  const keys = { Enter: 'Enter', ArrowDown: 'ArrowDown', esc: 'Escape', 'page up': 'PageUp', f2: 'F2', f: 'f' };
  for (const [key, got] of Object.entries(keys)) expect(linesIn((await press(key)).text)).toContain(`+ Got ${got}`);
  expect((await press('Control+A')).text).toMatch(/sent: no.*go in modifiers/);
});

test.each([
  ['browser_select', { label: 'x' }, 'file Scan', 'Use browser_choose_file.'],
  ['browser_select', { label: 'x' }, 'checkbox Urgent', 'Use browser_set_checked.'],
  ['browser_set_checked', { checked: true }, 'select Region', 'Use browser_select.'],
  ['browser_set_checked', { checked: true }, 'textbox City', 'Use browser_fill.'],
  ['browser_select', { label: 'x' }, 'textbox City', 'a button or a link beside it'],
])('%s %j on a %s names the next step', async (tool, args, words, advice) => {
  const page = await reader.open(`<p>Scan <input type=file><p><input type=checkbox> Urgent
    <p>Region <select><option>East</select><p>City <input>`);
  expect((await reader.caller.attempt(tool, { ref: refIn(page, words), ...args })).text).toContain(advice);
});
