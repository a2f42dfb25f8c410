// The entry point: installs the agent on this window. It takes one ASCII string and returns one.
import { map } from './lists.ts';
import { aim, aimThrough, isRefusal, scrollIntoView } from './aim.ts';
import { arm } from './arm.ts';
import { capture, captureChunk } from './capture.ts';
import { decode, encode } from './codec.ts';
import { orElse } from './dom.ts';
import { forgetLeaving, leaveField } from './focus.ts';
import { collectLogs, reviewLogs } from './logs.ts';
import { AGENT_PROPERTY, type Along, type Operation, type Operations, type Refusal, type Request } from './protocol.ts';
import { statusOfDocuments } from './status.ts';
import { attributesOf, cookies, copyAttributes, optionsOf, placementOf, scroll, scrollBox } from './queries.ts';
import { requestsUnderWay } from './reaction.ts';
import { asksBeforeLeaving, find, forgetPositions, type KnownElement } from './registry.ts';
import { fieldStateOf } from './record.ts';
import { followedRequests } from './requests.ts';
import { scriptState, startScript } from './scripts.ts';
import { prefilterRows } from './prefilter-rows.ts';
import { sideEffects } from './side-effects.ts';
import { resumeSource, source } from './source.ts';
import { storage } from './storage.ts';
import { checksBeforeEnter, submitterOf } from './submit.ts';
import { collectReceipt, verdictOn } from './watch.ts';
import { turnWheel } from './wheel.ts';

/** Given by the script that installs the agent. */
declare const agentId: string;

function onElement<Args extends { id: number }, Result>(
  handler: (known: KnownElement, args: Args) => Result,
): (args: Args) => Result | Refusal {
  return (args) => {
    const known = find(args.id);
    return known ? handler(known, args) : { refused: 'gone' };
  };
}

const handlers: { [Name in Operation]: (args: Operations[Name][0]) => Operations[Name][1] } = {
  capture: (args) =>
    capture(
      args,
      map(args.pins, (pin) => (pin.agent === agentId ? pin.id : undefined)),
      args.rows?.agent === agentId ? args.rows.id : 0,
    ),
  resume: () => captureChunk(true),
  source,
  resumeSource,
  prefilterRows,
  status: (args) => statusOfDocuments(args.count),
  aim: onElement((known, args) => {
    const aimed = aim(
      known,
      args.typing,
      map(args.avoid || [], (id) => find(id)?.element),
      args.at,
    );
    const isHovered = !known.owner.document.documentMode && known.element.matches?.(':hover');
    return isRefusal(aimed)
      ? aimed
      : { point: aimed.point, offset: aimed.offset, isHovered, hasScrolled: aimed.hasScrolled };
  }),
  aimThrough: onElement((frame, args) => {
    const first = aimThrough(frame, args.point);
    if (!isRefusal(first) || first.refused !== 'unreachable') return first;
    scrollIntoView(frame, true);
    return aimThrough(frame, args.point);
  }),
  leave: onElement((known, args) => {
    if (!args.begun) forgetLeaving();
    const state = args.forEnter && !args.begun && !checksBeforeEnter(known) ? 'left' : leaveField(known);
    return state === 'left' && args.begun && !followedRequests(false) ? 'quiet' : state;
  }),
  arm: onElement(arm),
  verdict: (args) => verdictOn(args.token, args.last),
  options: (args) => map(args.ids, optionsOf),
  requests: requestsUnderWay,
  followedRequests: (args) => followedRequests(args.last),
  sideEffects,
  fieldState: onElement(fieldStateOf),
  submitter: onElement(submitterOf),
  attributes: onElement((known, args) => ({ values: attributesOf(known, args.names) })),
  scroll: onElement((known, args) => scroll(known, args.direction, args.pixels)),
  scrollBox: onElement(scrollBox),
  wheel: onElement((known, args) => turnWheel(known, args.notches)),
  copyAttributes: onElement((known, args) => copyAttributes(known, args.names)),
  placement: onElement(placementOf),
  cookies,
  storage,
  reviewLogs,
  startScript: onElement(startScript),
  scriptState,
};

function answer(text: string): string {
  try {
    const request = decode(text) as Request;
    if (request.agent && request.agent !== agentId) return encode({ agent: agentId, gone: true });
    forgetPositions();
    const handler = handlers[request.op] as (args: unknown) => unknown;
    const value = handler(request.args);
    const { withStatus, withCapture } = request.args as Along;
    return encode({
      agent: agentId,
      value,
      // What cannot be read along must not cost the answer.
      captured: withCapture && orElse(() => handlers.capture(withCapture), undefined),
      status: withStatus ? orElse(() => statusOfDocuments(false), undefined) : undefined,
      logs: request.logs && collectLogs(),
      asksBeforeLeaving: asksBeforeLeaving(),
    });
  } catch (thrown) {
    // IEDriver would report only "Error executing JavaScript".
    return encode({ agent: agentId, fault: '' + ((thrown as { message?: string } | null)?.message || thrown) });
  }
}

/** Native input needs the element itself. With an index, it is that option of a select. */
function element(agent: string, id: number, option: number): DomElement | null {
  const known = agent === agentId ? find(id) : null;
  if (!known) return null;
  return option < 0 ? known.element : (known.element.options || [])[option] || null;
}

collectReceipt();
(window as unknown as Record<string, unknown>)[AGENT_PROPERTY] = { answer, element };
