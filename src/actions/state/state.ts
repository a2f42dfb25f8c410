// Listing the browser's cookies, saving them under a name, and loading them again.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Call } from '../../browser/call.ts';
import type { Session } from '../../browser/session.ts';
import { Failure } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import type { Cookie, CookieJar } from '../../engines/engine.ts';
import { checkShare, checkStateSource, existingFile } from '../../policy/files.ts';
import { goesTo, isAllowed, loadCookies, type Loading, type OpenJar, openJar, outOfReach } from './cookies.ts';
import { readState, savedNames, statePath, storable, writeState } from './state-file.ts';

type Filter = (cookie: Cookie) => boolean;

/** `host` may be a whole address. Without one, every cookie passes. */
function filterFor(host: string | undefined): Filter {
  if (!host) return () => true;
  const hostname = URL.parse(host.includes('://') ? host : `http://${host}`)?.hostname;
  if (!hostname) throw new Failure('INVALID_ARGUMENT', { is: 'badCookieHost' });
  return (cookie) => goesTo(cookie, hostname);
}

/** The current page's cookies come first. `reach` is null when no browser is running. */
export async function listState(
  session: Session,
  call: Call,
  host?: string,
): Promise<{ saved: string[]; cookies: Cookie[]; reach: CookieJar['reach'] | null }> {
  const wanted = filterFor(host);
  const saved = await savedNames(session.settings);
  if (!session.browser) return { saved, cookies: [], reach: null };
  const { jar, page, cookies } = await openJar(session.tab(call));
  const rank = (cookie: Cookie): string => `${goesTo(cookie, page.hostname) ? 0 : 1} ${cookie.domain} ${cookie.name}`;
  return { saved, cookies: cookies.filter(wanted).sort((a, b) => (rank(a) < rank(b) ? -1 : 1)), reach: jar.reach };
}

/** Saving again renews a login. It must not drop cookies merely because this browser cannot see them. */
async function checkReplaceable(path: string, open: OpenJar, wanted: Filter): Promise<void> {
  const earlier = await readState(path).catch(() => {
    throw new Failure('INVALID_ARGUMENT', { is: 'earlierStateDamaged', path });
  });
  const isUnseen = (cookie: Cookie): boolean =>
    !wanted(cookie) || outOfReach(open, cookie) !== null || (open.jar.reach === 'script' && cookie.httpOnly);
  const count = earlier.filter(isUnseen).length;
  if (count > 0) throw new Failure('INVALID_ARGUMENT', { is: 'earlierStateHoldsMore', path, count });
}

export async function saveState(
  session: Session,
  call: Call,
  name: string,
  host?: string,
): Promise<{ count: number; path: string; replaced: boolean; reach: CookieJar['reach'] }> {
  const { settings } = session;
  const wanted = filterFor(host);
  const path = statePath(settings, name);
  const open = await openJar(session.tab(call));
  const { reach } = open.jar;
  const cookies = storable(open.cookies.filter(wanted));
  if (cookies.length === 0)
    throw new Failure(reach === 'script' ? 'UNSUPPORTED' : 'INVALID_ARGUMENT', { is: 'noCookieToSave', reach });
  const replaced = existsSync(path);
  if (replaced) await checkReplaceable(path, open, (cookie) => wanted(cookie) && isAllowed(settings, cookie));
  await writeState(path, cookies);
  return { count: cookies.length, path, replaced, reach };
}

async function fileNamed(settings: Settings, { client }: Call, name: string): Promise<string> {
  if (isAbsolute(name)) {
    checkShare(settings, name);
    const file = await existingFile(name);
    await checkStateSource(settings, client, file);
    return file;
  }
  const path = /[\\/]/.test(name) ? null : statePath(settings, name);
  if (path && existsSync(path)) return path;
  throw new Failure('INVALID_ARGUMENT', { is: 'noSuchState', name, saved: await savedNames(settings) });
}

/** `name` is a saved name or an absolute path. The page is not loaded again. */
export async function loadState(session: Session, call: Call, name: string, host?: string): Promise<Loading> {
  const wanted = filterFor(host);
  const path = await fileNamed(session.settings, call, name);
  const cookies = (await readState(path)).filter(wanted);
  if (cookies.length === 0) throw new Failure('INVALID_ARGUMENT', { is: 'stateLacksHost', path });
  const loading = await loadCookies(session.tab(call), cookies);
  if (loading.loaded.length > 0) return loading;
  const { refused } = loading;
  const code = refused.every(({ reason }) => reason === 'blockedOrigin') ? 'POLICY' : 'VALUE_MISMATCH';
  throw new Failure(code, { is: 'noCookieLoaded', refused });
}
