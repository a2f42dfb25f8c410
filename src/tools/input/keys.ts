import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { inputType } from '../../reading/controls/fields.ts';
import { has } from '../../reading/tree.ts';
import { act } from '../../session/input/act.ts';
import { deliver } from '../../session/input/deliver.ts';
import { actionAnswer, describeTarget } from './action-answer.ts';
import { requireUsable, targetOf, wrongKind } from '../targets.ts';
import { defineTool, ref, show } from '../tool.ts';

// WebDriver's code points for keys.
export const KEYS = {
  ENTER: '\ue007',
  TAB: '\ue004',
  ESCAPE: '\ue00c',
  BACKSPACE: '\ue003',
  DELETE: '\ue017',
  SPACE: '\ue00d',
  ARROW_UP: '\ue013',
  ARROW_DOWN: '\ue015',
  ARROW_LEFT: '\ue012',
  ARROW_RIGHT: '\ue014',
  HOME: '\ue011',
  END: '\ue010',
  PAGE_UP: '\ue00e',
  PAGE_DOWN: '\ue00f',
};
export const MODIFIERS = { CONTROL: '\ue009', ALT: '\ue00a', SHIFT: '\ue008' };
export const RELEASE_MODIFIERS = '\ue000';
const FUNCTION_KEYS = Object.fromEntries(
  Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, String.fromCharCode(0xe031 + index)]),
);
const KEY_HELP = `One character, or ${Object.keys(KEYS).join(' ')}`;
const OTHER_SPELLINGS: Record<string, string> = {
  RETURN: 'ENTER',
  ESC: 'ESCAPE',
  DEL: 'DELETE',
  UP: 'ARROW_UP',
  DOWN: 'ARROW_DOWN',
  LEFT: 'ARROW_LEFT',
  RIGHT: 'ARROW_RIGHT',
};

/** Models know keys by the DOM's names, such as Enter and ArrowDown. */
function ourNameFor(key: string): string {
  const bare = (name: string): string => name.replace(/[_ ]/g, '').toUpperCase();
  const known = Object.keys({ ...KEYS, ...FUNCTION_KEYS }).find((name) => bare(name) === bare(key));
  return known ?? OTHER_SPELLINGS[bare(key)] ?? key;
}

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
    const key = settings.compat ? given : ourNameFor(given);
    const named: Record<string, string> = { ...KEYS, ...(!settings.compat && FUNCTION_KEYS) };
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
