// Runs the main tests, and beside them lint and the type check, which get only the time that the tests leave over.
import spawn from 'cross-spawn';
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { text } from 'node:stream/consumers';

/** What the npm script printed, if it failed. */
async function complaintOf(script: string): Promise<string | null> {
  const child = spawn('npm', ['run', '-s', script], { stdio: ['ignore', 'pipe', 'inherit'] });
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
  const [output] = await Promise.all([text(child.stdout!), once(child, 'close')]);
  return child.exitCode === 0 ? null : `${output}\n"npm run ${script}" failed.`;
}

const checks = Promise.all(['lint', 'types'].map(complaintOf));
const tests = spawn('vitest', ['run', '--project', 'main', ...process.argv.slice(2)], { stdio: 'inherit' });
await once(tests, 'close');
const complaints = (await checks).filter((complaint) => complaint !== null);
console.error(complaints.join('\n\n') || 'Lint and types passed.');
process.exitCode = tests.exitCode === 0 && complaints.length === 0 ? 0 : 1;
