import { refusalError } from '../../browser/delivery/input-errors.ts';
import { addressOf } from '../../browser/page-agent-client.ts';
import type { Locator, Tab, Target } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import type { Operations, Point } from '../../page/protocol.ts';
import { act } from '../act.ts';
import type { ActionResult } from '../result.ts';
import { requireVisible } from '../targets.ts';

export const SCROLL_PIXELS = 600;

async function wholePage(tab: Tab): Promise<Target> {
  const { root } = tab.scope(await tab.view());
  if (!root) throw new Failure('NOT_INTERACTABLE', { is: 'nothingToScroll' });
  return { ref: 'the page', element: root };
}

/** Only `into_view` takes a target. The other directions scroll the page, or the selected frame. */
export async function scroll(
  tab: Tab,
  locator: Locator | undefined,
  { direction = 'down', pixels = SCROLL_PIXELS }: Partial<Omit<Operations['scroll'][0], 'id'>> = {},
): Promise<ActionResult & { position: Point }> {
  if ((direction === 'into_view') !== (locator !== undefined))
    throw new Failure('INVALID_ARGUMENT', { is: 'scrollTargetMisplaced' });
  const target = await (locator === undefined ? wholePage(tab) : tab.resolve(locator));
  if (locator !== undefined) requireVisible(target);
  return act(tab, { targets: [target], gentle: true }, async () => {
    // Not `tab.ask`, which may ask twice.
    const request = { id: target.element.id, direction, pixels };
    const position = await tab.browser.agent.askAbout(addressOf(target.element), 'scroll', request, tab.call.deadline);
    if (!position || 'refused' in position) throw refusalError(target.ref, position);
    return { position, verified: true };
  });
}
