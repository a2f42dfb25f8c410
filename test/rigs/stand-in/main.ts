/**
 * The stand-in as an executable, with IEDriverServer's switches. It reads three variables:
 * STAND_IN_REPORT (a file to write its arguments and environment to), STAND_IN_MODE and STAND_IN_FAULTS (a JSON list).
 */
import { writeFileSync } from 'node:fs';
import { startStandIn, type Mode } from './index.ts';

const argv = process.argv.slice(2);
const { env, pid } = process;
const findSwitch = (name: string) => argv.map((arg) => new RegExp(`^(?:/|--?)${name}$`).exec(arg)).find(Boolean);

if (env.STAND_IN_REPORT) writeFileSync(env.STAND_IN_REPORT, JSON.stringify({ argv, env, pid }));

if (findSwitch('version')) {
  console.log('IEDriverServer.exe 4.14.0.0 (32-bit)');
} else {
  const port = Number(findSwitch('port=(\\d+)')?.[1] ?? 5555);
  const standIn = await startStandIn({ port, mode: Number(env.STAND_IN_MODE ?? 11) as Mode }).catch(() => {
    console.log(`Failed to start the server with: port = '${port}'.`);
    process.exit(4);
  });
  for (const fault of JSON.parse(env.STAND_IN_FAULTS ?? '[]')) standIn.inject(fault);
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => standIn.close().then(() => process.exit()));
  if (!findSwitch('silent')) {
    console.log('Started InternetExplorerDriver server (32-bit)\n4.14.0.0');
    console.log(`Listening on port ${new URL(standIn.url).port}`);
  }
}
