import assert from 'node:assert/strict';
import type { Chrome } from '../../stand-in/chrome.ts';
import { builtProgram, type Lab } from '../support/lab.ts';
import { startBridge } from './bridge.ts';

/** Runs one case of `entry` on Windows Node, with the stand-in iexplore.exe in front of `chrome`. Gives its output. */
export async function playOnTrident(lab: Lab, entry: URL, name: string, chrome: () => Chrome, more = {}) {
  const { onWine, paths, tempDir, windowsPath, runScript } = lab;
  const trident = await builtProgram('stand-in-trident', 'iexplore.exe');
  const bridge = await startBridge(chrome);
  try {
    const env = { TRIDENT: windowsPath(trident), BRIDGE_PORT: String(bridge.port), ...more };
    const context = JSON.stringify({ onWine, paths, dir: windowsPath(tempDir()) });
    const { stdout, stderr } = await runScript(entry, [name, context], { env, timeoutMs: 1_200_000 });
    assert.match(stdout, /^case passed$/m, stderr);
    assert.deepEqual(bridge.violations, []);
    return stdout;
  } finally {
    await bridge.close();
  }
}
