import { expect, test } from 'vitest';
import { cases } from './cases/sessions.ts';
import { testOnWindowsNode, useLab } from './support/suite.ts';

const lab = useLab();

test('the real IEDriverServer.exe is the 32-bit build', async () => {
  const { stdout } = await lab().run(lab().paths.driver, ['--version']);
  expect(stdout).toContain('32-bit');
});

testOnWindowsNode(lab, new URL('cases/sessions.ts', import.meta.url), cases);
