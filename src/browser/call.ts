import type { Deadline } from '../common/deadline.ts';
import type { Outcome, Sent } from '../common/errors.ts';
import type { ChangeList } from '../reading/changes/change-list.ts';
import type { Hints } from '../reading/render.ts';
import type { Client } from '../policy/files.ts';
import type { View } from './capture/views.ts';
import type { Target } from './identity/refs.ts';

/** One tool call: its deadline, and what it has to tell besides its own result. */
export class Call {
  /** Whether anything has been sent to the page so far. */
  sent: Sent = 'no';
  readonly notices: Outcome[] = [];
  /** What changed between the last answer and this call. */
  late: ChangeList | null = null;
  /** What its refs stood for before it acted, from which a flow's step is recorded. */
  aimed: { view: View; targets: Target[] } | null = null;

  constructor(
    readonly deadline: Deadline,
    readonly client: Client,
    readonly hints?: Hints,
  ) {}

  notify(...notices: (Outcome | string)[]): void {
    this.notices.push(
      ...notices.map((notice): Outcome => (typeof notice === 'string' ? { is: 'text', text: notice } : notice)),
    );
  }

  /** For an action that ends with no result to hold its changes. An empty list leaves the late changes as they are. */
  replaceLate(list: ChangeList): void {
    if (list.changes.length > 0) this.late = list;
  }

  addLate(list: ChangeList): void {
    const { changes = [], lines = [] } = this.late ?? {};
    this.late = { ...list, changes: [...changes, ...list.changes], lines: [...lines, ...list.lines] };
  }

  noteAimed(view: View, targets: Target[]): void {
    this.aimed ??= { view, targets };
  }

  markSent(sent: Exclude<Sent, 'no'> = 'yes'): void {
    this.sent = sent;
  }
}
