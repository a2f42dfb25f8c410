import { type Cookie, type CookieJar, EngineFailure } from '../engine.ts';
import type { DevTools } from './devtools.ts';

type Stored = Cookie & { session: boolean; partitionKey?: unknown };

export function devToolsCookies(devtools: DevTools): CookieJar {
  return {
    reach: 'browser',
    async read(_, deadline) {
      const { result, error } = await devtools.ask<{ cookies: Stored[] }>('Storage.getCookies', {}, deadline);
      if (!result) throw new EngineFailure('other', { is: 'browserGaveNoCookies', said: error?.message }, false);
      // A partitioned cookie would come back as an ordinary one, which more sites could use.
      return result.cookies
        .filter(({ partitionKey }) => !partitionKey)
        .map(({ name, value, domain, path, secure, httpOnly, sameSite, expires, session }) => ({
          ...{ name, value, domain, path, secure, httpOnly, sameSite },
          expires: session ? undefined : Math.floor(expires ?? 0),
        }));
    },
    // One at a time, since one bad cookie fails a whole batch.
    write: async (cookie, deadline) => void (await devtools.ask('Storage.setCookies', { cookies: [cookie] }, deadline)),
  };
}
