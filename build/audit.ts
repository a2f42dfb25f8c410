// `npm run audit`: the registry's advisories against what a user gets, in the bundle or installed beside it.
import { spawnSync } from 'node:child_process';
import lock from '../package-lock.json';
import { advisoriesFor, type AuditReport, shippedPackages } from './shipped.ts';

const installed = Object.entries(lock.packages).flatMap(([path, facts]) => (path && !('dev' in facts) ? path : []));
const packages = [...new Set([...shippedPackages(), ...installed])];

// A shell, because npm is a .cmd file on Windows.
const { stdout, stderr } = spawnSync('npm audit --json --include=dev', { shell: true, encoding: 'utf8' });
const report = JSON.parse(stdout || '{}') as AuditReport & { message?: string };
if (!report.vulnerabilities) {
  console.error(`The registry gave no audit, so nothing was checked.\n${report.message ?? stderr.trim()}`);
  process.exit(2);
}
const advisories = advisoriesFor(packages, report);
console.log(
  [...advisories, `Advisories against the ${packages.length} shipped packages: ${advisories.length}.`].join('\n'),
);
if (advisories.length > 0) process.exitCode = 1;
