/**
 * The kit that lives in each window of the browser. Its functions travel as source text, so each must stand alone.
 * They run under their own mask and beside pages that replace built-ins: they use syntax, and natives taken at install.
 */
import { legacyDom } from './dom.ts';
import { legacyEvents } from './events.ts';
import { legacyGeometry } from './geometry.ts';
import { hostileHabits } from './hostile.ts';
import { installKit } from './kit.ts';
import { createMask } from './mask.ts';
import { ALLOWED, MISSING } from './members.ts';
import { shieldChromedriver } from './shield.ts';
import { createValues } from './values.ts';

export interface Habits {
  /** A page's own scripts see the mask too, if the kit was there before them. It may not be in the first page of a window or frame. */
  masksPages?: boolean;
  /** Each doubtful habit takes its worse reading. */
  hostile?: boolean;
  /** Below mode 9 a page gets a fired mouse event as Chromium's own, since a library that is not masked hears no other. */
  translatesMouse?: boolean;
  /** The display's scale. Default 1. */
  scale?: number;
  /** Its browser also speaks BiDi, by which the lab's stand-in for Trident works it. */
  hasBidi?: boolean;
}

const PARTS = { createMask, createValues, legacyDom, legacyEvents, legacyGeometry, hostileHabits, shieldChromedriver };

export function kitSource(mode: number, habits: Habits = {}): string {
  const settings = JSON.stringify({ mode, ...habits, ALLOWED, MISSING });
  const parts = Object.entries(PARTS).map(([name, part]) => `${name}: ${part}`);
  // tsx wraps inner functions in a helper called __name. A blank frame's window is used again for its first page.
  return `(function install() {
    const __name = (fn) => fn;
    if (!window.__standIn) (${installKit})(window, ${settings}, {${parts}}, install);
    window.__standIn.meetDocument();
  })()`;
}
