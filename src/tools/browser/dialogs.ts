import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { quoted } from '../../reading/render.ts';
import { shorten } from '../../reading/text.ts';
import { answerDialog, readDialog } from '../../actions/dialogs.ts';
import { withoutClassicNote } from '../classic/action-answers.ts';
import { actionAnswer } from '../input/action-answer.ts';
import { defineTool } from '../tool.ts';

export const alert = defineTool({
  name: 'browser_alert',
  description:
    'Read or answer an alert, confirm, prompt or leave-page dialog. Accepting a confirm can save or delete real data.',
  effect: 'act',
  core: true,
  input: {
    action: z.enum(['read', 'accept', 'dismiss']).default('read'),
    text: z.string().max(4000).optional().describe('Typed into a prompt before accept'),
  },
  added: ['text'],
  // Without these, one alert would end a read-only session.
  isHarmless: ({ action }) => action !== 'accept',
  async run({ action, text }, { session, settings, call }) {
    if (text !== undefined && action !== 'accept')
      throw new ToolError('INVALID_ARGUMENT', 'text goes only with action "accept".');
    const tab = session.tab(call);
    const dataFor = (said: string): object => ({ text: settings.classicTools ? said : shorten(said, 4000), action });
    if (action === 'read') {
      const dialog = await readDialog(tab);
      tab.browser.dialogs.noteShown(dialog);
      return { data: dataFor(dialog.text) };
    }
    const { answered, ...result } = await answerDialog(tab, {
      accept: action === 'accept',
      text,
      onlyIfShown: !settings.classicTools,
    });
    const summary = `${action}ed the dialog ${quoted(answered.text, 200)}`;
    return withoutClassicNote(tab, actionAnswer(tab, result, summary, dataFor(answered.text)));
  },
});
