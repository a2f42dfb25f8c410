// Runs before each file. A worker's files share their modules, so each file puts back what it has changed.
import { afterAll, vi } from 'vitest';
import { removeScratch } from './scratch.ts';

afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals();
  removeScratch();
});
