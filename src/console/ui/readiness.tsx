// "Is this PC ready?", with what to do about each problem.
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { HealthCheck, Readiness } from '../answers.ts';
import { ask, useAnswer } from './requests.ts';
import { useWords } from './words.ts';

const LOOKS = {
  checking: ['plain', 'readyChecking', 'readyCheckingText'],
  ready: ['good', 'ready', 'readyText'],
  blocked: ['bad', 'blocked', 'blockedText'],
} as const;

function Problem({ check: { found, fix } }: { check: HealthCheck }): VNode {
  return (
    <li>
      {found}
      {fix && <p class="fix">{fix}</p>}
    </li>
  );
}

export function ReadinessCard(): VNode {
  const t = useWords();
  const { answer, reload } = useAnswer<Readiness>(
    'ready',
    { lang: t.lang },
    (last) => last?.state === 'checking' && 500,
  );
  const check = (): void => void ask('ready/check', {}, {}).then(reload, () => {});
  useEffect(() => void (answer?.state === 'unchecked' && check()), [answer?.state]);

  const state = answer?.state === 'ready' || answer?.state === 'blocked' ? answer.state : 'checking';
  const [tone, title, text] = LOOKS[state];
  const having = (wanted: HealthCheck['status']): VNode[] =>
    (answer?.checks ?? []).flatMap((one) =>
      one.status === wanted && state !== 'checking' ? <Problem key={one.id} check={one} /> : [],
    );
  const [blockers, warnings] = [having('blocker'), having('warning')];
  return (
    <section id="readiness" class={`card verdict ${tone}`}>
      <div class="bar">
        <div class="grow" role="status">
          <h1 class={state === 'checking' ? 'working' : ''}>{t(title)}</h1>
          <p class="quiet">{t(text)}</p>
        </div>
        <button disabled={state === 'checking'} onClick={check}>
          {t('checkAgain')}
        </button>
      </div>
      {blockers.length > 0 && <ul class="problems">{blockers}</ul>}
      {warnings.length > 0 && (
        <details open={state === 'blocked'}>
          <summary>{t('warnings', { count: warnings.length })}</summary>
          <ul class="problems">{warnings}</ul>
        </details>
      )}
    </section>
  );
}
