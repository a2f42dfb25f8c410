// What the caller has been shown of each window, and the frame that it narrowed reading to.
import { withoutSecrets } from '../../policy/origins.ts';
import { elementsByKey, has, type PageDocument, type PageElement } from '../../reading/tree.ts';

export interface View {
  window: string;
  top: PageDocument;
  /** When it was captured, in milliseconds. */
  at: number;
  /** The page is larger or deeper than a capture may be. */
  partial: boolean;
  /** Deferred rows were left out. */
  hasDeferredRows: boolean;
  /** Keys of the pinned elements that still exist, hidden or not. */
  alive: Set<string>;
  /** The top page's origin, when --allow-origin leaves it out. The tree is then empty. */
  blockedOrigin: string | null;
  hasBlockedFrame: boolean;
  /** All that was captured, unless that is very much. */
  content: string | null;
}

export function hasForeignFrame({ top }: View): boolean {
  return [...elementsByKey(top).values()].some((element) => has(element, 'foreign'));
}

export class Views {
  /** Each window as it was last reported. Changes are measured from here. */
  private readonly reported = new Map<string, View>();
  private selected: { window: string; frame: string } | null = null;

  get(window: string): View | undefined {
    return this.reported.get(window);
  }

  all(): Map<string, View> {
    return new Map(this.reported);
  }

  noteReported(view: View): void {
    this.reported.set(view.window, view);
  }

  forget(window: string): void {
    this.reported.delete(window);
  }

  /** `frame` is the frame element's key. */
  selectFrame(selected: { window: string; frame: string } | null): void {
    this.selected = selected;
  }

  selectedFrameIn(window: string): string | null {
    return this.selected?.window === window ? this.selected.frame : null;
  }
}

/** Names of the password fields seen so far. A form sent by GET puts their values in its address. */
export class PasswordNames {
  private readonly names = new Set<string>();

  get count(): number {
    return this.names.size;
  }

  learn(elements: PageElement[]): void {
    for (const field of elements)
      if (has(field, 'secret') && field.details['name']) this.names.add(field.details['name']);
  }

  mask(address: string): string {
    return withoutSecrets(address, this.names);
  }
}
