// From Node 22.21 and 24, NODE_USE_ENV_PROXY sends fetch and the default agents through the proxy, loopback included.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Caller } from '../../src/selftest/caller.ts';
import { npmPackage } from '../rigs/lab/support/cache.ts';
import { silentProxy } from '../setup/proxy.ts';
import { SERVER, siteForTest, testEnvironment } from '../support/server.ts';

test.runIf(process.platform === 'linux')('on Node 24 the driver and the browser are reached directly', async () => {
  const command = join(await npmPackage(`node-linux-${process.arch}`, '24.23.0'), 'bin/node');
  const [proxy, site] = [await silentProxy(), await siteForTest()];
  const env = testEnvironment({ ...proxy.env, NODE_USE_ENV_PROXY: '1' });
  const caller = await Caller.connect({ command, args: [SERVER], env });
  onTestFinished(() => caller.close());
  expect(await caller.call('browser_start', { url: site.page('<button>Go</button>') })).toContain('button Go');
  expect(proxy.requests.filter((line) => /127\.0\.0\.1|localhost|::1/.test(line))).toEqual([]);
});
