import { z } from 'zod';
import * as actions from '../../actions/search.ts';
import type { SearchUrl } from '../../common/settings.ts';
import { arrivalAnswer } from '../reading/snapshot-answer.ts';
import { defineTool } from '../tool.ts';

export const search = defineTool({
  name: 'browser_search',
  needs: { setting: 'searchUrl', flag: '--search-url' },
  description: "Search with the server's search page, in a new window, and return the snapshot of the results.",
  effect: 'browse',
  added: true,
  input: { query: z.string().trim().min(1).max(500) },
  extraMs: (_, settings) => settings.launchMs,
  async run({ query }, context) {
    const { session, settings, call } = context;
    const arrival = await actions.search(session, call, settings.searchUrl as SearchUrl, query);
    return arrivalAnswer(context, arrival, arrival.url);
  },
});
