// What is reported of a change within one page, on stored captures.
import { expect, test } from 'vitest';
import { listChanges } from '../../src/reading/changes/change-list.ts';
import { differences } from '../../src/reading/changes/differences.ts';
import { captured } from '../support/captures.ts';
import { linesIn } from './support.ts';

const PAGE = `<p id=note>Draft</p><p id=clock>09:15:00</p><p>City <input id=city></p><button id=save>Save</button>
  <table><tr><th>No<th>State<tr><td>A-1<td id=state>Open<tr id=last><td>A-2<td>Open</table><p id=out></p>`;
const RENDERING = { refOf: ({ id }) => `e${id}`, showsValue: () => false };

test.each([
  ['new text', `out.innerHTML='Saved'`, ['+ Saved']],
  ['text that has gone', `note.style.display='none'`, ['- Draft']],
  ['a button that is locked', 'save.disabled=true', ['~ @button Save disabled']],
  ['a cell that has changed', `state.innerHTML='Paid'`, ['+ A-1 | Paid', '- A-1 | Open']],
  ['a clock that runs', `clock.innerHTML='09:15:01'`, []],
  ['a colour', `note.style.color='red'`, []],
])('%s', async (_, script, expected) => {
  const [before, after] = await captured(PAGE, script);
  const found = differences(before, after, { deferredRows: true, elapsedSeconds: 2 });
  const { lines } = listChanges([{ handle: 'w', event: 'same', differences: found, rendering: RENDERING }], 10_000);
  expect(linesIn(lines.join('\n'))).toEqual(expected);
});
