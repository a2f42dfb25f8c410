// Lightpanda's tools as they were when the relay was written, and how a running one differs from that.
import type { Tool } from '@modelcontextprotocol/sdk/types.js';

/** What --read-only keeps. Some of them load an address first, as `browser_navigate` does. */
const HARMLESS =
  'goto search getUrl markdown html links extract tree nodeDetails interactiveElements structuredData detectForms findElement consoleLogs getCookies getEnv scroll waitForSelector waitForState';
const SCRIPTING = 'evaluate waitForScript';
const ACTING = 'click fill hover press selectOption setChecked save';

export const KNOWN_TOOLS = `${HARMLESS} ${SCRIPTING} ${ACTING}`.split(' ');

export const PREFIX = 'browser-';

export interface Drift {
  added: string[];
  missing: string[];
}

/** A tool that is not known may do anything. */
export function isHarmless(name: string): boolean {
  return HARMLESS.split(' ').includes(name);
}

/** A tool that is not known is judged by its arguments. `save` only writes its script to a file. */
export function runsScript({ name, inputSchema }: Tool): boolean {
  if (KNOWN_TOOLS.includes(name)) return SCRIPTING.split(' ').includes(name);
  return Object.keys(inputSchema.properties ?? {}).some((key) => /^(script|expression)$/i.test(key));
}

export function driftOf(names: string[]): Drift {
  return {
    added: names.filter((name) => !KNOWN_TOOLS.includes(name)),
    missing: KNOWN_TOOLS.filter((name) => !names.includes(name)),
  };
}

/** Null when there is none. */
export function describeDrift({ added, missing }: Drift): string | null {
  const parts = [
    added.length > 0 && `added ${added.join(', ')}`,
    missing.length > 0 && `missing ${missing.join(', ')}`,
  ];
  const listed = parts.filter(Boolean).join('; ');
  return listed ? `Drift from the ${KNOWN_TOOLS.length} known tools: ${listed}.` : null;
}
