import { z } from 'zod';
import { documentsOf } from '../../reading/tree.ts';
import type { Browser } from '../../browser/browser.ts';
import type { View } from '../../browser/capture/capture.ts';
import { entryLine, NEEDS_IE, showEntries } from '../../browser/logs.ts';
import { captureAndReport } from '../../browser/capture/resolve-refs.ts';
import { defineTool, roomFor, takeFitting } from '../tool.ts';

const MAX_SHOWN = 100;

function blindSpots({ engine }: Browser, { top }: View): string | undefined {
  if (engine.logFeed) return undefined;
  const oldest = Math.min(...documentsOf(top).map(({ mode }) => mode ?? Infinity));
  return [
    'what a page did before this server first looked at it or as it left',
    oldest < 9 ? 'failed requests' : 'failed requests other than for images and scripts',
    ...(oldest < 10 ? [`console output (document mode ${oldest} has no console)`] : []),
  ].join('; ');
}

export const logs = defineTool({
  name: 'browser_logs',
  description:
    'Script errors, failed requests and console output of all frames since the last call. They explain most dead buttons.',
  effect: 'read',
  added: true,
  input: { errors_only: z.boolean().default(false) },
  async run(args, context) {
    const { session, call } = context;
    const browser = session.requireBrowser();
    // This also collects what the page agents have heard.
    const view = await captureAndReport(browser, call);
    const { entries: unread, dropped } = browser.logs;
    const wanted = unread.filter(({ kind }) => !args.errors_only || !/^console\.(log|warn)$/.test(kind));
    const shown = await showEntries(browser, call, wanted.slice(0, MAX_SHOWN));
    const entries = takeFitting(shown, roomFor(context), (entry) => entry);
    const read = wanted.slice(0, entries.length);
    browser.logs.markRead(read);

    const more = wanted.length - read.length;
    const hint = read.some(({ needsIe }) => needsIe) ? NEEDS_IE : undefined;
    const notSeen = blindSpots(browser, view);
    const text = [
      entries.length > 0 ? 'logs:' : 'logs: nothing new',
      ...entries.map((entry) => `  ${entry.kind} ${entryLine(entry)}`),
      more > 0 && `more: ${more}. Call again for them.`,
      dropped > 0 && `dropped: ${dropped}, for want of room`,
      hint && `hint: ${hint}`,
      notSeen && `not_seen: ${notSeen}`,
    ];
    return { data: { entries, more, dropped, hint, not_seen: notSeen }, text: text.filter(Boolean).join('\n') };
  },
});
