import type { Sentences } from './voice.ts';

export const batch = {} satisfies Sentences;
