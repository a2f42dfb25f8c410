// The built server and the shipped helper, against the stand-in iexplore.exe.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { decode } from 'fast-png';
import { DOCUMENT_MODES } from '../../../../fixtures/order-desk/modes.ts';
import { attachedScenarios, attachTo } from '../../../../src/selftest/attached-scenarios.ts';
import { Caller, refIn } from '../../../../src/selftest/caller.ts';
import { DESKTOP_SCENARIOS } from '../../../../src/selftest/desktop-scenarios.ts';
import { HELPER_SCENARIOS } from '../../../../src/selftest/helper-scenarios.ts';
import { windowsOffering } from '../../../../src/selftest/probes/offers.ts';
import { PROBES } from '../../../../src/selftest/probes/questions.ts';
import { runSeries } from '../../../../src/selftest/probes/routes.ts';
import { awaitExport, BAR_SCENARIO } from '../../../../src/selftest/scenarios/downloads.ts';
import { SCENARIOS } from '../../../../src/selftest/scenarios/index.ts';
import { startSite } from '../../../../src/selftest/site.ts';
import { type Scenario, Stage } from '../../../../src/selftest/stage.ts';
import { afterCase, until, type CaseContext, type Cases } from '../support/case.ts';
import { openTab, person, serverOf, startTrident } from './attached-desk.ts';
import { desktopOf } from './programs.ts';

const { TRIDENT = '', BRIDGE_PORT = '', STAND_IN_DRIVER = '', LAB_MODE, LAB_ONLY = '' } = process.env;

async function serve(context: CaseContext, args = ['--allow-attach']) {
  const caller = await Caller.connect(serverOf(context, args));
  afterCase(() => caller.close());
  return caller;
}

async function desk(context: CaseContext, args?: string[]) {
  startTrident();
  await person('blocks pop-ups', { isOn: true });
  return { caller: await serve(context, args), site: await startSite(7) };
}

/** The driver starts the stand-in iexplore.exe, which makes that part of the driver's browser. */
async function deskWithDriver(context: CaseContext) {
  const args = ['--driver-path', STAND_IN_DRIVER, '--edge-path', context.paths.edge];
  const [caller, site] = [await serve(context, args), await startSite(11)];
  await caller.call('browser_start', { url: site.page('Started') });
  writeFileSync(join(context.dir, 'draft'), `${TRIDENT}\n${BRIDGE_PORT}`);
  renameSync(join(context.dir, 'draft'), join(context.dir, 'trigger'));
  const watcher = await serve(context);
  await until('the tab', async () => (await watcher.call('browser_attach')).includes(site.origin));
  return { caller, site };
}

/** Sends a file's rows from the console, in the person's own tab. Gives the batch as its page is then shown it. */
async function runInConsole(context: CaseContext, job: string, csv: string) {
  const { command, args, env } = serverOf(context, ['console', '--allow-attach']);
  const child = spawn(command, args, { env });
  afterCase(() => void child.kill());
  const { origin, search } = new URL((await once(createInterface(child.stdout), 'line'))[0]);
  const ask = async (route: string, query: string, body?: string): Promise<any> =>
    (await fetch(`${origin}/api/${route}${search}&${query}`, body ? { method: 'POST', body } : {})).json();
  const { id } = await ask('batch/file', `job=${job}&name=console.csv`, csv);
  const settled = () => until('the batch', () => ask('batch', `id=${id}`).then((view) => !view.isBusy && view));
  const { revision } = await settled();
  await ask('batch/act', `id=${id}`, JSON.stringify({ revision, attach: true, action: { do: 'run' } }));
  return settled();
}

/** Gives the exit code and all that the command printed. */
function runCommand(context: CaseContext, args: string[]): Promise<string> {
  const { command, args: shared, env } = serverOf(context, ['run', ...args]);
  return new Promise((resolve) =>
    execFile(command, shared, { env }, (error, out, err) => resolve(`exit ${error?.code ?? 0}\n${out}${err}`)),
  );
}

/** The modes take turns, unless LAB_MODE names one. A failure comes with the last few answers. */
async function playAll(
  caller: Caller,
  folder: string,
  scenarios: Scenario[],
  prepare: (stage: Stage, scenario: Scenario) => Promise<unknown>,
) {
  for (const [index, scenario] of scenarios.entries()) {
    const modes = LAB_MODE ? DOCUMENT_MODES.filter((mode) => mode === Number(LAB_MODE)) : DOCUMENT_MODES;
    const usable = modes.filter((mode) => !scenario.skip?.({ engine: 'ie', mode }));
    const mode = usable[index % usable.length];
    if (!mode || !new RegExp(LAB_ONLY).test(scenario.ability)) continue;
    const stage = await Stage.set(caller, 'ie', mode, folder);
    const calls: string[] = [];
    caller.onCall = (name, _, { text }) => calls.push(`> ${name}\n${text}`);
    await prepare(stage, scenario);
    await stage.play(scenario).catch((cause) => {
      throw new Error(`IE${mode} ${scenario.ability}\n${calls.slice(-5).join('\n')}`, { cause });
    });
    console.log(`played at ${Math.round(process.uptime())} s: IE${mode} ${scenario.ability}`);
  }
}

export const attachedCases: Cases = {
  async 'the scenario suite passes in an attached tab'(context) {
    // A call crosses five processes here, and on a crowded machine has taken more than the default limit.
    const { caller } = await desk(context, ['--allow-attach', '--timeout', '90']);
    await playAll(
      caller,
      context.dir,
      [...SCENARIOS, ...DESKTOP_SCENARIOS, ...HELPER_SCENARIOS],
      async ({ site }, { run }) => {
        // browser_open_page opens its window by script, which needs the site to be exempt.
        await person('blocks pop-ups', { isOn: !String(run).includes('browser_open_page') });
        if ((await caller.call('browser_status')).includes('state: ready')) return;
        const url = site.page('Logged in');
        await openTab(caller, url);
        await attachTo(caller, url);
      },
    );
  },

  async 'the probes of doctor --live are answered in an attached tab'(context) {
    startTrident();
    const opened: string[] = [];
    // The stand-in has one window, where a second tab in front would hide the first and not only cover it.
    const edge = (url: string) => person('opens', { url, background: opened.push(url) > 1 });
    const route = { mode: 7, route: 'attached' } as const;
    const series = await runSeries(serverOf(context, []), route, edge, new AbortController().signal);
    assert.deepEqual([series.failure, series.covered, opened.length], [null, true, 2]);
    assert.deepEqual(
      Object.keys(series.answers),
      PROBES.map(({ id }) => id),
    );
    assert.equal(series.answers['native-click-lands']!.value, '1');
    assert.equal(series.answers['changes-from-typing-then-scripted-blur']!.value, '1');
  },

  async "tabs are listed without a script, and the person's other tabs stay out of the session"(context) {
    const { caller, site } = await desk(context);
    const otherSite = await startSite(7);
    const [erp, mail] = [site.page('<title>订单系统</title>Orders'), otherSite.page('<title>Mail</title>Private')];
    await openTab(caller, `${erp}?password=secret-marker`);
    const other = await openTab(caller, mail, true);
    const list = await caller.call('browser_attach');
    assert.match(list, /^tab-\w+ "订单系统" "http:[^"?]+"$/m);
    assert.doesNotMatch(list, /marker/);
    const hidden = /^(tab-\w+) "Mail" .* \(in the background\)$/m.exec(list)![1];
    assert.equal(
      (await person('runs', { ...other, source: `Object.keys(window).some((key) => /ieMode/.test(key))` })).value,
      false,
    );

    const limited = await serve(context, ['--allow-attach', '--allow-origin', site.origin]);
    assert.match(await limited.call('browser_attach'), /^tab-\w+ "订单系统".*\n2 outside --allow-origin not listed\.$/);
    await limited.refusal('INVALID_ARGUMENT', 'browser_attach', { tab: hidden });
    assert.match(await (await serve(context, [])).refusal('POLICY', 'browser_attach'), /--allow-attach/);

    await attachTo(caller, erp);
    await caller.refusal('SESSION_EXISTS', 'browser_attach', { tab: hidden });
    await openTab(caller, site.page('Opened by hand'));
    const popUp = otherSite.page('Pop-up of the other tab');
    await person('runs', { ...other, source: `void open('${popUp}')` });
    await until('the pop-up', async () => (await caller.call('browser_attach')).includes(popUp));
    assert.match(await caller.call('browser_windows'), /handles: \["[^"]+"\]/);
    const second = await serve(context);
    await second.call('browser_attach', { tab: hidden });
    await person('runs', { ...other, source: `setTimeout(() => confirm('Private question'))` });
    await until('the question', async () => (await second.call('browser_dialog')).includes('Private question'));
    assert.match(await caller.call('browser_dialog'), /No native dialog/);
    await second.call('browser_alert', { action: 'dismiss' });
    assert.match(await second.refusal('NOT_INTERACTABLE', 'browser_screenshot'), /background tab/);
    await second.refusal('NOT_INTERACTABLE', 'browser_resize', { width: 800, height: 600 });
  },

  async 'own tab: the default click passes the pop-up blocker, and a refused window is told of'(context) {
    const { caller, site } = await desk(context);
    const report = site.page('Monthly report');
    const url = site.page(`<button onclick="hit('print');window.open('${report}')">Print</button>`);
    const tab = await openTab(caller, url);
    const ref = refIn(await caller.call('browser_attach', { url: site.origin }), 'button Print');
    assert.match(await caller.call('browser_click', { ref, mode: 'dom' }), /asked for a new window and got none/);
    assert.deepEqual([site.hits('print'), site.hits(report)], [1, 0]);
    assert.match((await person('runs', { ...tab, source: `'' + window.open` })).value, /native code/);
    assert.match(await caller.refusal('NAVIGATION_FAILED', 'browser_open_page', { url: report }), /Allow pop-ups/);

    const answer = await caller.telling(await caller.call('browser_click', { ref }), /Monthly report/);
    assert.doesNotMatch(answer, /got none/);
    assert.deepEqual([site.hits('print'), site.hits(report)], [2, 1]);
  },

  async 'own tab: an offer is put down to an action only on evidence'(context) {
    const { caller, site } = await desk(context);
    const files = createServer((_, response) =>
      response.writeHead(200, { 'Content-Disposition': 'attachment; filename=orders.csv' }).end('SO-1'),
    );
    await once(files.listen(0, '127.0.0.1'), 'listening');
    const url = site.page(`<a href="http://127.0.0.1:${(files.address() as AddressInfo).port}/">Export</a>
      <button onclick="var x=new XMLHttpRequest();x.open('POST','/gate',false);x.send('')">Refresh</button>`);
    const tab = await openTab(caller, url);
    const page = await attachTo(caller, url);
    const click = (words: string) => caller.call('browser_click', { ref: refIn(page, words) });
    const dismiss = async () => {
      const dialog = /(d\d+) download-bar/.exec(await caller.call('browser_dialog'))![1];
      await caller.call('browser_dialog', { dialog, button: 'dismiss' });
    };

    const refreshing = click('button Refresh');
    await until('the click', () => site.requests.includes('/gate'));
    await person('is notified', { ...tab, name: 'payslip.pdf' });
    await sleep(1000);
    site.openGate();
    assert.match(await refreshing, /payslip.pdf.*not certain that your action asked for it/);
    assert.match(await caller.call('browser_downloads'), /^No downloads/);
    await dismiss();

    assert.match(await click('link Export'), /orders.csv.*browser_downloads saves it/);
    await dismiss();
    await person('clicks', { ...tab, at: { x: 300, y: 300 } });
    assert.match(await click('link Export'), /orders.csv.*not certain/);
  },

  async 'own tab: run --attach and the console need no password, and leave every window open'(context) {
    const { caller, site } = await desk(context);
    const form = site.page(`Customer <input id=c> <button
      onclick="hit(document.getElementById('c').value);document.getElementById('o').innerHTML='Order saved'">Save</button><p id=o></p>`);
    const login = site.page(`<form method=post action="${form}">Password <input type=password name=p>
      <input type=submit value="Log in"></form>`);
    const tab = await openTab(caller, login);
    const start = await attachTo(caller, login);
    await caller.call('browser_fill', { ref: refIn(start, 'password Password'), value: 'hunter-22' });
    const entered = await caller.call('browser_click', { ref: refIn(start, 'button Log in') });
    const page = await caller.showing(entered, 'button Save');
    await caller.call('browser_fill', { ref: refIn(page, 'textbox Customer'), value: 'Example' });
    await caller.call('browser_click', { ref: refIn(page, 'button Save') });
    const saving = { name: 'order', parameters: { customer: 'Example' }, expect_text: 'Order saved' };
    await caller.call('browser_save_flow', saving);
    await caller.call('browser_close');

    const mail = (await startSite(7)).page('Mail');
    await openTab(caller, mail);
    const data = join(context.dir, 'orders.csv');
    writeFileSync(data, 'customer\nAnn\nBob\n');
    const run = (...more: string[]) => runCommand(context, ['order', '--data', data, ...more]);
    assert.match(await run('--dry-run'), /^exit [12][^]*IE_MODE_SECRET_/);
    assert.match(await run('--attach'), /^exit 0/);
    assert.deepEqual([site.hits('Ann'), site.hits('Bob'), site.hits(login)], [1, 1, 1]);
    const { counts, refusal, hasBrowser } = await runInConsole(context, 'order', 'customer\nCy\n');
    assert.deepEqual([refusal, counts.done, hasBrowser], [undefined, 1, false]);
    assert.deepEqual([site.hits('Cy'), site.hits(login)], [1, 1]);
    const tabs = await caller.call('browser_attach');
    assert.ok(tabs.includes(form) && tabs.includes(mail), tabs);

    await person('closes', tab);
    await until('the tab to go', async () => !(await caller.call('browser_attach')).includes(form));
    assert.match(await run('--attach', '--batch', 'again'), /^exit 2[^]*No IE-mode tab has an address/);
  },

  async 'closing only detaches, and a tab that goes is reported'(context) {
    const { caller, site } = await desk(context);
    const url = site.page(`Note <input><button onclick="hit('save')">Save</button>`);
    const tab = await openTab(caller, url);
    await caller.call('browser_fill', { ref: refIn(await attachTo(caller, url), 'textbox Note'), value: 'Kept 😀!' });
    assert.match(await caller.refusal('POLICY', 'browser_close_window'), /person's own tab/);
    assert.match(await caller.call('browser_close'), /closed: false\ndetached: true/);
    const ref = refIn(await attachTo(caller, url), 'button Save');
    assert.match(await caller.call('browser_snapshot', { include_values: true }), /= "Kept 😀!"/);

    const { png } = await caller.attempt('browser_screenshot');
    const { width, height, data } = decode(png!);
    assert.deepEqual([width, height, data.length, ...data.subarray(-3)], [1000, 700, 700 * 3000, 255, 255, 255]);

    await person('closes', tab);
    await until('the tab to go', async () => !(await caller.call('browser_attach')).includes(url));
    assert.match(await caller.refusal('NO_SESSION', 'browser_click', { ref }), /sent: no.*closed, or has left IE mode/);
    const next = site.page('Another');
    await openTab(caller, next);
    assert.match(await attachTo(caller, next), /Another/);
    assert.equal(site.hits('save'), 0);
  },

  async 'a busy page ends a call at its deadline, and the click is not sent later'(context) {
    const { caller, site } = await desk(context);
    const url = site.page(`<button onclick="hit('save')">Save</button>`);
    const tab = await openTab(caller, url);
    const hasty = await serve(context, ['--allow-attach', '--timeout', '1']);
    const ref = refIn(await attachTo(hasty, url), 'button Save');
    const blocked = person('runs', {
      ...tab,
      source: `x = new XMLHttpRequest(); x.open('POST', '/gate', false); x.send()`,
    });
    await until('the page to block', () => site.requests.includes('/gate'));
    assert.match(await hasty.refusal('TIMEOUT', 'browser_click', { ref }), /sent: no/);
    site.openGate();
    await blocked;
    assert.match(await hasty.call('browser_snapshot'), /button Save/);
    assert.equal(site.hits('save'), 0);
  },

  async "a tab's own notification bar is found, and one that cannot be read is left to the person"(context) {
    const { caller, site } = await desk(context);
    const [ours, theirs] = [site.page('Orders'), site.page('Mail')];
    const [tab, other] = [await openTab(caller, ours), await openTab(caller, theirs)];
    const second = await serve(context);
    await attachTo(caller, ours);
    await attachTo(second, theirs);
    const showsBar = async (server: Caller) => /notification-bar/.test(await server.call('browser_dialog'));
    await person('is notified', other);
    await until("the other tab's bar", () => showsBar(second));
    assert.match(await caller.call('browser_dialog'), /No native dialog/);
    await person('is notified', tab);
    await until('the bar', () => showsBar(caller));
    assert.match(await caller.call('browser_dialog'), /^dialog d\d+ notification-bar ""\n {2}It blocks nothing.*$/);
    assert.match(await caller.call('browser_downloads'), /^No downloads\.\nnote: .*"Save as" on the download bar/);
    assert.match(await caller.call('browser_snapshot'), /Orders/);
  },

  async 'an export is saved through the bar, its menu and Save As, with one press on each'(context) {
    const { caller, site } = await desk(context);
    const url = site.page(`<a href="data:text/csv,SO-1" download="订单.csv">Export</a>`);
    await openTab(caller, url);
    const ref = refIn(await attachTo(caller, url), 'link Export');
    const pressed = async () => (await person('recalls', {})).pressed;
    writeFileSync(join(context.dir, '订单.csv'), 'mine');
    await caller.call('browser_click', { ref });
    assert.match((await awaitExport(caller, 30)).text, /^complete: "订单 \(2\).csv", 4 bytes/);
    const files = ['订单.csv', '订单 (2).csv'].map((name) => readFileSync(join(context.dir, name), 'utf8'));
    assert.deepEqual(
      [files, await pressed()],
      [
        ['mine', 'SO-1'],
        ['6', '另存为(A)'],
      ],
    );

    await caller.call('browser_click', { ref });
    const offer = /(d\d+) download-bar ""\n {2}text "要打开或保存.*订单.csv/;
    const dialog = await until('the bar', async () => offer.exec(await caller.call('browser_dialog'))?.[1]);
    await caller.call('browser_dialog', { dialog, button: 'dismiss' });
    assert.deepEqual(await pressed(), ['取消']);

    await (await Stage.set(caller, 'ie', 7, context.dir)).play(BAR_SCENARIO);
    assert.deepEqual(await pressed(), ['6', '另存为(A)']);
  },

  async 'a pop-up of another origin joins the session only if an attached tab opened it'(context) {
    const { caller, site } = await desk(context);
    const elsewhere = await startSite(7);
    const [report, bank] = [
      elsewhere.page('Report<script>function close(){hit("close")}</script>'),
      elsewhere.page('Bank'),
    ];
    const [ours, theirs] = [site.page(`<button onclick="window.open('${report}')">Print</button>`), site.page('Mail')];
    await openTab(caller, ours);
    const other = await openTab(caller, theirs);
    const page = await attachTo(caller, ours);
    await person('runs', { ...other, source: `void open('${bank}')` });
    await until('their pop-up', async () => (await caller.call('browser_attach')).includes(bank));
    assert.match(await caller.call('browser_windows'), /count: 1/);
    const marks = await person('runs', {
      ...other,
      source: `Object.keys(window).filter((key) => /ieMode/.test(key)).length`,
    });
    assert.equal(marks.value, 0);

    await caller.call('browser_click', { ref: refIn(page, 'button Print') });
    const list = () => caller.call('browser_windows', { include_details: true });
    const both = await until('our pop-up', async () => new RegExp(`[^]*${report}[^]*`).exec(await list())?.[0]);
    assert.ok(both.includes('count: 2') && !both.includes(bank), both);

    const handle = /handles: \["[^"]+","([^"]+)"/.exec(both)![1];
    assert.match(await caller.refusal('NOT_INTERACTABLE', 'browser_close_window', { handle }), /replaced window.close/);
    assert.equal(elsewhere.hits('close'), 0);
  },

  async 'cookies, logs, reading, extracting and scripts work in an attached tab, and say what they cannot do'(context) {
    const { site } = await desk(context);
    const caller = await serve(context, ['--allow-attach', '--allow-script']);
    const partner = (await startSite(7)).page('<p id=p>Partner 伙伴</p>');
    const url = site.page(`<script>document.cookie='theme=cookie-marker'</script><h1>Orders</h1>
      <ul><li class=o><b>SO-1</b><li class=o><b>SO-2</b></ul><button onclick="missing()">Dead</button>
      <iframe src="${partner}"></iframe>`);
    await openTab(caller, url);
    const page = await attachTo(caller, url);

    const cookies = await caller.call('browser_state');
    assert.match(cookies, /theme=\*\*\*[^]*no HttpOnly cookie/);
    assert.doesNotMatch(cookies, /marker/);
    assert.match(await caller.call('browser_state', { action: 'save', name: 'erp' }), /saved: 1 cookies/);
    await caller.call('browser_evaluate', { script: `document.cookie='theme=other'` });
    assert.match(await caller.call('browser_state', { action: 'load', name: 'erp' }), /loaded: 1 of 1/);
    assert.match(await caller.call('browser_evaluate', { script: 'document.cookie' }), /value: "theme=cookie-marker"/);

    assert.match(await caller.call('browser_click', { ref: refIn(page, 'button Dead') }), /script error.*missing/);
    assert.match(await caller.call('browser_logs'), /error .*missing[^]*not_seen: .*mode 7 has no console/);
    assert.match(await caller.call('browser_read'), /Orders[^]*SO-2[^]*Partner 伙伴/);
    assert.match(
      await caller.call('browser_extract', { schema: '{"rows":[{"selector":"li.o","fields":{"no":"b"}}]}' }),
      /SO-1[^]*SO-2/,
    );

    const ref = /\[(e\d+)\] i?frame/.exec(page)![1];
    const script = `[document.getElementById('p').innerHTML, document.documentMode]`;
    assert.match(await caller.call('browser_evaluate', { ref, script }), /value: \["Partner 伙伴",7\]/);
    assert.match(
      await caller.refusal('SCRIPT_ERROR', 'browser_evaluate', { script: `hit('once');missing()` }),
      /missing/,
    );
    assert.match(
      await caller.call('browser_evaluate', { script: `hit('once');confirm('Sure?')` }),
      /must not be repeated/,
    );
    assert.match(await caller.call('browser_alert', { action: 'accept' }), /true/);
    assert.equal(site.hits('once'), 2);
  },

  async 'embedded windows are read and worked, except one with a masked field'(context) {
    const { caller, site } = await desk(context);
    const objects = ['scanner', 'pin', 'chart'].map((name) => `<object name=${name} classid=x></object>`).join('');
    const url = site.page(`${objects}<iframe src="${(await startSite(7)).page('Partner')}"></iframe>`);
    await openTab(caller, url);
    await attachTo(caller, url);
    const list = await until(
      'the controls',
      async () => /[^]*chart[^]*/.exec(await caller.call('browser_dialog'))?.[0],
    );
    const idOf = (name: string) => new RegExp(String.raw`dialog (d\d+) embedded "ATL:${name}"`).exec(list)![1];
    assert.doesNotMatch(list, /marker|caption/);
    assert.match(list, /"ATL:chart"\n {2}It exposes nothing.*browser_screenshot/);
    assert.match(list, /"ATL:scanner"\n {2}text "Ready"\n {2}field f1\n {2}button b1 "Scan"/);
    await caller.refusal('POLICY', 'browser_dialog', { dialog: idOf('pin'), button: 'b1' });
    const pressed = await caller.call('browser_dialog', { dialog: idOf('scanner'), value: '合同', button: 'b1' });
    assert.match(pressed, /text "Ready, scanned 合同"\n/);

    const limited = await serve(context, ['--allow-attach', '--allow-origin', site.origin]);
    await attachTo(limited, url);
    const withheld = await limited.call('browser_dialog');
    assert.ok(withheld.includes('outside --allow-origin') && !withheld.includes('ATL'), withheld);
  },
};

export const FAULTY_DRIVER =
  'beside a faulty driver, the helper presses a chord and works a window that is never listed';

export const driverCases: Cases = {
  async 'the probes of doctor --live record the window that offers a download'(context) {
    const { caller } = await deskWithDriver(context);
    const desktop = desktopOf({ ...context, dir: join(context.dir, 'state') });
    const stage = await Stage.set(caller, 'ie', 11, context.dir);
    const run = async () => {
      const windows = await windowsOffering(stage, desktop, 'tab');
      assert.deepEqual(
        windows.map((each) => [each.class, each.button_types.length > 1]),
        [['Frame Notification Bar', true]],
      );
    };
    await stage.play({ ability: 'Probes', run });
  },

  async [FAULTY_DRIVER](context) {
    const { caller, site } = await deskWithDriver(context);
    const lookup = site.page(`<button onclick="hit('pick');window.close()">Pick</button>`);
    const page = await caller.call('browser_navigate', {
      url: site.page(`Code <input onkeydown="if(event.keyCode==83)hit(event.altKey?'chord':'bare')">
        <button onclick="window.open('${lookup}')">Look up</button>`),
    });
    await caller.call('browser_press_key', { ref: refIn(page, 'textbox Code'), key: 's', modifiers: ['ALT'] });
    assert.deepEqual([site.hits('chord'), site.hits('bare')], [1, 0]);

    const opened = await caller.call('browser_click', { ref: refIn(page, 'button Look up') });
    await caller.call('browser_click', { ref: refIn(await caller.telling(opened, /button Pick/), 'button Pick') });
    assert.equal(site.hits('pick'), 1);
    await until('the window to go', async () => (await caller.call('browser_windows')).includes('count: 1'));
    assert.match(await caller.call('browser_snapshot'), /button Look up/);
  },

  async 'beside a driver, the helper works HTML dialogs and the picker, and a second server attaches'(context) {
    const { caller } = await deskWithDriver(context);
    // They have all been played in an attached tab already, so one shows that doctor --live can stage them.
    const attached = attachedScenarios(serverOf(context, [])).slice(LAB_ONLY ? 0 : -1);
    const scenarios = [...HELPER_SCENARIOS, BAR_SCENARIO, ...attached];
    await playAll(caller, context.dir, scenarios, async () =>
      assert.match(await caller.call('browser_status'), /ready/),
    );
  },
};
