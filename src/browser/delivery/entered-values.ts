// Remembers each value that was entered, and reads it again just before an input that may submit it.
import type { Deadline } from '../../common/deadline.ts';
import { Failure } from '../../common/errors.ts';
import { groupBy } from '../../common/groups.ts';
import { TIMES } from '../../common/times.ts';
import { type FieldState, Flag, type Verdict } from '../../page/protocol.ts';
import type { PageSecrets } from '../../policy/secrets/page-secrets.ts';
import { isEntryField } from '../../reading/controls/fields.ts';
import { nameOf } from '../../reading/controls/names.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import {
  closest,
  elementsByKey,
  elementsOf,
  has,
  holds,
  isSeen,
  keyOf,
  type PageDocument,
  type PageElement,
  topOf,
} from '../../reading/tree.ts';
import type { Call } from '../call.ts';
import type { View } from '../capture/views.ts';
import { identifierOf } from '../identity/identity.ts';
import { refind } from '../identity/refind.ts';
import type { Refs, Target } from '../identity/refs.ts';
import { addressOf, type PageAgentClient, retryWhileNavigating } from '../page-agent-client.ts';
import { hasMovedIntoText } from './formats.ts';

/** What a field holds in place of the value that it was given. `hidden` is a value that stays in the page. */
export type Held =
  { is: 'gone' | 'hidden' } | { is: 'value' | 'choice'; text: string } | { is: 'toggle'; state: string };

export interface EnteredValue {
  /** As it was before the value was entered. */
  element: PageElement;
  /** For a text, as it may be shown. */
  text?: string;
  /** Why its form cannot send it. */
  unsendable?: { charset: string; characters: string[] | null };
  /** Null if the field holds the value. */
  heldInstead(now: PageElement): Held | null;
}

interface Entry extends EnteredValue {
  window: string;
  /** The field as it was last seen. */
  last: PageElement;
  wasHidden?: boolean;
  /** The caller has since done something that may rightly change it, such as a click on Add line. */
  mayChange?: boolean;
  /** It outlasted that input when the flow was recorded. */
  mustLast?: boolean;
  /** The field as that input's own handler left it. */
  rewritten?: PageElement;
  /** It was so when that input's first request went out. */
  wasSentRewritten?: boolean;
  /** What the caller was told that it holds instead. */
  told?: string;
}

interface Reading {
  entry: Entry;
  now: Held | null;
  isHidden: boolean;
  isEmpty: boolean;
  isInForm: boolean;
}

/** The names of the fields whose values outlasted an input, and of those that it may have sent as they were and then reset. */
export interface Kept {
  keeps?: string[];
  resets?: string[];
}

export type Keeping = (views: Map<string, View>) => Kept;

function pathOf({ document }: PageElement): string {
  return document.url.replace(/[?#;].*/s, '');
}

/** A form that is posted back may come again under another address, with all its fields. */
function isSamePage(one: PageElement, other: PageElement): boolean {
  if (pathOf(one) === pathOf(other)) return true;
  const [before = [], after = []] = [one, other].map(({ document }) =>
    elementsOf(document.root).filter(isEntryField).map(identifierOf),
  );
  return before.length > 1 && before.every((name) => name && after.includes(name));
}

/** One that was drawn anew may have another caption beside it, and is known by its name. Another page's is another field. */
function successorOf(field: PageElement, top: PageDocument): PageElement | null {
  const isNamesake = (other: PageElement): boolean =>
    other.tag === field.tag && identifierOf(other) === identifierOf(field) && isSamePage(field, other);
  const soleIn = (page: PageDocument): PageElement | null => {
    const [first = null, second] = [...elementsByKey(page).values()].filter(isNamesake);
    return second ? null : first;
  };
  const found = refind(field, top);
  if (found) return keyOf(found) === keyOf(field) || isSamePage(field, found) ? found : null;
  return identifierOf(field) && soleIn(topOf(field)) ? soleIn(top) : null;
}

function fieldAfter({ rewritten, last, window }: Entry, views: Map<string, View>): PageElement | null {
  const top = views.get(window)?.top;
  return rewritten ?? (top ? successorOf(last, top) : null);
}

function areInTwoForms(field: PageElement, target: PageElement): boolean {
  const [one, other] = [field, target].map((element) => closest(element, ({ tag }) => tag === 'form'));
  return !!one && !!other && keyOf(one) !== keyOf(other);
}

/** An empty field is no fault where the page has used its text: put the field away, or shown the text or what it found. */
function wasUsedUp({ entry, isEmpty, isHidden }: Reading, target: PageElement, top: PageDocument): boolean {
  if (!isEmpty) return false;
  const before = topOf(entry.element);
  const isResult = !/^(input|button)$/.test(target.tag) && !successorOf(target, before);
  return (isHidden && !entry.wasHidden) || isResult || hasMovedIntoText(entry.text ?? '', before, top);
}

export class EnteredValues {
  private entries: Entry[] = [];
  /** Those that the last input may have sent. */
  private submitted: Entry[] = [];
  /** The agent whose page may have requests open, and the call that waits for those by itself. */
  private awaited: { agent: string; call?: Call } | null = null;

  constructor(
    private readonly agent: PageAgentClient,
    private readonly pageSecrets: PageSecrets,
    private readonly refs: Refs,
  ) {}

  remember(window: string, value: EnteredValue): void {
    const { element } = value;
    const isSameField = ({ last }: Entry): boolean =>
      keyOf(successorOf(last, topOf(element)) ?? last) === keyOf(element);
    this.entries = [...this.entries.filter((entry) => !isSameField(entry)), { ...value, window, last: element }];
  }

  /** For a page that the caller leaves or changes by other means than input, and for a new row of a batch. */
  forget(window?: string): void {
    this.entries = this.entries.filter((entry) => window !== undefined && entry.window !== window);
  }

  /** Lets the fields of these names hold whatever the page makes of their values. */
  accept(names: string[]): void {
    this.entries = this.entries.filter(({ element }) => !names.includes(nameOf(element).text));
  }

  /** An input may change its own target, a tick may change other ticks, and an input that may submit, anything. */
  noteSent(target: PageElement, maySubmit: boolean, rewritten?: Verdict['rewritten']): void {
    this.submitted = maySubmit ? this.entries.filter((entry) => !entry.told) : [];
    const isTick = (element: PageElement): boolean => /^(checkbox|radio|switch)$/.test(roleOf(element) ?? '');
    for (const entry of this.entries) {
      const isOwn = keyOf(entry.last) === keyOf(target) || holds(entry.last, target);
      entry.mayChange ||= isOwn || (isTick(target) ? isTick(entry.last) : maySubmit);
      entry.mustLast = false;
    }
    this.noteRewritten(target.document.agent, rewritten);
  }

  /** What the last input's handler put into the boxes of that page agent. Behind a dialog, the page tells of it late. */
  noteRewritten(agent: string, rewritten: Verdict['rewritten'] = []): void {
    for (const entry of this.entries) {
      const isBeside = entry.last.document.agent === agent;
      const { value: $value, wasSent } = rewritten.find(({ id }) => isBeside && id === entry.last.id) ?? {};
      entry.wasSentRewritten = wasSent;
      entry.rewritten = $value ? this.withState(entry.last, { flags: Flag.filled, details: { $value } }) : undefined;
    }
  }

  /** The ids of the text boxes that the target's page agent can read. */
  boxesBeside({ document }: PageElement): number[] {
    return this.entries.flatMap(({ last, text }) => (text && last.document.agent === document.agent ? last.id : []));
  }

  /** For a recording of the last input. A value that its field held from the start would outlast a reset too. */
  keeping(): Keeping {
    const entries = this.submitted.map((entry) => ({ ...entry }));
    return (views) => {
      const isKept = (entry: Entry): boolean => {
        const now = fieldAfter(entry, views);
        return !!entry.heldInstead(entry.element) && !(now && entry.heldInstead(now));
      };
      const isReset = (entry: Entry): boolean =>
        !!entry.text && !isKept(entry) && !(entry.wasSentRewritten && entry.heldInstead(entry.rewritten!));
      const kept: Kept = {};
      for (const [name, all] of groupBy(entries, ({ element }) => nameOf(element).text)) {
        if (all.every(isKept)) (kept.keeps ??= []).push(name);
        else if (all.every(isReset)) (kept.resets ??= []).push(name);
      }
      return kept;
    };
  }

  /**
   * Holds the fields in `keeps` to their values although the last input may have changed them. Throws if it has put another
   * text into one, or has sent another from one in `resets`. One that is only emptied or reset may have been saved, and is
   * left to the check before the next input.
   */
  requireKept({ keeps = [], resets = [] }: Kept, views: Map<string, View>): void {
    const lost = this.submitted.flatMap((entry) => {
      const name = nameOf(entry.element).text;
      entry.mustLast = keeps.includes(name);
      const field = (entry.mustLast || (entry.wasSentRewritten && resets.includes(name))) && fieldAfter(entry, views);
      const now = field && entry.heldInstead(field);
      if (!now || now.is !== 'value' || !now.text || now.text === entry.element.details.$value) return [];
      return { target: { ref: this.refs.issue(entry.window, entry.last), element: entry.last }, now };
    });
    if (lost.length > 0) throw new Failure('VALUE_MISMATCH', { is: 'valuesNotLasting', lost }, 'yes');
  }

  noteRequestsOf({ document: { agent } }: PageElement, call?: Call): void {
    this.awaited = { agent, call };
  }

  noteRequestsEnded(): void {
    this.awaited = null;
  }

  /** Waits for the requests that entered values have set off. True if there were any. One that never ends is given up. */
  async awaitRequests(call: Call, next: PageElement, deadline: Deadline): Promise<boolean> {
    if (this.awaited?.agent !== next.document.agent || this.awaited.call === call) return false;
    const patience = deadline.within(Math.min(TIMES.enteredRequests, deadline.remaining / 2));
    let looks = 0;
    const haveEnded = async (): Promise<true | undefined> => {
      const args = { last: patience.passed };
      looks++;
      const open = await retryWhileNavigating(deadline, () =>
        this.agent.askAbout(addressOf(next), 'followedRequests', args, deadline),
      );
      return !open || args.last || undefined;
    };
    await deadline.until(haveEnded, { every: TIMES.loadingPoll });
    this.awaited = null;
    return looks > 1;
  }

  /** Before any input: lets go of the values that have gone, and of those that the caller's last action has changed. */
  async review(view: View, deadline: Deadline): Promise<void> {
    for (const { entry, now, isHidden } of await this.read(view, deadline, ({ mayChange }) => !!mayChange)) {
      if (now && (isHidden || !entry.mustLast)) this.drop(entry);
      [entry.mayChange, entry.wasHidden] = [false, isHidden];
    }
  }

  /** Throws, once, if a field would not be sent with its value. Gives the names of those that the caller has let pass. */
  async require(view: View, target: Target, refilled: PageElement[], deadline: Deadline): Promise<string[]> {
    const isAtStake = ({ last }: Entry): boolean =>
      !areInTwoForms(last, target.element) && !refilled.some((field) => keyOf(field) === keyOf(last));
    const lost: { target: Target; now: Held; unsendable?: EnteredValue['unsendable'] }[] = [];
    const accepted: Entry[] = [];
    for (const reading of await this.read(view, deadline, isAtStake)) {
      const { entry, now, isInForm } = reading;
      const unsendable = isInForm && !now ? entry.unsendable : undefined;
      if (!(now ?? unsendable) || wasUsedUp(reading, target.element, view.top)) continue;
      const field = { ref: this.refs.issue(view.window, entry.last), element: entry.last };
      if (entry.told === JSON.stringify(now)) accepted.push(entry);
      else lost.push({ target: field, now: now ?? { is: 'hidden' }, unsendable });
      entry.told = JSON.stringify(now);
    }
    if (lost.length > 0) throw new Failure('VALUE_MISMATCH', { is: 'enteredValuesLost', lost });
    return accepted.map(({ element }) => nameOf(element).text);
  }

  private drop(entry: Entry): void {
    this.entries = this.entries.filter((other) => other !== entry);
  }

  private async read(view: View, deadline: Deadline, isWanted: (entry: Entry) => boolean): Promise<Reading[]> {
    const readings: Reading[] = [];
    for (const entry of this.entries.filter(({ window }) => window === view.window)) {
      const seen = successorOf(entry.last, view.top);
      entry.last = seen ?? entry.last;
      if (!isWanted(entry)) continue;
      const state = !seen || entry.unsendable ? await this.askPage(entry.last, view, deadline) : null;
      const field = seen ?? (state && this.withState(entry.last, state));
      if (!field) this.drop(entry);
      else
        readings.push({
          entry,
          now: entry.heldInstead(field),
          isHidden: !seen || !isSeen(seen),
          isEmpty: entry.text !== undefined && !has(field, 'filled'),
          isInForm: !!state?.isInForm,
        });
    }
    return readings;
  }

  /** A capture leaves out what is hidden, such as another tab of the form, whose fields are sent all the same. */
  private async askPage(field: PageElement, { top }: View, deadline: Deadline): Promise<FieldState | null> {
    if (topOf(field).agent !== top.agent || !/^(input|select|textarea)$/.test(field.tag)) return null;
    const state = await retryWhileNavigating(deadline, () =>
      this.agent.askAbout(addressOf(field), 'fieldState', { id: field.id }, deadline),
    );
    return state && 'flags' in state ? state : null;
  }

  private withState(
    field: PageElement,
    { flags, details: { $value, $selected } }: Omit<FieldState, 'isInForm'>,
  ): PageElement {
    const shown = (text?: string): string | undefined => this.pageSecrets.shownValue(field, text) ?? undefined;
    const details = { ...field.details, $value: shown($value), $selected: shown($selected) };
    return { ...field, flags, details, memory: [] };
  }
}
