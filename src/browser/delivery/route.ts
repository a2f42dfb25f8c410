// By which way one input reaches its element, and in which frame the driver must be for that. It sends no input.
import type { Deadline } from '../../common/deadline.ts';
import type { InputMode, Settings } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { type ElementHandle, type Engine, failedAs } from '../../engines/engine.ts';
import type { PageElement } from '../../reading/tree.ts';
import type { Target } from '../identity/refs.ts';
import {
  type Address,
  addressOf,
  agentFrames,
  elementScript,
  type PageAgentClient,
  retryWhileNavigating,
} from '../page-agent-client.ts';
import { isIcon } from './aiming.ts';
import { refusalError } from './input-errors.ts';
import { TRAITS } from './input-kinds.ts';
import { directInput, driverInput, editorInput, type NativeInput, type NativeRequest } from './native-input.ts';

export interface RouteRequest extends NativeRequest {
  mode: InputMode;
  /** The mode was ours to choose, so it may still become `dom` before anything is sent. */
  chosen?: boolean;
}

export interface Route {
  /** The element as it is reached from the frames that the driver is to be in. */
  address: Address;
  /** Gives the element, for the script that arms the input to run along. */
  finder?: string;
  /** Called once the input is armed. Null where a script gives it. */
  native: (() => Promise<NativeInput>) | null;
}

interface RouteParts {
  readonly engine: Engine;
  readonly agent: PageAgentClient;
  readonly settings: Settings;
}

/** In Chromium an icon has no size while the picture that it shows under the pointer loads, and a click misses it. */
function mayRollOver({ settings }: RouteParts, element: PageElement, { input, send }: RouteRequest): boolean {
  const { isPointer, gesture } = TRAITS[input.kind];
  const isPress = isPointer && gesture !== 'hover' && !send && !('at' in input && input.at);
  return isPress && settings.imitatesPerson && isIcon(element);
}

async function rollOver(parts: RouteParts, handle: ElementHandle, address: Address, deadline: Deadline): Promise<void> {
  // As it loses its size it also loses the pointer, and gets its first picture back.
  const isSteady = async (): Promise<true | undefined> => {
    await parts.engine.point(handle, 'hover', null, deadline).catch((error: unknown) => {
      if (!failedAs(error, 'refused', 'moved')) throw error;
    });
    const aim = await parts.agent.askAbout(address, 'aim', { id: address.id, typing: false }, deadline, true);
    if (!aim) return true;
    return ('refused' in aim ? /covered|gone/.test(aim.refused) : aim.isHovered || !!aim.offset) || undefined;
  };
  await deadline.within(TIMES.rollover).until(isSteady, { every: TIMES.loadingPoll });
}

/** The engine refuses to enter such a frame. */
function isInDesignMode(agent: PageAgentClient, { frames, depth }: Address, deadline: Deadline): Promise<boolean> {
  return retryWhileNavigating(deadline, () => agent.enter(frames, deadline)).then(
    () => false,
    (error: unknown) =>
      (depth > 0 && failedAs(error, 'unsupported') && error.outcome.is === 'frameIsEditor') ||
      Promise.reject(error as Error),
  );
}

/** `element` is the target, or the part of it that a pointer can hit. `isAimed`: the page agent finds the point for it. */
export async function chooseRoute(
  parts: RouteParts,
  target: Target,
  element: PageElement,
  request: RouteRequest & { isAimed: boolean },
  deadline: Deadline,
): Promise<Route> {
  const { engine, agent } = parts;
  const { input, mode, chosen, isAimed } = request;
  const address = addressOf(element);
  const fromAgent = { ...address, frames: agentFrames(address), depth: 0 };
  const scripted = { address: fromAgent, native: null };
  // chromedriver cannot aim at every shape of an image map.
  if (mode === 'dom' || (chosen && target.element.tag === 'area')) return scripted;

  const option = input.kind === 'select' ? input.index : -1;
  const fetch = async (): Promise<ElementHandle> =>
    (await agent.handleOf(address, option, deadline)) ?? Promise.reject(refusalError(target.ref, null));
  const byDriver = (handle: ElementHandle): NativeInput => driverInput(engine, handle, element, request, deadline);
  if (engine.kind === 'ie') {
    if (input.kind === 'key' && element.tag === 'body' && (await isInDesignMode(agent, address, deadline)))
      return { address: fromAgent, native: async () => editorInput(engine, request, deadline) };
    const finder = elementScript(address.frames.length, address, option);
    return { address, finder, native: async () => byDriver(await fetch()) };
  }

  const rollsOver = mayRollOver(parts, element, request);
  const direct =
    isAimed && !rollsOver && engine.direct && directInput(engine.direct, address, element, request, deadline);
  if (direct) return { address: fromAgent, native: async () => direct };
  const handle = await fetch()
    .catch((error: unknown) =>
      failedAs(error, 'moved') ? retryWhileNavigating(deadline, fetch) : Promise.reject(error as Error),
    )
    // A page that breaks array methods breaks chromedriver's own scripts.
    .catch((error: unknown) => (chosen && failedAs(error, 'script') ? null : Promise.reject(error as Error)));
  if (!handle) return scripted;
  if (rollsOver) await rollOver(parts, handle, address, deadline);
  return { address, native: async () => byDriver(handle) };
}
