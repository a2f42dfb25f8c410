import type { Entry } from '../reading/controls/list-entries.ts';
import { keyOf, type PageElement } from '../reading/tree.ts';

/** The drop-down that was opened last. A miss leaves it open, and another click would close it or show nothing new. */
export class OpenList {
  private last: { control: string; entries: Entry[] } | null = null;

  remember(control: PageElement, entries: Entry[]): void {
    this.last = { control: keyOf(control), entries };
  }

  entriesOf(control: PageElement): Entry[] {
    return this.last?.control === keyOf(control) ? this.last.entries : [];
  }
}
