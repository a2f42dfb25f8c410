// Whether this PC can run a job: the doctor's checks, and then a browser that is really started and read.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { version } from '../../package.json';
import { start } from '../actions/lifecycle.ts';
import { Call } from '../browser/call.ts';
import type { Session } from '../browser/session.ts';
import { Deadline } from '../common/deadline.ts';
import { causeOf, Failure, type Outcome } from '../common/errors.ts';
import { isLoopback } from '../common/settings.ts';
import { NO_CLIENT } from '../policy/files.ts';
import { type Check, hasBlocker } from '../setup/check.ts';
import type { Findings } from '../setup/findings.ts';
import { judge } from '../setup/judge.ts';
import type { LanguageCode, Readiness } from './answers.ts';
import { measureMachine } from './health.ts';
import { translate, translateFinding } from './translate.ts';

const PAGE = '<!doctype html><title>ie-mode-mcp</title><p>ie-mode-mcp is checking this browser. It closes by itself.';

/** In a browser of its own, on a page of ours, which --allow-origin need not list. */
async function startBrowser(session: Session, signal: AbortSignal): Promise<void> {
  const probe = session.another({ allowedOrigins: [] });
  const { engine, webdriverUrl, launchMs, timeoutMs } = probe.settings;
  const server = createServer((_, response) => response.setHeader('Content-Type', 'text/html').end(PAGE));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const call = new Call(new Deadline(launchMs + timeoutMs, signal), NO_CLIENT);
  try {
    // Another machine cannot load that page.
    if (webdriverUrl && !isLoopback(webdriverUrl)) return void (await probe.start(engine, 'about:blank', call));
    const { page } = await probe.withDesktop(engine, () => start(probe, call, url));
    const fault = call.notices.find(({ is }) => is === 'notInIeMode');
    if (fault || !page) throw new Failure('PROCESS_NOT_READY', fault ?? { is: 'pageDidNotCome' });
  } finally {
    await probe.close().finally(() => server.close().closeAllConnections());
  }
}

export class ReadinessCheck {
  private state: Readiness['state'] = 'unchecked';
  private findings: Findings | undefined;
  private fault: Outcome | undefined;
  private readonly closing = new AbortController();

  constructor(private readonly session: Session) {}

  view(language: LanguageCode): Readiness {
    const { state, findings, fault, session } = this;
    const checks = findings ? judge(findings, (finding) => translateFinding(finding, language)) : [];
    const found = fault && session.secrets.mask(translate(fault, language));
    const started: Check[] = found ? [{ id: 'start', status: 'blocker', found }] : [];
    return { state, version, engine: session.settings.engine, checks: [...started, ...checks] };
  }

  begin(): void {
    if (this.state === 'checking') return;
    [this.state, this.findings, this.fault] = ['checking', undefined, undefined];
    void this.examine()
      .catch((error: unknown) => void (this.fault = causeOf(error)))
      .then((isReady) => (this.state = isReady ? 'ready' : 'blocked'));
  }

  private async examine(): Promise<boolean> {
    const { session } = this;
    this.findings = await measureMachine(session);
    if (hasBlocker(judge(this.findings))) return false;
    // A browser that runs is proof enough, and a second would share its desktop or its profile.
    await session.inTurn(async () => session.browser ?? startBrowser(session, this.closing.signal));
    return true;
  }

  close(): void {
    this.closing.abort();
  }
}
