import type { Sentences } from './voice.ts';

export const input = {
  actionLeftOrigins: ({ origin }: { origin: string }) =>
    `The window went to ${origin}, which is outside --allow-origin and is not read.`,
  browserDiedAfterInput: ({ cause }: { cause: string }) => [
    `The input reached the page, but it is not known whether the application got its request. ${cause}`,
    'Look there before you repeat it.',
  ],
  hiddenCodeBeside: ({ ref, trouble }: { ref: string; trouble: string }, say) =>
    `${say.ref(ref)} seems to have a hidden code beside it, which ${trouble}. The server may read that and not the text: choose from the box's list or picker, or press TAB if the page looks it up.`,
  targetPrints: ({ ref }: { ref: string }, say) => [
    `${say.ref(ref)} prints. A print dialog is outside the page and may hold it until it is closed:`,
    'use browser_dialog in IE mode, or ask the person. browser_read gives the page as text.',
  ],
} satisfies Sentences;
