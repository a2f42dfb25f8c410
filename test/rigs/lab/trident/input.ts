// A window message as the DevTools event that means the same.
const MOUSE: Record<number, object> = {
  0x200: { type: 'mouseMoved' },
  0x201: { type: 'mousePressed', button: 'left', clickCount: 1 },
  0x202: { type: 'mouseReleased', button: 'left' },
  0x203: { type: 'mousePressed', button: 'left', clickCount: 2 },
  0x204: { type: 'mousePressed', button: 'right', clickCount: 1 },
  0x205: { type: 'mouseReleased', button: 'right' },
};
const KEYS: Record<number, string> = { 0x100: 'rawKeyDown', 0x101: 'keyUp', 0x104: 'rawKeyDown', 0x105: 'keyUp' };
const KEY_NAMES: Record<number, string> = { 8: 'Backspace', 9: 'Tab', 13: 'Enter', 27: 'Escape' };
const WM_CHAR = 0x102;

let clickCount = 0;
let text = '';

/** Null for a message that a page never hears of. */
export function devtoolsEventOf({ message, wParam, lParam, modifiers }: any): [string, object] | null {
  if (message in MOUSE) {
    const event = { x: lParam & 0xffff, y: lParam >> 16, modifiers, clickCount, ...MOUSE[message] };
    ({ clickCount } = event);
    return ['Input.dispatchMouseEvent', event];
  }
  const key = { modifiers, windowsVirtualKeyCode: wParam, key: KEY_NAMES[wParam] };
  if (message in KEYS) return ['Input.dispatchKeyEvent', { ...key, type: KEYS[message] }];
  if (message !== WM_CHAR || (wParam < 32 && wParam !== 13)) return null;
  // Half a surrogate pair waits for the other.
  text = (/\p{Cs}/u.test(text) ? text : '') + String.fromCharCode(wParam);
  return /\p{Cs}/u.test(text) ? null : ['Input.dispatchKeyEvent', { ...key, type: 'char', text }];
}
