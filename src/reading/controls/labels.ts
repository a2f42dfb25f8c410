// The labels that name an element by its id.
import { groupBy } from '../../common/groups.ts';
import { textOf } from '../text.ts';
import { childElements, elementsOf, type PageDocument, type PageElement, remembered } from '../tree.ts';

/** A shadow root has ids of its own. */
export const scoped = ({ details }: PageElement, id: string | undefined): string => `${details.$host} ${id}`;

const labelsOf = remembered((document: PageDocument) => {
  const labels = elementsOf(document.root).filter(({ tag, details }) => tag === 'label' && details['for']);
  return groupBy(labels, (label) => scoped(label, label.details['for']));
});

/** The id is looked for in the document or shadow root of `near`. */
export function labelsForId(near: PageElement, id: string | undefined): PageElement[] {
  return (id && labelsOf(near.document).get(scoped(near, id))) || [];
}

const idsNamingDropDowns = remembered(({ root }: PageDocument) => {
  const lists = elementsOf(root).filter(({ details }) => details['aria-haspopup'] === 'listbox');
  return new Set(
    lists.flatMap((list) => list.details['aria-labelledby']?.split(/\s+/).map((id) => scoped(list, id)) ?? []),
  );
});

/** It is the label that a drawn list names, or a box around that alone. It listens only to pass the focus on. */
export function isCaptionOfDropDown(box: PageElement): boolean {
  const ids = idsNamingDropDowns(box.document);
  const isNamed = (part: PageElement): boolean => part.tag === 'label' && ids.has(scoped(part, part.details['id']));
  const label = [box, ...childElements(box)].find(isNamed);
  return !!label && box.bounds.height <= label.bounds.height * 2 && textOf(box) === textOf(label);
}
