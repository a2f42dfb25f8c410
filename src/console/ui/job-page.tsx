// One job: where its file goes in, the columns that it needs, and its steps in plain words.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BatchView, Job, JobStep } from '../answers.ts';
import { linkTo } from './batch-list.tsx';
import { Awaited, Badge, FileChooser, Trouble } from './parts.tsx';
import { addressOf, ask, useAnswer } from './requests.ts';
import { Secrets } from './secrets.tsx';
import { useWords } from './words.ts';

/** A parameter is shown as the name of its column, and a secret as dots. */
function Template({ text }: { text: string }): VNode {
  const parts = text.replace(/\$IE_MODE_SECRET_\w+/g, '••••').split(/\{\{(.*?)\}\}/);
  return (
    <b>
      {parts.map((part, at) => (at % 2 === 0 ? part : /^[#*]$/.test(part) ? '…' : <span class="slot">{part}</span>))}
    </b>
  );
}

function Steps({ title, steps }: { title: string; steps: JobStep[] }): VNode | null {
  const t = useWords();
  const sentence = (step: JobStep): (string | VNode)[] => {
    const key = `step_${step.do}`;
    const parts = (t.has(key) ? t(key) : `${step.do} {target}`).split(/\{(target|value)\}/);
    return parts.map((part, at) => (at % 2 === 0 ? part : <Template text={step[part as 'target' | 'value']} />));
  };
  if (steps.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ol class="steps">
        {steps.map((step, at) => (
          <li key={at} value={step.number} class={step.number === steps[at - 1]?.number ? 'further' : ''}>
            {sentence(step)} {step.isOfLine && <Badge tone="plain">{t('eachLine')}</Badge>}{' '}
            {step.isOptional && <Badge tone="plain">{t('ifItAppears')}</Badge>}{' '}
            {step.maySave && <Badge tone="warn">{t('maySave')}</Badge>}
          </li>
        ))}
      </ol>
    </>
  );
}

function Columns({ job: { id, columns, outputs } }: { job: Job }): VNode {
  const t = useWords();
  return (
    <section class="card">
      <div class="bar">
        <h2 class="grow">{t(columns.length > 0 ? 'columnsTitle' : 'noColumns')}</h2>
        {columns.length > 0 && <a href={addressOf('job/workbook', { job: id })}>{t('blankWorkbook')}</a>}
      </div>
      {columns.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>{t('column')}</th>
              <th>{t('example')}</th>
            </tr>
          </thead>
          <tbody>
            {columns.map(({ name, example }) => (
              <tr key={name}>
                <td>
                  <span class="slot">{name}</span>
                </td>
                <td>{example ?? '••••'}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {outputs.length > 0 && <p>{t('outputs', { names: outputs.join(', ') })}</p>}
    </section>
  );
}

export function JobPage({ id }: { id: string }): VNode {
  const t = useWords();
  const loaded = useAnswer<{ jobs: Job[] }>('jobs', { lang: t.lang });
  const [error, setError] = useState<unknown>();
  const open = async (route: string, body: object, name = ''): Promise<void> => {
    const batch = await ask<BatchView>(route, { job: id, name, lang: t.lang }, body);
    location.hash = linkTo('batch', batch.id);
  };
  const show = (job: Job | undefined): VNode => (
    <>
      <h1>
        <a href="#jobs">{t('navJobs')}</a> / {job?.name ?? id}
      </h1>
      {!job || job.fault ? (
        <p class="notice bad">{job ? `${job.fault} ${t('jobUnusableText')}` : t('NO_SUCH_JOB')}</p>
      ) : (
        <>
          {job.columns.length > 0 ? (
            <FileChooser
              label={t('chooseFile')}
              hint={t('dropFile')}
              send={(file) => open('batch/file', file, file.name)}
            />
          ) : (
            <div class="drop">
              <button class="primary" onClick={() => void open('batch/open', {}).catch(setError)}>
                {t('prepare')}
              </button>
              <Trouble error={error} />
            </div>
          )}
          <Secrets job={job} onGiven={loaded.reload} />
          <div class="halves">
            <Columns job={job} />
            <section class="card">
              <h2>{t('stepsTitle')}</h2>
              <Steps title={t('once')} steps={job.once} />
              <Steps title={t('eachRow')} steps={job.eachRow} />
            </section>
          </div>
        </>
      )}
    </>
  );
  return (
    <div class="page">
      <Awaited loaded={loaded}>{({ jobs }) => show(jobs.find((job) => job.id === id))}</Awaited>
    </div>
  );
}
