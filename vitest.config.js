import { defineConfig } from 'vitest/config';

const suite = (name, include, exclude, hookTimeout) => ({
  test: { name, include, exclude, testTimeout: 120_000, hookTimeout },
});

export default defineConfig({
  test: {
    maxWorkers: 3,
    projects: [
      suite('main', ['test/**/*.test.ts'], ['test/system/**', 'test/rigs/lab/**'], 120_000),
      // The heavy suites install what they need in their hooks.
      suite('system', ['test/system/**/*.test.ts'], [], 900_000),
      suite('windows', ['test/rigs/lab/**/*.test.ts'], [], 1_800_000),
    ],
  },
});
