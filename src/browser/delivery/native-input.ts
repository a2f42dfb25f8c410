// The ways in which native input reaches an element: through the driver, or straight from a local Chromium's pipe.
import type { Deadline } from '../../common/deadline.ts';
import { RELEASE_MODIFIERS } from '../../common/keys.ts';
import { TIMES } from '../../common/times.ts';
import { type DirectInput, type ElementHandle, type Engine, EngineFailure } from '../../engines/engine.ts';
import type { Input, Readied } from '../../page/protocol.ts';
import type { PageElement } from '../../reading/tree.ts';
import { type Address, agentFrames, elementScript } from '../page-agent-client.ts';
import type { Sender } from './file-picker.ts';
import { TRAITS } from './input-kinds.ts';

/** What is to be given. */
export interface NativeRequest {
  input: Input;
  /** What is typed, for keys and files, or held down for a press. */
  keys?: string;
  send?: Sender | null;
}

export interface NativeInput {
  /** Gives a field the focus, and presses no key. */
  focus(): Promise<void>;
  /** `isSlow`: with pauses between the keys, once the field has the focus. */
  type(keys: string, isSlow?: boolean): Promise<void>;
  give(aim: Readied): Promise<void>;
}

/** WebDriver's code points for Enter, Tab and their kin, and a line break, which is Enter too. */
const SPECIAL_KEY = /[\n\ue000-\ue05d]/;

/** A longer text is not one for a mask. */
const MAX_SLOW_KEYS = 40;

function hasNoBox({ tag }: PageElement): boolean {
  return tag === 'option' || tag === 'area';
}

export function driverInput(
  engine: Engine,
  handle: ElementHandle,
  element: PageElement,
  { input, keys = '', send }: NativeRequest,
  deadline: Deadline,
): NativeInput {
  const { gesture, isPointer } = TRAITS[input.kind];
  const type = (text: string): Promise<void> => engine.type(handle, text, deadline);
  return {
    focus: () => type(RELEASE_MODIFIERS),
    type: (text, isSlow) =>
      isSlow && text.length <= MAX_SLOW_KEYS ? engine.press(text, deadline, TIMES.keyPause) : type(text),
    give({ offset }) {
      if (send) return send(handle, offset, deadline);
      if (!gesture) return type(keys);
      const how = gesture === 'click' && hasNoBox(element) ? 'choose' : gesture;
      const by = 'by' in input ? input.by : undefined;
      return engine.point(handle, how, isPointer ? offset : null, deadline, { held: keys, by });
    },
  };
}

/** Keys for an editor that the driver must stay out of. They go wherever the focus is, so the page agent has put it there. */
export function editorInput(engine: Engine, { keys = '' }: NativeRequest, deadline: Deadline): NativeInput {
  const type = (text: string): Promise<void> => engine.press(text, deadline);
  return {
    focus: async () => {},
    type,
    give: ({ isFocused }) =>
      isFocused ? type(keys) : Promise.reject(new EngineFailure('refused', { is: 'driverlessNoFocus' }, false)),
  };
}

/** Null for an input that needs the driver: a special key, a modifier, a drag, a file, or a frame of another origin. */
export function directInput(
  direct: DirectInput,
  address: Address,
  element: PageElement,
  { input, keys = '', send }: NativeRequest,
  deadline: Deadline,
): NativeInput | null {
  if (send || agentFrames(address).length > 0 || hasNoBox(element)) return null;
  const type = (text: string): Promise<void> => direct.type(elementScript(0, { ...address, depth: 0 }), text, deadline);
  const typing = { focus: () => type(''), type };
  const { gesture } = TRAITS[input.kind];
  if (input.kind === 'fill') return SPECIAL_KEY.test(keys) ? null : { ...typing, give: () => type(keys) };
  if (!gesture || gesture === 'choose' || gesture === 'drag' || keys) return null;
  return { ...typing, give: ({ point }) => direct.point(point, gesture, deadline) };
}
