import type { Sentences } from './voice.ts';

export const reading = {} satisfies Sentences;
