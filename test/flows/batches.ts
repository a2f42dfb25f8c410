// Batches without a browser: the ledger and its rules, in front of a sender that only keeps count.
import { join } from 'node:path';
import { settingsFrom } from '../../src/cli/options.ts';
import { runBatch } from '../../src/flows/batch/batch.ts';
import { explain, word } from '../../src/wording/index.ts';

/**
 * `crash` is asked at each point of a row, and ends the run there as a kill would. `more` adds to the request, and may
 * hold `settings`, `time`, and `verdict`, which gives a row's status: one that is `failed` is not received.
 */
export function batchIn(home: string, columns: string[], more: any = {}, crash = (point: string): boolean => !point) {
  const received: string[] = [];
  const reach = (point: string) => {
    if (crash(point)) throw new Error('killed');
  };
  const flow = {
    name: 'job',
    parameters: Object.fromEntries(columns.map((name) => [name, 'x'])),
    once: [],
    each_row: [],
  };
  const request = { flow, data: join(home, 'rows.csv'), ...more };
  const summary = runBatch({ ...settingsFrom({}, { IE_MODE_HOME: home }), ...more.settings }, request, {
    async send(cells, journal) {
      reach('before');
      journal.started();
      reach('started');
      const text = Object.keys(request.flow.parameters)
        .map((name) => cells[name])
        .join();
      const status = more.verdict?.(text) ?? 'done';
      const cause = { is: 'text', text: 'No proof.' } as const;
      if (status === 'failed') return { status, cause };
      journal.saving();
      reach('saving');
      received.push(text);
      reach('sent');
      return status === 'done' ? { status } : { status, cause };
    },
    time: more.time,
    check() {},
    faultOf: () => undefined,
    tidy: async () => reach('done'),
    reasonToStop: () => undefined,
    mask: (text) => text,
    word: (outcome) => word(outcome, 'person'),
    report() {},
  });
  return summary.then(
    (told) => ({ ...told, received, error: undefined }),
    (error) => ({ received, error: { code: error.code, message: explain(error, 'person') } }) as any,
  );
}

export function atNth(point: string, nth: number) {
  return (reached: string) => reached === point && --nth === 0;
}
