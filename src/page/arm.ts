// The last checks before an input, made in the same script that starts it.
import { map } from './lists.ts';
import { aim, chosenLineOf, isRefusal, offsetOfBrowseButton, type Aimed } from './aim.ts';
import { forgetAlert } from './alert-loop.ts';
import { runBatch } from './batch.ts';
import { isShown } from './dom.ts';
import { endsInOldHtmlDrop } from './drag.ts';
import { refusalOf } from './entering.ts';
import { hasLeftQuietly, holdsFocus, maySuggest, needsSlowKeys, noteTyping, prepareForKeys } from './focus.ts';
import { scaleOf } from './geometry.ts';
import { perform } from './perform.ts';
import { popupEntry } from './popups.ts';
import type { Operations, Point, Refusal } from './protocol.ts';
import { hasRecordMoved } from './record-check.ts';
import { find, type KnownElement } from './registry.ts';
import { followRequests } from './requests.ts';
import { overlookFalseDeparture } from './script-links.ts';
import { watchFields } from './rewrites.ts';
import { beginWatch, isWatched, type Watch } from './watch.ts';
import { witness } from './witness.ts';

type Arm = Operations['arm'];

const ORIGIN: Point = { x: 0, y: 0 };
/** The answer where nothing is to be aimed. */
const UNAIMED: Arm[1] = { point: ORIGIN, offset: null };

/** A page's own `function open()` takes the place of the window's. Below mode 9 the real one is not a function. */
function isReplaced(view: DomWindow): boolean {
  const source = typeof view.open === 'function' ? '' + view.open : '';
  return /^\s*function open\s*\(/.test(source) && !/\[native code\]/.test(source);
}

function aimFor(target: KnownElement, { input, mustBeUncovered, avoid }: Arm[0]): Aimed | Refusal {
  const isGesture = /^(click|double|second|right|hover|drag)$/.test(input.kind);
  const avoided = map(avoid, (id) => find(id)?.element);
  const at = (input as { at?: Point }).at || (isGesture ? chosenLineOf(target) : undefined);
  if (mustBeUncovered) return aim(target, !isGesture, avoided, at);
  if (input.kind !== 'open' && input.kind !== 'file' && !isShown(target.element, target.owner.view))
    return { refused: 'hidden' };
  return { point: ORIGIN, local: ORIGIN, offset: null, hit: target.element };
}

function awaitNative(watch: Watch, { point, offset }: Aimed, minimal: boolean): Arm[1] {
  const { target, input } = watch;
  const isTyped = input.kind === 'fill' || input.kind === 'key';
  if (isTyped) noteTyping(target);
  witness(watch);
  if (input.kind === 'key') return { point, offset, isFocused: holdsFocus(target.owner) };
  if (isTyped && !minimal)
    return { point, offset, mayBeMasked: prepareForKeys(target, input), needsSlowKeys: needsSlowKeys(target, input) };
  const isBrowsed = input.kind === 'file' && !!target.owner.document.documentMode;
  return { point, offset: isBrowsed ? offsetOfBrowseButton(target, offset) : offset };
}

export function arm(target: KnownElement, request: Arm[0]): Arm[1] {
  const { token, input, scripted, minimal } = request;
  // chromedriver runs a script again when a navigation interrupts it.
  if (isWatched(token)) return UNAIMED;
  if (request.afterLeaving && !hasLeftQuietly(target)) return { refused: 'changed' };
  forgetAlert();
  if (input.kind === 'batch') {
    runBatch(beginWatch(token, input, target, target.element, ORIGIN), input);
    return UNAIMED;
  }
  const refusal = refusalOf(target, input);
  if (refusal) return refusal;
  if (input.kind === 'open' && isReplaced(target.owner.view)) return { refused: 'replaced' };
  if (input.kind === 'menu' && !popupEntry(target.owner, input.text)) return { refused: 'changed' };
  if (input.kind === 'drag' && endsInOldHtmlDrop(input)) return { refused: 'htmlDrag' };
  const aimed = aimFor(target, request);
  if (isRefusal(aimed)) return aimed;

  const owner = target.owner;
  if (request.needsFullSize && scaleOf(owner) !== 1) return { refused: 'scaled' };
  overlookFalseDeparture(aimed.hit, owner);
  const watch = beginWatch(token, input, target, aimed.hit, aimed.local);
  watch.mayEndAtPress = input.kind === 'click' && (input.isReadBack || maySuggest(aimed.hit, target.element));
  watch.record = request.record;
  if (request.fields) watchFields(watch, request.fields);
  if (hasRecordMoved(watch)) return { refused: 'moved', by: watch.verdict.moved };
  if (/^(fill|select|key)$/.test(input.kind) || /^(checkbox|radio)$/.test(target.element.type || ''))
    followRequests(owner);
  if (!scripted) return awaitNative(watch, aimed, minimal);
  perform(watch, minimal);
  return UNAIMED;
}
