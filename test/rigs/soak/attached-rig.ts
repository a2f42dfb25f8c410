// Runs on Windows Node: the attach engine and the shipped helper, against the stand-in iexplore.exe.
import { basename } from 'node:path/win32';
import { setTimeout as sleep } from 'node:timers/promises';
import { FIND_PROCESSES } from '../../../src/desktop/protocol.ts';
import { Caller } from '../../../src/selftest/caller.ts';
import { person, serverOf, startTrident } from '../lab/cases/attached-desk.ts';
import { helperOf } from '../lab/cases/programs.ts';
import { type CaseContext, runCase, until } from '../lab/support/case.ts';
import { runLane } from './lane.ts';
import { kill } from './processes.ts';
import { type Rig, SERVER_ARGUMENTS } from './trial.ts';

/** About as long as a click takes here. With no driver in between, a fault is placed by time. */
const CLICK_MS = 700;
const EXIT_MS = 3000;

function attachedRig(context: CaseContext): Rig {
  const observer = helperOf(context);
  const helpers = async () =>
    (await observer.call(FIND_PROCESSES, { image: basename(context.paths.helper) })).filter(
      ({ parentPid }) => parentPid !== process.pid,
    );
  let caller: Caller | null = null;
  let tab: object | null = null;
  let helperPids: number[] = [];
  let striking = Promise.resolve();
  let tabs = 0;
  const closeTab = async () => void (tab && (await person('closes', tab), (tab = null)));

  return {
    name: 'Attached, under Wine',
    mode: 9,
    weights: { helper: 4, alert: 3, reload: 3, browser: 1, server: 1 },
    async ready(home, anew) {
      if (!caller?.transport.pid || anew) {
        if (caller?.transport.pid) await caller.call('browser_close');
        else caller = await Caller.connect(serverOf(context, ['--allow-attach', ...SERVER_ARGUMENTS]));
        await closeTab();
        const url = `${home}/${++tabs}`;
        tab = await person('opens', { url, background: false });
        const listed = async () =>
          JSON.parse(await caller!.call('browser_attach')).tabs.find((each) => each.url === url);
        await caller.call('browser_attach', { tab: (await until('the tab', listed)).tab });
      }
      helperPids = (await helpers()).map(({ identity }) => identity.pid);
      return caller;
    },
    arm(fault, random, { onStrike, page }) {
      const strikes = {
        helper: () => helperPids.forEach(kill),
        server: () => kill(caller!.transport.pid),
        browser: closeTab,
        alert: () => page('alert'),
        reload: () => page('reload'),
      };
      striking = sleep(random.below(CLICK_MS)).then(strikes[fault]).then(onStrike);
    },
    calm: () => striking,
    async close() {
      await caller?.close();
      await sleep(EXIT_MS);
      return (await helpers()).length;
    },
  };
}

void runCase({
  async lane(context) {
    startTrident();
    const result = await runLane(attachedRig(context), process.env.SEED!, Number(process.env.ORDERS));
    await new Promise((resolve) => process.stdout.write(`result ${JSON.stringify(result)}\n`, resolve));
  },
});
