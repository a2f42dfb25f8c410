// A script that carries the root of an earlier page is refused by chromedriver, and is then sent without it.
import { expect, test } from 'vitest';
import { Anchors } from '../../src/engines/webdriver/anchors.ts';
import { EngineFailure } from '../../src/engines/engine.ts';

const ROOT = { element: 'root' };

/** Gives the arguments of each script that follows a long answer, when the driver fails one that has the root. */
async function sentAfter(failure: EngineFailure) {
  const anchors = new Anchors();
  await anchors.run('top', async () => 'x'.repeat(400_000), 'look', []);
  const sent: unknown[][] = [];
  const send = async (source: string, args: unknown[]) => {
    if (source !== 'click') return ROOT;
    sent.push(args);
    if (args.includes(ROOT)) throw failure;
    return 'clicked';
  };
  return { sent, ending: await anchors.run('top', send, 'click', ['a']).catch((error) => error) };
}

test('a script that was refused before it ran is sent without the root', async () => {
  expect(await sentAfter(new EngineFailure('moved', { is: 'text', text: 'stale element' }, false))).toEqual({
    sent: [['a', ROOT], ['a']],
    ending: 'clicked',
  });
});

test.each([
  new EngineFailure('moved', { is: 'text', text: 'aborted by navigation' }, true),
  new EngineFailure('unanswered', { is: 'text', text: 'the connection broke' }, true),
  new EngineFailure('dialog', { is: 'text', text: 'an alert is open' }, false),
])('a script is not sent again after: $message', async (failure) => {
  expect(await sentAfter(failure)).toEqual({ sent: [['a', ROOT]], ending: failure });
});
