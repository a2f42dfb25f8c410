import { hasCode } from '../../common/errors.ts';
import { shownValueOf, statesOf } from '../../reading/controls/details.ts';
import { frameTitle, nameOf } from '../../reading/controls/names.ts';
import { rolesOf } from '../../reading/search.ts';
import { OPTION_ATTRIBUTES, optionsIn } from '../../reading/source/options.ts';
import { PATH_ATTRIBUTES, pathsTo } from '../../reading/source/paths.ts';
import { descendantsOf, type SourceElement } from '../../reading/source/tree.ts';
import { shorten, textOf } from '../../reading/text.ts';
import { elementsByKey, isSeen, type PageDocument, type PageElement } from '../../reading/tree.ts';
import { retryWhileNavigating } from '../../browser/page-agent-client.ts';
import { refusalError } from '../../browser/delivery/input-errors.ts';
import type { RefEntry } from '../../browser/identity/refs.ts';
import { consistently, readSources, type Wanted } from '../../browser/capture/source.ts';
import { targetOf } from '../../actions/targets.ts';
import { type Answer, type Context, defineTool, ref, roomFor, takeFitting } from '../tool.ts';

const ATTRIBUTES = ['id', 'name', 'type', 'href', 'src', 'title', 'alt', 'onclick', 'onchange', 'target'];
const MAX_ATTRIBUTE = 2000;
const MAX_TEXT = 500;
const MAX_OPTIONS = 100;

/** Null for a hidden element, which has attributes all the same. */
function lookAt(context: Context, ref: string): Promise<{ element: PageElement } | null> {
  return targetOf(context, ref).catch((error: unknown) => {
    if (!hasCode(error, 'NOT_INTERACTABLE')) throw error;
    return null;
  });
}

async function classicAnswer(context: Context, entry: RefEntry): Promise<Answer> {
  const { session, call } = context;
  await lookAt(context, entry.ref);
  const request = { id: entry.id, names: ATTRIBUTES };
  const answer = await retryWhileNavigating(call.deadline, () =>
    session.requireBrowser().agent.askAbout(entry, 'attributes', request, call.deadline),
  );
  if (!answer || 'refused' in answer) throw refusalError(entry.ref, answer);
  const attributes = Object.fromEntries(ATTRIBUTES.map((name, index) => [name, answer.values[index] ?? null]));
  return { data: { tag: entry.tag, frame_url: entry.frameUrl, ...attributes } };
}

function appearanceOf(element: PageElement | undefined): object {
  if (!element || !isSeen(element)) return { state: ['hidden'] };
  const label = nameOf(element).text;
  const text = shorten(textOf(element, MAX_TEXT), MAX_TEXT);
  const box = Object.entries(element.bounds).map(([side, pixels]) => [side, Math.round(pixels)]);
  return {
    role: rolesOf(element)[0] ?? element.tag,
    label,
    ...(text && text !== label && { text }),
    state: statesOf(element),
    value: shownValueOf(element),
    bounds: Object.fromEntries(box) as object,
  };
}

/** Undefined when the frame that holds the element is hidden as well. */
function documentOf({ session }: Context, { window, frames }: RefEntry): PageDocument | undefined {
  const top = session.requireBrowser().reported.get(window)?.top;
  const frame = frames.at(-1);
  return top && frame ? elementsByKey(top).get(`${frame.agent}:${frame.id}`)?.content : top;
}

async function fullAnswer(context: Context, entry: RefEntry): Promise<Answer> {
  const { session, call } = context;
  const browser = session.requireBrowser();
  const seen = await lookAt(context, entry.ref);
  const document = seen?.element.document ?? documentOf(context, entry);
  if (!document) throw refusalError(entry.ref, { refused: 'hidden' });
  const read = async (id: number, wanted: Wanted): Promise<SourceElement | undefined> =>
    (await readSources(browser, entry.window, [{ id, document }], wanted, call.deadline)).documents[0]?.documentElement;

  const isSelect = entry.tag === 'select';
  const own = await read(entry.id, { attributes: null, only: [], text: false });
  if (!own) throw refusalError(entry.ref, null);
  const list = isSelect ? await read(entry.id, { attributes: OPTION_ATTRIBUTES, only: null, text: true }) : undefined;
  const options = list && optionsIn(list);
  const page = await read(document.id, { attributes: PATH_ATTRIBUTES, only: null, text: false });
  const placed = page && descendantsOf(page.ownerDocument).find(({ id }) => id === entry.id);

  const attributes = Object.entries(own.properties).map(
    ([name, value]) => [name, shorten(value, MAX_ATTRIBUTE)] as const,
  );
  const written = new Map(attributes);
  const others = attributes.filter(([name]) => context.settings.output === 'json' || !ATTRIBUTES.includes(name));
  const room = roomFor(context) / 4;
  return {
    data: {
      tag: entry.tag,
      frame_url: document.url,
      ...Object.fromEntries(ATTRIBUTES.map((name) => [name, written.get(name) ?? null])),
      attributes: Object.fromEntries(others),
      ...appearanceOf(seen?.element),
      ...(options && {
        options: takeFitting(options.slice(0, MAX_OPTIONS), room, (option) => option),
        total_options: options.length,
      }),
      frame: frameTitle(document) || null,
      ...(placed ? pathsTo(placed) : { css: null, xpath: null }),
    },
  };
}

export const inspectElement = defineTool({
  name: 'browser_inspect_element',
  description:
    "Read an element's attributes, such as href and onclick, and its other details, without running anything.",
  effect: 'read',
  input: { ref },
  run(args, context) {
    const entry = context.session.refs.lookUp(args.ref);
    if (context.settings.classicTools) return classicAnswer(context, entry);
    return consistently(context.call.deadline, () => fullAnswer(context, entry));
  },
});
