import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { Cookie, CookieJar } from '../../engines/engine.ts';
import { pageText } from '../../reading/render.ts';
import { shorten } from '../../reading/text.ts';
import { goesTo, isAllowed, loadCookies, type OpenJar, openJar, outOfReach } from '../../actions/cookies.ts';
import { checkShare, checkStateSource, existingFile } from '../../policy/files.ts';
import { readState, savedNames, statePath, storable, writeState } from '../../actions/state-file.ts';
import { type Answer, type Context, defineTool, roomFor, takeFitting } from '../tool.ts';

type Filter = (cookie: Cookie) => boolean;

const MAX_NAMED = 20;
const MAX_SAVED_NAMES = 50;
const LIMITS: Record<CookieJar['reach'], string | undefined> = {
  browser: undefined,
  page: "Only the current page's cookies can be reached in this browser.",
  script:
    "The driver cannot reach cookies here, as is usual in IE mode, so only those of the current page's scripts can be: no HttpOnly cookie, which most logins are, and no path or expiry.",
};

function lines(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}

function label({ name, domain, path }: Cookie): string {
  return `${shorten(name, 60)} (${shorten(domain + path, 80)})`;
}

function withoutValue({ name, domain, path, expires, secure, httpOnly }: Cookie): Record<string, string | boolean> {
  const until = expires && new Date(expires * 1000);
  return {
    ...{ name: shorten(name, 200), value: '***', domain, path: shorten(path, 200), secure, http_only: httpOnly },
    ...(until && !isNaN(+until) && { expires: until.toISOString().replace(/:\d\d\.\d+/, '') }),
  };
}

async function list(context: Context, wanted: Filter): Promise<Answer> {
  const { session, settings, call } = context;
  const saved = (await savedNames(settings)).slice(0, MAX_SAVED_NAMES);
  const savedLine = `saved: ${pageText(saved.join(', ')) || 'none'}`;
  if (!session.browser) {
    const note = 'No browser is running, so there are no cookies. Call browser_start before you load any.';
    return { data: { cookies: [], total: 0, saved, note }, text: lines(savedLine, `note: ${note}`) };
  }
  const { jar, page, cookies: all } = await openJar(session.browser, call);
  const rank = (cookie: Cookie): string => `${goesTo(cookie, page.hostname) ? 0 : 1} ${cookie.domain} ${cookie.name}`;
  const matching = all.filter(wanted).sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
  const cookies = takeFitting(matching, roomFor(context) / 2, withoutValue);
  const note = LIMITS[jar.reach];
  const rest = cookies.length < matching.length ? `, ${cookies.length} shown. Narrow it with host` : '';
  const text = lines(
    `cookies: ${matching.length}${rest}`,
    ...cookies.map(({ name, domain, path, secure, http_only, expires }) => {
      const words = [`${name}=***`, `${domain}${path}`, http_only && 'HttpOnly', secure && 'Secure'];
      return `  ${pageText([...words, expires && `until ${expires}`].filter(Boolean).join(' '))}`;
    }),
    savedLine,
    note && `note: ${note}`,
  );
  return { data: { cookies, total: matching.length, saved, note }, text };
}

/** Saving again renews a login. It must not drop cookies merely because this browser cannot see them. */
async function checkReplaceable(path: string, open: OpenJar, wanted: Filter): Promise<void> {
  const earlier = await readState(path).catch(() => {
    const message = `${path} exists, and is damaged or of a newer release. It was left as it is. Give another name.`;
    throw new ToolError('INVALID_ARGUMENT', message);
  });
  const isUnseen = (cookie: Cookie): boolean =>
    !wanted(cookie) || outOfReach(open, cookie) !== null || (open.jar.reach === 'script' && cookie.httpOnly);
  const unseen = earlier.filter(isUnseen).length;
  if (unseen === 0) return;
  const message = `${path} holds ${unseen} cookies that this save cannot see, so it was left as it is. Give another name.`;
  throw new ToolError('INVALID_ARGUMENT', message);
}

async function save({ session, settings, call }: Context, name: string, wanted: Filter): Promise<Answer> {
  const path = statePath(settings, name);
  const browser = session.requireBrowser();
  const open = await openJar(browser, call);
  const note = LIMITS[open.jar.reach];
  const cookies = storable(open.cookies.filter(wanted));
  if (cookies.length === 0) {
    const code = open.jar.reach === 'script' ? 'UNSUPPORTED' : 'INVALID_ARGUMENT';
    throw new ToolError(code, `There is no cookie to save, so nothing was written. ${note ?? 'Log in first.'}`);
  }
  const replaced = existsSync(path);
  if (replaced) await checkReplaceable(path, open, (cookie) => wanted(cookie) && isAllowed(browser, cookie));
  await writeState(path, cookies);
  const text = lines(
    `saved: ${cookies.length} cookies in ${path}${replaced ? ', in place of the earlier ones' : ''}`,
    note && `note: ${note}`,
  );
  return { data: { saved: cookies.length, path, replaced, note }, text };
}

async function fileNamed({ settings, client }: Context, name: string): Promise<string> {
  if (isAbsolute(name)) {
    checkShare(settings, name);
    const file = await existingFile(name);
    await checkStateSource(settings, client, file);
    return file;
  }
  const path = /[\\/]/.test(name) ? null : statePath(settings, name);
  if (path && existsSync(path)) return path;
  const saved = (await savedNames(settings)).slice(0, MAX_SAVED_NAMES).join(', ') || 'none';
  throw new ToolError(
    'INVALID_ARGUMENT',
    `Nothing is saved as ${JSON.stringify(name.slice(0, 200))}. Saved: ${saved}. For another file, give its absolute path.`,
  );
}

async function load(context: Context, name: string, wanted: Filter): Promise<Answer> {
  const { session, call } = context;
  const path = await fileNamed(context, name);
  const cookies = (await readState(path)).filter(wanted);
  if (cookies.length === 0) throw new ToolError('INVALID_ARGUMENT', `${path} holds no cookie for that host.`);
  const browser = session.requireBrowser();
  const { loaded, exposed, refused } = await loadCookies(browser, call, await openJar(browser, call), cookies);
  const named = refused.slice(0, MAX_NAMED).map(({ cookie, cause }) => ({ cookie: label(cookie), cause }));
  const causes = named.map(({ cookie, cause }) => `${pageText(cookie)}: ${cause}`);
  if (loaded.length === 0) {
    const code = refused.every(({ cookie }) => !isAllowed(browser, cookie)) ? 'POLICY' : 'VALUE_MISMATCH';
    throw new ToolError(code, `None of the ${cookies.length} cookies was loaded. ${causes.join('. ')}.`);
  }
  const open = exposed.slice(0, MAX_NAMED).map((cookie) => shorten(cookie.name, 60));
  const note = 'The page has not been loaded again. Use browser_navigate, and see whether the site accepts them.';
  const text = lines(
    `loaded: ${loaded.length} of ${cookies.length} cookies, each read back`,
    refused.length > 0 && `not_loaded: ${refused.length}`,
    ...causes.map((cause) => `  ${cause}`),
    open.length > 0 && `lost_http_only: ${pageText(open.join(', '))}. The page's scripts can read these now.`,
    `note: ${note}`,
  );
  return {
    data: { loaded: loaded.length, total: cookies.length, not_loaded: named, lost_http_only: open, note },
    text,
  };
}

export const state = defineTool({
  name: 'browser_state',
  description:
    'List cookies (values masked) and saved logins, save the cookies, or load them. IE mode cannot save HttpOnly ones.',
  effect: 'browse',
  added: true,
  input: {
    action: z.enum(['list', 'save', 'load']).default('list'),
    name: z.string().min(1).max(1000).optional().describe('For save and load. load also takes an absolute path'),
    host: z.string().min(1).max(2000).optional().describe("Only this host's cookies"),
  },
  // The person may be asked about a file.
  extraMs: ({ name }) => (name && isAbsolute(name) ? TIMES.askingPerson : 0),
  async run({ action, name, host }, context) {
    const hostname = host && URL.parse(host.includes('://') ? host : `http://${host}`)?.hostname;
    if (host && !hostname) throw new ToolError('INVALID_ARGUMENT', 'host must be a host name, such as erp.example.');
    const wanted: Filter = (cookie) => !hostname || goesTo(cookie, hostname);
    if ((action === 'list') !== (name === undefined))
      throw new ToolError('INVALID_ARGUMENT', 'name is required with action "save" or "load", and only with those.');
    if (name === undefined) return list(context, wanted);
    return (action === 'save' ? save : load)(context, name, wanted);
  },
});
