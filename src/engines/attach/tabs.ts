import type { Outcome } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { Desktop } from '../../desktop/desktop.ts';
import { DESCRIBE_PAGE, type HtmlWindow } from '../../desktop/html-protocol.ts';
import { handleOf } from './mshtml-page.ts';

export interface OpenTab {
  id: string;
  window: HtmlWindow;
  /** Null when the tab did not answer. */
  page: { url: string; title: string } | null;
  /** Why it did not. */
  problem: Outcome;
}

/** The IE-mode tabs on this desktop. No script runs in them. */
export async function listTabs({ pages }: Desktop): Promise<OpenTab[]> {
  const tabs = (await pages.list(null)).filter(({ isDialog }) => !isDialog);
  return Promise.all(
    tabs.map(async (window) => {
      const { texts, error } = await pages.run(DESCRIBE_PAGE, { target: window, waitMs: TIMES.describingTab });
      const [url, title] = texts;
      const page = url ? { url, title: title ?? '' } : null;
      const problem: Outcome = error === null ? { is: 'tabBusyOrLoading' } : { is: 'text', text: error };
      return { id: handleOf(window), window, page, problem };
    }),
  );
}
