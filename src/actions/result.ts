// What every action gives back: what was sent, and what the page did then.
import type { Held } from '../browser/delivery/entered-values.ts';
import type { Target } from '../browser/tab.ts';
import type { Outcome, Sent } from '../common/errors.ts';
import type { InputMode } from '../common/settings.ts';
import type { Dialog } from '../engines/engine.ts';
import type { NarrowedList } from '../reading/changes/narrowing.ts';

/** A value that was read back, and later undone. `gone` means only that the field has left the page. */
export interface LostValue {
  /** The field's place in `targets`. */
  index: number;
  now: Held;
}

export interface ActionResult extends NarrowedList {
  /** What the locators stood for, in their order. */
  targets: Target[];
  sent: Sent;
  /** Null if no input was delivered, as when an option was selected already. */
  mode: InputMode | null;
  /** The page confirmed the input. A dialog, or the page's departure, can keep it from doing so. */
  witnessed: boolean;
  /** The effect was read back, so the action has done its job even if the page shows nothing new. */
  verified: boolean;
  dialog: Dialog | null;
  /** A page or its data was asked for, and has not finished coming. */
  loading: boolean;
  /** The markup changed, whether or not any text or control did. */
  touched: boolean;
  /** Why the page could not be read afterwards. */
  unreadable: Outcome | null;
  /** A notice says that an earlier input did not go as it was reported. */
  corrected: boolean;
  lostValues: LostValue[];
}
