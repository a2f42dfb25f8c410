// Reads the source of captured elements: one call for all the frames of one origin, and one more for each other.
import type { Deadline } from '../../common/deadline.ts';
import { failedAs } from '../../engines/engine.ts';
import type { SourceRecord, SourceRequest } from '../../page/protocol.ts';
import { buildSources, type SourceDocument } from '../../reading/source/tree.ts';
import type { PageDocument, PageElement } from '../../reading/tree.ts';
import { addressOf } from '../page-agent-client.ts';
import type { CaptureParts } from './capture.ts';
import { MAX_NODES, pageReplaced, readChunks } from './chunks.ts';
import type { PasswordNames } from './views.ts';

export type Wanted = Omit<SourceRequest, 'roots'>;

/** An element of a captured document. It may itself be hidden, and so not in the capture. */
export type SourceRoot = Pick<PageElement, 'id' | 'document'>;

export interface Sources {
  /** One for each root that is still there, in the order of the roots. */
  documents: SourceDocument[];
  partial: boolean;
}

/** A form that is sent by GET puts a password in the address, and the next page may repeat that in its links. */
function maskAddresses(records: SourceRecord[], names: PasswordNames): void {
  for (const record of names.count > 0 ? records : [])
    if (record.length !== 2) record[3] = record[3].map((text) => names.mask(text));
}

/** The roots come from a capture of the current window, so none is in a frame that --allow-origin leaves out. */
export async function readSources(
  parts: Pick<CaptureParts, 'agent' | 'passwordNames'>,
  window: string,
  roots: SourceRoot[],
  wanted: Wanted,
  deadline: Deadline,
): Promise<Sources> {
  await parts.agent.useWindow(window, deadline);
  const attributes = wanted.attributes && [...new Set(wanted.attributes)];
  const byKey = new Map<string, SourceDocument>();
  let [budget, partial] = [MAX_NODES, false];
  for (const agent of new Set(roots.map(({ document }) => document.agent))) {
    const own = roots.filter(({ document }) => document.agent === agent);
    const pages = new Map<number, PageDocument>(own.map(({ id, document }) => [id, document]));
    const request = { ...wanted, attributes, roots: [...pages.keys()] };
    const address = addressOf(own[0] as PageElement);
    const walk = {
      begin: () => parts.agent.askAbout(address, 'source', request, deadline),
      resume: () => parts.agent.askAbout(address, 'resumeSource', {}, deadline),
    };
    const read = await readChunks(walk, budget, deadline);
    if (!read) throw pageReplaced();
    const records = read.chunks.flatMap((chunk) => chunk.records);
    budget -= records.length;
    partial ||= read.partial;
    maskAddresses(records, parts.passwordNames);
    for (const source of buildSources(records, pages)) byKey.set(source.documentElement.key, source);
  }
  const documents = roots.flatMap(({ id, document }) => byKey.get(`${document.agent}:${id}`) ?? []);
  if (documents.length < roots.length && !partial) throw pageReplaced();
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
