import { startApplication } from './application.ts';
import { Random } from './random.ts';
import { type Rig, runTrial, type Trial } from './trial.ts';
import { judge } from './verdict.ts';

/**
 * Places orders on one rig. They are judged only when its browser has gone, and nothing can arrive any more.
 * `breakdown` says why it stopped early; the orders up to there are judged all the same.
 */
export async function runLane(rig: Rig, seed: string, orders: number, onTrial = () => {}) {
  const application = await startApplication(rig.mode);
  const trials: Trial[] = [];
  let breakdown: string | undefined;
  try {
    while (trials.length < orders) {
      trials.push(await runTrial(rig, application, new Random(`${seed} ${rig.name} ${trials.length}`)));
      onTrial();
    }
  } catch (error) {
    breakdown = `${rig.name} stopped after ${trials.length} orders: ${(error as Error).stack}`;
  }
  const leaked = await rig.close().finally(() => application.close());
  return { trials: trials.map((trial) => judge(trial, application)), leaked, breakdown };
}
