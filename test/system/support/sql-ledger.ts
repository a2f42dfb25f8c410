// Debian's SQL-Ledger, a Perl ERP, behind lighttpd and on a PostgreSQL of its own. Both listen on loopback alone.
import { execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installDebianPackages } from '../../../build/debian.ts';
import { freePort } from '../../../src/common/free-port.ts';
import { unpacked } from '../../rigs/lab/support/cache.ts';

export const CLERK = { user: 'admin@books', password: 'quill-and-ink' };

const INSTALLED = '/usr/share/sql-ledger';

/** Installed, both would be served on every address. */

/** The package links to its folders under /var, and each script names the folder that it is installed in. */
function copyApplication(unpackedAt: string, to: string) {
  cpSync(unpackedAt + INSTALLED, to, { recursive: true, verbatimSymlinks: true });
  for (const link of ['css', 'spool', 'templates', 'users', 'sql-ledger.conf']) rmSync(join(to, link));
  cpSync(join(unpackedAt, 'var/lib/sql-ledger'), to, { recursive: true });
  for (const name of readdirSync(to).filter((one) => one.endsWith('.pl')))
    writeFileSync(join(to, name), readFileSync(join(to, name), 'latin1').replaceAll(INSTALLED, to), 'latin1');
}

/** PostgreSQL does not run as root. */
function databaseOwner(): { uid?: number; gid?: number } {
  const id = (flag: string) => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
  return process.getuid!() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
}

export async function startSqlLedger() {
  installDebianPackages('postgresql', 'libdbd-pg-perl');
  const [lighttpd, application] = [await unpacked('lighttpd'), await unpacked('sql-ledger')];
  const [site, data] = ['site', 'data'].map((name) => mkdtempSync(join(tmpdir(), `sql-ledger-${name}-`)));
  const stops: (() => Promise<unknown>)[] = [];

  async function start(program: string, args: string[], ready: string, options: SpawnOptions = {}) {
    const child = spawn(program, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    const ended = once(child, 'exit');
    stops.unshift(() => (child.kill('SIGINT'), ended));
    let log = '';
    await new Promise<void>((resolve, reject) => {
      child.stderr!.on('data', (chunk) => (log = log.slice(-2000) + chunk).includes(ready) && resolve());
      void ended.then(() => reject(new Error(`${program} did not start:\n${log}`)));
    });
  }

  const owner = { ...databaseOwner(), cwd: data };
  if (owner.uid) chownSync(data, owner.uid, owner.gid!);
  const programs = join('/usr/lib/postgresql', readdirSync('/usr/lib/postgresql').at(-1)!, 'bin');
  const dbport = String(await freePort());
  execFileSync(
    join(programs, 'initdb'),
    ['-A', 'trust', '-U', 'ledger', '-E', 'UTF8', '--locale=C', '-N', data],
    owner,
  );
  const server = ['-D', data, '-h', '127.0.0.1', '-p', dbport, '-k', '', '-F'];
  await start(join(programs, 'postgres'), server, 'ready to accept', owner);

  const port = await freePort();
  copyApplication(application, site);
  // No connection is kept. One that ends as a save is sent makes Chromium send it again, which puts the row in doubt.
  writeFileSync(
    join(site, 'lighttpd.conf'),
    `server.bind = "127.0.0.1"
server.port = ${port}
server.document-root = "${site}"
server.max-keep-alive-requests = 0
server.modules = ("mod_setenv", "mod_cgi")
cgi.assign = (".pl" => "/usr/bin/perl")
setenv.add-environment = ("PATH" => "/usr/bin:/bin")
mimetype.assign = (".css" => "text/css")
`,
  );
  const modules = join(lighttpd, 'usr/lib/lighttpd');
  await start(join(lighttpd, 'usr/sbin/lighttpd'), ['-D', '-f', join(site, 'lighttpd.conf'), '-m', modules], 'started');

  const origin = `http://127.0.0.1:${port}`;
  async function post(script: string, fields: Record<string, string>) {
    const body = new URLSearchParams({ path: 'bin/mozilla', ...fields });
    const text = await (await fetch(`${origin}/${script}`, { method: 'POST', body })).text();
    if (text.includes('Error!')) throw new Error(`${script} answered: ${text}`);
  }
  await post('admin.pl', { action: 'do_change_password' });
  await post('admin.pl', {
    ...{ action: 'dbcreate', db: 'books', chart: 'Default', mastertemplates: 'Default', encoding: 'UTF8' },
    ...{ dbdriver: 'Pg', dbhost: '127.0.0.1', dbport, dbuser: 'ledger', dbdefault: 'template1' },
    ...{ name: 'Clerk', adminpassword: CLERK.password },
  });
  // The first login upgrades the dataset.
  await post('login.pl', { action: 'login', login: CLERK.user, password: CLERK.password });

  return {
    url: `${origin}/login.pl`,
    /** One text for each row, with `|` between its columns. */
    sql(query: string) {
      const args = ['-XqAt', '-v', 'ON_ERROR_STOP=1', '-h', '127.0.0.1', '-p', dbport, '-U', 'ledger', 'books'];
      return execFileSync(join(programs, 'psql'), args, { input: query, encoding: 'utf8' }).split('\n').filter(Boolean);
    },
    async close() {
      for (const stop of stops) await stop();
      for (const folder of [site, data]) rmSync(folder, { recursive: true, force: true });
    },
  };
}
