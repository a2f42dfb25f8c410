// Reads the source of captured elements: one call for all the frames of one origin, and one more for each other.
import type { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import { EngineFailure, failedAs } from '../../engines/engine.ts';
import type { SourceRecord, SourceRequest } from '../../page/protocol.ts';
import { buildSources, type SourceDocument } from '../../reading/source/tree.ts';
import type { PageDocument, PageElement } from '../../reading/tree.ts';
import { type Address, addressOf } from '../page-agent-client.ts';
import type { Browser } from '../browser.ts';
import { MAX_NODES } from './capture.ts';
import { withoutSecrets } from '../../policy/origins.ts';

export type Wanted = Omit<SourceRequest, 'roots'>;

/** An element of a captured document. It may itself be hidden, and so not in the capture. */
export type SourceRoot = Pick<PageElement, 'id' | 'document'>;

export interface Sources {
  /** One for each root that is still there, in the order of the roots. */
  documents: SourceDocument[];
  partial: boolean;
}

const MAX_RESTARTS = 2;

function moved(): EngineFailure {
  return new EngineFailure('moved', 'The page was replaced while it was being read.', true);
}

async function recordsFrom(
  { agent: line }: Browser,
  address: Address,
  request: SourceRequest,
  budget: number,
  deadline: Deadline,
): Promise<{ records: SourceRecord[]; partial: boolean }> {
  for (let restarts = 0; ; restarts++) {
    let chunk = await line.askAbout(address, 'source', request, deadline);
    const chunks = [chunk?.records ?? []];
    for (let nodes = 0; chunk?.end === 'more' && deadline.remaining > TIMES.captureReserve;) {
      if ((nodes += chunk.records.length) >= budget) break;
      chunk = await line.askAbout(address, 'resumeSource', {}, deadline);
      chunks.push(chunk?.records ?? []);
    }
    if (!chunk) throw moved();
    if (chunk.end !== 'changed' || restarts === MAX_RESTARTS)
      return { records: chunks.flat(), partial: chunk.end !== 'done' || chunk.tooDeep };
  }
}

/** A form that is sent by GET puts a password in the address, and the next page may repeat that in its links. */
function maskAddresses(records: SourceRecord[], secretNames: Set<string>): void {
  for (const record of secretNames.size > 0 ? records : [])
    if (record.length !== 2) record[3] = record[3].map((text) => withoutSecrets(text, secretNames));
}

/** The roots come from a capture of the current window, so none is in a frame that --allow-origin leaves out. */
export async function readSources(
  browser: Browser,
  window: string,
  roots: SourceRoot[],
  wanted: Wanted,
  deadline: Deadline,
): Promise<Sources> {
  await browser.agent.useWindow(window, deadline);
  const attributes = wanted.attributes && [...new Set(wanted.attributes)];
  const byKey = new Map<string, SourceDocument>();
  let [budget, partial] = [MAX_NODES, false];
  for (const agent of new Set(roots.map(({ document }) => document.agent))) {
    const own = roots.filter(({ document }) => document.agent === agent);
    const pages = new Map<number, PageDocument>(own.map(({ id, document }) => [id, document]));
    const request = { ...wanted, attributes, roots: [...pages.keys()] };
    const read = await recordsFrom(browser, addressOf(own[0] as PageElement), request, budget, deadline);
    budget -= read.records.length;
    partial ||= read.partial;
    maskAddresses(read.records, browser.secretNames);
    for (const source of buildSources(read.records, pages)) byKey.set(source.documentElement.key, source);
  }
  const documents = roots.flatMap(({ id, document }) => byKey.get(`${document.agent}:${id}`) ?? []);
  if (documents.length < roots.length && !partial) throw moved();
  return { documents, partial };
}

const MAX_ATTEMPTS = 3;

/** Starts a reading of several steps afresh when a page is replaced between two of them. */
export async function consistently<T>(deadline: Deadline, read: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await read();
    } catch (error) {
      if (!failedAs(error, 'moved', 'script') || attempt === MAX_ATTEMPTS || deadline.passed) throw error;
    }
  }
}
