// The pages and the data that the browser has asked for, and how each was answered.
import { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import type { RequestLog, SentRequest } from '../engine.ts';
import type { DevTools } from './devtools.ts';

interface Sending {
  requestId: string;
  type?: string;
  request: { url: string; method: string };
  redirectResponse?: object;
}

/** The events of one request have one id. */
interface TraceEvent {
  name: string;
  id?: string;
  id2?: object;
  args?: { params?: { method?: string; url?: string } };
}

const KEPT = 100;
const TRACE = { traceConfig: { includedCategories: ['netlog'], excludedCategories: ['*'], traceBufferSizeInKb: 8192 } };

function stores(method = 'GET'): boolean {
  return !/^(GET|HEAD|OPTIONS)$/.test(method);
}

/**
 * Chromium sends any request again if a reused connection breaks before the answer, and no setting stops that. Closing
 * each connection would, but Windows sign-in needs it kept. Only a trace of its network log tells of the repeat.
 */
function repeatWatch(
  devtools: DevTools,
  latest: RequestLog['latest'],
): Pick<RequestLog, 'watchRepeats' | 'wasRepeated'> {
  let events: TraceEvent[] = [];
  let complete = (): void => {};
  let ending: Promise<unknown> | undefined;
  devtools.on<{ value: TraceEvent[] }>('Tracing.dataCollected', ({ value }) =>
    events.push(
      ...value.filter(({ name }) => /^(URL_REQUEST_START_JOB|HTTP_TRANSACTION_RESTART_AFTER_ERROR)$/.test(name)),
    ),
  );
  devtools.on('Tracing.tracingComplete', () => complete());
  const ask = (method: string, params: object): Promise<boolean> =>
    devtools.ask(method, params, new Deadline(TIMES.networkTrace)).then(
      ({ error }) => !error,
      () => false,
    );
  const end = async (): Promise<void> => {
    const completed = new Promise<void>((resolve) => (complete = resolve));
    if (await ask('Tracing.end', {})) await new Deadline(TIMES.networkTrace).race(completed);
  };
  return {
    async watchRepeats() {
      await ending;
      events = [];
      await ask('Tracing.start', TRACE);
    },
    async wasRepeated() {
      await (ending = end());
      const idOf = ({ id, id2 }: TraceEvent): string => JSON.stringify(id ?? id2);
      const restarted = events.filter(({ name }) => name !== 'URL_REQUEST_START_JOB').map(idOf);
      const writes = events.filter(({ args }) => stores(args?.params?.method));
      // An old application may save through a link.
      const saves =
        writes.length > 0 ? writes : events.filter(({ args }) => latest().some(({ url }) => url === args?.params?.url));
      return saves.some((event) => restarted.includes(idOf(event)));
    },
  };
}

/** The Network domain is enabled for each window already, for the names of downloads. */
export function devToolsRequests(devtools: DevTools): RequestLog {
  const requests = new Map<string, SentRequest>();
  const update = (requestId: string, facts: Partial<SentRequest>): void =>
    void Object.assign(requests.get(requestId) ?? {}, facts);

  /** The open requests of every kind. */
  const open = new Map<string, { at: number; type: string }>();
  const openTypes = (): string[] => {
    // The end of one whose window has closed is never told.
    for (const [id, { at }] of open) if (performance.now() - at > TIMES.loading) open.delete(id);
    return [...open.values()].map(({ type }) => type);
  };
  for (const end of ['Network.loadingFinished', 'Network.loadingFailed'])
    devtools.on<{ requestId: string }>(end, ({ requestId }) => open.delete(requestId));

  devtools.on<Sending>('Network.requestWillBeSent', ({ requestId, type = '', request, redirectResponse }) => {
    open.set(requestId, { at: performance.now(), type });
    if (redirectResponse || !/^(Document|XHR|Fetch)$/.test(type) || !/^https?:/.test(request.url)) return;
    const isWrite = stores(request.method);
    requests.set(requestId, { at: performance.now(), url: request.url, isWrite, isPage: type === 'Document' });
    for (const oldest of requests.keys()) if (requests.size > KEPT) requests.delete(oldest);
  });
  devtools.on<{ requestId: string; response: { status: number } }>('Network.responseReceived', (event) =>
    update(event.requestId, { status: event.response.status }),
  );
  devtools.on<{ requestId: string; canceled?: boolean; errorText: string }>(
    'Network.loadingFailed',
    ({ requestId, canceled, errorText }) => {
      if (requests.get(requestId)?.status === undefined)
        update(requestId, canceled ? { isDropped: true } : { status: 0, error: errorText });
    },
  );
  const latest = (): SentRequest[] => [...requests.values()];
  return {
    latest,
    haveAllEnded: () => openTypes().length === 0,
    awaitsScripts: () => openTypes().includes('Script'),
    ...repeatWatch(devtools, latest),
  };
}
