// A driver's window handle is long and random. Text gives only its start, which works wherever the whole does.

const SHORT_HANDLE = 6;
const RANDOM_HANDLE = /^[\da-f-]{32,36}$/i;

export function shortenHandles(text: string, handles: string[]): string {
  const startOf = (handle: string): string => handle.slice(0, SHORT_HANDLE);
  const isAmbiguous = (handle: string): boolean =>
    handles.some((other) => other !== handle && other.startsWith(startOf(handle)));
  return handles
    .filter((handle) => RANDOM_HANDLE.test(handle) && !isAmbiguous(handle))
    .reduce((shortened, handle) => shortened.replaceAll(handle, startOf(handle)), text);
}

/** The one handle that is given, whole or by its start. */
export function handleFor(given: string, handles: string[]): string | null {
  if (handles.includes(given)) return given;
  const matches = handles.filter((handle) => RANDOM_HANDLE.test(handle) && handle.startsWith(given));
  return given.length >= SHORT_HANDLE && matches.length === 1 ? (matches[0] ?? null) : null;
}
