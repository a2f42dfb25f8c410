import type { Sentences } from './voice.ts';

export const flows = {} satisfies Sentences;
