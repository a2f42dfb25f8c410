// A table of batches, for the first screen and for the history.
import type { VNode } from 'preact';
import type { BatchEntry } from '../answers.ts';
import { Badge, type Tone } from './parts.tsx';
import { addressOf } from './requests.ts';
import { useWords } from './words.ts';

export interface BatchPage {
  batches: BatchEntry[];
  total: number;
  running?: { id: string; job: string };
}

const TONES: Record<BatchEntry['state'], Tone> = {
  running: 'plain',
  finished: 'good',
  unfinished: 'warn',
  over: 'warn',
};

export function linkTo(view: 'job' | 'batch', id: string): string {
  return `#${view}?${new URLSearchParams({ id })}`;
}

export function BatchTable({ batches }: { batches: BatchEntry[] }): VNode {
  const t = useWords();
  return (
    <table>
      <thead>
        <tr>
          <th>{t('time')}</th>
          <th>{t('job')}</th>
          <th>{t('file')}</th>
          <th class="number">{t('status_done')}</th>
          <th colSpan={2}>{t('status')}</th>
        </tr>
      </thead>
      <tbody>
        {batches.map(({ id, time, job, file, done, doubts, reading, state, hasResults }) => (
          <tr key={id}>
            <td class="quiet tight">{t.time(time)}</td>
            <td>
              {job} {reading && <Badge tone="plain">{t('readsOnly')}</Badge>}
            </td>
            <td>{file}</td>
            <td class="number">{done}</td>
            <td>
              <Badge tone={TONES[state]}>
                {t(reading && state === 'over' ? 'state_unfinished' : `state_${state}`)}
              </Badge>{' '}
              {doubts > 0 && state !== 'running' && <Badge tone="bad">{t('doubts', { count: doubts })}</Badge>}
              {!!reading?.failed && <Badge tone="bad">{t('failures', { count: reading.failed })}</Badge>}
            </td>
            <td class="number">
              {!reading && (state === 'running' || state === 'unfinished') ? (
                <a class="button" href={linkTo('batch', id)}>
                  {t(state === 'running' ? 'show' : 'resume')}
                </a>
              ) : (
                hasResults && <a href={addressOf('batch/results', { ledger: id })}>{t('results')}</a>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
