// One element's attributes and place in its document, whether it is shown or hidden.
import type { Call } from '../../browser/call.ts';
import { consistently, type Wanted } from '../../browser/capture/source.ts';
import { refusalError } from '../../browser/delivery/input-errors.ts';
import type { RefEntry } from '../../browser/identity/refs.ts';
import { retryWhileNavigating } from '../../browser/page-agent-client.ts';
import type { Session } from '../../browser/session.ts';
import type { Tab } from '../../browser/tab.ts';
import { hasCode } from '../../common/errors.ts';
import { type Option, OPTION_ATTRIBUTES, optionsIn } from '../../reading/source/options.ts';
import { PATH_ATTRIBUTES } from '../../reading/source/paths.ts';
import { descendantsOf, type SourceElement } from '../../reading/source/tree.ts';
import { elementsByKey, type PageDocument, type PageElement } from '../../reading/tree.ts';

export interface Inspection {
  tag: string;
  document: PageDocument;
  /** Null for a hidden element. */
  element: PageElement | null;
  attributes: Record<string, string>;
  options?: Option[];
  /** The element within its document's source, from which paths to it are made. */
  placed?: SourceElement;
}

/** Null for a hidden element, which has attributes all the same. */
async function shownElement(tab: Tab, ref: string): Promise<PageElement | null> {
  try {
    return (await tab.resolve(ref)).element;
  } catch (error) {
    if (hasCode(error, 'NOT_INTERACTABLE')) return null;
    throw error;
  }
}

/** Undefined when the frame that holds the element is hidden as well. */
function documentOf(tab: Tab, { window, frames }: RefEntry): PageDocument | undefined {
  const top = tab.lastView(window)?.top;
  const frame = frames.at(-1);
  return top && frame ? elementsByKey(top).get(`${frame.agent}:${frame.id}`)?.content : top;
}

export async function inspect(session: Session, call: Call, ref: string): Promise<Inspection> {
  const entry = session.refs.lookUp(ref);
  const tab = session.tab(call);
  return consistently(call.deadline, async () => {
    const element = await shownElement(tab, entry.ref);
    const document = element?.document ?? documentOf(tab, entry);
    if (!document) throw refusalError(entry.ref, { refused: 'hidden' });
    const read = async (id: number, wanted: Wanted): Promise<SourceElement | undefined> =>
      (await tab.sources([{ id, document }], wanted, call.deadline, entry.window)).documents[0]?.documentElement;

    const { tag, id } = entry;
    const own = await read(id, { attributes: null, only: [], text: false });
    if (!own) throw refusalError(entry.ref, null);
    const list =
      tag === 'select' ? await read(id, { attributes: OPTION_ATTRIBUTES, only: null, text: true }) : undefined;
    const page = await read(document.id, { attributes: PATH_ATTRIBUTES, only: null, text: false });
    const placed = page && descendantsOf(page.ownerDocument).find((each) => each.id === id);
    return { tag, document, element, attributes: own.properties, options: list && optionsIn(list), placed };
  });
}

/** The named attributes as the browser gives them, and not as they are written. */
export async function readAttributes(
  session: Session,
  call: Call,
  ref: string,
  names: string[],
): Promise<{ entry: RefEntry; values: (string | null)[] }> {
  const entry = session.refs.lookUp(ref);
  const tab = session.tab(call);
  await shownElement(tab, entry.ref);
  const answer = await retryWhileNavigating(call.deadline, () =>
    tab.browser.agent.askAbout(entry, 'attributes', { id: entry.id, names }, call.deadline),
  );
  if (!answer || 'refused' in answer) throw refusalError(entry.ref, answer);
  return { entry, values: answer.values };
}
