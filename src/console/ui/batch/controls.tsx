// What can be done with a batch as it stands.
import type { VNode } from 'preact';
import type { BatchAction, BatchView } from '../../answers.ts';
import { FileChooser } from '../parts.tsx';
import { addressOf } from '../requests.ts';
import { useWords } from '../words.ts';
import { totalOf } from './standing.tsx';

export interface Commands {
  /** A password must be given first. */
  lacksSecret: boolean;
  act: (action: BatchAction) => void;
  /** For what may enter a row twice. */
  askFirst: (action: BatchAction) => void;
  stop: () => void;
  replaceFile: (file: File) => Promise<void>;
}

function Choice({
  label,
  values,
  onChoose,
}: {
  label: string;
  values?: string[];
  onChoose: (value: string) => void;
}): VNode | null {
  if (!values) return null;
  return (
    <div class="bar" role="group" aria-label={label}>
      <span class="quiet">{label}</span>
      {values.map((value) => (
        <button key={value} class="small" onClick={() => onChoose(value)}>
          {value}
        </button>
      ))}
    </div>
  );
}

function Sending({
  view,
  act,
  lacksSecret,
}: { view: BatchView } & Pick<Commands, 'act' | 'lacksSecret'>): VNode | null {
  const t = useWords();
  const { counts, job, isRunnable } = view;
  const count = job.readsOnly ? totalOf(view) - counts.unusable : counts.pending + counts.failed;
  if (!isRunnable || count === 0) return null;
  // A double click on the button that stood here before must not send.
  const send = ({ detail }: MouseEvent): void => void (detail < 2 && act({ do: 'run' }));
  return (
    <>
      <button id="send" class={counts.done < totalOf(view) ? 'primary' : ''} disabled={lacksSecret} onClick={send}>
        {t(job.columns.length === 0 ? 'runJob' : job.readsOnly ? 'read' : 'run', { count })}
      </button>
      <button disabled={lacksSecret} onClick={() => act({ do: 'rehearse' })}>
        {t('rehearse')}
      </button>
    </>
  );
}

export function Controls({
  view,
  lacksSecret,
  act,
  askFirst,
  stop,
  replaceFile,
}: { view: BatchView } & Commands): VNode | null {
  const t = useWords();
  const { id, isBusy, isStopping, action, offers, hasResults, job, counts } = view;
  const { together } = offers;
  if (isBusy)
    return /^(run|rehearse)$/.test(action) ? (
      <div class="bar">
        <button disabled={isStopping} onClick={({ detail }) => detail < 2 && stop()}>
          {t('stop')}
        </button>
      </div>
    ) : null;
  const isOver = counts.done === totalOf(view) && view.isRunnable;
  return (
    <>
      <Choice label={t('sheet')} values={offers.sheets} onChoose={(sheet) => act({ do: 'check', sheet })} />
      <Choice label={t('encoding')} values={offers.encodings} onChoose={(encoding) => act({ do: 'check', encoding })} />
      <div class="bar">
        <Sending view={view} act={act} lacksSecret={lacksSecret} />
        {together && (
          <>
            <button onClick={() => act({ do: 'mark_done', lines: together })}>{t('allThere')}</button>
            <button onClick={() => askFirst({ do: 'resend', lines: together })}>{t('noneThere')}</button>
          </>
        )}
        {offers.actions.map((one) => (
          <button
            key={one}
            class={one === 'go_on' ? 'primary' : ''}
            onClick={() => (one === 'go_on' ? act : askFirst)({ do: one })}
          >
            {t(`offer_${one}`)}
          </button>
        ))}
        {!isOver && job.columns.length > 0 && <FileChooser label={t('correctedFile')} send={replaceFile} />}
        {!isOver && <button onClick={() => act({ do: 'check' })}>{t('checkAgain')}</button>}
        {hasResults && (
          <>
            <a class={`button ${isOver ? 'primary' : ''}`} href={addressOf('batch/results', { id })}>
              {t('results')}
            </a>
            <a href={addressOf('batch/results', { id, format: 'csv' })}>{t('asCsv')}</a>
          </>
        )}
      </div>
    </>
  );
}
