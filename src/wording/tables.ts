import type { Sentences } from './voice.ts';

export const tables = {} satisfies Sentences;
