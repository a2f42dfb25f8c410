// Which origin would receive a value. Null where that is not known.
import type { PageDocument } from '../../reading/tree.ts';
import type { Secrets } from './secrets.ts';

function webOrigin(address: string): string | null {
  const origin = URL.parse(address)?.origin ?? '';
  return /^https?:/.test(origin) ? origin : null;
}

/** A frame that a script has written has its parent's origin, provided that the parent can reach into it. */
export function originOf({ url, frame, agent }: PageDocument): string | null {
  const inherits = /^(about|javascript):/i.test(url) && frame?.document.agent === agent;
  return inherits ? originOf(frame.document) : webOrigin(url);
}

/**
 * What is typed into a prompt. IEDriver does not tell who opened one, and no script runs while it is open. The page last
 * seen will not do: a click can lead to another site, which prompts as it loads.
 */
export function promptText(secrets: Secrets, openedBy: string | undefined, text: string): string {
  const use = { text, origin: webOrigin(openedBy ?? '') };
  secrets.commit([use]);
  return secrets.expand(use);
}
