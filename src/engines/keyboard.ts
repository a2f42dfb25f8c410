// The key of a US keyboard that types a character. Old pages filter keys by their codes.
import type { Key } from '../page/protocol.ts';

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

export function keyFor(character: string): Key {
  const [characters = '', code = '', keyCode = 0] = KEYBOARD.find(([given]) => given.includes(character)) ?? [];
  return { character, code, keyCode, isShifted: characters[1] === character };
}
