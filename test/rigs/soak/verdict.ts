// Holds what the answers claimed against what the application received.
import type { Application } from './application.ts';
import type { Trial } from './trial.ts';

const WRONGS = [
  'duplicate submits',
  'false successes',
  '"not sent" that arrived',
  'calls past their deadline',
] as const;

export interface Judged extends Trial {
  booked: number;
  wrongs: (typeof WRONGS)[number][];
}

export function judge(trial: Trial, application: Pick<Application, 'booked' | 'wasPressed'>): Judged {
  const booked = application.booked(trial.ticket);
  const claim = trial.claims.at(-1);
  // A page that reloads itself breaks off its own submit. The click did its part, and the answer shows the reload.
  const isBrokenOff = trial.fault === 'reload' && application.wasPressed(trial.ticket);
  const found = [
    booked > 1,
    claim === 'done' && booked === 0 && !isBrokenOff,
    claim === 'not sent' && booked > 0,
    trial.overdue > 0,
  ];
  return { ...trial, booked, wrongs: WRONGS.filter((_, index) => found[index]) };
}

export function report(trials: Judged[], leaked: number) {
  const count = (test: (trial: Judged) => unknown, among = trials) => among.filter(test).length;
  const rows = (by: 'rig' | 'fault') =>
    [...new Set(trials.map((trial) => trial[by]))].sort().map((name) => {
      const own = trials.filter((trial) => trial[by] === name);
      const ends = ['done', 'unknown', 'not sent'].map((end) => count(({ claims }) => claims.at(-1) === end, own));
      const cells = [
        own.length,
        count(({ struck }) => struck, own),
        count(({ claims }) => claims.length > 1, own),
        ...ends,
      ];
      return `| ${name} | ${cells.join(' | ')} |`;
    });
  const table = (title: string, by: 'rig' | 'fault') => [
    `| ${title} | Orders | Struck | Repeated | Done | Unknown | Not sent |`,
    `|${' --- |'.repeat(7)}`,
    ...rows(by),
    '',
  ];
  return [
    ...table('Engine', 'rig'),
    ...table('Fault', 'fault'),
    ...WRONGS.map((wrong) => `${count(({ wrongs }) => wrongs.includes(wrong))} ${wrong}`),
    `${leaked} leaked processes`,
  ].join('\n');
}

export function accountOf({ rig, ticket, form, fault, claims, booked, wrongs, transcript }: Judged) {
  const heading = `${wrongs.join(', ')}: ${rig} ${ticket}, ${form} under ${fault}; told ${claims.join(', ')}; booked ${booked}`;
  return [heading, ...transcript.map((line) => `  ${line}`)].join('\n');
}
