import { Failure, type Outcomes } from '../common/errors.ts';

// These have no origin of their own: they were made by the page around them, or by the browser.
const INHERITS = /^(about|javascript|data|chrome-error|res):/i;

function originOf(address: string): string {
  const url = URL.parse(address);
  return url && url.origin !== 'null' ? url.origin : (url?.protocol ?? 'an unknown origin');
}

/** The origin of an address that --allow-origin leaves out; null when it is allowed. */
export function blockedOriginOf(allowed: string[], address: string): string | null {
  if (allowed.length === 0 || INHERITS.test(address)) return null;
  return allowed.includes(originOf(address)) ? null : originOf(address);
}

export function outsideOrigins(allowed: string[], origin: string): Failure {
  return new Failure('POLICY', { is: 'originNotAllowed', origin, allowed });
}

export function withoutSecrets(address: string, names: Set<string>): string {
  return address.replace(/([?&])([^=&#]+)=[^&#]+/g, (pair, lead: string, name: string) =>
    [...new URLSearchParams(name).keys()].some((decoded) => names.has(decoded)) ? `${lead}${name}=***` : pair,
  );
}

/** Checks the address and changes nothing in it: some applications depend on its case and its doubled slashes. */
export function checkUrl(allowed: string[], address: string): void {
  const refuse = (fault: Outcomes['urlUnusable']['fault'], url: string | null = address): never => {
    throw new Failure('INVALID_ARGUMENT', { is: 'urlUnusable', url, fault });
  };
  const authority = /^https?:\/\/([^/?#]*)/i.exec(address)?.[1];
  // The address is not echoed here, since it holds a password.
  if (authority?.includes('@')) refuse('credentials', null);
  if (authority === undefined) refuse('scheme');
  if (/\p{Cc}/u.test(address)) refuse('control');
  if (!authority || !URL.canParse(address)) refuse('host');
  const blocked = blockedOriginOf(allowed, address);
  if (blocked) throw outsideOrigins(allowed, blocked);
}
