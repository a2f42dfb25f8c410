import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { listTabs, type OpenTab } from '../../engines/attach/tabs.ts';
import { quoted } from '../../reading/render.ts';
import { shorten } from '../../reading/text.ts';
import { arrivalAnswer } from '../reading/snapshot-answer.ts';
import { type Answer, type Context, defineTool, roomFor, takeFitting } from '../tool.ts';

/** With --allow-origin a tab is offered only if it is known to be on one of them. */
function isOffered({ page }: OpenTab, allowed: string[]): boolean {
  return allowed.length === 0 || allowed.includes(URL.parse(page?.url ?? '')?.origin ?? '');
}

/** Nobody has looked at these pages, so it is not known which part of a query is a password or a ticket. */
function withoutQuery(address: string): string {
  return shorten(address.replace(/[?#;][^]*/, '').replace(/\/\/[^/]*@/, '//'), 300);
}

function listAnswer(context: Context, tabs: OpenTab[], withheld: number): Answer {
  const rows = takeFitting(tabs, roomFor(context), ({ id, page, window, problem }) => ({
    tab: id,
    url: page && withoutQuery(page.url),
    title: page && shorten(page.title, 200),
    in_background: !window.visible,
    ...(!page && { problem }),
  }));
  const lines = rows.map(({ tab, url, title, in_background, problem }) => {
    const page = url === null ? `does not answer: ${problem}` : `${quoted(title ?? '', 200)} ${quoted(url, 300)}`;
    return `${tab} ${page}${in_background ? ' (in the background)' : ''}`;
  });
  const note = [
    tabs.length === 0 && 'No IE-mode tab is on offer. Ask the person to open the application in IE mode and log in.',
    withheld > 0 && `${withheld} outside --allow-origin not listed.`,
    rows.length < tabs.length && `${tabs.length - rows.length} more did not fit.`,
  ]
    .filter(Boolean)
    .join(' ');
  return { data: { tabs: rows, ...(note && { note }) }, text: [...lines, note].filter(Boolean).join('\n') };
}

export const attach = defineTool({
  name: 'browser_attach',
  needs: { setting: 'allowAttach', flag: '--allow-attach' },
  description:
    'List the IE-mode tabs that the person has open, or take one, already logged in, and return its snapshot. browser_close only detaches.',
  effect: 'browse',
  core: true,
  added: true,
  input: { tab: z.string().max(40).optional().describe('Id from the list. Omit to list') },
  async run(args, context) {
    const { session, settings, call } = context;
    if (!session.desktop.supported) {
      throw new ToolError('UNSUPPORTED', "Attaching needs Edge's IE mode on this Windows desktop. Use browser_start.");
    }
    const all = await listTabs(session.desktop);
    const tabs = all.filter((tab) => isOffered(tab, settings.allowedOrigins));
    if (args.tab === undefined) return listAnswer(context, tabs, all.length - tabs.length);

    const tab = tabs.find(({ id }) => id === args.tab);
    if (!tab) {
      const known = tabs.map(({ id }) => id).join(', ') || 'none';
      throw new ToolError('INVALID_ARGUMENT', `No tab on offer has the id ${quoted(args.tab, 40)}. Tabs: ${known}.`);
    }
    if (!tab.page)
      throw new ToolError('PROCESS_NOT_READY', `${tab.id} does not answer: ${tab.problem}. List the tabs again.`);
    await session.requireNoBrowser(call);
    await session.attach(tab.window, call);
    return arrivalAnswer(context);
  },
});
