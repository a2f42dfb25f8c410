// What an element is to a person who uses the page.
import { classWordsOf, hasAny } from './classes.ts';
import { inputType, isButtonInput, isField, isOrnament, isTextField } from './fields.ts';
import { eventsOf, itemsOf } from './handlers.ts';
import { hasFace, MAX_FIELD_HEIGHT } from './hidden-controls.ts';
import { isCaptionOfDropDown } from './labels.ts';
import { isCell, isRow } from '../grids/table-parts.ts';
import { holdsGrid, isDataRow } from '../grids/tables.ts';
import { textOf } from '../text.ts';
import { childElements, closest, elementsOf, has, isConcealed, isSeen, type PageElement, remembered } from '../tree.ts';
import { isSlider } from './sliders.ts';
import { boxOf, isListOf, standIn } from './stand-ins.ts';
import { isDeclaredSwitch } from './switches.ts';
import { entryRole, imitationOf } from './widgets.ts';

const ARIA_ROLES = new Set([
  'button',
  'link',
  'tab',
  'option',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'treeitem',
  'checkbox',
  'radio',
  'switch',
]);
const MAX_BUTTON_HEIGHT = 120;
const MAX_BUTTON_TEXT = 120;
const NEVER_CLICKED = new Set(['html', 'body', 'frameset', 'frame', 'iframe', 'form', 'tbody', 'thead', 'tfoot']);

/** AjaxControlToolkit's suggestions and Infragistics' tabs, which carry no handler that can be seen. */
export function widgetRole({ tag, parent, details }: PageElement): string | null {
  if (tag === 'div' && parent?.details['id']?.endsWith('_completionListElem')) return 'option';
  return tag === 'td' && details['tabID'] ? 'tab' : null;
}

function nativeRole(element: PageElement): string | null {
  const { tag, details } = element;
  if (tag === 'button' || tag === 'summary' || isButtonInput(element)) return 'button';
  if (isOrnament(element)) return null;
  if (tag === 'select') return 'select';
  if (tag === 'object' || tag === 'embed' || tag === 'applet') return 'object';
  if (has(element, 'secret')) return 'password';
  if (isTextField(element)) return 'textbox';
  return (tag === 'a' || tag === 'area') && details['href'] !== undefined ? 'link' : inputType(element);
}

/** Where each row is a table of its own, the handler may be on that table or on a block around it. */
function isOneRecord(element: PageElement): boolean {
  const [row, other] = elementsOf(element).filter(isRow);
  return !!row && !other && isDataRow(row);
}

function hasOwnText(element: PageElement): boolean {
  return textOf(element, 1, (part) => (part !== element && roleOf(part) ? '' : null)) !== '';
}

/** One of a list of records, which has icons of its own and opens on a click anywhere else. */
function isCard(element: PageElement): boolean {
  const { parent, bounds } = element;
  const isListed = !!parent && bounds.height <= MAX_BUTTON_HEIGHT && itemsOf(parent).includes(element);
  const isIcon = (part: PageElement): boolean =>
    part === element || !roleOf(part) || (!holdsValue(part) && !imitationOf(part));
  return isListed && !holdsGrid(element) && elementsOf(element).every(isIcon) && hasOwnText(element);
}

/** Libraries give a field's label an empty `onclick`, without which old touch browsers ignore it. */
function isInertLabel(label: PageElement): boolean {
  const { for: field, $handler, $listens } = label.details;
  return label.tag === 'label' && !!field && has(label, 'onclickAttribute') && !$handler && !$listens;
}

/** A listener on something large, or on what holds other controls, is there for them, or for dragging. */
function answersToMouse(element: PageElement): boolean {
  if (eventsOf(element).length === 0 || isInertLabel(element) || isCaptionOfDropDown(element)) return false;
  if (isRow(element)) return has(element, 'mouseHandler') || isDataRow(element) || !holdsControls(element);
  // One ref for the row is enough where a grid listens for every cell as well.
  const row = isCell(element) && !has(element, 'mouseHandler') && !element.details.$listens ? element.parent : null;
  if (row && eventsOf(row).length > 0 && isDataRow(row)) return false;
  if (holdsGrid(element) && !isOneRecord(element)) return false;
  if (has(element, 'mouseHandler') && !holdsControls(element)) return true;
  if (has(element, 'mouseHandler')) {
    const isMeant =
      has(element, 'onclickAttribute') || has(element, 'pointerCursor') || element.bounds.height <= MAX_BUTTON_HEIGHT;
    // A click on its only content reaches it anyway.
    return isMeant && hasOwnText(element);
  }
  const isHandle = classWordsOf(element).some((word) => /^(drag|resiz)/.test(word));
  const isSmall =
    element.bounds.height <= MAX_BUTTON_HEIGHT && textOf(element, MAX_BUTTON_TEXT).length <= MAX_BUTTON_TEXT;
  const isPart = closest(element, (at) => at.tag === 'label' || (at !== element && nativeRole(at) !== null));
  return isSmall && !isHandle && !isPart && !holdsControls(element);
}

function looksClickable(element: PageElement): boolean {
  if (NEVER_CLICKED.has(element.tag)) return false;
  if (answersToMouse(element)) return true;
  // An anchor that leads nowhere is given a place in the tab order only to be pressed.
  const isPressed = element.tag === 'a' && element.details['tabindex'] === '0' && !!textOf(element, 1);
  if (isPressed && !holdsControls(element)) return true;
  // The cursor is inherited, so only the element that sets it counts, or each item of a list that sets it.
  const { parent } = element;
  const inherits =
    !!parent && has(parent, 'pointerCursor') && !(/^[uod]l$/.test(parent.tag) && itemsOf(parent).length > 0);
  return (
    has(element, 'pointerCursor') &&
    !inherits &&
    element.tag !== 'label' &&
    (!holdsControls(element) || isDataRow(element) || isCard(element))
  );
}

/** The knob of a switch or a slider, the caption or the picture in a check box, or the picture on a small button. */
function isMerePart(element: PageElement): boolean {
  const isNamed = ['title', 'alt', 'aria-label'].some((name) => element.details[name]);
  const isWhole = (around: PageElement): boolean => {
    const { role = '' } = around.details;
    const isSmall = Math.max(around.bounds.width, around.bounds.height) <= MAX_FIELD_HEIGHT;
    return (
      role === 'switch' ||
      (around.tag === 'button' && !isNamed && !textOf(around, 1)) ||
      (/^(checkbox|radio)$/.test(role) && !isNamed) ||
      (/^(button|checkbox|radio)$/.test(role) && isSmall && !textOf(around, 1)) ||
      isSlider(around) ||
      /checkbox|expander/.test(imitationOf(around)?.role ?? '')
    );
  };
  const pressesWhole = (around: PageElement): boolean =>
    around.tag === 'button' || (nativeRole(around) === 'link' && eventsOf(element).length === 0);
  const isCaptionOf = (around: PageElement): boolean =>
    isDeclaredSwitch(around) ||
    ((/^(checkbox|radio)$/.test(around.details['role'] ?? '') || pressesWhole(around)) &&
      textOf(around) === textOf(element));
  return !!closest(element.parent, textOf(element, 1) ? isCaptionOf : isWhole);
}

function clickedRole(element: PageElement): string | null {
  if (!looksClickable(element)) {
    const role = entryRole(element);
    const isInControl = (at: PageElement): boolean => !!nativeRole(at) || ARIA_ROLES.has(at.details['role'] ?? '');
    return role && !holdsControls(element) && !closest(element.parent, isInControl) ? role : null;
  }
  if (isMerePart(element)) return null;
  const strip = element.tag === 'li' ? element.parent : null;
  const isTab =
    textOf(element, 1) &&
    (classWordsOf(element).includes('tab') || (strip && hasAny(classWordsOf(strip), 'tab', 'tabs')));
  return isTab ? 'tab' : 'button';
}

/** A custom control is one control, whatever it is made of. A drop-down's open list has controls of its own. */
const customControlAround: (element: PageElement) => PageElement | null = remembered(({ parent }: PageElement) => {
  if (!parent) return null;
  if (standIn(parent) && customRoleOf(parent)) return parent;
  const outer = customControlAround(parent);
  return outer && !isListOf(outer, parent) ? outer : null;
});

function customRoleOf(element: PageElement): string | null {
  const role = imitationOf(element)?.role ?? null;
  const box = role === 'select' && boxOf(element);
  return box && !has(box, 'readOnly') ? null : role;
}

/** A spare entry of a list that recycles them, a button that only wraps a tree's switch, or a speck that holds the focus. */
function isHollow(element: PageElement): boolean {
  const { role, tabindex } = element.details;
  if (element.tag === 'a' && tabindex === '-1' && element.bounds.width <= 1)
    return childElements(element).length === 0 && !textOf(element, 1);
  if ((role !== 'option' && role !== 'button') || textOf(element, 1)) return false;
  const parts = childElements(element);
  const isEmpty = (part: PageElement): boolean =>
    role === 'option' ? isConcealed(part) : imitationOf(part)?.role === 'expander';
  return parts.length > 0 && parts.every(isEmpty);
}

/** Null for an element that is not a control. */
export const roleOf: (element: PageElement) => string | null = remembered((element: PageElement) => {
  if (hasFace(element)) return null;
  // A real link in a check box's caption stays one.
  if (customControlAround(element) && !/^(?!javascript:|#)./i.test(element.details['href'] ?? '')) return null;
  const aria = element.details['role'] ?? '';
  if ((!isField(element) || has(element, 'readOnly')) && isSlider(element)) return isSeen(element) ? 'slider' : null;
  const imitated = aria !== 'button' && ARIA_ROLES.has(aria) ? null : customRoleOf(element);
  if (imitated) return imitated !== 'decoration' && isSeen(element) ? imitated : null;
  const declared = isField(element) || !ARIA_ROLES.has(aria) ? nativeRole(element) : aria;
  const role = declared ?? widgetRole(element) ?? clickedRole(element);
  // A link for screen readers holds a picture of no size, and a grid's unused pane is one pixel wide.
  const isWiderThan = (width: number): boolean =>
    element.bounds.width > width || elementsOf(element).some(({ bounds }) => bounds.width > width);
  if (!role || !isSeen(element) || isHollow(element)) return null;
  return (declared ? role !== 'link' || isWiderThan(0) : isWiderThan(1)) ? role : null;
});

/** A field, or a custom control in the place of one. */
export function holdsValue(element: PageElement): boolean {
  return isField(element) || (standIn(element) !== null && customRoleOf(element) !== null);
}

export const holdsControls: (element: PageElement) => boolean = remembered((element: PageElement) =>
  childElements(element).some((child) => roleOf(child) !== null || holdsControls(child)),
);

export const holdsFields: (element: PageElement) => boolean = remembered((element: PageElement) =>
  childElements(element).some((child) => (isField(child) && isSeen(child)) || holdsFields(child)),
);
