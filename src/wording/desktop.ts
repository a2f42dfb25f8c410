import type { Sentences } from './voice.ts';

export const desktop = {} satisfies Sentences;
