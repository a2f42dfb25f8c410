import { DriverError, isError } from './errors.ts';
import { type Command, partsOf } from './routes.ts';
import type { Session } from './session.ts';

const BITNESS =
  'The most common cause of this error is a mismatch in the bitness between the driver and browser. ' +
  'In particular, be sure you are not attempting to use a 64-bit IEDriverServer.exe against IE 10 or 11, ' +
  'even on 64-bit Windows.';

/** The driver reaches cookies through a hook in the browser's window, which is reported to fail in Edge IE mode. */
export async function cookies(session: Session, command: Command): Promise<unknown> {
  const { chrome } = session;
  // Throws if a dialog is in the way.
  await chrome.get('/title');
  if (!session.hasCookieHook) {
    const what = command.method === 'POST' ? 'set cookie' : 'retrieve cookies';
    throw new DriverError('unknown error', `Could not ${what}. ${BITNESS}`);
  }
  if (command.method === 'POST') {
    // The driver reads no other key, so HttpOnly and SameSite are lost.
    const { name, value, secure, expiry, domain, path } = command.body.cookie;
    return chrome.post('/cookie', { cookie: { name, value, secure, expiry, domain, path } }).catch((error) => {
      const isRefusal = isError(error, 'unable to set cookie') || isError(error, 'invalid cookie domain');
      throw isRefusal ? new DriverError('invalid cookie domain', 'Unable to add cookie to page') : error;
    });
  }
  const found = await chrome.send(command.method, partsOf(command).rest);
  if (!Array.isArray(found)) return found;
  // They are collected in a map by name, so one of each name is left.
  return [...new Map(found.map((cookie) => [cookie.name, { ...cookie, sameSite: undefined }])).values()];
}
