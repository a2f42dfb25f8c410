import { inspect, type Inspection } from '../../actions/reading/inspecting.ts';
import { shownValueOf, statesOf } from '../../reading/controls/details.ts';
import { frameTitle, nameOf } from '../../reading/controls/names.ts';
import { rolesOf } from '../../reading/search.ts';
import { pathsTo } from '../../reading/source/paths.ts';
import { shorten, textOf } from '../../reading/text.ts';
import { isSeen, type PageElement } from '../../reading/tree.ts';
import { CLASSIC_ATTRIBUTES, classicInspection } from '../classic/reading-answers.ts';
import { type Answer, type Context, defineTool, ref, roomFor, takeFitting } from '../tool.ts';

const MAX_ATTRIBUTE = 2000;
const MAX_TEXT = 500;
const MAX_OPTIONS = 100;

function appearanceOf(element: PageElement | null): object {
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

function answerFor(context: Context, inspection: Inspection): Answer {
  const { tag, document, element, options, placed } = inspection;
  const attributes = Object.entries(inspection.attributes).map(
    ([name, value]) => [name, shorten(value, MAX_ATTRIBUTE)] as const,
  );
  const written = new Map(attributes);
  const others = attributes.filter(
    ([name]) => context.settings.output === 'json' || !CLASSIC_ATTRIBUTES.includes(name),
  );
  const room = roomFor(context) / 4;
  return {
    data: {
      tag,
      frame_url: document.url,
      ...Object.fromEntries(CLASSIC_ATTRIBUTES.map((name) => [name, written.get(name) ?? null])),
      attributes: Object.fromEntries(others),
      ...appearanceOf(element),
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
  async run(args, context) {
    if (context.settings.classicTools) return classicInspection(context, args.ref);
    return answerFor(context, await inspect(context.session, context.call, args.ref));
  },
});
