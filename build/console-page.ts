import { buildSync } from 'esbuild';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { page as en } from '../src/console/languages/en.ts';
import { page as ja } from '../src/console/languages/ja.ts';
import { page as zh } from '../src/console/languages/zh.ts';

const source = (name: string): string => fileURLToPath(new URL(`../src/console/ui/${name}`, import.meta.url));

function minified(name: string, inputs: string[]): string {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
    metafile: true,
    entryPoints: [source(name)],
    bundle: true,
    // Not by import, which would bring along the sentences that only the server needs.
    define: { PAGE_WORDS: JSON.stringify({ en, zh, ja }) },
    minify: true,
    target: 'es2022',
    charset: 'utf8',
    write: false,
  });
  inputs.push(...Object.keys(metafile.inputs));
  return outputFiles.map(({ text }) => text.trim()).join('');
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

/**
 * The console as one HTML file and its policy, for esbuild's `define`, and the files that went into it.
 * Strings cost a server's start no parsing.
 */
export function buildConsolePage(): { definitions: Record<string, string>; inputs: string[] } {
  const inputs: string[] = [];
  const [script, style] = [minified('main.tsx', inputs), minified('styles/all.css', inputs)];
  const html = readFileSync(source('index.html'), 'utf8')
    .replace(/\n\s+/g, '\n')
    .replace('</head>', () => `<style>${style}</style></head>`)
    .replace('</body>', () => `<script>${script}</script></body>`);
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ];
  return {
    definitions: { CONSOLE_HTML: JSON.stringify(html), CONSOLE_POLICY: JSON.stringify(policy.join('; ')) },
    inputs,
  };
}
