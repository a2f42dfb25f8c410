// An ESLint rule. The usual plug-ins pass over type imports, through which most cycles run.
import { readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

/** @type {Map<string, string[]>} */
const imports = new Map();

/** @param {string} file */
function importsOf(file) {
  const known = imports.get(file);
  if (known) return known;
  const found = ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => /^\..*\.ts$/.test(fileName))
    .map(({ fileName }) => resolve(dirname(file), fileName));
  imports.set(file, found);
  return found;
}

/**
 * The shortest chain of imports from a file back to itself.
 * @param {string} start
 */
function cycleThrough(start) {
  const chains = new Map(importsOf(start).map((file) => [file, [file]]));
  for (const [file, chain] of chains) {
    if (file === start) return chain;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return undefined;
}

/** @type {import('eslint').Rule.RuleModule} */
export default {
  create: (context) => ({
    Program() {
      const chain = cycleThrough(context.filename)?.map((file) => relative(context.cwd, file));
      if (chain) context.report({ loc: { line: 1, column: 0 }, message: `An import cycle: ${chain.join(' > ')}.` });
    },
  }),
};
