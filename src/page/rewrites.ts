// The values that an input's own handler changes on its way to sending them, as an onsubmit that clamps a quantity does.
import { listen, valueOf } from './dom.ts';
import { append, map } from './lists.ts';
import { isSecret } from './record.ts';
import { find, knownDocuments } from './registry.ts';
import { followSubmission } from './requests.ts';
import type { Watch } from './watch.ts';

/**
 * The fields are read again as a request or a form is sent, since the handler may empty them next, and when the verdict
 * is asked for.
 */
export function watchFields(watch: Watch, ids: number[]): void {
  const fields = map(ids, (id) => {
    const known = find(id);
    return known && !isSecret(known) ? { id, was: valueOf(known.element, known.owner.document) } : undefined;
  });
  let hasSent = false;
  const read = (wasSent: boolean): void => {
    const changed = map(fields, ({ id, was }) => {
      const known = find(id);
      const value = known ? valueOf(known.element, known.owner.document) : '';
      return value && value !== was ? { id, value: value.substring(0, 200), wasSent } : undefined;
    });
    if (changed.length > 0) watch.verdict.rewritten = watch.verdict.rewritten || changed;
  };
  const onSend = (): void => {
    read(!hasSent);
    hasSent = true;
  };
  watch.readFields = () => read(false);
  followSubmission(watch.target.owner, fields.length > 0 ? () => watch.ended || onSend() : undefined);
  const documents = knownDocuments();
  for (let i = 0; i < documents.length && fields.length > 0; i++) {
    // IE has no `formdata`. The frame that a form is sent to sets out to leave at once.
    append(watch.receiptListeners, listen(documents[i]!.view, 'formdata', onSend));
    append(watch.receiptListeners, listen(documents[i]!.view, 'beforeunload', onSend));
  }
}
