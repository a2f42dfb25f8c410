/**
 * The kit that lives in each window of the browser. Its functions travel as source text, so each must stand alone.
 * They run under their own mask and beside pages that replace built-ins: they use syntax, and natives taken at install.
 */
import { legacyDom } from './dom.ts';
import { legacyEvents } from './events.ts';
import { installKit } from './kit.ts';
import { createMask } from './mask.ts';
import { ALLOWED, MISSING } from './members.ts';
import { shieldChromedriver } from './shield.ts';
import { createValues } from './values.ts';

export function kitSource(mode: number): string {
  const parts = Object.entries({ createMask, createValues, legacyDom, legacyEvents, shieldChromedriver });
  const settings = JSON.stringify({ mode, ALLOWED, MISSING });
  // tsx wraps inner functions in a helper called __name.
  return `(function install() {
    if (window.__standIn) return;
    const __name = (fn) => fn;
    (${installKit})(window, ${settings}, {${parts.map(([name, part]) => `${name}: ${part}`)}}, install);
  })()`;
}
