import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { lstatSync } from 'node:fs';
import { resolve, win32 } from 'node:path';
import { ToolError } from '../common/errors.ts';
import { isObject } from '../common/json.ts';

export type Arguments = Record<string, unknown>;

function objectFrom(params: unknown): Arguments {
  let value = params ?? {};
  try {
    // Some clients send every argument as a string.
    if (typeof value === 'string') value = JSON.parse(value || '{}') as object;
  } catch {
    // Refused below.
  }
  if (isObject(value)) return value;
  throw new ToolError('INVALID_ARGUMENT', "params must be an object that holds the tool's arguments.");
}

/** The arguments may come inside `params`, unless the tool has an argument of that name itself. */
export function unwrap(given: Arguments, { inputSchema }: Tool): Arguments {
  if (!('params' in given) || inputSchema.properties?.['params']) return given;
  const { params, ...outer } = given;
  const inner = objectFrom(params);
  const twice = Object.keys(inner).find((name) => Object.hasOwn(outer, name));
  if (twice === undefined) return { ...outer, ...inner };
  const message = `${JSON.stringify(twice.slice(0, 60))} is given both inside params and beside it. Give it once.`;
  throw new ToolError('INVALID_ARGUMENT', message);
}

/** Lightpanda takes an argument's name in any letter case. */
export function valuesNamed(args: Arguments, name: string): unknown[] {
  return Object.entries(args).flatMap(([key, value]) => (key.toLowerCase() === name ? [value] : []));
}

/** Lightpanda's `save` would replace a file, which no tool of ours does. */
export function requireNewFile(args: Arguments, folder: string): void {
  for (const path of valuesNamed(args, 'path')) {
    if (typeof path !== 'string' || !path) continue;
    if (win32.isAbsolute(path) || path.split(/[\\/]/).includes('..'))
      throw new ToolError('POLICY', `path must lie inside the output folder, ${folder}. Give a plain file name.`);
    if (lstatSync(resolve(folder, path), { throwIfNoEntry: false }))
      throw new ToolError('POLICY', `${resolve(folder, path)} exists, and is not replaced. Give another path.`);
  }
}

/** Such an address carries its own script. */
export function refuseScriptAddress(args: Arguments): void {
  if (valuesNamed(args, 'url').some((url) => /^(javascript|data):$/.test(URL.parse(String(url))?.protocol ?? '')))
    throw new ToolError('POLICY', 'A javascript: or data: address needs --allow-script, without --read-only.');
}
