import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const files = (...names) => names.map((name) => `test/${name}.test.ts`);

// Left out of `npm test`, which is to stay under five minutes on two cores.
const LONG = files(
  'selftest/mode-{7,8,9,10,11}',
  // The soak, and the tests of the instruments themselves.
  'rigs/{bench,order-desk,soak,stand-in}/*',
  // Most of their tests start a server or a browser of their own.
  'actions/script-condition',
  'browser/{costs,entered-values,faults,guards,idle-pages,moving-records,not-sent,shared-commands,side-effects,trident-habits}',
  'cli/commands',
  'common/run-log',
  'console/{batches,clerk,panel,ref-boxes}',
  'engines/{chromium,downloads,full-grid,ie-launch,ie-quirks,known-complaints,offline}',
  'flows/{applications,command,fooling,ledger-holes,office-jobs,records,values,whole-saves}',
  'setup/clients',
  'tools/{handover,lenient-arguments,logs,pictures,scripts,search,state,windows}',
  // The rarer cases of what the main suite covers.
  'page/stored-captures',
  'policy/secrets/tools',
  'reading/{changes,collecting,controls,grids,long-tables,narrowing,pages,pickers,widgets}',
  'tables/workbooks',
  'tools/{download-bar,downloads,forms,input-mistakes,reading,wait-for}',
  'tools/{beyond-pages,drawn-fields,drawn-lists,gestures}',
  'flows/gestures',
  'tools/scripted-keys',
  'tools/classic/{acting,ie-driver,refs,session}',
);
const SYSTEM = files('system/**/*');
const LAB = files('rigs/lab/**/*');

const suite = (name, include, exclude, hookTimeout, isolate = true) => ({
  test: { name, include, exclude, isolate, hookTimeout, testTimeout: 120_000, setupFiles: 'test/support/setup.ts' },
});

/** With no record of earlier runs, vitest begins with the largest files. These are among the smallest, and the slowest. */
class SlowFirst extends BaseSequencer {
  async sort(specifications) {
    const rank = ({ moduleId }) =>
      Number(
        !/selftest.(mode|chromium)|fooling|soak|doctor-live|git-install|sql-ledger|flow-(kills|scale|recordings)/.test(
          moduleId,
        ),
      );
    return (await super.sort(specifications)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    sequence: { sequencer: SlowFirst },
    // On Windows every server of the IE engine takes the PC's one desktop mutex, and a second would find it busy.
    maxWorkers: process.platform === 'win32' ? 1 : 3,
    projects: [
      // Not isolated, so that a worker keeps its modules and its browsers from one file to the next.
      suite('main', files('**/*'), [...LONG, ...SYSTEM, ...LAB], 120_000, false),
      suite('long', LONG, [], 120_000, false),
      // These install what they need in their hooks.
      suite('system', SYSTEM, [], 900_000),
      suite('windows', LAB, [], 1_800_000),
    ],
  },
});
