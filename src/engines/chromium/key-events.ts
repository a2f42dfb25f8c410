// The events of a US keyboard that type a character. Old pages filter keys by their codes.

const SHIFT = { key: 'Shift', code: 'ShiftLeft', windowsVirtualKeyCode: 16, location: 1 };
const SHIFT_HELD = 8;

/** What each key gives, alone and with Shift. */
const KEYBOARD: [characters: string, code: string, keyCode: number][] = [
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  [`'"`, 'Quote', 222],
  ...[...')!@#$%^&*('].map((sign, digit): [string, string, number] => [digit + sign, `Digit${digit}`, 48 + digit]),
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter): [string, string, number] => [
    letter.toLowerCase() + letter,
    `Key${letter}`,
    letter.charCodeAt(0),
  ]),
];

/** A character that the keyboard lacks comes with no code. */
export function keyEventsFor(character: string): object[] {
  const [characters = '', code = '', windowsVirtualKeyCode = 0] =
    KEYBOARD.find(([given]) => given.includes(character)) ?? [];
  const key = { code, windowsVirtualKeyCode };
  const modifiers = characters[1] === character ? SHIFT_HELD : 0;
  const stroke = [
    { type: 'keyDown', key: character, ...key, modifiers, text: character },
    { type: 'keyUp', key: character, ...key, modifiers },
  ];
  return modifiers ? [{ type: 'rawKeyDown', ...SHIFT, modifiers }, ...stroke, { type: 'keyUp', ...SHIFT }] : stroke;
}
