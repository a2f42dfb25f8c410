// The events that type a character, as the browser's pipe takes them.
import { keyFor } from '../keyboard.ts';

const SHIFT = { key: 'Shift', code: 'ShiftLeft', windowsVirtualKeyCode: 16, location: 1 };
const SHIFT_HELD = 8;

export function keyEventsFor(character: string): object[] {
  const { code, keyCode, isShifted } = keyFor(character);
  const key = { key: character, code, windowsVirtualKeyCode: keyCode, modifiers: isShifted ? SHIFT_HELD : 0 };
  const stroke = [
    { type: 'keyDown', ...key, text: character },
    { type: 'keyUp', ...key },
  ];
  if (!isShifted) return stroke;
  return [{ type: 'rawKeyDown', ...SHIFT, modifiers: SHIFT_HELD }, ...stroke, { type: 'keyUp', ...SHIFT }];
}
