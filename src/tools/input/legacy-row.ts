import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { addressOf, retryWhileNavigating } from '../../browser/page-agent-client.ts';
import { refusalError } from '../../browser/delivery/input-errors.ts';
import { requireVisible, targetOf, wrongKind } from '../../actions/targets.ts';
import { defineTool, ref } from '../tool.ts';

export const prepareLegacyRow = defineTool({
  name: 'browser_prepare_legacy_row',
  description:
    "Copy a row's custom attributes, such as _id, to properties, for old handlers that read them that way and get undefined.",
  effect: 'act',
  input: {
    ref,
    attributes: z
      .array(z.string().regex(/^_[A-Za-z][A-Za-z0-9]*$/))
      .min(1)
      .max(16),
  },
  async run({ ref, attributes }, context) {
    const { session, call } = context;
    if (new Set(attributes).size < attributes.length)
      throw new ToolError('INVALID_ARGUMENT', 'attributes must not repeat a name.');
    const target = await targetOf(context, ref);
    if (target.element.tag !== 'tr') throw wrongKind(target, 'a table row', 'Find one with browser_find by tag "tr".');
    requireVisible(target);
    session.refs.expire();
    // Safe to send again: a property that is there already is left alone.
    const request = { id: target.element.id, names: attributes };
    const answer = await retryWhileNavigating(call.deadline, () =>
      session.requireBrowser().agent.askAbout(addressOf(target.element), 'copyAttributes', request, call.deadline),
    );
    if (!answer || 'refused' in answer) throw refusalError(ref, answer);
    if ('missing' in answer)
      throw new ToolError('INVALID_ARGUMENT', `${ref} has no attribute ${answer.missing}. Nothing was copied.`);
    if ('conflict' in answer) {
      throw new ToolError(
        'NOT_INTERACTABLE',
        `${ref} already has a property ${answer.conflict} with another value. Nothing was copied.`,
      );
    }
    return { data: { copied: answer.copied, note: 'The row was not clicked.' } };
  },
});
