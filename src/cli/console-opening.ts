// `console --open`: shows a console in the person's browser, and finds the one that an earlier click has started.
// The address goes through a private file, since other users can read a command line, and so the token.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { Deadline } from '../common/deadline.ts';
import { writeAtomically } from '../common/files.ts';
import type { Settings } from '../common/settings.ts';
import { TIMES } from '../common/times.ts';
import { lock } from '../flows/batch/lock.ts';

const POLL_MS = 100;

/** A console with other options is another one, since they say what it may do. */
function nameFor(settings: Settings, port: number): string {
  // Other users can see the name, so a Grid's password has no part in it.
  const options = JSON.stringify([port, { ...settings, webdriverUrl: settings.webdriverUrl?.origin }]);
  return `console-${createHash('sha256').update(options).digest('hex').slice(0, 16)}`;
}

export class ConsolePage {
  private constructor(
    private readonly path: string,
    /** Another process runs the console. */
    readonly isOfOther: boolean,
  ) {}

  /** The lock is held until this process ends. A holder with no page is starting or stopping, and is waited for. */
  static async claim(settings: Settings, port: number): Promise<ConsolePage> {
    await mkdir(settings.home, { recursive: true, mode: 0o700 });
    const place = join(await realpath(settings.home), nameFor(settings, port));
    const path = `${place}.html`;
    const probe = async (): Promise<ConsolePage | undefined> => {
      if (!(await lock(place))) return existsSync(path) ? new ConsolePage(path, true) : undefined;
      // A console that was killed has left its page.
      const page = new ConsolePage(path, false);
      page.withdraw();
      return page;
    };
    const found = await new Deadline(TIMES.shutdown).until(probe, { every: POLL_MS });
    return found ?? new ConsolePage(`${place}-${process.pid}.html`, false);
  }

  publish(url: string): Promise<void> {
    return writeAtomically(this.path, `<!doctype html><meta http-equiv="refresh" content="0; url=${url}">`, 0o600);
  }

  withdraw(): void {
    rmSync(this.path, { force: true });
  }

  show(): void {
    const explorer = join(process.env['SystemRoot'] ?? 'C:\\Windows', 'explorer.exe');
    const opener = process.platform === 'win32' ? explorer : process.platform === 'darwin' ? 'open' : 'xdg-open';
    spawn(opener, [this.path], { detached: true, stdio: 'ignore' })
      .on('error', () => console.error(`No browser was opened, since ${opener} could not be started.`))
      .unref();
  }
}
