import type { Sentences } from './voice.ts';

export const policy = {} satisfies Sentences;
