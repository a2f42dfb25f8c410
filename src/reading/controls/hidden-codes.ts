// A picker shows a name in a box and keeps its code in a hidden input. The server reads the code.
import { classWordsOf, hasAny } from './classes.ts';
import { isEntryField, isTextField } from './fields.ts';
import { roleOf } from './roles.ts';
import { elementsOf, has, type PageDocument, type PageElement } from '../tree.ts';

type Code = PageDocument['hiddenFields'][number];

const CODE_ENDING = /(id|code|cd|no|key|value|val|pk|dm|bm|hidden|hid)s?$/;

function plain(identifier: string): string {
  return identifier
    .replace(/^.*[$:]/, '')
    .replace(/[_.-]/g, '')
    .toLowerCase();
}

function stemOfBox({ details }: PageElement): string {
  return plain(details['name'] ?? details['id'] ?? '').replace(
    /^(txt|tb)|(names?|nm|text|txt|desc|show|display|label|input|mc)$/g,
    '',
  );
}

function stemOfCode({ name }: Code): string {
  return plain(name)
    .replace(/^(hidden|hid|hdn|hf)/, '')
    .replace(CODE_ENDING, '');
}

function codeOf(box: PageElement): Code | undefined {
  const { parent, document } = box;
  const beside = elementsOf(parent);
  const isOwnPlace = !/^(form|body)$/.test(parent?.tag ?? '') && beside.filter(isEntryField).length === 1;
  const near = isOwnPlace ? document.hiddenFields.filter((code) => beside.includes(code.parent)) : [];
  const isNamesake = (code: Code): boolean => stemOfBox(box) !== '' && stemOfCode(code) === stemOfBox(box);
  // A new record's form has an empty userId as well as a userName, so a namesake elsewhere counts only for a picker.
  const isPicker =
    has(box, 'readOnly') ||
    hasAny(classWordsOf(box), 'autocomplete', 'suggest', 'lookup', 'picker') ||
    (isOwnPlace && beside.some((other) => other !== box && roleOf(other)));
  const namesakes = (isPicker && !near.some(isNamesake) ? document.hiddenFields : near).filter(isNamesake);
  const found =
    namesakes.length > 0 || !isPicker ? namesakes : near.filter(({ name }) => CODE_ENDING.test(plain(name)));
  return found.length === 1 ? found[0] : undefined;
}

/** What is amiss with the hidden code of a box whose text has changed between two captures. */
export function codeTrouble(before: PageElement, after: PageElement): string | null {
  if (!isTextField(after) || has(after, 'secret') || before.details.$value === after.details.$value) return null;
  const [old, code] = [codeOf(before), codeOf(after)];
  if (code?.empty) return has(after, 'filled') ? 'is empty' : null;
  return code && code.revision === old?.revision ? 'is still the one from before' : null;
}
