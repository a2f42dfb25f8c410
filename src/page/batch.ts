// Fills several fields in one script, for as long as the page shows no sign of reacting.
import { aim, isRefusal, type Spot } from './aim.ts';
import {
  arriveAt,
  choose,
  commitText,
  departFrom,
  dropFocus,
  enterText,
  hasFocus,
  refusalOf,
  toggle,
} from './entering.ts';
import { noteTyping, REACTION_MS } from './focus.ts';
import { startSoon } from './perform.ts';
import { inNextTask, pressKeys } from './pressing.ts';
import {
  type BatchInput,
  BLOCKED_MS,
  type FieldInput,
  type Handover,
  type Key,
  type Progress,
  type Refusal,
  type TextInput,
} from './protocol.ts';
import { now, type Reaction, watchReaction, setsTimer, writtenHandlers } from './reaction.ts';
import { find, type KnownElement } from './registry.ts';
import { followRequests } from './requests.ts';
import { messageOf } from './values.ts';
import { readBack, type Reading, type Watch } from './watch.ts';
import { expected } from './witness.ts';

/**
 * What keeps the next step from following at once. Unless `blocked`, the page may react after the script has ended.
 * `typed`: the field holds its text, and is yet to be left.
 */
type Pause = 'postback' | 'timer' | 'pending' | 'blocked' | 'typed' | null;

function unaimed({ element }: KnownElement): Spot {
  return { local: { x: 0, y: 0 }, hit: element };
}

function pointOn(target: KnownElement, input: FieldInput): Spot | Refusal {
  return input.kind === 'leave' ? unaimed(target) : refusalOf(target, input) || aim(target, true, []);
}

function handOver(handover: Handover, progress: Progress): Pause {
  progress.handover = handover;
  progress.still = false;
  return 'pending';
}

function applyKeys(reading: Reading, keys: Key[], progress: Progress): Pause {
  const handover = pressKeys(reading.target, keys);
  readBack(reading);
  // A text that the page has cut short is not left by us.
  if (!handover) return reading.verdict.holds ? 'typed' : 'pending';
  return handOver(handover, progress);
}

/** It is left as one that the driver has typed into, unless its text has changed, or a dialog may have come, since its last key. */
function leaveTyped(reading: Reading, wasBlocked: boolean, progress: Progress): Pause {
  const { input, target, verdict } = reading;
  readBack(reading);
  if (verdict.holds && !wasBlocked) return apply(reading, { kind: 'leave' }, unaimed(target), progress);
  if (!hasFocus(target)) return 'pending';
  noteTyping(target);
  return handOver({ pressed: (input as TextInput).strokes!.length }, progress);
}

function apply(reading: Reading, input: FieldInput, at: Spot, progress: Progress): Pause {
  if (input.kind === 'fill' && input.strokes) return applyKeys(reading, input.strokes, progress);
  const { target } = reading;
  const handlers = writtenHandlers(target.element);
  // Timers that the focus or a key sets off are for hints and suggestions, and are not waited for.
  const hasHint = setsTimer(target.owner, () => {
    if (input.kind === 'fill') enterText(reading, input);
    else if (input.kind !== 'leave') arriveAt(target);
  });
  let isPending = false;
  const hasTimer = setsTimer(target.owner, () => {
    if (input.kind === 'select') choose(reading, input);
    if (input.kind === 'check') toggle(reading, at);
    if (input.kind === 'fill') isPending = commitText(reading);
    else isPending = input.kind === 'leave' ? dropFocus(target) : departFrom(target);
  });
  // In IE, a request through an ActiveX object that was made earlier shows no sign.
  if (hasHint || hasTimer || isPending || handlers || target.owner.document.documentMode) progress.still = false;
  if (/postback/i.test(handlers)) return 'postback';
  // Widget libraries set a timer whenever a text box is left, with nothing worth waiting for behind it.
  if (hasTimer && (handlers || input.kind === 'select' || input.kind === 'check')) return 'timer';
  // IE has no event that tells at once of a form that a handler has sent.
  const maySubmit = !!handlers && !!target.owner.document.documentMode;
  return hasTimer || isPending || maySubmit ? 'pending' : null;
}

export function runBatch(watch: Watch, { steps }: BatchInput): void {
  const { verdict } = watch;
  const progress: Progress = { begun: 0, ended: 0, differs: false, sign: null, refusal: null, still: true };
  verdict.progress = progress;

  let reading: Reading;

  function noteReading(): void {
    progress.differs = reading.verdict.holds === false;
    verdict.actual = reading.verdict.actual;
  }

  function endStep(work: () => Pause): Pause {
    const started = now();
    const pause = work();
    if (pause !== 'typed') progress.ended++;
    noteReading();
    return pause || (now() - started < BLOCKED_MS ? null : 'blocked');
  }

  function runStep(target: KnownElement, input: FieldInput, at: Spot): Pause {
    reading = { input, target, verdict: { holds: null, actual: null } };
    // Firing change for a choice that has not changed could post the form back for nothing.
    if (input.kind !== 'fill') readBack(reading);
    progress.begun++;
    return endStep(() => (reading.verdict.holds ? null : apply(reading, input, at, progress)));
  }

  let last: KnownElement | null = null;
  let pause: Pause = null;
  let reaction: Reaction;

  /**
   * True if it is to go on in the next task. A page may update its model, or redraw, from a promise or a message, both
   * when a field has been typed and when that has been left.
   */
  function runSteps(wasBlocked: boolean): boolean {
    if (pause === 'typed' && !watch.ended) {
      pause = endStep(() => leaveTyped(reading, wasBlocked, progress));
      return !pause && progress.ended < steps.length;
    }
    if (wasBlocked) pause = 'blocked';
    while (progress.ended < steps.length && !pause && !progress.differs && !reaction.sign() && !watch.ended) {
      const { id, input } = steps[progress.ended]!;
      const target = find(id);
      const at: Spot | Refusal = target ? pointOn(target, input) : { refused: 'gone' };
      if (isRefusal(at)) {
        progress.refusal = at;
        break;
      }
      pause = runStep((last = target!), input, at);
      if (pause === 'typed') return true;
    }
    return false;
  }

  function finish(): void {
    // A key's handler may write the text, or move the focus on, from a timer.
    if (progress.handover) {
      readBack(reading);
      noteReading();
      if (progress.handover.pressed && !hasFocus(reading.target)) progress.handover = undefined;
    }
    const awaited = pause === 'postback' || pause === 'timer' ? pause : null;
    // If the field has gone, what was awaited has happened.
    progress.sign = reaction.sign() || (last && find(last.id) ? awaited : null);
    reaction.stop();
    verdict.arrived = 'yes';
  }

  function goOn(wasBlocked: boolean): void {
    let hasMore = false;
    expected.scripted = true;
    try {
      hasMore = runSteps(wasBlocked);
    } catch (thrown) {
      // IE throws when the person stays on a page that asked before leaving. The counts say how far it got.
      verdict.thrown = messageOf(thrown);
    }
    expected.scripted = false;
    const ended = now();
    if (hasMore) inNextTask(() => goOn(now() - ended >= BLOCKED_MS));
    else if (pause && pause !== 'blocked' && !reaction.sign()) window.setTimeout(finish, REACTION_MS);
    else finish();
  }

  startSoon(watch, () => {
    if (watch.ended || !find(watch.target.id)) return;
    followRequests(watch.target.owner);
    reaction = watchReaction(watch.target.owner);
    verdict.arrived = 'partly';
    goOn(false);
  });
}
