// Whether an input is given by the driver or by script.
import type { Delivery, Tab, Target } from '../../browser/tab.ts';
import type { InputMode } from '../../common/settings.ts';

export interface ModeOption {
  mode?: InputMode;
}

export interface Way {
  mode: InputMode;
  /** Neither the caller nor the settings named the mode. */
  chosen: boolean;
}

/** `onIe` is the mode that is known to work in IE mode. */
export function chooseMode({ settings, browser }: Tab, given: InputMode | undefined, onIe: InputMode): Way {
  const fixed = given ?? settings.input ?? (settings.choosesInputMode ? undefined : 'native');
  if (fixed) return { mode: fixed, chosen: false };
  return { mode: browser.engine.kind === 'ie' ? onIe : 'native', chosen: true };
}

/** IE's pop-up blocker refuses a window that a script's click opens. A posted click would drop a select's list down. */
export function clickMode(tab: Tab, { element }: Target, given: InputMode | undefined): Way {
  const isPosted = tab.browser.engine.reach?.prefersPostedClicks?.() && !/^(select|option)$/.test(element.tag);
  return chooseMode(tab, given, isPosted ? 'native' : 'dom');
}

/** A click in a widget that is read back afterwards. That shows whether a press alone was enough for a part that then went. */
export function clickInWidget(tab: Tab, target: Target, mode: InputMode | undefined): Delivery {
  return { input: { kind: 'click', isReadBack: true }, ...clickMode(tab, target, mode) };
}

export function plainClick(tab: Tab, target: Target, mode: InputMode | undefined): Delivery {
  return { input: { kind: 'click' }, ...clickMode(tab, target, mode) };
}
