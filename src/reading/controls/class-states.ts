// Whether a tab, a node or a button is selected or disabled, as its classes say.
import { classesOf, wordsIn } from './classes.ts';
import { textOf } from '../text.ts';
import { childElements, type PageElement, remembered } from '../tree.ts';

const MAX_LABEL = 60;
const MAX_WRAPPERS = 3;

// What may stand before a state in a class name. The verb in `delete-selected` may not.
const PART =
  /^(ui|x|l|is|state|tabs?|item|node|menu|tree|row|btn|button|link|title|nav|page|cur|(data)?grid|layui|\d)$/;
const STATE =
  /^(?:tab|row|item|node|btn)?(selected|current|disabled|active|actv|this|on|cur|highlight)(?:node|item|tab|row)?$/;

/** The boxes around a control that show nothing but its words, from the inside out. */
export const wrappersOf = remembered((control: PageElement): PageElement[] => {
  const [text, wrappers] = [textOf(control, MAX_LABEL), [] as PageElement[]];
  for (let at = control.parent; at && text && wrappers.length < MAX_WRAPPERS; at = at.parent) {
    if (/^(tr|[uod]l|form|body)$/.test(at.tag) || textOf(at, MAX_LABEL) !== text) break;
    wrappers.push(at);
  }
  return wrappers;
});

function statesOf(element: PageElement): string[] {
  return classesOf(element).flatMap((name) => {
    // A tab's class may end with the side that its strip is on.
    const words = wordsIn(name.replace(/(?<=tab.*selected)[-_](top|bottom|left|right)$/i, '')).filter(
      (word) => !/^(node|item|tab|row)$/.test(word),
    );
    const state = STATE.exec(words.at(-1) ?? '')?.[1];
    const isOfPart =
      words.length < 2 || PART.test(words.at(-2) ?? '') || /(node|item|tab|tab[-_]?strip|row)[-_]?[a-z]+$/i.test(name);
    // Any library's prefix may stand before this one, which is no verb's object.
    return state && (isOfPart || (state === 'active' && words.length === 2 && !/^(not?|non|in)$/.test(words[0]!)))
      ? [state]
      : [];
  });
}

/** Its like beside it, or in the boxes beside the one that holds only it. */
function peersOf(element: PageElement): PageElement[] {
  const { parent, tag } = element;
  const beside = (one: PageElement): PageElement[] =>
    one.parent ? childElements(one.parent).filter((other) => other !== one && other.tag === one.tag) : [];
  if (!parent || childElements(parent).length > 1 || !wrappersOf(element).includes(parent)) return beside(element);
  const alike = beside(parent).filter((other) => classesOf(other)[0] === classesOf(parent)[0]);
  return alike.flatMap(childElements).filter((other) => other.tag === tag);
}

/** What the classes of a tab, a row or a button say, or those of what holds only it. */
export function stateInClasses(element: PageElement): string[] {
  const { parent } = element;
  const isOnly =
    !!parent && /^(li|tbody)$/.test(parent.tag) && parent.children.every((one) => one === element || 'text' in one);
  const holder = isOnly && (parent.tag === 'li' ? parent : parent.parent);
  const near = [element, ...(holder ? [holder] : [])];
  return [...new Set([...near, ...wrappersOf(element)])].flatMap((each) =>
    statesOf(each).flatMap((state) => {
      if (/selected|current/.test(state)) return ['selected'];
      if (state === 'disabled') return [state];
      if (!near.includes(each)) return [];
      // These words mean "chosen" only on one of a set.
      return peersOf(each).some((other) => !statesOf(other).includes(state)) ? ['selected'] : [];
    }),
  );
}
