import { build, type BuildOptions, type OutputFile, type Plugin, transform } from 'esbuild';
import { chmod, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildConsolePage } from './console-page.ts';
import { buildPageAgent } from './page-agent.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const SHEBANG = '#!/usr/bin/env node';

/** The folder of the server's own code, in `dist`. */
const PARTS = 'lib/server';

const FOR_NODE = { platform: 'node', target: 'node20', format: 'cjs', logLevel: 'warning' } satisfies BuildOptions;
// Names are kept: selenium-webdriver tells its errors apart by their class names.
const COMPACT = { minifyWhitespace: true, minifySyntax: true };

// Each is a file of its own, with its names shortened, and is loaded on first use.
const LATE_LIBRARIES = [
  '@e965/xlsx',
  '@e965/xlsx/dist/cpexcel.full.mjs',
  'acorn',
  'atomically',
  'cross-spawn',
  'css-select',
  'css-what',
  'csv-parse',
  'fast-png',
  'fflate',
  'hast-util-to-html',
  'https-proxy-agent',
  'iconv-lite',
  'jschardet',
  'jsonc-parser',
  'numfmt',
  'parse5',
  'saxes',
  'smol-toml',
  'vscode-jsonrpc/node',
  'write-excel-file/universal',
  'ws',
  'xpath',
  'yauzl',
];
const lateLibraries: Plugin = {
  name: 'late-libraries',
  setup: (bundler) =>
    bundler.onResolve({ filter: new RegExp(`^(${LATE_LIBRARIES.join('|')})$`) }, ({ path }) => ({
      path: `../${path}.cjs`,
      external: true,
    })),
};

// esbuild makes a file for each set of importers, some fifty for one start. If every late module imports the whole
// program, which is loaded by then, all that a start needs is one file.
const oneFirstPart: Plugin = {
  name: 'one-first-part',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' ? { path: relative(root, join(resolveDir, path)), namespace: 'late' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'late' }, ({ path }) => ({
      contents: `import './src/cli/program.ts'; export * from ${JSON.stringify(join(root, path))};`,
      resolveDir: root,
    }));
  },
};

// The SDK sets up its JSON Schema validator at start, and uses it only for an answer that the person has given.
const lateValidator: Plugin = {
  name: 'late-validator',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.\/validator\.cjs$/ }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /sdk[\\/]dist[\\/]esm[\\/]validation[\\/]ajv-provider\.js$/ }, () => ({
      contents: `export class AjvJsonSchemaValidator {
        getValidator(schema) {
          return (this.real ??= new (require('../validator.cjs').AjvJsonSchemaValidator)()).getValidator(schema);
        }
      }`,
    }));
  },
};

// zod brings its messages in some fifty languages, a sixth of the bundle. Only the English ones are ever used.
const englishOnly: Plugin = {
  name: 'english-only',
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

/** esbuild splits only ES modules, whose loader makes Node start more slowly. So each part is then made CommonJS. */
async function writePart({ path, text }: OutputFile): Promise<void> {
  const entry = "require('node:url').pathToFileURL(require('node:path').join(__dirname,'../../ie-mode-mcp.cjs')).href";
  const { code } = await transform(text, {
    ...FOR_NODE,
    ...COMPACT,
    // By this extension, a library's default export is all that it exports, as in Node.
    sourcefile: 'part.mjs',
    supported: { 'dynamic-import': false },
    banner: `'use strict';${text.includes('entryUrl') ? `const entryUrl=${entry};` : ''}`,
  });
  await writeFile(path, code);
}

/**
 * Writes the `bin` entries, and the server's code, cut at each `await import()` so that a start parses only what it runs.
 * Gives the files that went into them.
 */
export async function bundleServer(dist: string): Promise<string[]> {
  await mkdir(dist, { recursive: true });
  const libraries = await build({
    ...FOR_NODE,
    bundle: true,
    metafile: true,
    absWorkingDir: root,
    external: ['bufferutil', 'utf-8-validate'],
    entryPoints: {
      ...Object.fromEntries(LATE_LIBRARIES.map((name) => [name, name])),
      validator: '@modelcontextprotocol/sdk/validation/ajv',
    },
    outdir: join(dist, 'lib'),
    outExtension: { '.js': '.cjs' },
    minify: true,
    alias: {
      'when-exit': './build/when-exit.ts',
      // Its main file hides its imports from a bundler.
      'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
      // The server takes all that a late library exports for its default export, which holds only for this form.
      'write-excel-file/universal': './node_modules/write-excel-file/universal/index.cjs',
    },
  });
  const consolePage = buildConsolePage();
  const server = await build({
    ...FOR_NODE,
    ...COMPACT,
    bundle: true,
    metafile: true,
    absWorkingDir: root,
    entryPoints: [join(root, 'src/cli/main.ts')],
    format: 'esm',
    splitting: true,
    write: false,
    outdir: join(dist, PARTS),
    outExtension: { '.js': '.cjs' },
    define: {
      PAGE_AGENT_SOURCE: JSON.stringify(buildPageAgent()),
      ...consolePage.definitions,
      'import.meta.url': 'entryUrl',
    },
    plugins: [lateLibraries, oneFirstPart, lateValidator, englishOnly],
  });
  await mkdir(join(dist, PARTS), { recursive: true });
  await Promise.all(server.outputFiles.map(writePart));
  // A part is named by its content, so those of an earlier build would stay. A running server may need the others.
  const written = new Set(server.outputFiles.map(({ path }) => basename(path)));
  for (const name of await readdir(join(dist, PARTS))) if (!written.has(name)) await rm(join(dist, PARTS, name));

  await writeFile(join(dist, 'ie-mode-mcp.cjs'), `${SHEBANG}\nrequire('./${PARTS}/main.cjs');\n`);
  await chmod(join(dist, 'ie-mode-mcp.cjs'), 0o755);
  for (const command of ['setup', 'probe']) {
    const source = `${SHEBANG}\nprocess.argv.splice(2, 0, '${command}');\nrequire('./ie-mode-mcp.cjs');\n`;
    await writeFile(join(dist, `ie-mode-${command}.cjs`), source, { mode: 0o755 });
  }
  return [libraries, server].flatMap(({ metafile }) => Object.keys(metafile.inputs)).concat(consolePage.inputs);
}
