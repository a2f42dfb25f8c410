import { expect, test } from 'vitest';
import { settingsFrom } from '../../src/cli/options.ts';
import { Secrets } from '../../src/policy/secrets/secrets.ts';
import { render } from '../../src/server/results.ts';
import { roomFor } from '../../src/tools/tool.ts';
import { scratch } from '../support/scratch.ts';

const call: any = { notices: [], late: null };
const settingsWith = (given: Record<string, string>) => settingsFrom(given, { IE_MODE_HOME: scratch() });

test.each(['text', 'json'])('--answer-bytes caps a %s answer, and the page that a tool fills', (output) => {
  const sizes = [{}, { answerBytes: '8000' }].map((given) => {
    const settings = settingsWith({ output, ...given });
    const session: any = { settings, secrets: new Secrets(settings) };
    const result = { data: { text: 'x'.repeat(10_000) } };
    const { content } = render({ call, result }, { session, tool: 'browser_read', args: {}, earlierWindows: [] });
    return [Buffer.byteLength((content[0] as any).text), roomFor({ call, settings } as any)];
  });
  expect(Math.min(...sizes[0]!)).toBeGreaterThan(10_000);
  expect(Math.max(...sizes[1]!)).toBeLessThanOrEqual(8000);
});

test.each(['7999', '24001', '8k'])('--answer-bytes %s is refused', (answerBytes) => {
  expect(() => settingsWith({ answerBytes })).toThrow('from 8000 to 24000');
});
