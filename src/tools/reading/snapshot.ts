import { z } from 'zod';
import { takeSnapshot } from '../../actions/reading/snapshot.ts';
import { reachesDeferredRows, snapshotAnswer } from './snapshot-answer.ts';
import { defineTool, integer, ref } from '../tool.ts';

export const snapshot = defineTool({
  name: 'browser_snapshot',
  description:
    'Read the page: its text, and its controls with refs. To go on, pass next_offset as offset, or next_text_offset as text_offset.',
  effect: 'read',
  core: true,
  input: {
    include_values: z.boolean().default(false).describe('Show what fields hold, never a password'),
    root_ref: ref.optional().describe('Read only this element'),
    offset: integer(0, 100_000).default(0),
    limit: integer(1, 200).default(200).describe('Controls'),
    text_offset: integer(0, 1_000_000).default(0),
    text_limit: integer(1, 32_000).default(12_000).describe('Characters'),
  },
  async run(args, context) {
    const { offset, limit, text_offset: textOffset, text_limit: textLimit, include_values: includeValues } = args;
    const request = { offset, limit, textOffset, textLimit, includeValues };
    const taken = await takeSnapshot(context.session.tab(context.call), {
      rootRef: args.root_ref,
      late: 'brief',
      needsAllRows: (first) => reachesDeferredRows(first, request),
    });
    return snapshotAnswer(context, taken, request);
  },
});
