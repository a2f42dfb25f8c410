import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { FUNCTION_KEYS, KEYS, MODIFIERS, ourNameFor, RELEASE_MODIFIERS } from '../../common/keys.ts';
import { inputType } from '../../reading/controls/fields.ts';
import { has } from '../../reading/tree.ts';
import { act } from '../../actions/act.ts';
import { deliver } from '../../browser/delivery/deliver.ts';
import { actionAnswer, describeTarget } from './action-answer.ts';
import { requireUsable, targetOf, wrongKind } from '../../actions/targets.ts';
import { defineTool, ref, show } from '../tool.ts';

const KEY_HELP = `One character, or ${Object.keys(KEYS).join(' ')}`;

export const pressKey = defineTool({
  name: 'browser_press_key',
  description: 'Press one key in an element and return what changed. ENTER may submit a form.',
  effect: 'act',
  core: true,
  input: {
    ref,
    key: z.string().describe(`${KEY_HELP} F1-F12`),
    modifiers: z.array(z.enum(['CONTROL', 'ALT', 'SHIFT'])).optional(),
    show,
  },
  added: ['show'],
  classic: { key: z.string().describe(KEY_HELP) },
  async run({ ref, key: given, modifiers = [], show }, context) {
    const { session, settings, call } = context;
    const key = settings.classicTools ? given : ourNameFor(given);
    const named: Record<string, string> = { ...KEYS, ...(!settings.classicTools && FUNCTION_KEYS) };
    const pressed = Object.hasOwn(named, key) ? named[key] : /^([^\p{C}\p{Z}]| )$/u.test(key) && key;
    if (!pressed) {
      const chord = /.\+./.test(key) ? ' CONTROL, ALT and SHIFT go in modifiers.' : '';
      const message = `key ${JSON.stringify(key.slice(0, 40))} is not known. Give one printable character, or one of ${Object.keys(named).join(', ')}.${chord}`;
      throw new ToolError('INVALID_ARGUMENT', message);
    }
    if (new Set(modifiers).size < modifiers.length)
      throw new ToolError('INVALID_ARGUMENT', 'modifiers must not repeat a key.');
    const target = await targetOf(context, ref);
    requireUsable(target);
    if (inputType(target.element) === 'file')
      throw wrongKind(target, 'an element that takes keys', 'Use browser_choose_file.');

    const browser = session.requireBrowser();
    const keys = modifiers.map((name) => MODIFIERS[name]).join('') + pressed + RELEASE_MODIFIERS;
    const [receipt, outcome] = await act(browser, call, { targets: [target], show }, () =>
      deliver(browser, call, target, { input: { kind: 'key' }, mode: 'native', keys }),
    );
    // One character of a password is still part of it.
    const shown = has(target.element, 'secret') && !Object.hasOwn(named, key) ? 'a key' : [...modifiers, key].join('+');
    return actionAnswer(
      context,
      { data: { performed: 'press_key' }, summary: `pressed ${shown} in ${describeTarget(target)}`, receipt },
      outcome,
    );
  },
});
