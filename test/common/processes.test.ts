import { spawnSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isRunning } from '../../src/common/processes.ts';

test('a process runs until it has ended, whether or not we may signal it', () => {
  const ended = spawnSync(process.execPath, ['--version']).pid;
  expect([process.pid, ended, 2 ** 40].map(isRunning)).toEqual([true, false, false]);

  const kill = vi.spyOn(process, 'kill').mockImplementation(() => {
    throw Object.assign(new Error('kill EPERM'), { code: 'EPERM' });
  });
  onTestFinished(() => kill.mockRestore());
  expect(isRunning(ended)).toBe(true);
});
