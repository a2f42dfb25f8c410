// Where an input is aimed, and whether a person could reach that.
import type { Deadline } from '../../common/deadline.ts';
import type { Aim, Operations } from '../../page/protocol.ts';
import { removersIn } from '../../reading/controls/opening-point.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { boxOf } from '../../reading/controls/stand-ins.ts';
import { ownTextOf, textOf } from '../../reading/text.ts';
import { childElements, elementsOf, has, type PageElement } from '../../reading/tree.ts';
import { type Address, agentFrames, type PageAgentClient } from '../page-agent-client.ts';
import { refusalError } from './input-errors.ts';

const MAX_AVOIDED = 200;

const isDrawnList = (element: PageElement): boolean => roleOf(element) === 'select' && element.tag !== 'select';

/** A link around something that floats has no box of its own, and is hit through its content. So is a custom drop-down. */
export function pressable(element: PageElement): PageElement {
  if (isDrawnList(element)) {
    const removers = removersIn(element);
    const opens = (part: PageElement): boolean => part.tag === 'a' && has(part, 'sized') && !removers.includes(part);
    return boxOf(element) ?? elementsOf(element).find(opens) ?? element;
  }
  // A drawn switch may take its clicks on a button, which is then no control of its own.
  const knob =
    roleOf(element) === 'checkbox' && childElements(element).find((part) => part.tag === 'button' && !roleOf(part));
  if (knob) return knob;
  return wordsApartIn(element) ?? elementsOf(element).find((part) => has(part, 'sized')) ?? element;
}

/** An item of a list may be as wide as the page, and answer only to a click on its words, where a person clicks. */
function wordsApartIn(item: PageElement): PageElement | undefined {
  const [words, other] =
    item.tag === 'li' && !ownTextOf(item) ? childElements(item).filter((part) => textOf(part, 1)) : [];
  const isApart = !!words && words.bounds.x + words.bounds.width < item.bounds.x + item.bounds.width / 2;
  return isApart && !other && has(words, 'sized') && !elementsOf(words).some(roleOf) ? words : undefined;
}

export function isIcon(element: PageElement): boolean {
  return !/^(input|select|textarea|button|area)$/.test(element.tag) && !textOf(element, 1);
}

/** A click on loose text must not fall on the blocks around it, which a handler further up may take for its items. */
export function avoidedIn(element: PageElement): PageElement[] {
  const isLooseText = !roleOf(element) && !!ownTextOf(element);
  const neighbours = isLooseText ? childElements(element).filter((child) => textOf(child, 1)) : [];
  const removers = isDrawnList(element) ? removersIn(element) : [];
  return [...neighbours, ...removers, ...elementsOf(element).slice(1).filter(roleOf)].slice(0, MAX_AVOIDED);
}

/**
 * Where the input would land in the window. An agent sees only its own origin, so each agent further up is asked whether
 * something lies over the frame.
 */
export async function aimInWindow(
  agent: PageAgentClient,
  ref: string,
  address: Address,
  how: Omit<Operations['aim'][0], 'id'>,
  deadline: Deadline,
): Promise<Aim> {
  let aim = await agent.askAbout(address, 'aim', { id: address.id, ...how }, deadline);
  const hasScrolled = !!aim && 'point' in aim && aim.hasScrolled;
  for (let frames = agentFrames(address); aim && 'point' in aim;) {
    const frame = frames.at(-1);
    if (!frame) return { ...aim, hasScrolled };
    const outer: Address = { ...frame, frames: frames.slice(0, -1) };
    aim = await agent.askAbout(outer, 'aimThrough', { id: frame.id, point: aim.point }, deadline);
    frames = agentFrames(outer);
  }
  throw refusalError(ref, aim);
}
