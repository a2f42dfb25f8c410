import { downloadWaitLimit, waitForDownloads } from '../../actions/desktop/downloads.ts';
import { describeDownload, downloadData } from '../../wording/browser.ts';
import { word } from '../../wording/index.ts';
import { defineTool, integer, roomFor, takeFitting } from '../tool.ts';

function howToSaveInIe(outputDir: string): string {
  return `No offer of a file was recognised. If the person sees one, ask them to choose "Save as" on the download bar. Then give that dialog a new path in ${outputDir} with browser_dialog.`;
}

export const downloads = defineTool({
  name: 'browser_downloads',
  description: 'List the downloads, newest first, with their paths. In IE mode it also saves the one offered.',
  effect: 'read',
  added: true,
  offDesktop: true,
  input: { seconds: integer(0, 30).default(0).describe("Wait this long for the last action's download to end") },
  extraMs: ({ seconds }) => downloadWaitLimit(seconds),
  async run({ seconds }, context) {
    const { session, settings, call } = context;
    const { downloads: all, timedOut, advice, savesItself } = await waitForDownloads(session, call, seconds);
    const isLate = timedOut && !advice;
    const shown = takeFitting(all, roomFor(context), downloadData);
    const isRunning = all.some(({ state }) => state === 'in_progress');
    const note = [
      shown.length < all.length && `${all.length - shown.length} older ones are left out.`,
      isLate && `${isRunning ? 'Still running after' : 'No new download began within'} ${seconds} s.`,
      isLate && 'Wait again rather than repeat the action.',
      advice
        ? word(advice)
        : !savesItself && !isRunning && (timedOut || shown.length === 0) && howToSaveInIe(settings.outputDir),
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
