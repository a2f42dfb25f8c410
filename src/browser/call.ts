import type { Deadline } from '../common/deadline.ts';
import type { Outcome, Sent } from '../common/errors.ts';
import type { ChangeList } from '../reading/changes/change-list.ts';
import type { Hints } from '../reading/render.ts';
import { keyOf, type PageElement } from '../reading/tree.ts';
import type { Client } from '../policy/files.ts';
import type { View } from './capture/views.ts';
import type { Target } from './identity/refs.ts';

interface Aim {
  view: View;
  targets: Target[];
}

/** One tool call: its deadline, and what it has to tell besides its own result. */
export class Call {
  readonly notices: Outcome[] = [];
  /** For each of its targets that is a list, the options that it found there. */
  readonly offered: (string[] | undefined)[] = [];
  /** It found its target in an earlier call's capture, which is too old to vouch for the values in a form. */
  hasBorrowedView = false;
  private sentSoFar: Sent = 'no';
  private lateChanges: ChangeList | null = null;
  private firstAim: Aim | null = null;
  private acceptedNames: string[] = [];

  constructor(
    readonly deadline: Deadline,
    readonly client: Client,
    readonly hints?: Hints,
    /** It is to give the page an input. */
    readonly acts = false,
  ) {}

  /** Whether anything has been sent to the page so far. */
  get sent(): Sent {
    return this.sentSoFar;
  }

  /** What changed between the last answer and this call. */
  get late(): ChangeList | null {
    return this.lateChanges;
  }

  /** What its refs stood for before it acted, from which a flow's step is recorded. */
  get aimed(): Aim | null {
    return this.firstAim;
  }

  /** The names of the fields that it went ahead with, although the page had rewritten their values. */
  get accepted(): readonly string[] {
    return this.acceptedNames;
  }

  noteAccepted(names: string[]): void {
    this.acceptedNames = names;
  }

  notify(...notices: Outcome[]): void {
    this.notices.push(...notices);
  }

  /** For an action that ends with no result to hold its changes. An empty list leaves the late changes as they are. */
  replaceLate(list: ChangeList): void {
    if (list.changes.length > 0) this.lateChanges = list;
  }

  addLate(list: ChangeList): void {
    const { changes = [], lines = [] } = this.late ?? {};
    this.lateChanges = { ...list, changes: [...changes, ...list.changes], lines: [...lines, ...list.lines] };
  }

  noteAimed(view: View, targets: Target[]): void {
    this.firstAim ??= { view, targets };
  }

  /** A list that was drawn anew is known by its name. */
  noteOffered(list: PageElement, options: string[]): void {
    const isIt = ({ element }: Target): boolean =>
      keyOf(element) === keyOf(list) || (!!list.details['name'] && element.details['name'] === list.details['name']);
    const at = this.aimed?.targets.findIndex(isIt) ?? -1;
    if (at >= 0) this.offered[at] = options;
  }

  markSent(sent: Exclude<Sent, 'no'> = 'yes'): void {
    this.sentSoFar = sent;
  }
}
