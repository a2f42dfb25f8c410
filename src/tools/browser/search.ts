import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { type SearchUrl } from '../../common/settings.ts';
import { keyOf } from '../../reading/tree.ts';
import { retryWhileNavigating } from '../../browser/page-agent-client.ts';
import type { Browser } from '../../browser/browser.ts';
import { navigate } from '../../actions/navigation.ts';
import { checkUrl } from '../../policy/origins.ts';
import { pageStatus } from '../../browser/capture/page-status.ts';
import { followWindows } from '../../browser/capture/changes.ts';
import { start } from './lifecycle.ts';
import { navigationAnswer } from './navigation.ts';
import { type Answer, type Context, defineTool } from '../tool.ts';
import { openFromPage, select } from './windows.ts';

/** The document that the last search brought. */
const lastResults = new WeakMap<Browser, string>();

async function addressFor({ before, after, encoding }: SearchUrl, query: string): Promise<string> {
  const { default: iconv } = await import('iconv-lite');
  const unwritable = [...query].find((sign) => iconv.decode(iconv.encode(sign, encoding), encoding) !== sign);
  if (unwritable !== undefined) {
    const message = `query holds ${JSON.stringify(unwritable)}, which the search page's encoding, ${encoding}, lacks. Leave it out.`;
    throw new ToolError('INVALID_ARGUMENT', message);
  }
  const escaped = iconv
    .encode(query, encoding)
    .toString('latin1')
    .replace(/[^\w.~-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0').toUpperCase()}`);
  return before + escaped + after;
}

async function showResults(context: Context, browser: Browser, url: string): Promise<Answer> {
  const { call } = context;
  const { engine, windows } = browser;
  await followWindows(browser, call, call.deadline);
  const previous = windows.current;
  const [top] = await retryWhileNavigating(call.deadline, () =>
    pageStatus(browser, previous, call.deadline, { sameOriginOnly: true }),
  );
  try {
    if (top.key !== lastResults.get(browser)) {
      if (engine.kind === 'ie') return await openFromPage(context, url);
      // With no opener, the search page learns nothing of the application and cannot steer its window.
      const handle = await engine.newWindow(call.deadline);
      await windows.refresh(call.deadline);
      select(browser, handle);
    }
    return await navigationAnswer(context, await navigate(browser, call, url), url);
  } finally {
    if (windows.current !== previous)
      call.notify(`This is a new window. browser_close_window goes back to ${previous}, which is as it was.`);
  }
}

export const search = defineTool({
  name: 'browser_search',
  needs: { setting: 'searchUrl', flag: '--search-url' },
  description: "Search with the server's search page, in a new window, and return the snapshot of the results.",
  effect: 'browse',
  added: true,
  input: { query: z.string().trim().min(1).max(500) },
  extraMs: (_, settings) => settings.launchMs,
  async run({ query }, context) {
    const { session, settings } = context;
    const url = await addressFor(settings.searchUrl as SearchUrl, query);
    checkUrl(settings.allowedOrigins, url);
    const answer = await (session.browser ? showResults(context, session.browser, url) : start.run({ url }, context));
    const browser = session.requireBrowser();
    const view = browser.reported.get(browser.windows.current);
    const isResults = view && URL.parse(view.top.url)?.pathname === URL.parse(url)?.pathname;
    if (isResults && !('data' in answer && 'dialog' in answer.data)) lastResults.set(browser, keyOf(view.top));
    return answer;
  },
});
