// The labels that name an element by its id.
import { groupBy } from '../../common/groups.ts';
import { elementsOf, type PageDocument, type PageElement, remembered } from '../tree.ts';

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
