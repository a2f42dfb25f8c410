import { type Dialog, isScriptDialog } from '../engines/engine.ts';
import type { Sentences } from './voice.ts';

const MAX_DIALOG_TEXT = 2000;

export const engines = {
  driverFailed: ({ said }: { said: string }) => `The driver failed: ${said}`,
  /** For the relay, whose two sentences the console shows apart. */
  foundAndFix: ({ found, fix }: { found: string; fix: string }) => `${found} ${fix}`,
  dialogOpen({ dialog }: { dialog: Dialog }) {
    const { kind, text } = dialog;
    const what = `A dialog is open${kind ? ` (${kind})` : ''}: ${JSON.stringify(text.slice(0, MAX_DIALOG_TEXT))}.`;
    if (kind === 'credential')
      return [
        what,
        'It asks for credentials: ask the person at the desktop to answer it, then call browser_wait_for with person.',
      ];
    return [what, `Answer it with ${isScriptDialog(dialog) ? 'browser_alert' : 'browser_dialog'}.`];
  },
} satisfies Sentences;
