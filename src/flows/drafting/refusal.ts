import { Failure, type Outcome } from '../../common/errors.ts';
import type { RecordedStep } from '../recording.ts';
import { describeStep } from '../steps.ts';

const MAX_LISTED = 60;

/** Refuses to save a flow. The steps are listed by number, so that the agent can point at them. */
export function refuse(cause: Outcome, listed: (RecordedStep | { recorded: RecordedStep })[] = []): never {
  const steps = listed.slice(-MAX_LISTED).map((one) => {
    const { number, step, targets } = 'recorded' in one ? one.recorded : one;
    const fields = targets.map(({ target }) => ({ target, value: '' }));
    return `${number} ${describeStep({ ...step, fields }).slice(0, 120)}`;
  });
  throw new Failure('INVALID_ARGUMENT', { is: 'flowNotSaved', cause, steps });
}
