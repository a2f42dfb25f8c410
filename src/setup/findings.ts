// Measures the machine. It starts no browser, downloads nothing and judges nothing.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Deadline } from '../common/deadline.ts';
import { causeOf, hasCode, type Outcome } from '../common/errors.ts';
import type { Settings } from '../common/settings.ts';
import { TIMES } from '../common/times.ts';
import type { Desktop, Facts, LockState, SelfTest } from '../desktop/desktop.ts';
import { askVersion, type Examined, examineFile, isFile } from '../engines/binaries.ts';
import { examineBrowser, fetchedDriverOf, findChromium, isEdge } from '../engines/chromium/locate.ts';
import { bitnessOf, fetchedIeDriver, findEdge, findIeDriver } from '../engines/ie/locate.ts';
import { askStatus, type RemoteStatus } from '../engines/remote-status.ts';

export interface Program {
  path: string;
  exists: boolean;
  /** The option or variable that named it. A named program gets no fallback. */
  namedBy: string | null;
}

export type VersionedProgram = Program & Examined;
/** `verified` is set for one in the cache. */
export type IeDriver = VersionedProgram & { bits: 32 | 64 | null; verified?: boolean };

export interface ChromiumFindings {
  route: 'chromium';
  browser: VersionedProgram | null;
  driver: VersionedProgram | null;
  /** On Windows only. Null when the helper did not tell. */
  policies?: Facts['debuggingPolicies']['edge'] | null;
}

export type Helper =
  | { state: 'missing' }
  | { state: 'broken'; error: Outcome }
  | { state: 'running'; facts: Facts; selfTest: SelfTest | { skipped: string } | { error: Outcome } };

export interface WindowsFindings {
  route: 'windows';
  helper: Helper;
  lock: LockState;
  edge: Program | null;
  driver: IeDriver | null;
  /** How many people are signed in to a desktop. Null when Windows did not tell. */
  signedIn: number | null;
  compatLayer: boolean;
  ignoreProtectedMode: boolean;
}

/** `route` is the way in which these settings reach a browser. */
export type Findings = { node: string } & (
  | WindowsFindings
  | ChromiumFindings
  | { route: 'remote'; engine: Settings['engine']; origin: string; status: RemoteStatus }
  | { route: 'ie-off-windows'; driver: Program | null }
);

function program(path: string | null | undefined, namedBy: string | false | undefined): Program | null {
  return path ? { path, exists: isFile(path), namedBy: namedBy || null } : null;
}

async function withVersion(found: Program | null, ask: typeof askVersion): Promise<VersionedProgram | null> {
  return found && { ...found, ...(found.exists ? await ask(found.path) : { version: null, isBroken: false }) };
}

async function withBits(found: Program | null): Promise<IeDriver | null> {
  const driver = await withVersion(found, examineFile);
  try {
    return driver && { ...driver, bits: bitnessOf(driver.path) };
  } catch {
    return driver && { ...driver, bits: null };
  }
}

async function ieDriver(settings: Settings): Promise<IeDriver | null> {
  const namedBy = process.env['SE_IEDRIVER'] ? 'SE_IEDRIVER' : settings.driverPath && '--driver-path';
  const found = await withBits(program(findIeDriver(settings), namedBy));
  if (found && (namedBy || found.bits !== 64)) return found;
  const fetched = fetchedIeDriver();
  const inCache = await withBits(program(fetched?.path, false));
  return inCache ? { ...inCache, verified: fetched?.verified } : found;
}

async function chromium(settings: Settings, desktop: Desktop): Promise<ChromiumFindings> {
  const { browserPath, edgePath, driverPath } = settings;
  const found = findChromium(settings);
  const browser = await withVersion(
    program(found.browser, browserPath ? '--browser-path' : edgePath && '--edge-path'),
    examineBrowser,
  );
  const path = found.driver ?? (browser && fetchedDriverOf(browser.path, browser.version));
  const driver = await withVersion(program(path, driverPath && '--driver-path'), askVersion);
  if (!desktop.supported) return { route: 'chromium', browser, driver };
  const facts = await desktop.facts().catch(() => null);
  const policies = facts && facts.debuggingPolicies[isEdge(found.browser) ? 'edge' : 'chrome'];
  return { route: 'chromium', browser, driver, policies };
}

async function askHelper(desktop: Desktop, selfTestMs: number): Promise<Helper> {
  if (!desktop.helperPresent) return { state: 'missing' };
  let facts: Facts;
  try {
    facts = await desktop.facts();
  } catch (error) {
    return { state: 'broken', error: causeOf(error) };
  }
  // The self-test shows windows, which must not take the focus from another server's input.
  const testing = desktop.exclusively(() => desktop.selfTest());
  const selfTest = await new Deadline(selfTestMs).race(testing).then(
    (result) => (result === 'late' ? { skipped: `It had not ended after ${selfTestMs / 1000} s.` } : result.value),
    (error: unknown) =>
      hasCode(error, 'DESKTOP_BUSY')
        ? { skipped: 'Another ie-mode-mcp process is using the desktop.' }
        : { error: causeOf(error) },
  );
  return { state: 'running', facts, selfTest };
}

/** `tasks` is tasklist's CSV, whose fourth column is the session. Each person who is signed in has a shell in their own. */
export function countDesktops(tasks: string): number | null {
  const shells = tasks.matchAll(/^"explorer\.exe","\d+","[^"]*","(\d+)"/gim);
  return new Set([...shells].map(([, session]) => session)).size || null;
}

/** The helper lists only the processes that it may open, and so none of another user's. */
async function signedIn(): Promise<number | null> {
  const tasklist = join(process.env['SystemRoot'] ?? 'C:\\Windows', 'System32', 'tasklist.exe');
  const asking = promisify(execFile)(tasklist, ['/FO', 'CSV', '/NH'], {
    timeout: TIMES.askingVersion,
    windowsHide: true,
  });
  return countDesktops((await asking.catch(() => ({ stdout: '' }))).stdout);
}

export async function measure(settings: Settings, desktop: Desktop, selfTestMs: number): Promise<Findings> {
  const { node } = process.versions;
  const { engine, webdriverUrl, edgePath, driverPath, ignoreProtectedMode } = settings;
  if (webdriverUrl) {
    return {
      node,
      route: 'remote',
      engine,
      origin: webdriverUrl.origin,
      status: await askStatus(webdriverUrl, engine),
    };
  }
  if (engine === 'chromium') return { node, ...(await chromium(settings, desktop)) };
  if (!desktop.supported) return { node, route: 'ie-off-windows', driver: program(driverPath, '--driver-path') };
  return {
    node,
    route: 'windows',
    lock: await desktop.lockState(),
    helper: await askHelper(desktop, selfTestMs),
    edge: program(edgePath ?? findEdge(settings), edgePath && '--edge-path'),
    driver: await ieDriver(settings),
    signedIn: await signedIn(),
    compatLayer: Object.keys(process.env).some((name) => /^__COMPAT_LAYER$/i.test(name)),
    ignoreProtectedMode,
  };
}
