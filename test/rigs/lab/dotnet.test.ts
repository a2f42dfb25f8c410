// What Wine lacks is tested below the Windows call, in helper-cs/tests, on the host's own .NET.
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dotnet } from '../../../build/helper.ts';
import { takeTurn } from './support/cache.ts';

const SOLUTION = fileURLToPath(new URL('../../../helper-cs/helper.slnx', import.meta.url));
const SLOW = { timeout: 600_000 };

// Compiling would starve the other files' tests of time.
let endTurn: () => void;
beforeAll(async () => void (endTurn = await takeTurn()));
afterAll(() => endTurn());

test("the helper's unit tests pass", SLOW, async () => {
  expect(await dotnet('test', SOLUTION, '--disable-build-servers')).toMatch(/Failed: +0, Passed: +[1-9]/);
});

test('dotnet format has nothing to change', SLOW, async () => {
  await expect(dotnet('format', SOLUTION, '--verify-no-changes')).resolves.not.toMatch(/error/);
});
