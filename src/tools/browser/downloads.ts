import { ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { Browser } from '../../browser/browser.ts';
import { describeDownload, downloadData } from '../../wording/browser.ts';
import { saveOffer, SAVING_MS } from '../../actions/save-offer.ts';
import { type Context, defineTool, integer, roomFor, takeFitting } from '../tool.ts';

function howToSaveInIe(outputDir: string): string {
  return `No offer of a file was recognised. If the person sees one, ask them to choose "Save as" on the download bar. Then give that dialog a new path in ${outputDir} with browser_dialog.`;
}

/** Waits, and meanwhile saves what IE offers in answer to an action. `advice` is about an offer that was left. */
async function follow(context: Context, browser: Browser, ms: number): Promise<{ isOver: boolean; advice: string }> {
  const { session, settings, call } = context;
  const { downloadBar: bar, downloads: list } = browser;
  const waiting = call.deadline.within(ms);
  for (;;) {
    let offers = (await bar.look(session.desktop)).filter(({ kind }) => kind === 'download-bar');
    const ours = offers.find((offer) => bar.standingOf(offer) === 'ours');
    if (ours && !settings.readOnly) {
      await session.withDesktop('ie', () => saveOffer(session.desktop, browser, call, ours));
      offers = offers.filter((offer) => offer !== ours);
    }
    const isOver = await list.wait(waiting.within(TIMES.downloadBarPoll));
    if (isOver || waiting.passed || (ours && settings.readOnly))
      return { isOver, advice: offers[0] ? bar.advise(offers[0]) : '' };
  }
}

export const downloads = defineTool({
  name: 'browser_downloads',
  description: 'List the downloads, newest first, with their paths. In IE mode it also saves the one offered.',
  effect: 'read',
  added: true,
  offDesktop: true,
  input: { seconds: integer(0, 30).default(0).describe("Wait this long for the last action's download to end") },
  extraMs: ({ seconds }) => seconds * 1000 + SAVING_MS,
  async run({ seconds }, context) {
    const { session, settings } = context;
    const browser = session.requireBrowser();
    const { engine, downloads: list } = browser;
    if (!engine.transferFeed && engine.driverPid === null && !engine.reach) {
      throw new ToolError(
        'UNSUPPORTED',
        "Downloads can be followed only in a browser that this server started, and so not through --webdriver-url. The file is in the browser's own download folder, or waits at IE's download bar: ask the person.",
      );
    }
    const { isOver, advice } = await follow(context, browser, seconds * 1000);
    const timedOut = seconds > 0 && !isOver;
    const isLate = timedOut && !advice;
    list.markTold();
    const shown = takeFitting(list.all.toReversed(), roomFor(context), downloadData);
    const isRunning = list.all.some(({ state }) => state === 'in_progress');
    const note = [
      shown.length < list.all.length && `${list.all.length - shown.length} older ones are left out.`,
      isLate && `${isRunning ? 'Still running after' : 'No new download began within'} ${seconds} s.`,
      isLate && 'Wait again rather than repeat the action.',
      advice ||
        (!engine.transferFeed && !isRunning && (timedOut || shown.length === 0) && howToSaveInIe(settings.outputDir)),
    ]
      .filter(Boolean)
      .join(' ');
    const lines = shown.length > 0 ? shown.map(describeDownload) : ['No downloads.'];
    return {
      data: { downloads: shown, ...(seconds > 0 && { timed_out: timedOut }), ...(note && { note }) },
      text: [...lines, ...(note ? [`note: ${note}`] : [])].join('\n'),
    };
  },
});
