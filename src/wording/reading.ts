import type { Hints } from '../reading/render.ts';
import type { Sentences } from './voice.ts';

export const HINTS: Hints = {
  moreLines: 'see browser_snapshot',
  moreRows: 'see browser_read_table',
  toolbar: 'pass its ref to browser_snapshot as root_ref',
};

const SCHEMA_EXAMPLE = '{"title":"h1","rows":[{"selector":"tr","fields":{"no":"td"}}]}';
const SCHEMA_FAULTS = {
  notJson: (reason: string) => `is not JSON: ${reason.slice(0, 200)}`,
  jsonSchema: () => 'is a JSON Schema, and must map each key to a CSS selector',
  tooDeep: (levels: string) => `is nested more than ${levels} levels deep`,
  noKeys: () => 'must be an object with at least one key',
  notSpec: () => 'must be a selector, an object, or a list that holds one of those',
  unknownKey: (key: string) => `has the unknown key ${quote(key, 60)}; the keys are selector, attr, fields, limit`,
  notString: () => 'must be a string',
  notAttribute: () => "must be an attribute's name",
  notWhole: () => 'must be a whole number',
  listWithoutSelector: () => 'is a list, and so needs a selector',
};

const quote = (text: string, length = 200): string => JSON.stringify(text.slice(0, length));

type Place = { place: string };
type Path = { path: string };

export const reading = {
  documentNeedsIe: ({ place, feature }: Place & { feature?: string }) => [
    `The ${place} ${feature ? `has ${feature}, which Chromium does not run` : 'asks for Internet Explorer'}.`,
    'It needs IE mode: start the browser with engine "ie" on Windows.',
  ],
  pageGarbled: ({ place }: Place) =>
    `The ${place} looks garbled: it may not declare its encoding. Do not rely on its text, and text typed into it may be saved wrongly.`,
  pageShowsLogin: ({ place }: Place) => [
    `The ${place} now shows a login form, so the login has probably lapsed and the last action may not have been carried out.`,
    'Ask the person to log in again, then call browser_wait_for with person.',
  ],
  pageHasCaptcha: ({ place }: Place) => [
    `The ${place} has a captcha.`,
    'Ask the person to fill it in, then call browser_wait_for with person.',
  ],
  pagerEndedRefs: () => 'The pager turned before a click on it was complete, so all earlier refs have ended.',
  scrolledByWheel: ({ hasMoved, isAtEnd }: { hasMoved: boolean; isAtEnd: boolean }) =>
    `The grid draws its own scroll bar, so the wheel was turned, and y is the thumb's place on its track. ${hasMoved ? 'It moved' : 'Nothing moved'}${isAtEnd ? ', and the thumb is at that end' : ''}.`,
  scrollMovedNothing: ({ isBox }: { isBox: boolean }) =>
    isBox
      ? 'Nothing has moved yet. The box is at that end, unless it scrolls slowly.'
      : [
          'Nothing has moved yet. The page is at that end, unless it scrolls slowly.',
          'For a box that draws its own scroll bar, use browser_drag on its thumb, or browser_press_key in it.',
        ],
  wheelMovedNothing: ({ ref }: { ref: string }) => [
    `The grid at ${ref} draws its own scroll bar, and the wheel did not move it.`,
    'Try browser_drag on its thumb, or browser_press_key with PAGE_DOWN on a row.',
  ],
  nearestTexts: ({ list }: { list: string[] }) =>
    list.length > 0 ? `The nearest: ${list.join(', ')}.` : ['', 'Try part of the text, or take a browser_snapshot.'],
  valuesOnPage: ({ by, list, more }: { by: string; list: string[]; more: number }) =>
    list.length > 0
      ? `The ${by}s here: ${list.join(', ')}${more ? ` and ${more} more` : ''}.`
      : 'No element here has one.',
  notCssSelector: ({ selector, reason }: { selector: string; reason: string }) => [
    `${quote(selector)} is not a CSS selector: ${reason.slice(0, 200)}.`,
    /^\(?\.?\//.test(selector) ? 'It looks like XPath, which browser_find takes with by "xpath".' : '',
  ],
  xpathMalformed: ({ path, unpaired, reason }: Path & { unpaired: string | false; reason: string }) => {
    const other = /parse error/.test(reason) ? 'a step or an operand is missing or misplaced' : reason.slice(0, 200);
    const fault = unpaired === 'quote' ? 'a quote is not closed' : unpaired ? `its ${unpaired} do not pair up` : other;
    return `The XPath ${quote(path)} is not valid: ${fault}.`;
  },
  xpathFailed: ({ path, reason }: Path & { reason: string }) =>
    `The XPath ${quote(path)} cannot be evaluated as XPath 1.0: ${reason.slice(0, 200)}.`,
  xpathGivesValue: ({ path }: Path) => `The XPath ${quote(path)} gives a value, and must select elements.`,
  schemaInvalid: ({ path, fault, detail }: Path & { fault: keyof typeof SCHEMA_FAULTS; detail: string }) =>
    `${path.slice(0, 300)} ${SCHEMA_FAULTS[fault](detail)}. A schema looks like ${SCHEMA_EXAMPLE}.`,
  schemaSelectorInvalid: ({ path, cause }: Path & { cause: string }) => `${path.slice(0, 300)}: ${cause}`,
} satisfies Sentences;
