// Fills several fields in one script, for as long as the page shows no sign of reacting.
import { aim, isRefusal, type Spot } from './aim.ts';
import { arriveAt, choose, commitText, departFrom, dropFocus, enterText, refusalOf, toggle } from './entering.ts';
import { REACTION_MS } from './focus.ts';
import { startSoon } from './perform.ts';
import { inNextTask, pressKeys } from './pressing.ts';
import { type BatchInput, BLOCKED_MS, type FieldInput, type Key, type Progress, type Refusal } from './protocol.ts';
import { now, type Reaction, watchReaction, setsTimer, writtenHandlers } from './reaction.ts';
import { find, type KnownElement } from './registry.ts';
import { followRequests } from './requests.ts';
import { messageOf } from './values.ts';
import { readBack, type Reading, type Watch } from './watch.ts';
import { expected } from './witness.ts';

/** What keeps the next step from following at once. Unless `blocked`, the page may react after the script has ended. */
type Pause = 'postback' | 'timer' | 'pending' | 'blocked' | null;

function pointOn(target: KnownElement, input: FieldInput): Spot | Refusal {
  if (input.kind === 'leave') return { local: { x: 0, y: 0 }, hit: target.element };
  return refusalOf(target, input) || aim(target, true, []);
}

/** Once a field holds its text, it is left as one that the driver has typed into. */
function applyKeys(reading: Reading, keys: Key[], at: Spot, progress: Progress): Pause {
  const handover = pressKeys(reading.target, keys);
  readBack(reading);
  // A text that the page has cut short is not left by us.
  if (!handover) return reading.verdict.holds ? apply(reading, { kind: 'leave' }, at, progress) : 'pending';
  progress.handover = handover;
  progress.still = false;
  return 'pending';
}

function apply(reading: Reading, input: FieldInput, at: Spot, progress: Progress): Pause {
  if (input.kind === 'fill' && input.strokes) return applyKeys(reading, input.strokes, at, progress);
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

  function runStep(target: KnownElement, input: FieldInput, at: Spot): Pause {
    reading = { input, target, verdict: { holds: null, actual: null } };
    // Firing change for a choice that has not changed could post the form back for nothing.
    if (input.kind !== 'fill') readBack(reading);
    const started = now();
    progress.begun++;
    const pause = reading.verdict.holds ? null : apply(reading, input, at, progress);
    progress.ended++;
    noteReading();
    return pause || (now() - started < BLOCKED_MS ? null : 'blocked');
  }

  let last: KnownElement | null = null;
  let pause: Pause = null;
  let reaction: Reaction;

  /** True if it has typed a field, after which a page may redraw from a promise or a message, and more are to come. */
  function runSteps(): boolean {
    while (progress.ended < steps.length && !pause && !progress.differs && !reaction.sign() && !watch.ended) {
      const { id, input } = steps[progress.ended]!;
      const target = find(id);
      const at: Spot | Refusal = target ? pointOn(target, input) : { refused: 'gone' };
      if (isRefusal(at)) {
        progress.refusal = at;
        break;
      }
      pause = runStep((last = target!), input, at);
      if (input.kind === 'fill' && input.strokes && !pause && progress.ended < steps.length) return true;
    }
    return false;
  }

  function finish(): void {
    // A key's handler may write the text from a timer.
    if (progress.handover) {
      readBack(reading);
      noteReading();
    }
    const awaited = pause === 'postback' || pause === 'timer' ? pause : null;
    // If the field has gone, what was awaited has happened.
    progress.sign = reaction.sign() || (last && find(last.id) ? awaited : null);
    reaction.stop();
    verdict.arrived = 'yes';
  }

  function goOn(): void {
    let hasMore = false;
    expected.scripted = true;
    try {
      hasMore = runSteps();
    } catch (thrown) {
      // IE throws when the person stays on a page that asked before leaving. The counts say how far it got.
      verdict.thrown = messageOf(thrown);
    }
    expected.scripted = false;
    if (hasMore) inNextTask(goOn);
    else if (pause && pause !== 'blocked' && !reaction.sign()) window.setTimeout(finish, REACTION_MS);
    else finish();
  }

  startSoon(watch, () => {
    if (watch.ended || !find(watch.target.id)) return;
    followRequests(watch.target.owner);
    reaction = watchReaction(watch.target.owner);
    verdict.arrived = 'partly';
    goOn();
  });
}
