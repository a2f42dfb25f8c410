import { expect, test } from 'vitest';
import type { Facts } from '../../src/desktop/desktop.ts';
import type { Status } from '../../src/setup/check.ts';
import { checksAsText } from '../../src/setup/check-text.ts';
import { countDesktops, type Findings, type Helper, type IeDriver } from '../../src/setup/findings.ts';
import { judge } from '../../src/setup/judge.ts';
import type { RemoteStatus } from '../../src/engines/remote-status.ts';
import { HEALTHY, NO_POLICY, UNSET, windowsWith, zones } from './windows.ts';

type Policies = Partial<Facts['edgePolicies']['user']>;

const node = '22.1.0';
const policies = (machine: Policies, user: Policies = {}) =>
  windowsWith({ edgePolicies: { machine: { ...NO_POLICY, ...machine }, user: { ...NO_POLICY, ...user } } });
const lock = (state: 'locked' | 'disconnected' | 'unlocked', session_id = 1) =>
  windowsWith({}, { lock: { state, session_id, connection_state: 0 } });
const edge = (path: string, exists: boolean) => windowsWith({}, { edge: { path, exists, namedBy: '--edge-path' } });
const driver = (more: Partial<IeDriver>) =>
  windowsWith(
    {},
    { driver: { path: 'D:\\d.exe', exists: true, namedBy: null, bits: 32, version: '4.14.0.0', ...more } },
  );
const selfTest = (result: Extract<Helper, { state: 'running' }>['selfTest']) =>
  windowsWith({}, { helper: { state: 'running', facts: HEALTHY, selfTest: result } });
const duty = (status: 'failed' | 'unavailable') =>
  selfTest({ ok: status !== 'failed', checks: [{ name: 'lock state', status, detail: 'Error 120.', ms: 1 }] });
const isolation = (setting: string | null, policy: string | null) =>
  windowsWith({
    enhancedProtectedMode: { setting: { ...UNSET, user: setting }, policy: { ...UNSET, machine: policy } },
  });
const remote = (status: RemoteStatus): Findings => ({
  node,
  route: 'remote',
  engine: 'chromium',
  origin: 'http://desk1:4444',
  status,
});
const versions = (...both: string[]): Findings => {
  const [browser, driver] = both.map((version) => ({ path: '/bin/x', exists: true, namedBy: null, version }));
  return { node, route: 'chromium', browser: browser!, driver: driver! };
};
const MIXED = zones([3, 3, 3, 0, 0]);

test('a healthy machine passes every check', () => {
  const checks = judge(windowsWith());
  expect(checks.filter(({ status, fix }) => status !== 'ok' || fix)).toEqual([]);
  expect(checks.find(({ id }) => id === 'edge')?.found).toContain('Edge 146.0.3856.59');
});

test('people are counted by the sessions that have a shell', () => {
  const task = (image: string, name: string, session: number) =>
    `"${image}","412","${name}","${session}","9.120 K"\r\n`;
  const alone = task('svchost.exe', 'Services', 0) + task('explorer.exe', 'Console', 1).repeat(2);
  expect([alone, alone + task('Explorer.EXE', '', 3), ''].map(countDesktops)).toEqual([1, 2, null]);
});

// prettier-ignore
test.each<[string, Findings, string, Status, RegExp]>([
  ['an old Node', { ...windowsWith(), node: '20.9.0' }, 'node', 'warning', /20\.19/],
  ['a locked desktop', lock('locked'), 'desktop', 'blocker', /locked.*sign in/],
  ['a disconnected desktop', lock('disconnected'), 'desktop', 'blocker', /disconnected.*Remote Desktop/],
  ['a service', lock('unlocked', 0), 'desktop', 'warning', /session 0/],
  ['an unknown lock state', windowsWith({}, { lock: { state: 'unknown', winerror: 120 } }), 'desktop', 'not-measured', /120/],
  ['elevation', windowsWith({ elevated: true }), 'elevation', 'warning', /Run as administrator/],
  ['a second person', windowsWith({}, { signedIn: 2 }), 'shared-machine', 'warning', /2 people.*--allow-attach/],
  ['a terminal server', windowsWith({ windows: { ...HEALTHY.windows, productName: 'Windows Server 2022 Standard' } }), 'shared-machine', 'warning', /several people/],
  ['no list of tasks', windowsWith({}, { signedIn: null }), 'shared-machine', 'not-measured', /signed in/],
  ['no Edge', windowsWith({}, { edge: null }), 'edge', 'blocker', /--edge-path/],
  ['a wrong Edge path', edge('D:\\e.exe', false), 'edge', 'blocker', /--edge-path names D:\\e\.exe/],
  ["one user's Edge", edge('C:/Users/a/AppData/Local/Microsoft/Edge/msedge.exe', true), 'edge', 'warning', /all users/],
  ['no IE11 feature', windowsWith({ ie11: { ...HEALTHY.ie11, iexplorePresent: false } }), 'ie11-feature', 'blocker', /Optional features/],
  ['no IE-mode policy', policies({}), 'ie-mode-policy', 'warning', /unconfirmed.*IntegrationLevel to 1/],
  ['IE mode off for the machine', policies({ integrationLevel: 0 }, { integrationLevel: 1 }), 'ie-mode-policy', 'warning', /turns IE mode off/],
  ['standalone IE11', policies({ integrationLevel: 2 }), 'ie-mode-policy', 'warning', /standalone/],
  ['a level stored as text', policies({ integrationLevel: '1' }), 'ie-mode-policy', 'warning', /DWORD/],
  ['a site list', policies({}, { integrationLevel: 1, integrationSiteList: 'http://a/b' }), 'site-list', 'warning', /IntegrationSiteList.*another mode.*again.*--allow-attach/],
  ['a cloud site list', policies({ integrationLevel: 1, integrationCloudSiteList: 'aba9' }), 'site-list', 'warning', /CloudSiteList.*never.*--allow-attach/],
  ['UserDataDir', policies({ integrationLevel: 1 }, { userDataDir: 'D:\\p' }), 'user-data-dir-policy', 'warning', /Close every Edge/],
  ['zones that differ', windowsWith(MIXED), 'protected-mode', 'blocker', /Trusted sites off, Internet on.*--ignore-protected-mode/],
  ['zones that differ, ignored', windowsWith(MIXED, { ignoreProtectedMode: true }), 'protected-mode', 'warning', /lose the window/],
  ['zones that are partly unset', windowsWith(zones([3, null, null, 0, 0])), 'protected-mode', 'warning', /not set.*probably/],
  ['zones that are off or unset', windowsWith(zones([0, 3, null, null, 3])), 'protected-mode', 'ok', /alike/],
  ['zones that differ by policy', windowsWith(zones([3, 3, 3, 3, 3], [null, null, null, 0])), 'protected-mode', 'warning', /Policy.*IEDriver starts/],
  ["zones that differ by the machine's values", windowsWith(zones([3, 3, 3, null, null], [], [3, 3, 3, 0, 0])), 'protected-mode', 'warning', /Trusted sites off, Internet on.*IEDriver starts.*2500/],
  ["the machine's values under the user's", windowsWith(zones([3, 3, 3, 3, 3], [], [3, 3, 3, 0, 0])), 'protected-mode', 'ok', /alike/],
  ['Enhanced Protected Mode', isolation('PMEM', null), 'enhanced-protected-mode', 'warning', /Advanced/],
  ['Enhanced Protected Mode by policy', isolation('PMIL', 'PMEM'), 'enhanced-protected-mode', 'warning', /by policy.*administrator/],
  ['Enhanced Protected Mode overruled', isolation('PMEM', 'PMIL'), 'enhanced-protected-mode', 'ok', /off/],
  ['zoom', windowsWith({ zoomFactor: 125_000 }), 'zoom', 'warning', /125%.*Ctrl\+0/],
  ['a scaled second display', windowsWith({ displayScales: [100, 150] }), 'display-scale', 'warning', /100% and 150%/],
  ['no display', windowsWith({ displayScales: [] }), 'display-scale', 'not-measured', /no display/],
  ['FEATURE_BFCACHE', windowsWith({ bfcache: { view32: 0, view64: null } }), 'back-forward-cache', 'ok', /is 0/],
  ['__COMPAT_LAYER', windowsWith({}, { compatLayer: true }), 'compat-layer', 'ok', /keeps it from the driver/],
  ['no driver', windowsWith({}, { driver: null }), 'driver', 'warning', /first start downloads.*Win32/],
  ['a driver that was checked', driver({ verified: true }), 'driver', 'ok', /4\.14\.0\.0.*pinned SHA-256/],
  ['a driver placed by hand', driver({ version: '4.0.0.0' }), 'driver', 'ok', /4\.0\.0\.0, not checked/],
  ['a driver that came unchecked', driver({ verified: false }), 'driver', 'warning', /no certificate.*Delete it/],
  ['a wrong driver path', driver({ exists: false, namedBy: 'SE_IEDRIVER' }), 'driver', 'blocker', /SE_IEDRIVER names/],
  ['a named 64-bit driver', driver({ bits: 64, namedBy: '--driver-path' }), 'driver', 'blocker', /64-bit.*Win32/],
  ['a 64-bit driver on PATH', driver({ bits: 64 }), 'driver', 'warning', /passed over/],
  ['a driver that is no program', driver({ bits: null }), 'driver', 'warning', /cannot be read/],
  ['Wine', windowsWith({ windows: { ...HEALTHY.windows, wine: '10.0' } }), 'helper', 'ok', /not Windows/],
  ['a failed duty', duty('failed'), 'helper-self-test', 'warning', /lock state: Error 120/],
  ['a duty that the system lacks', duty('unavailable'), 'helper-self-test', 'ok', /not offer: lock state/],
  ['a self-test that broke off', selfTest({ error: { is: 'text', text: 'It stopped.' } }), 'helper-self-test', 'warning', /It stopped/],
  ['IE off Windows', { node, route: 'ie-off-windows', driver: null }, 'windows', 'blocker', /--engine chromium/],
  ['a wrapper off Windows', { node, route: 'ie-off-windows', driver: { path: '/w', exists: true, namedBy: '--driver-path' } }, 'windows', 'not-measured', /trusted/],
  ['a chromedriver of another version', versions('156.0.1.2', '140.0.1.2'), 'versions', 'warning', /156.*140/],
  ['a busy Grid', remote({ state: 'busy' }), 'webdriver-url', 'warning', /no room/],
  ['a silent Grid', remote({ state: 'silent' }), 'webdriver-url', 'warning', /firewall/],
  ['no Grid', remote({ state: 'unreachable', code: 'ECONNREFUSED' }), 'webdriver-url', 'blocker', /desk1:4444 \(ECONNREFUSED/],
  ['some other server', remote({ state: 'foreign', httpStatus: 404 }), 'webdriver-url', 'warning', /404.*wd\/hub/],
])('%s', (_, findings, id, status, words) => {
  const checks = judge(findings);
  const check = checks.find((candidate) => candidate.id === id)!;
  expect(check.status).toBe(status);
  expect(`${check.found} ${check.fix}`).toMatch(words);
  expect(check.fix !== undefined).toBe(status === 'warning' || status === 'blocker');
  expect(checks.filter((other) => other !== check && other.status !== 'ok')).toEqual([]);
});

test.each<Helper>([{ state: 'missing' }, { state: 'broken', error: { is: 'text', text: 'It could not start.' } }])(
  'with the helper $state, what it measures is not called ok',
  (helper) => {
    const checks = judge(windowsWith({}, { helper }));
    expect(checks.filter(({ status }) => status === 'blocker')).toMatchObject([
      { id: 'helper', fix: expect.stringContaining('npm run build') },
    ]);
    const passed = checks.filter(({ status }) => status === 'ok').map(({ id }) => id);
    expect(passed).toEqual(['node', 'edge', 'compat-layer', 'driver']);
  },
);

test('the text fits the terminal, with each fix under its cause', () => {
  const text = checksAsText(judge(windowsWith({ elevated: true, ...MIXED })), 120);
  expect(text.split('\n').filter((line) => line.length >= 120)).toEqual([]);
  expect(text).toMatch(/^BLOCKER +protected-mode +Protected Mode differs.*(\n {30}.*)*\n +Fix: Give every zone/m);
  expect(text).toMatch(/\nFound 1 blocker and 1 warning\.$/);
});
