// Runs the page agent in Chromium, with no server in between.
import { toEs3 } from '../../build/page-agent.ts';
import { Deadline } from '../../src/common/deadline.ts';
import { AGENT_PROPERTY } from '../../src/page/protocol.ts';
import { startSite } from '../../src/selftest/site.ts';
import { Chrome } from '../rigs/stand-in/chrome.ts';
import type { StoredPage } from './captures.ts';

const REQUEST = JSON.stringify({ op: 'capture', agent: '', args: { deferRows: false, hiddenCells: false, pins: [] } });

/** Every page is given the address http://app.test/page. */
export async function captureAfresh(pages: Omit<StoredPage, 'captures'>[]): Promise<StoredPage[]> {
  const install = `(function(agentId){${toEs3()}\n})("stored")`;
  const [chrome, site] = [new Chrome(), await startSite(11)];
  try {
    await chrome.start();
    const fresh: StoredPage[] = [];
    for (const { markup, scripts } of pages) {
      const url = site.page(markup);
      await chrome.post('/url', { url });
      const hasLoaded = () => chrome.script(`return document.URL == "${url}" && document.readyState == "complete"`);
      const probe = async () => (await hasLoaded()) || undefined;
      if (!(await new Deadline(30_000).until(probe, { every: 10, tolerate: () => true })))
        throw new Error(`The page did not load:\n${markup}`);
      const captures = [];
      for (const script of [install, ...scripts]) {
        await chrome.script(script);
        const text: string = await chrome.script(`return ${AGENT_PROPERTY}.answer(arguments[0])`, REQUEST);
        const { value } = JSON.parse(
          text.replaceAll(url, `${site.origin}/page`).replaceAll(site.origin, 'http://app.test'),
        );
        if (value?.end !== 'done') throw new Error(`The page was not captured whole: ${text.slice(0, 200)}`);
        captures.push(value.records);
      }
      fresh.push({ markup, scripts, captures });
    }
    return fresh;
  } finally {
    await Promise.all([chrome.stop(), site.close()]);
  }
}
