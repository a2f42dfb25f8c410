// Console output, script errors and failed requests as the browser itself tells them, from a page's first byte on.
import type { LogEvent, LogFeed } from '../engine.ts';
import { type Attached, AUTO_ATTACH, type DevTools } from './devtools.ts';

interface RemoteObject {
  type: string;
  subtype?: string;
  value?: unknown;
  description?: string;
  preview?: { overflow: boolean; properties: { name: string; type: string; value?: string }[] };
}

/** Lines count from 0. */
interface Place {
  url?: string;
  lineNumber?: number;
}

interface ConsoleCall {
  type: string;
  args: RemoteObject[];
  executionContextId: number;
  stackTrace?: { callFrames: Place[] };
}

interface Thrown {
  exceptionDetails: Place & { text: string; exception?: RemoteObject; executionContextId?: number };
}

interface Entry {
  entry: Place & { source: string; level: string; text: string };
}

const CONSOLE_KINDS: Record<string, LogEvent['kind']> = {
  error: 'console.error',
  assert: 'console.error',
  warning: 'console.warn',
};
// A preview cuts the middle out of a text of this length, which could leave part of a password that cannot be masked.
const PREVIEW_LENGTH = 100;

function describe({ type, subtype, value, description, preview }: RemoteObject): string {
  if (subtype === 'error') return (description ?? '').replace(/\n\s+at [^]*/, '');
  if (type === 'function') return '(function)';
  if (!preview || (subtype && subtype !== 'array')) return description ?? String(value);
  const items = preview.properties.map(({ name, type: kind, value: text = '' }) => {
    const shown = text.length >= PREVIEW_LENGTH ? '…' : kind === 'string' ? JSON.stringify(text) : text || kind;
    return subtype ? shown : `${name}:${shown}`;
  });
  const inside = [...items, ...(preview.overflow ? ['…'] : [])].join();
  return subtype ? `[${inside}]` : `{${inside}}`;
}

function placeOf(place: Place | undefined): Pick<LogEvent, 'url' | 'line'> {
  return { url: place?.url ?? '', line: (place?.lineNumber ?? -1) + 1 };
}

export function devToolsLogs(devtools: DevTools): LogFeed {
  let emit: (event: LogEvent) => void = () => {};
  /** For each window, worker and frame in a process of its own: the origins of its documents. */
  const origins = new Map<string, Map<number | undefined, string>>();

  devtools.on<Attached>('Target.attachedToTarget', ({ sessionId }) => {
    origins.set(sessionId, new Map());
    devtools.post('Runtime.enable', {}, sessionId);
    devtools.post('Log.enable', {}, sessionId);
    // With no filter: a worker waits to be resumed even if it is not attached to.
    devtools.post('Target.setAutoAttach', AUTO_ATTACH, sessionId);
  });
  devtools.on<Attached>('Target.detachedFromTarget', ({ sessionId }) => origins.delete(sessionId));
  devtools.on<{ context: { id: number; origin: string } }>('Runtime.executionContextCreated', ({ context }, session) =>
    origins.get(session)?.set(context.id, context.origin),
  );
  devtools.on<{ executionContextId: number }>('Runtime.executionContextDestroyed', ({ executionContextId }, session) =>
    origins.get(session)?.delete(executionContextId),
  );
  devtools.on('Runtime.executionContextsCleared', (_, session) => origins.get(session)?.clear());

  devtools.on<ConsoleCall>('Runtime.consoleAPICalled', ({ type, args, executionContextId, stackTrace }, session) => {
    if (type === 'endGroup' || type === 'clear') return;
    emit({
      kind: CONSOLE_KINDS[type] ?? 'console.log',
      text: args.map(describe).join(' '),
      page: origins.get(session)?.get(executionContextId) ?? '',
      ...placeOf(stackTrace?.callFrames[0]),
    });
  });
  devtools.on<Thrown>('Runtime.exceptionThrown', ({ exceptionDetails: details }, session) =>
    emit({
      kind: 'error',
      text: details.exception ? describe(details.exception) : details.text,
      page: origins.get(session)?.get(details.executionContextId) ?? details.url ?? '',
      ...placeOf(details),
    }),
  );
  devtools.on<Entry>('Log.entryAdded', ({ entry: { source, level, text, url = '' } }) => {
    // The browser asks for the icon by itself, and a worker tells of its own errors.
    if (level !== 'error' || source === 'worker' || url.endsWith('/favicon.ico')) return;
    const cause = text.replace(/^Failed to load resource: (the server responded with a status of )?/, '');
    emit({ kind: source === 'network' ? 'request' : 'error', text: cause, page: url, url, line: 0 });
  });
  return (listener) => void (emit = listener);
}
