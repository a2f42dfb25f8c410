// A batch: its standing, its controls, the browser's picture and its rows. The page only watches and asks.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type BatchAction, type BatchView, PAGE_ROWS, type Row, type RowFilter } from '../../answers.ts';
import { linkTo } from '../batch-list.tsx';
import { Awaited, Confirm, Pager, type Question, Switch, Trouble } from '../parts.tsx';
import { addressOf, ask, useAnswer } from '../requests.ts';
import { Secrets } from '../secrets.tsx';
import { useWords, type Words } from '../words.ts';
import { Controls } from './controls.tsx';
import { Doubt } from './doubt.tsx';
import { Rows } from './rows.tsx';
import { headlineOf, Standing, totalOf } from './standing.tsx';

const FILTERS = ['all', 'problems', 'doubts'] as const;
const MAX_NAMED_LINES = 20;

function questionOn(action: BatchAction, t: Words): Omit<Question, 'onYes'> {
  if (action.do !== 'resend') return { title: t('newBatchTitle'), text: t('newBatchText'), yes: t('newBatchYes') };
  const line = action.lines.slice(0, MAX_NAMED_LINES).join(', ') + (action.lines.length > MAX_NAMED_LINES ? ', …' : '');
  return { title: t('sendAgainTitle', { line }), text: t('sendAgainText'), yes: t('sendAgainYes') };
}

function Batch({ id }: { id: string }): VNode {
  const t = useWords();
  const [{ filter, offset }, setPlace] = useState({ filter: 'all' as RowFilter, offset: 0 });
  const loaded = useAnswer<BatchView>('batch', { id, lang: t.lang, filter, offset }, (last) =>
    last?.isBusy ? 400 : 2500,
  );
  const [error, setError] = useState<unknown>();
  const [attach, setAttach] = useState(false);
  const [question, setQuestion] = useState<Question>();
  const [doubt, setDoubt] = useState<{ view: BatchView; row: Row }>();
  const matching = loaded.answer?.matching ?? 0;
  useEffect(() => void (offset > 0 && offset >= matching && setPlace({ filter, offset: 0 })), [matching]);

  const post = (route: string, body: object): void => {
    setError(undefined);
    void ask(route, { id, lang: t.lang }, body).catch(setError).finally(loaded.reload);
  };
  /** `seen` is the state that the person had before them when they chose. */
  const actOn = (seen: BatchView, action: BatchAction): void => {
    setDoubt(undefined);
    post('batch/act', { revision: seen.revision, action, attach });
  };
  const askFirst = (seen: BatchView, action: BatchAction): void => {
    setDoubt(undefined);
    setQuestion({ ...questionOn(action, t), onYes: () => actOn(seen, action) });
  };
  // What a check says of the cells is worded when it runs, so another language needs another check.
  useEffect(() => {
    const { answer } = loaded;
    if (answer?.action === 'check' && !answer.isBusy) actOn(answer, { do: 'check' });
  }, [t.lang]);
  const replaceFile = async (file: File): Promise<void> => {
    await ask('batch/file', { id, name: file.name, lang: t.lang }, file);
    loaded.reload();
  };

  const show = (view: BatchView): VNode => {
    const picture = view.picture > 0 && addressOf('batch/picture', { id, count: view.picture });
    const { counts, job, isBusy, isRunnable } = view;
    const hasRowsToPlay = isRunnable && (job.readsOnly || headlineOf(view)[0] !== 'good');
    // Otherwise a password and a tab are of no use, and would push the rows out of view.
    const mayPlay = !isBusy && (hasRowsToPlay || counts.in_doubt + counts.changed > 0);
    const isSignedIn = attach || view.hasBrowser;
    const lacksSecret = job.secrets.some(({ isSet, isOfRow }) => !isSet && (isOfRow || !isSignedIn));
    // A run that has broken off may have had the wrong one.
    const mayNeedSecret = lacksSecret || (isRunnable && !!(view.refusal ?? view.stopped));
    return (
      <>
        <h1>
          <a href={linkTo('job', job.id)}>{job.name}</a>
          {view.file && ` / ${view.file}`}
        </h1>
        {mayPlay && mayNeedSecret && <Secrets job={job} onGiven={loaded.reload} />}
        <section id="standing" class={`card verdict standing ${headlineOf(view)[0]}`}>
          <div class="stack grow">
            <Standing view={view} />
            {mayPlay && view.mayAttach && !view.hasBrowser && (
              <label>
                <input type="checkbox" checked={attach} onChange={() => setAttach(!attach)} /> {t('attach')}
              </label>
            )}
            <Controls
              view={view}
              lacksSecret={lacksSecret}
              act={(action) => actOn(view, action)}
              askFirst={(action) => askFirst(view, action)}
              stop={() => post('batch/stop', {})}
              replaceFile={replaceFile}
            />
            <Trouble error={error} />
          </div>
          {picture && (
            <a class="shot" href={picture} target="_blank">
              <img src={picture} alt={t('browserPicture')} />
            </a>
          )}
        </section>
        {totalOf(view) > 0 && (
          <section class="card">
            <div class="bar">
              <Switch
                label={t('rowsTitle')}
                choices={FILTERS.map((one) => [one, t(`filter_${one}`)])}
                value={filter}
                onChoose={(one) => setPlace({ filter: one, offset: 0 })}
              />
              <Pager
                offset={offset}
                size={PAGE_ROWS}
                total={view.matching}
                onMove={(to) => setPlace({ filter, offset: to })}
              />
            </div>
            <Rows view={view} onDecide={(row) => setDoubt({ view, row })} />
          </section>
        )}
      </>
    );
  };
  return (
    <>
      <Awaited loaded={loaded}>{show}</Awaited>
      {doubt && (
        <Doubt
          {...doubt}
          onChoose={(action) => actOn(doubt.view, action)}
          onResend={() => askFirst(doubt.view, { do: 'resend', lines: [doubt.row.line] })}
          onClose={() => setDoubt(undefined)}
        />
      )}
      {question && <Confirm question={question} onClose={() => setQuestion(undefined)} />}
    </>
  );
}

/** It is opened from its ledger first, unless the console has it open. */
export function BatchPage({ id }: { id: string }): VNode {
  const t = useWords();
  const [opening, setOpening] = useState<{ answer?: BatchView; error?: unknown }>({});
  useEffect(() => {
    ask<BatchView>('batch/open', { id, lang: t.lang }, {}).then(
      (answer) => setOpening({ answer }),
      (error: unknown) => setOpening({ error }),
    );
  }, []);
  return (
    <div class="page wide">
      <Awaited loaded={opening}>{(view) => <Batch id={view.id} />}</Awaited>
    </div>
  );
}
