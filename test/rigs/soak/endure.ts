// `npm run endure`: thousands of calls. It exits with 1 if memory is still growing at the end.
import { parseArgs } from 'node:util';
import { endureSideBySide } from './endurance.ts';

const { values } = parseArgs({
  options: { calls: { type: 'string', default: '5000' }, servers: { type: 'string', default: '1' } },
});
const FLAT_MB = 2;

const runs = await endureSideBySide(Number(values.servers), Number(values.calls));
for (const samples of runs) {
  console.log('| Calls | Server heap, MB | Page heap, MB |\n| --- | --- | --- |');
  for (const { calls, server, page } of samples) console.log(`| ${calls} | ${server} | ${page} |`);
}
// The first fifth warms the compiler and fills the bounded lists.
const grows = runs.some(([first, ...rest]) =>
  rest.some(({ server, page }) => server - first.server > FLAT_MB || page - first.page > FLAT_MB),
);
console.log(grows ? `A heap grew by more than ${FLAT_MB} MB.` : `No heap grew by more than ${FLAT_MB} MB.`);
process.exit(grows ? 1 : 0);
