import type { Sentences } from './voice.ts';

export const actions = {} satisfies Sentences;
