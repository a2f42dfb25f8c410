import { z } from 'zod';
import * as actions from '../../actions/input/index.ts';
import { CUSTOM_ATTRIBUTE } from '../../actions/input/legacy-row.ts';
import { defineTool, ref } from '../tool.ts';

export const prepareLegacyRow = defineTool({
  name: 'browser_prepare_legacy_row',
  description:
    "Copy a row's custom attributes, such as _id, to properties, for old handlers that read them that way and get undefined.",
  effect: 'act',
  input: {
    ref,
    attributes: z
      .array(z.string().regex(CUSTOM_ATTRIBUTE))
      .min(1)
      .max(16)
      .refine((names) => new Set(names).size === names.length, 'must not repeat a name'),
  },
  async run({ ref, attributes }, { session, call }) {
    const { copied } = await actions.prepareLegacyRow(session.tab(call), ref, { attributes });
    return { data: { copied, note: 'The row was not clicked.' } };
  },
});
