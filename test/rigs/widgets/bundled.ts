// For libraries that ship only modules, which an application's own build would join.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { cached, exec, FILES } from '../lab/support/cache.ts';

/** Installs the packages, and gives a folder whose `all.js` has the exports of `source` in the global `L`. */
export const bundled = (packages: string[], source: string) => () =>
  cached(join(FILES, `bundled-${packages[0].replace(/^@/, '').replace(/[/@]/g, '-')}`), async (cwd) => {
    await writeFile(join(cwd, 'package.json'), '{}');
    const options = '--ignore-scripts --legacy-peer-deps --no-audit --no-fund --silent';
    await exec(`npm install ${options} ${packages.join(' ')}`, [], { cwd, shell: true });
    await build({
      stdin: { contents: source, resolveDir: cwd },
      outfile: join(cwd, 'all.js'),
      bundle: true,
      globalName: 'L',
      define: { 'process.env.NODE_ENV': '"production"', global: 'window' },
      logLevel: 'error',
    });
  });
