// The saved flows of the output folder, as a person is shown them.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Session } from '../browser/session.ts';
import { causeOf } from '../common/errors.ts';
import { FLOW_SUFFIX, readFlow } from '../flows/flow-file.ts';
import { type Flow, maySave, onlyReads, type Step, type StepTarget, valuesOf } from '../flows/steps.ts';
import { secretsOf } from '../flows/templates.ts';
import type { Job, JobStep, LanguageCode } from './answers.ts';
import { HttpError } from './guard.ts';
import { translate } from './translate.ts';

function wordsOn({ name, headers, column, after, near, id, row = {} }: Partial<StepTarget> = {}): string {
  const record = Object.values(row).join(', ');
  return [name ?? headers ?? column ?? after ?? near ?? id, record && `(${record})`].filter(Boolean).join(' ');
}

/** A step of several fields is told field by field. */
function jobSteps(step: Step, at: number, saves: boolean): JobStep[] {
  const marks = { number: at + 1, maySave: saves, isOptional: !!step.optional, isOfLine: !!step.line };
  if (step.fields)
    return step.fields.map(({ target, value }) => ({ do: 'fill', target: wordsOn(target), value, ...marks }));
  const kind = step.do === 'alert' ? step.action : step.do;
  const target = step.url ?? step.dialog ?? wordsOn(step.target);
  const value = step.key ?? step.text ?? (step.checked === undefined ? valuesOf(step)[0] : String(step.checked)) ?? '';
  return [{ do: kind, target, value, ...marks }];
}

export class Jobs {
  constructor(private readonly session: Session) {}

  get folder(): string {
    return this.session.settings.outputDir;
  }

  async ids(): Promise<string[]> {
    const names = await readdir(this.folder).catch(() => []);
    return names.flatMap((name) => (name.endsWith(FLOW_SUFFIX) ? name.slice(0, -FLOW_SUFFIX.length) : [])).sort();
  }

  async flowOf(id: string): Promise<Flow> {
    if (!(await this.ids()).includes(id))
      throw new HttpError(404, 'NO_SUCH_JOB', `${id}${FLOW_SUFFIX} is not in ${this.folder}.`);
    return readFlow(join(this.folder, id + FLOW_SUFFIX));
  }

  /** Without those that cannot be read. */
  async flows(): Promise<{ id: string; flow: Flow }[]> {
    const all = (await this.ids()).map(async (id) => ({ id, flow: await this.flowOf(id) }));
    return (await Promise.allSettled(all)).flatMap((one) => (one.status === 'fulfilled' ? one.value : []));
  }

  describe(id: string, flow: Flow): Job {
    const { name, parameters, outputs = {}, once, each_row: steps, row_page: page } = flow;
    const known = this.session.secrets.secretNames();
    const secretsIn = (some: Step[]): Set<string> => new Set(some.flatMap(valuesOf).flatMap(secretsOf));
    const [secrets, ofRow] = [secretsIn([...once, ...steps]), secretsIn(steps)];
    const address = once.find(({ url }) => url)?.url ?? page;
    return {
      id,
      name,
      address: /^https?:\/\//i.test(address ?? '') ? address : undefined,
      readsOnly: onlyReads(flow),
      columns: Object.entries(parameters).map(([column, example]) => ({ name: column, example })),
      outputs: Object.keys(outputs),
      secrets: [...secrets].map((secret) => ({
        name: secret,
        isSet: known.includes(secret),
        isOfRow: ofRow.has(secret),
      })),
      once: once.flatMap((step, at) => jobSteps(step, at, false)),
      eachRow: steps.flatMap((step, at) => jobSteps(step, at, !onlyReads(flow) && maySave(steps, at))),
    };
  }

  async list(language: LanguageCode): Promise<Job[]> {
    const unusable = (id: string, error: unknown): Job => {
      const fault = translate(causeOf(error), language);
      return { id, name: id, fault, columns: [], outputs: [], secrets: [], once: [], eachRow: [] };
    };
    const described = (id: string): Promise<Job> =>
      this.flowOf(id).then(
        (flow) => this.describe(id, flow),
        (error: unknown) => unusable(id, error),
      );
    return Promise.all((await this.ids()).map(described));
  }
}
