import type { Sentences } from './voice.ts';

export const input = {} satisfies Sentences;
