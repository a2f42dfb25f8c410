import type { Sentences } from './voice.ts';

export const browser = {
  outcomeUnknown: ({ cause }: { cause: string }) => [
    cause,
    'Do not repeat it blindly. All refs have ended: take a browser_snapshot and see whether it took effect.',
  ],
} satisfies Sentences;
