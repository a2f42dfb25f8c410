// A driver's window handle is long and random. Text gives only its start, which works wherever the whole does.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Browser } from './browser.ts';

const SHORT_HANDLE = 6;
const RANDOM_HANDLE = /^[\da-f-]{32,36}$/i;

/** Those that an answer may name: the open windows, and the closed ones that have not been reported yet. */
export function handlesOf(browser: Browser | null): string[] {
  return browser ? [...browser.windows.handles, ...browser.windows.closed] : [];
}

export function shortenHandles(text: string, handles: string[]): string {
  const startOf = (handle: string): string => handle.slice(0, SHORT_HANDLE);
  const isAmbiguous = (handle: string): boolean =>
    handles.some((other) => other !== handle && other.startsWith(startOf(handle)));
  return handles
    .filter((handle) => RANDOM_HANDLE.test(handle) && !isAmbiguous(handle))
    .reduce((shortened, handle) => shortened.replaceAll(handle, startOf(handle)), text);
}

export function withShortHandles(result: CallToolResult, handles: string[]): CallToolResult {
  const content = result.content.map((part) =>
    part.type === 'text' ? { ...part, text: shortenHandles(part.text, handles) } : part,
  );
  return { ...result, content };
}

/** The one handle that is given, whole or by its start. */
export function handleFor(given: string, handles: string[]): string | null {
  if (handles.includes(given)) return given;
  const matches = handles.filter((handle) => RANDOM_HANDLE.test(handle) && handle.startsWith(given));
  return given.length >= SHORT_HANDLE && matches.length === 1 ? (matches[0] ?? null) : null;
}
