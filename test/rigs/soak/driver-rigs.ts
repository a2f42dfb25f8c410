// The two WebDriver engines, each behind the fault proxy: a local Chromium, and IE mode on the stand-in IEDriver.
import { existsSync, mkdtempSync, readFileSync, rmSync, watch } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findChromium } from '../../../src/engines/chromium/locate.ts';
import { Caller } from '../../../src/selftest/caller.ts';
import { type Mode, type StandIn, startStandIn } from '../stand-in/index.ts';
import { environmentAt, SERVER } from '../../support/launch.ts';
import { browserOf, kill, Offspring } from './processes.ts';
import { type Spoiling, startProxy } from './proxy.ts';
import { type Rig, SERVER_ARGUMENTS, TIMEOUT_S } from './trial.ts';

const PAST_TIMEOUT_MS = TIMEOUT_S * 1000 + 500;
const WEIGHTS = {
  drop: 6,
  garble: 4,
  delay: 3,
  hang: 1,
  lose: 3,
  alert: 4,
  reload: 4,
  browser: 1,
  driver: 1,
  server: 1,
};

interface Backend {
  arguments: string[];
  environment: Record<string, string>;
  /** Before a server or its browser is started. */
  reset(): Promise<void>;
  killBrowser(server: number | null): void;
  killDriver(): void;
  /** Makes the next native input succeed at once and arrive only on `calm`. */
  postpone?(onStrike: () => void): void;
  calm?(): Promise<void>;
  close(): Promise<void>;
}

type Proxy = Awaited<ReturnType<typeof startProxy>>;

async function driverRig(
  name: string,
  mode: number,
  serverArguments: string[],
  makeBackend: (proxy: Proxy, home: string) => Backend,
): Promise<Rig> {
  const home = mkdtempSync(join(tmpdir(), 'ie-mode-soak-'));
  const [proxy, offspring] = [await startProxy(), new Offspring()];
  const backend = makeBackend(proxy, home);
  let caller: Caller | null = null;
  const serverPid = () => caller?.transport.pid ?? null;

  return {
    name,
    mode,
    weights: { ...WEIGHTS, ...(backend.postpone && { late: 3 }) },
    async ready(url, anew) {
      if (caller && serverPid() && !anew) return caller;
      offspring.note(serverPid());
      if (serverPid()) await caller!.call('browser_close');
      await backend.reset();
      const env = environmentAt(home, backend.environment);
      const args = [SERVER, ...serverArguments, ...backend.arguments];
      if (!serverPid()) caller = await Caller.connect({ command: process.execPath, args, env });
      await caller!.call('browser_start', { url });
      offspring.note(serverPid());
      return caller!;
    },
    arm(fault, random, { onStrike, page }) {
      if (fault === 'late') return backend.postpone!(onStrike);
      const kills = {
        browser: () => backend.killBrowser(serverPid()),
        driver: backend.killDriver,
        server: () => kill(serverPid()),
      };
      if (fault in kills) offspring.note(serverPid());
      const whats: Record<string, Spoiling['what']> = {
        ...kills,
        delay: 100 + random.below(900),
        hang: PAST_TIMEOUT_MS,
        alert: () => page('alert'),
        reload: () => page('reload'),
      };
      // Two in three strike at the input or just after it, where a wrong guess costs most.
      const fromArming = random.below(3) > 0;
      const place = {
        skip: random.below(fromArming ? 5 : 12),
        fromArming,
        when: random.pick(['before', 'after'] as const),
      };
      const lost = { skip: 0, fromArming: false, inputOnly: true, when: 'before' } as const;
      proxy.spoil(
        { ...(fault === 'lose' ? lost : place), what: whats[fault] ?? (fault as Spoiling['what']) },
        onStrike,
      );
    },
    async calm() {
      await proxy.calm(PAST_TIMEOUT_MS);
      await backend.calm?.();
    },
    async close() {
      offspring.note(serverPid());
      await caller?.close();
      const leaked = await offspring.leaked();
      await backend.close();
      proxy.close();
      rmSync(home, { recursive: true, force: true });
      return leaked;
    },
  };
}

export function chromiumRig(serverArguments = SERVER_ARGUMENTS) {
  return driverRig('Chromium', 11, serverArguments, (proxy, home) => {
    const note = join(home, 'driver.json');
    const driver = () => JSON.parse((existsSync(note) && readFileSync(note, 'utf8')) || '{}');
    const watcher = watch(home, () => proxy.forwardTo(driver().port));
    const real = findChromium({ engine: 'chromium' });
    const tapped = (program: string) => fileURLToPath(new URL(`tapped-${program}.mjs`, import.meta.url));
    return {
      arguments: ['--driver-path', tapped('driver'), '--browser-path', tapped('browser')],
      environment: {
        SOAK_DRIVER: real.driver!,
        SOAK_BROWSER: real.browser!,
        SOAK_PROXY_PORT: String(proxy.port),
        SOAK_NOTE: note,
      },
      reset: async () => {},
      killBrowser: (server) => kill(browserOf(server)),
      killDriver: () => kill(driver().pid),
      close: async () => watcher.close(),
    };
  });
}

export function ieRig(mode: Mode, serverArguments = SERVER_ARGUMENTS) {
  return driverRig(`IE mode ${mode}, stand-in`, mode, serverArguments, (proxy) => {
    let standIn: StandIn | undefined;
    let disarm = () => {};
    const close = async () => void (await standIn?.close());
    return {
      arguments: ['--engine', 'ie', '--webdriver-url', `http://127.0.0.1:${proxy.port}`],
      environment: {},
      async reset() {
        await close();
        standIn = await startStandIn({ mode });
        proxy.forwardTo(Number(new URL(standIn.url).port));
      },
      killBrowser: () => void standIn!.killBrowser(),
      killDriver: () => void close(),
      postpone: (onStrike) => (disarm = standIn!.inject({ kind: 'late', match: () => (onStrike(), true) })),
      calm: async () => (disarm(), standIn!.release().catch(() => {})),
      close,
    };
  });
}
