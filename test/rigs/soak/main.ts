// `npm run soak`: many orders under seeded faults. It exits with 1 if any promise was broken.
import { parseArgs } from 'node:util';
import { openLab } from '../lab/support/lab.ts';
import { runAttachedLane } from './attached-lane.ts';
import { chromiumRig, ieRig } from './driver-rigs.ts';
import { runLane } from './lane.ts';
import type { Rig } from './trial.ts';
import { accountOf, report } from './verdict.ts';

const { values } = parseArgs({
  options: {
    orders: { type: 'string', default: '1000' },
    seed: { type: 'string', default: '1' },
    answers: { type: 'boolean', default: false },
    only: { type: 'string', default: '' },
  },
});

let placed = 0;
const onTrial = () => void (++placed % 50 === 0 && console.error(`${placed} orders`));
const on = (rig: () => Promise<Rig>) => async (orders: number) => runLane(await rig(), values.seed, orders, onTrial);

async function inLab(orders: number) {
  const lab = await openLab();
  return runAttachedLane(lab, values.seed, orders).finally(() => lab.close());
}

/** Each with its share of the orders. */
const LANES = [
  ['chromium', 0.36, on(chromiumRig)],
  ['ie5', 0.18, on(() => ieRig(5))],
  ['ie8', 0.18, on(() => ieRig(8))],
  ['ie11', 0.18, on(() => ieRig(11))],
  ['attached', 0.1, inLab],
] as const;

const lanes = LANES.filter(([name]) => !values.only || values.only.split(',').includes(name));
const whole = lanes.reduce((sum, [, share]) => sum + share, 0);
const results = [];
const breakdowns = [];
// Wine is slow enough without the others beside it.
for (const together of [lanes.filter(([, , run]) => run !== inLab), lanes.filter(([, , run]) => run === inLab)]) {
  const running = together.map(([, share, run]) => run(Math.round((Number(values.orders) * share) / whole)));
  for (const ending of await Promise.allSettled(running)) {
    if (ending.status === 'fulfilled') results.push(ending.value);
    const breakdown = ending.status === 'fulfilled' ? ending.value.breakdown : ending.reason;
    if (breakdown) breakdowns.push(breakdown);
  }
}

const trials = results.flatMap((result) => result.trials);
const leaked = results.reduce((sum, result) => sum + result.leaked, 0);
const wrong = trials.filter(({ wrongs }) => wrongs.length > 0);
for (const trial of values.answers ? trials : wrong) console.error(accountOf(trial));
for (const breakdown of breakdowns) console.error(breakdown);
console.log(report(trials, leaked));
process.exit(wrong.length + leaked + breakdowns.length > 0 ? 1 : 0);
