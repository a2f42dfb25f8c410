// Debian's ASP.NET samples, run by Mono behind lighttpd on loopback. Mono's own web server dies at start on Debian 12.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, vi } from 'vitest';
import { installDebianPackages } from '../../../build/debian.ts';
import { unpacked } from '../../rigs/lab/support/cache.ts';
import { scratch } from '../../support/server.ts';
import { freePort } from '../../../src/common/free-port.ts';

const SAMPLES = '/usr/share/asp.net-demos';
const START_MS = 120_000;

function configuration(port: number, socket: string): string {
  return `server.bind = "127.0.0.1"
server.port = ${port}
server.document-root = "${SAMPLES}"
server.modules = ("mod_fastcgi")
fastcgi.server = ("" => (("socket" => "${socket}", "check-local" => "disable")))
`;
}

/** Serves the samples for one test file. The `pages` are fetched once first, since Mono compiles each on demand. */
export function serveAspNet(pages: string[]) {
  let port: number;
  let log = '';
  const stops: (() => Promise<unknown>)[] = [];
  const url = (path: string) => `http://127.0.0.1:${port}/${path}`;

  function start(program: string, args: string[], folder: string) {
    const child = spawn(program, args, { env: { ...process.env, HOME: folder, TMPDIR: folder } });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
    const ended = once(child, 'exit');
    stops.push(() => (child.kill('SIGKILL'), ended));
  }

  const until = (isReady: () => unknown) =>
    vi.waitUntil(isReady, START_MS).catch(() => Promise.reject(new Error(`ASP.NET did not start:\n${log}`)));

  beforeAll(async () => {
    installDebianPackages('mono-fastcgi-server4', 'mono-mcs', 'asp.net-examples');
    const lighttpd = await unpacked('lighttpd');
    const folder = scratch();
    const [socket, settings] = [join(folder, 'mono'), join(folder, 'lighttpd.conf')];
    start('fastcgi-mono-server4', [`--applications=/:${SAMPLES}`, `--socket=unix:${socket}`, '--printlog'], folder);
    await until(() => existsSync(socket));

    port = await freePort();
    writeFileSync(settings, configuration(port, socket));
    start(
      join(lighttpd, 'usr/sbin/lighttpd'),
      ['-D', '-f', settings, '-m', join(lighttpd, 'usr/lib/lighttpd')],
      folder,
    );
    await until(() => log.includes('server started'));
    for (const page of pages) {
      const reply = await fetch(url(page));
      if (!reply.ok) throw new Error(`${page} gave ${reply.status}:\n${await reply.text()}\n${log}`);
    }
  });
  afterAll(() => Promise.all(stops.map((stop) => stop())));
  return { url };
}
