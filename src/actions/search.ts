// A search with the server's search page, in a window of its own.
import type { Call } from '../browser/call.ts';
import { retryWhileNavigating } from '../browser/page-agent-client.ts';
import type { Session } from '../browser/session.ts';
import type { Tab } from '../browser/tab.ts';
import { Failure } from '../common/errors.ts';
import type { SearchUrl } from '../common/settings.ts';
import { checkUrl } from '../policy/origins.ts';
import { keyOf } from '../reading/tree.ts';
import { start } from './lifecycle.ts';
import { type Arrival, navigate } from './navigation.ts';
import { openPage } from './windows.ts';

async function addressFor({ before, after, encoding }: SearchUrl, query: string): Promise<string> {
  const { default: iconv } = await import('iconv-lite');
  const character = [...query].find((sign) => iconv.decode(iconv.encode(sign, encoding), encoding) !== sign);
  if (character !== undefined) throw new Failure('INVALID_ARGUMENT', { is: 'queryNotEncodable', character, encoding });
  const escaped = iconv
    .encode(query, encoding)
    .toString('latin1')
    .replace(/[^\w.~-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0').toUpperCase()}`);
  return before + escaped + after;
}

/** A window that still shows the last search's results is used again. */
async function showResults(tab: Tab, url: string): Promise<Arrival> {
  const { engine, windows, searches } = tab.browser;
  const { deadline } = tab.call;
  await tab.followWindows();
  const previous = tab.window;
  const [top] = await retryWhileNavigating(deadline, () => tab.status(deadline, { sameOriginOnly: true }));
  try {
    if (!searches.isLastResults(top.key)) {
      if (engine.kind === 'ie') return await openPage(tab, url);
      // With no opener, the search page learns nothing of the application and cannot steer its window.
      const handle = await engine.newWindow(deadline);
      await windows.refresh(deadline);
      tab.switchTo(handle);
    }
    return await navigate(tab, url);
  } finally {
    if (tab.window !== previous) tab.call.notify({ is: 'searchOpenedWindow', previous });
  }
}

export async function search(
  session: Session,
  call: Call,
  page: SearchUrl,
  query: string,
): Promise<Arrival & { url: string }> {
  const url = await addressFor(page, query);
  checkUrl(session.settings.allowedOrigins, url);
  const arrival = await (session.browser ? showResults(session.tab(call), url) : start(session, call, url));
  const tab = session.tab(call);
  const view = tab.lastView();
  const isResults = view && URL.parse(view.top.url)?.pathname === URL.parse(url)?.pathname;
  if (isResults && !arrival.dialog) tab.browser.searches.noteResults(keyOf(view.top));
  return { ...arrival, url };
}
