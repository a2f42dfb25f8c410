// What acting costs, in counts. On real IE each command crosses two processes.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { flowText } from '../../src/flows/flow-file.ts';
import { markedRow } from '../../src/flows/marks.ts';
import { stateOf } from '../../src/flows/recognising/page-state.ts';
import { type CaptureRecord, Flag } from '../../src/page/protocol.ts';
import { labelsAround, replacedLabel } from '../../src/reading/record-lines.ts';
import { buildTree, childElements } from '../../src/reading/tree.ts';
import { refIn } from '../../src/selftest/caller.ts';
import type { Command } from '../rigs/stand-in/index.ts';
import { scratch } from '../support/scratch.ts';
import { ieForTest } from '../support/server.ts';

// With these, a busy machine neither ages a capture nor delays a page's timer past the next command.
const STEADY = { recentBaseline: 60_000, recentView: 60_000, leavePrompt: 600, leavePromptPoll: 600 };

/** `?` is a question about dialogs. */
function summary(commands: Command[]): string {
  const nameOf = ({ name, body }: Command) =>
    name === 'execute' ? (/"op":"(\w+)"/.exec(body.args[0])?.[1] ?? 'element') : name;
  return commands.map(nameOf).join(' ').replaceAll('getAlertText', '?');
}

test('a click takes 10 commands, and a field of a flow 9', async () => {
  const folder = scratch();
  const { standIn, caller, site } = await ieForTest(8, ['--output-dir', folder], STEADY);
  const url = site.page(`<p>Name <input name=a></p><p>City <input name=b></p>
    <button onclick="this.nextSibling.innerHTML+='Saved '">Save</button><p></p>`);
  const ref = refIn(await caller.call('browser_start', { url }), 'button Save');
  // The first input may have to bring code into the page.
  await caller.call('browser_click', { ref });
  standIn.commands.length = 0;
  expect(await caller.call('browser_click', { ref })).toContain('Saved Saved');
  expect(summary(standIn.commands)).toBe('getWindows ? capture ? arm ? verdict ? capture getWindows');

  const fill = (name: string) => ({ do: 'fill' as const, target: { role: 'textbox', name }, value: '{{text}}' });
  const save = { do: 'click' as const, target: { role: 'button', name: 'Save' } };
  const each_row = markedRow([fill('Name'), fill('City'), fill('Name'), save], -1);
  const flow = join(folder, 'job.flow.json');
  await writeFile(flow, flowText({ name: 'job', parameters: { text: 'Ann' }, once: [{ do: 'start', url }], each_row }));
  await caller.call('browser_run_flow', { flow, set: { text: 'Bob' }, rehearse: true });
  expect(summary(standIn.commands).split('keys')[2]?.trim()).toBe('? verdict getWindows ? leave ? arm ?');
  // The values are read anew before the save, once the last field has been left.
  await caller.call('browser_run_flow', { flow, set: { text: 'Bob' } });
  expect(summary(standIn.commands).split('keys').at(-1)).toContain('? leave ? leave getWindows ? arm');
  // Also where the page has taken the focus away, so that there is no field to leave.
  await writeFile(flow, flowText({ name: 'job', parameters: { text: 'Ann' }, once: [], each_row }));
  await standIn.byHand('document.onkeyup = function () { document.activeElement.blur(); }');
  await caller.call('browser_run_flow', { flow, set: { text: 'c' } });
  expect(summary(standIn.commands).split('keys').at(-1)).toContain(
    '? leave ? followedRequests getWindows ? capture ? arm',
  );
  expect(standIn.violations).toEqual([]);
});

/** One block of lines, each a link with a record's number. */
function pageOfLinks(count: number) {
  const facts = {
    id: 1,
    url: 'http://a/',
    title: '',
    mode: 8,
    readyState: 'complete',
    revision: 0,
    requests: 0,
    departures: 0,
  };
  const lines = Array.from({ length: count }, (_, at): CaptureRecord[] => [
    [2, 10 + 2 * at, 'a', Flag.sized, 0, 20 * at, 90, 20, { href: '#' }],
    [3, `Order SO-${1000 + at}`],
    [2, 11 + 2 * at, 'br', 0, 90, 20 * at, 0, 20, {}],
  ]);
  const body: CaptureRecord = [1, 2, 'body', Flag.block | Flag.sized, 0, 0, 800, 20 * count, {}];
  return buildTree([[0, facts], body, ...lines.flat()], 'agent')!;
}

/** How often the check of a click's record, and the recorder, read the page's labels and the block's children. */
function readsAmong(count: number): number {
  let reads = 0;
  const countReads = (holder: object, key: string, value = holder[key]) =>
    Object.defineProperty(holder, key, { get: () => (reads++, value) });
  const [before, after] = [pageOfLinks(count), pageOfLinks(count)];
  const [was, now] = [before, after].map(({ root }) => childElements(root!)[0]!);
  expect(labelsAround(was).length).toBe(count - 1);
  for (const label of labelsAround(was)) countReads(label, 'caption');
  for (const index of after.root!.children.keys()) countReads(after.root!.children, String(index));
  expect(replacedLabel(was, now)).toBeNull();
  stateOf([{ top: after, at: 0 }]);
  return reads;
}

test('a click among ten times the links reads at most twelve times as much', () => {
  expect(readsAmong(300)).toBeLessThanOrEqual(12 * readsAmong(30));
});
