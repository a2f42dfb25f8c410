// The peers and the tokenizer are installed in the cache, apart from the product's own dependencies.
import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { CACHE, cached, exec } from '../lab/support/cache.ts';

export const VERSIONS = { '@playwright/mcp': '0.0.86', 'chrome-devtools-mcp': '1.13.0', 'js-tiktoken': '1.0.21' };

/** Installs a package with its dependencies, running no install script, and gives its folder. */
export async function install(name: keyof typeof VERSIONS): Promise<string> {
  const stem = `${name.replace('@', '').replace('/', '-')}-${VERSIONS[name]}`;
  const folder = await cached(join(CACHE, 'bench', stem), async (cwd) => {
    // Without it, npm would install into a folder further up.
    await writeFile(join(cwd, 'package.json'), '{}');
    const command = `npm install --ignore-scripts --no-audit --no-fund --silent ${name}@${VERSIONS[name]}`;
    await exec(command, [], { cwd, shell: true });
  });
  return join(folder, 'node_modules', name);
}

export async function loadTokenizer(): Promise<(text: string) => number> {
  const require = createRequire(join(await install('js-tiktoken'), 'package.json'));
  const { Tiktoken } = require('js-tiktoken/lite');
  const encoding = new Tiktoken(require('js-tiktoken/ranks/o200k_base'));
  return (text) => encoding.encode(text).length;
}
