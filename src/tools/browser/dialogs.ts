import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { quoted } from '../../reading/render.ts';
import { shorten } from '../../reading/text.ts';
import { answerDialog, requireDialog } from '../../actions/dialogs.ts';
import { promptText } from '../../policy/secrets/origin.ts';
import { actionAnswer, withoutClassicNote } from '../input/action-answer.ts';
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
  async run({ action, text }, context) {
    const { session, settings, call } = context;
    if (text !== undefined && action !== 'accept')
      throw new ToolError('INVALID_ARGUMENT', 'text goes only with action "accept".');
    const browser = session.requireBrowser();
    const dialog = await requireDialog(browser, call);
    const data = { text: settings.classicTools ? dialog.text : shorten(dialog.text, 4000), action };
    if (action === 'read') return { data };

    const outcome = await answerDialog(
      browser,
      call,
      dialog,
      action === 'accept',
      text && promptText(session.secrets, dialog, text),
    );
    const summary = `${action}ed the dialog ${quoted(dialog.text, 200)}`;
    const verified = action === 'dismiss' || dialog.kind === 'alert';
    return withoutClassicNote(context, actionAnswer(context, { data, summary, verified }, outcome));
  },
});
