import type { Browser } from '../../browser/browser.ts';

const known = new WeakMap<Browser, string[]>();

/** The open windows, oldest first. The driver's own order says nothing, so this is asked after every call. */
export function windowsByAge(browser: Browser): string[] {
  const { handles } = browser.windows;
  const order = [...new Set([...(known.get(browser) ?? []), ...handles])].filter((handle) => handles.includes(handle));
  known.set(browser, order);
  return order;
}
