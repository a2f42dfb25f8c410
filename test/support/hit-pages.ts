// Pages that tell the site of what they received, through `hit`.
import { refIn } from '../../src/selftest/caller.ts';
import { shareBrowser } from './shared-browser.ts';

/** `hits` are those since the page was opened, and a ref is looked up in the answer that opened it. */
export function hitPages(engine: string) {
  let parts, page: string, earlier: number;
  shareBrowser(engine, (given) => (parts = given));
  const allHits = (): string[] =>
    parts.site.requests.filter((url) => url.startsWith('/hit/')).map((url) => decodeURI(url.slice(5)));
  const ref = (words: string) => refIn(page, words);
  return {
    async open(markup: string) {
      earlier = allHits().length;
      page = await parts.caller.call('browser_navigate', { url: parts.site.page(markup) });
    },
    hits: () => allHits().slice(earlier),
    ref,
    page: () => page,
    takeRefsFrom: (answer: string) => (page = answer),
    on: (tool: string, words: string, args = {}) => parts.caller.call(`browser_${tool}`, { ref: ref(words), ...args }),
    refused: (code: string, tool: string, words: string, args = {}) =>
      parts.caller.refusal(code, `browser_${tool}`, { ref: ref(words), ...args }),
    caller: () => parts.caller,
    site: () => parts.site,
  };
}
