// Submits the form that holds an element, as a person would.
import { ToolError } from '../../common/errors.ts';
import { elementsByKey, isSeen, type PageElement } from '../../reading/tree.ts';
import { act } from '../act.ts';
import { addressOf, retryWhileNavigating } from '../../browser/page-agent-client.ts';
import { deliver } from '../../browser/delivery/deliver.ts';
import { refusalError } from '../../browser/delivery/input-errors.ts';
import type { Target } from '../../browser/capture/resolve-refs.ts';
import { actionAnswer, describeTarget } from '../../tools/input/action-answer.ts';
import type { Way } from './steps.ts';
import { requireVisible, targetFor, targetOf } from '../targets.ts';
import type { Answer, Context } from '../../tools/tool.ts';

const OBSTACLES = {
  'no form': 'is in no form. Click the button that sends it',
  disabled: 'is in a form whose submit button is disabled. Do what the page needs to enable it',
  scripted: 'is in a form with no submit button, whose checks may be in the script of another. Click that button',
  invalid: 'is in a form that the browser would not send. Correct',
};

export async function submitForm(context: Context, ref: string, way: Way, show?: string[]): Promise<Answer> {
  const { session, call } = context;
  const browser = session.requireBrowser();
  const target = await targetOf(context, ref);
  const { element, view } = target;
  requireVisible(target);
  const seenTarget = (id: number): Target | null => {
    const found: PageElement | undefined = elementsByKey(view.top).get(`${element.document.agent}:${id}`);
    return found && isSeen(found) ? targetFor(context, found) : null;
  };

  const submitter = await retryWhileNavigating(call.deadline, () =>
    browser.agent.askAbout(addressOf(element), 'submitter', { id: element.id }, call.deadline),
  );
  if (!submitter || 'refused' in submitter) throw refusalError(ref, submitter);
  if ('obstacle' in submitter) {
    const field = 'field' in submitter && seenTarget(submitter.field);
    const culprit = 'field' in submitter ? ` ${field ? describeTarget(field) : 'a field that is not on view'}` : '';
    throw new ToolError('NOT_INTERACTABLE', `${ref} ${OBSTACLES[submitter.obstacle]}${culprit}.`);
  }

  const button = seenTarget(submitter.button);
  const [receipt, outcome] = await act(browser, call, { targets: [target], show }, () =>
    button
      ? deliver(browser, call, button, { input: { kind: 'click' }, ...way })
      : deliver(browser, call, target, { input: { kind: 'submit' }, mode: 'dom' }),
  );
  // Never "submitted": the form's own check may have stopped it.
  const summary = button
    ? `clicked ${describeTarget(button)}, the default button of the form`
    : `asked the form of ${describeTarget(target)} to submit`;
  return actionAnswer(context, { data: { performed: 'submit' }, summary, receipt }, outcome);
}
