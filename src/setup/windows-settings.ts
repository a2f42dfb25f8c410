// What the state and the settings of Windows mean for IE mode. Pure.
import type { Facts, LockState, RegistryValue } from '../desktop/desktop.ts';
import type { PerHive } from '../desktop/protocol.ts';
import { word } from '../wording/index.ts';
import { blocker, type Judgement, notMeasured, ok, warning } from './check.ts';

const PROTECTED_MODE_OFF = 3;
const ZOOM_PER_PERCENT = 1000;

/** A policy for the machine beats one for the user. */
function policy<Name extends string>(
  { machine, user }: PerHive<Record<Name, RegistryValue>>,
  name: Name,
): RegistryValue {
  return machine[name] ?? user[name];
}

export function desktopState(lock: LockState): Judgement {
  if (lock.state === 'locked' || lock.state === 'disconnected')
    return blocker({ is: 'desktopAway', state: lock.state });
  if ('session_id' in lock && lock.session_id === 0) return warning({ is: 'desktopOfServices' });
  if (lock.state === 'unlocked') return ok('The desktop is unlocked and connected.');
  if ('reason' in lock) return notMeasured(word(lock.reason));
  return notMeasured(`Windows did not tell the lock state${'winerror' in lock ? ` (error ${lock.winerror})` : ''}.`);
}

// Not a blocker: build machines that run everything as administrator have driven IE mode.
export function elevation({ elevated }: Facts): Judgement {
  return elevated ? warning({ is: 'runsElevated' }) : ok('Not running as administrator.');
}

export function sharedMachine({ windows }: Facts, signedIn: number | null): Judgement {
  const isForMany = /server|multi-session|virtual desktops/i.test(String(windows.productName));
  if (!isForMany && signedIn === null) return notMeasured('Windows did not tell who is signed in.');
  if (!isForMany && signedIn === 1) return ok('One person is signed in.');
  return warning({
    is: 'machineShared',
    product: isForMany ? String(windows.productName) : undefined,
    people: signedIn,
  });
}

export function ie11Feature({ ie11 }: Facts): Judgement {
  if (ie11.iexplorePresent && ie11.mshtmlPresent) return ok(`Internet Explorer ${ie11.version ?? 11} is installed.`);
  return blocker({ is: 'ie11Absent', file: ie11.iexplorePresent ? 'mshtml.dll' : 'iexplore.exe' });
}

// Never a blocker: IEDriver asks for IE mode on Edge's command line, and which of the two wins is unconfirmed.
export function ieModePolicy({ edgePolicies }: Facts): Judgement {
  const level = policy(edgePolicies, 'integrationLevel');
  if (level === 1) return ok('Policy allows IE mode.');
  return warning(level === null ? { is: 'ieModePolicyAbsent' } : { is: 'ieModePolicyAgainst', level });
}

/** Edge keeps the list in the profile, and by default does not wait for its first download. The cloud list wins. */
export function siteList({ edgePolicies }: Facts): Judgement {
  const isCloud = !!policy(edgePolicies, 'integrationCloudSiteList');
  if (!isCloud && !policy(edgePolicies, 'integrationSiteList')) return ok('No Edge policy names a site list.');
  return warning({ is: 'siteListMayLag', isCloud });
}

export function debuggingPolicy(policies: Facts['debuggingPolicies']['edge']): Judgement {
  const against = [
    { name: 'RemoteDebuggingAllowed', value: 0, given: policy(policies, 'remoteDebuggingAllowed') },
    { name: 'DeveloperToolsAvailability', value: 2, given: policy(policies, 'developerToolsAvailability') },
  ].filter(({ value, given }) => given === value);
  if (against.length === 0) return ok('No policy forbids driving this browser.');
  return warning({ is: 'debuggingForbidden', policies: against });
}

export function userDataDirPolicy({ edgePolicies }: Facts): Judgement {
  if (!policy(edgePolicies, 'userDataDir')) return ok("No policy fixes Edge's profile folder.");
  return warning({ is: 'profileFixed' });
}

/** IEDriver compares the user's own values, without zone 0, and reads no policy. */
export function protectedMode({ protectedMode: all }: Facts, isIgnored: boolean): Judgement {
  const zones = all.filter(({ zone }) => zone !== 0);
  const differ = (values: RegistryValue[]): boolean => new Set(values).size > 1;
  const listed = (values: RegistryValue[]): { zone: number; text: string }[] =>
    zones.map(({ zone }, index) => ({ zone, text: String(values[index] ?? '-') }));
  const own = zones.map(({ setting }) => setting.user);

  // The driver counts a missing value as off, but has other defaults for a missing key. The facts do not say which.
  if (differ(own.map((value) => value ?? PROTECTED_MODE_OFF))) {
    const refusal = isIgnored
      ? 'skipped'
      : differ(own.filter((value) => typeof value === 'number'))
        ? 'certain'
        : 'likely';
    return (refusal === 'certain' ? blocker : warning)({ is: 'zonesDiffer', zones: listed(own), refusal });
  }
  // IE itself takes the first of these that is set.
  const inForce = zones.map(
    ({ policy: forced, setting }) => forced.machine ?? forced.user ?? setting.user ?? setting.machine,
  );
  if (differ(inForce.map((value) => value ?? PROTECTED_MODE_OFF))) {
    const byPolicy = zones.some(({ policy: forced }) => (forced.machine ?? forced.user) !== null);
    return warning({ is: 'zonesDifferInForce', zones: listed(inForce), byPolicy });
  }
  return ok('Protected Mode is set alike in all zones.');
}

export function enhancedProtectedMode({ enhancedProtectedMode: { policy: forced, setting } }: Facts): Judgement {
  if ((forced.machine ?? forced.user ?? setting.user ?? setting.machine) !== 'PMEM') {
    return ok('Enhanced Protected Mode is off.');
  }
  return warning({ is: 'enhancedModeOn', byPolicy: (forced.machine ?? forced.user) !== null });
}

// Not a blocker: newer drivers skip their zoom check under Edge.
export function zoom({ zoomFactor }: Facts): Judgement {
  const percent = typeof zoomFactor === 'number' ? zoomFactor / ZOOM_PER_PERCENT : 100;
  return percent === 100 ? ok('The zoom is 100%.') : warning({ is: 'zoomed', percent });
}

export function displayScale({ displayScales }: Facts): Judgement {
  if (displayScales.length === 0) return notMeasured('Windows reported no display.');
  if (displayScales.every((scale) => scale === 100)) return ok('The display scale is 100%.');
  return warning({ is: 'displayScaled', scales: displayScales.map((scale) => `${scale}%`) });
}

/** Selenium's advice is for the standalone IE11, and others have run IE mode with no word of it. */
export function backForwardCache({ bfcache }: Facts): Judgement {
  if ((bfcache.view32 ?? bfcache.view64) === 0) return ok('FEATURE_BFCACHE is 0, as Selenium advises.');
  return ok('FEATURE_BFCACHE is not 0. Selenium advises 0 for IE11; IE mode is not known to need it.');
}
