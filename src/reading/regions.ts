// Divides a page into the parts that a person would name: a menu, a section of a form, a grid, a dialog.
import { classWordsOf, hasAny, wordsIn } from './controls/classes.ts';
import { layersOverMask } from './layers.ts';
import { nameOf } from './controls/names.ts';
import { holdsControls, holdsValue, roleOf } from './controls/roles.ts';
import { isCell, isTable, ownCellsOf } from './grids/table-parts.ts';
import { headOf, holdsGrid, shapeOf } from './grids/tables.ts';
import { ownTextOf, textOf, unpad } from './text.ts';
import { childElements, elementsOf, has, isFrame, isSeen, type PageElement, remembered } from './tree.ts';

export interface Region {
  kind: 'dialog' | 'table' | 'form' | 'menu' | 'text';
  label: string;
  /** One element, or a run of siblings such as the rows of one section of a layout table. */
  members: [PageElement, ...PageElement[]];
}

const MAX_HEADING = 40;
const MIN_MENU = 3;
const PLACES = [
  'header',
  'nav',
  'menu',
  'sidebar',
  'toolbar',
  'search',
  'result',
  'main',
  'content',
  'footer',
  'pager',
];

const controlsOf = remembered((element: PageElement): PageElement[] => elementsOf(element).filter(roleOf));

const partsOf = remembered((element: PageElement): PageElement[] =>
  childElements(element).filter(
    (part) => isSeen(part) && !isFrame(part) && (roleOf(part) || holdsControls(part) || textOf(part, 1)),
  ),
);

function kindOf(element: PageElement): Region['kind'] {
  const controls = controlsOf(element);
  if (controls.some(holdsValue)) return 'form';
  const inControls = controls.reduce((sum, control) => sum + nameOf(control).text.length, 0);
  return controls.length > 0 && inControls * 2 >= textOf(element, 2000).length ? 'menu' : 'text';
}

/** Old pages head a section with a row of one cell, or a bold line. */
function isHeading(element: PageElement): boolean {
  if (/^(h[1-6]|legend)$/.test(element.tag)) return true;
  const text =
    has(element, 'block') && !isCell(element) && controlsOf(element).length === 0 && textOf(element, MAX_HEADING);
  if (!text || text.length > MAX_HEADING || !/\p{L}/u.test(text)) return false;
  if (element.tag === 'tr') return ownCellsOf(element).filter((cell) => textOf(cell, 1)).length === 1;
  return elementsOf(element).some(
    (part) => /^(b|strong|h\d)$/.test(part.tag) || hasAny(classWordsOf(part), 'title', 'caption', 'heading'),
  );
}

function headingOf(element: PageElement): PageElement | undefined {
  if (isHeading(element)) return element;
  const [first] = partsOf(element);
  return first && headingOf(first);
}

const isMixed: (element: PageElement) => boolean = remembered((element: PageElement) => {
  if (holdsGrid(element)) return true;
  const parts = roleOf(element) ? [] : partsOf(element);
  const holdsMenu = parts.some((part) => kindOf(part) === 'menu' && controlsOf(part).length > MIN_MENU);
  const hasLaterSection = parts.some(
    (part, index) => index > 0 && !isCell(part) && headingOf(part) && (!isHeading(part) || index < parts.length - 1),
  );
  return hasLaterSection || (holdsMenu && kindOf(element) !== 'menu') || parts.some(isMixed);
});

function placeName(element: PageElement): string {
  const words = [
    element.tag,
    element.details['role'] ?? '',
    ...wordsIn(element.details['id'] ?? ''),
    ...classWordsOf(element),
  ];
  return PLACES.find((place) => words.includes(place)) ?? '';
}

function regionFrom(members: Region['members']): Region {
  const heading = headingOf(members[0]);
  const kinds = members.map(kindOf);
  return {
    kind: (['form', 'menu'] as const).find((kind) => kinds.includes(kind)) ?? 'text',
    label: heading ? unpad(textOf(heading, MAX_HEADING)) : placeName(members[0]),
    members,
  };
}

/** A form's buttons and remarks stay with it, and so does whatever follows a heading. */
function continuesRun(run: PageElement[], part: PageElement): boolean {
  if (headingOf(part) && !isCell(part)) return false;
  const { kind } = regionFrom(run as Region['members']);
  const isSlight = controlsOf(part).length <= MIN_MENU && kindOf(part) !== 'form' && textOf(part, 200).length <= 200;
  if (placeName(part) && placeName(part) !== placeName(run[0] ?? part)) return false;
  return kindOf(part) === kind || run.every(isHeading) || (isSlight && kind !== 'text') || !has(part, 'block');
}

function divide(element: PageElement, skipped: Set<PageElement>): Region[] {
  const table = isTable(element) && headOf(element);
  if (table && shapeOf(table)) {
    const isFirst = !skipped.has(table);
    skipped.add(table);
    return isFirst ? [{ kind: 'table', label: nameOf(table).text, members: [table] }] : [];
  }
  const parts = partsOf(element).filter((part) => !skipped.has(part));
  if (parts.length === 0) return ownTextOf(element) || roleOf(element) ? [regionFrom([element])] : [];
  const regions: Region[] = [];
  let run: PageElement[] = [];
  const endRun = (): void => {
    if (run[0]) regions.push(regionFrom(run.length === parts.length ? [element] : (run as Region['members'])));
    run = [];
  };
  for (const part of parts) {
    if (isMixed(part) || (parts.length === 1 && !ownTextOf(element) && !roleOf(part) && !isHeading(part))) {
      const inner = divide(part, skipped);
      // A heading names the grid or the section that follows it.
      const [first] = inner;
      if (first && !first.label && run[0] && run.every(isHeading))
        first.label = regionFrom([run.pop() ?? run[0]]).label;
      endRun();
      regions.push(...inner);
    } else {
      if (run.length > 0 && !continuesRun(run, part)) endRun();
      run.push(part);
    }
  }
  endRun();
  return regions;
}

/** The regions of one document, with a dialog that lies over it first. */
export const regionsOf = remembered((root: PageElement): Region[] => {
  const layers = layersOverMask(root);
  const dialogs = layers
    .filter((layer) => partsOf(layer).length > 0)
    .map((layer): Region => ({ ...regionFrom([layer]), kind: 'dialog' }));
  return [...dialogs, ...divide(root, new Set(layers))];
});

/** What a region's ref stands for. Any other element stands for itself. */
export function membersOf(element: PageElement): PageElement[] {
  const { root } = element.document;
  return (root && regionsOf(root).find(({ members }) => members[0] === element)?.members) ?? [element];
}
