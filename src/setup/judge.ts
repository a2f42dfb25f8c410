// From findings to checks. Pure.
import type { Facts } from '../desktop/desktop.ts';
import { driversFolder } from '../engines/binaries.ts';
import type { RemoteStatus } from '../engines/remote-status.ts';
import { IE_SUPPLY } from '../wording/engines.ts';
import { wordFinding } from '../wording/index.ts';
import { blocker, type Check, type Judgement, notMeasured, ok, warning, worded } from './check.ts';
import type {
  ChromiumFindings,
  Findings,
  Helper,
  IeDriver,
  Program,
  VersionedProgram,
  WindowsFindings,
} from './findings.ts';
import * as windows from './windows-settings.ts';

const OLDEST_NODE = '20.19';

function node(version: string): Judgement {
  return version.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0
    ? ok(`Node ${version}`)
    : warning({ is: 'nodeTooOld', version, oldest: OLDEST_NODE });
}

function notAFile({ namedBy, path }: Program): Judgement {
  return blocker({ is: 'namedProgramMissing', option: namedBy, path });
}

function helperItself(helper: Helper): Judgement {
  if (helper.state === 'missing') return blocker({ is: 'helperAbsent' });
  if (helper.state === 'running') {
    const { version, wine } = helper.facts.windows;
    return ok(`The helper runs on ${wine ? `Wine ${wine}, which is not Windows` : `Windows ${version}`}.`);
  }
  return blocker({ is: 'helperBroken', cause: helper.error });
}

function selfTest(helper: Helper): Judgement {
  if (helper.state !== 'running') return notMeasured('It needs the helper.');
  const result = helper.selfTest;
  if ('skipped' in result) return notMeasured(result.skipped);
  if ('error' in result) return warning({ is: 'selfTestBrokeOff', cause: result.error });
  const having = (wanted: string): typeof result.checks => result.checks.filter(({ status }) => status === wanted);
  const failed = having('failed').map(({ name, detail }) => `${name}: ${detail}`);
  if (failed.length > 0) return warning({ is: 'selfTestFailed', said: failed });
  const lacking = having('unavailable').map(({ name }) => name);
  const aside = lacking.length > 0 ? ` This system does not offer: ${lacking.join(', ')}.` : '';
  return ok(`${having('passed').length} of the helper's ${result.checks.length} duties passed.${aside}`);
}

function edge(found: Program | null, registered: Facts['edge'] | undefined): Judgement {
  if (!found) return blocker({ is: 'edgeAbsent' });
  if (!found.exists) return notAFile(found);
  const plain = (path = ''): string => path.replaceAll('/', '\\').toLowerCase();
  if (plain(found.path).includes('\\appdata\\local\\')) return warning({ is: 'edgeOfOneUser', path: found.path });
  const version = plain(registered?.machine?.path) === plain(found.path) && registered?.machine?.version;
  return ok(`Edge${version ? ` ${version}` : ''}: ${found.path}`);
}

function ieDriver(driver: IeDriver | null): Judgement {
  if (!driver) return warning({ is: 'ieDriverAbsent', ...IE_SUPPLY });
  const { path, namedBy: option, bits, verified } = driver;
  if (!driver.exists) return notAFile(driver);
  if (driver.isBroken) return blocker({ is: 'ieDriverBroken', path, ...IE_SUPPLY });
  const name = `32-bit IEDriverServer${driver.version ? ` ${driver.version}` : ''}`;
  if (verified === false) return warning({ is: 'ieDriverUnverified', name, path });
  if (bits === 32)
    return ok(`${name}, ${verified ? 'whose archive had the pinned SHA-256' : 'not checked by this server'}: ${path}`);
  if (bits === null) return warning({ is: 'ieDriverNoProgram', path, ...IE_SUPPLY });
  return option
    ? blocker({ is: 'slowDriverNamed', option, path, ...IE_SUPPLY })
    : warning({ is: 'slowDriverPassedOver', path, ...IE_SUPPLY });
}

function onWindows(findings: WindowsFindings): Record<string, Judgement> {
  const { helper } = findings;
  const facts = helper.state === 'running' ? helper.facts : undefined;
  const from = (rule: (facts: Facts) => Judgement): Judgement =>
    facts ? rule(facts) : notMeasured('It needs the helper.');
  return {
    helper: helperItself(helper),
    desktop: facts ? windows.desktopState(findings.lock) : notMeasured('It needs the helper.'),
    elevation: from(windows.elevation),
    'shared-machine': from((known) => windows.sharedMachine(known, findings.signedIn)),
    edge: edge(findings.edge, facts?.edge),
    'ie11-feature': from(windows.ie11Feature),
    'ie-mode-policy': from(windows.ieModePolicy),
    'site-list': from(windows.siteList),
    'user-data-dir-policy': from(windows.userDataDirPolicy),
    'protected-mode': from((known) => windows.protectedMode(known, findings.ignoreProtectedMode)),
    'enhanced-protected-mode': from(windows.enhancedProtectedMode),
    zoom: from(windows.zoom),
    'display-scale': from(windows.displayScale),
    'back-forward-cache': from(windows.backForwardCache),
    'compat-layer': ok(
      findings.compatLayer
        ? '__COMPAT_LAYER is set. It would make Edge restart itself, so the server keeps it from the driver.'
        : '__COMPAT_LAYER is not set.',
    ),
    driver: ieDriver(findings.driver),
    'helper-self-test': selfTest(helper),
  };
}

function chromium({ browser, driver, policies }: ChromiumFindings): Record<string, Judgement> {
  const supply = { browser: browser?.path, folder: driversFolder() };
  const present = (what: 'browser' | 'driver', found: VersionedProgram | null): Judgement => {
    if (!found) return warning({ is: `${what}Absent`, ...supply });
    if (found.isBroken) return blocker({ is: `${what}Broken`, path: found.path, ...supply });
    return found.exists ? ok([found.version, found.path].filter(Boolean).join(': ')) : notAFile(found);
  };
  const [ofBrowser, ofDriver] = [browser, driver].map((found) => found?.version?.split('.')[0]);
  const versions =
    !ofBrowser || !ofDriver
      ? notMeasured('The browser or the driver did not tell its version.')
      : ofBrowser === ofDriver
        ? ok(`The browser and the driver are both version ${ofBrowser}.`)
        : warning({ is: 'versionsDiffer', ofBrowser, ofDriver });
  const policy = policies ? windows.debuggingPolicy(policies) : notMeasured('It needs the helper.');
  return {
    browser: present('browser', browser),
    driver: present('driver', driver),
    versions,
    ...(policies !== undefined && { 'debugging-policy': policy }),
  };
}

function remote(origin: string, status: RemoteStatus): Judgement {
  switch (status.state) {
    case 'ready':
      return ok(`${origin} is ready for a session.`);
    case 'busy':
      return warning({ is: 'gridFull', origin });
    case 'silent':
      return warning({ is: 'gridSilent', origin });
    case 'unreachable':
      return blocker({ is: 'gridUnreachable', origin, code: status.code });
    case 'foreign':
      return warning({ is: 'gridForeign', origin, status: status.httpStatus });
  }
}

function ieOffWindows(driver: Program | null): Record<string, Judgement> {
  if (!driver) return { windows: blocker({ is: 'systemLacksIeMode' }) };
  return {
    windows: notMeasured('This is not Windows, so the named driver is trusted to reach one.'),
    driver: driver.exists ? ok(driver.path) : notAFile(driver),
  };
}

function onRoute(findings: Findings): Record<string, Judgement> {
  switch (findings.route) {
    case 'windows':
      return onWindows(findings);
    case 'chromium':
      return chromium(findings);
    case 'ie-off-windows':
      return ieOffWindows(findings.driver);
    case 'remote':
      return {
        'webdriver-url': remote(findings.origin, findings.status),
        ...(findings.engine === 'ie' && {
          windows: notMeasured('Run "ie-mode-mcp doctor", without --webdriver-url, on the machine that has Edge.'),
        }),
      };
  }
}

export function judge(findings: Findings, word = wordFinding): Check[] {
  return worded({ node: node(findings.node), ...onRoute(findings) }, word);
}
