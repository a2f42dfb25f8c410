// The state of each document in a window, without its content. It is cheap, so every wait polls it.
import type { Deadline } from '../../common/deadline.ts';
import { EngineFailure, failedAs } from '../../engines/engine.ts';
import type { DocumentFacts } from '../../page/protocol.ts';
import { documentsOf, keyOf } from '../../reading/tree.ts';
import { type FrameHop, MAX_FRAME_DEPTH } from '../page-agent-client.ts';
import type { CaptureParts } from './capture.ts';
import type { View } from './views.ts';
import { blockedOriginOf } from '../../policy/origins.ts';

export interface FrameStatus extends DocumentFacts {
  key: string;
  /** The frames that lead to it; empty for the top document. */
  frames: FrameHop[];
  elements: number;
  /** How many of its frames were not entered. */
  skipped: number;
}

/** The top document comes first. */
export type PageStatus = [FrameStatus, ...FrameStatus[]];

export type Baseline = Map<string, Pick<DocumentFacts, 'revision' | 'departures' | 'readyState' | 'requests'>>;

export type StatusParts = Pick<CaptureParts, 'agent' | 'settings' | 'hiddenValues'>;

export interface StatusOptions {
  countElements?: boolean;
  sameOriginOnly?: boolean;
}

async function statusBehind(
  parts: StatusParts,
  entry: FrameHop[],
  options: StatusOptions,
  deadline: Deadline,
): Promise<FrameStatus[]> {
  const answer = await parts.agent.ask(entry, 'status', { count: !!options.countElements }, deadline);
  if (!answer) return [];
  const { agent } = answer;
  const routes = new Map<number, FrameHop[]>();
  const statuses: FrameStatus[] = [];
  for (const { frame, parent, foreign, ...facts } of answer.value) {
    const above = routes.get(parent);
    const frames = above ? [...above, { agent, id: frame, depth: above.length - entry.length }] : entry;
    routes.set(facts.id, frames);
    const status = { ...facts, key: `${agent}:${facts.id}`, frames, skipped: foreign.length };
    statuses.push(status);
    parts.hiddenValues.noteAddress(facts.url);
    const isBlocked = blockedOriginOf(parts.settings.allowedOrigins, facts.url) !== null;
    if (options.sameOriginOnly || isBlocked || frames.length >= MAX_FRAME_DEPTH) continue;
    for (const id of foreign) {
      const route = [...frames, { agent, id, depth: frames.length - entry.length }];
      const inner = await statusBehind(parts, route, options, deadline).catch((error: unknown) => {
        if (failedAs(error, 'moved', 'script', 'other')) return [];
        throw error;
      });
      if (inner.length > 0) status.skipped--;
      statuses.push(...inner);
    }
  }
  return statuses;
}

export async function pageStatus(
  parts: StatusParts,
  window: string,
  deadline: Deadline,
  options: StatusOptions = {},
): Promise<PageStatus> {
  await parts.agent.useWindow(window, deadline);
  const [top, ...rest] = await statusBehind(parts, [], options, deadline);
  if (!top) throw new EngineFailure('moved', { is: 'noPageYet' }, true);
  return [top, ...rest];
}

export function baselineOf(frames: FrameStatus[]): Baseline {
  return new Map(frames.map((status) => [status.key, status]));
}

export function baselineOfView(view: View | undefined): Baseline {
  return new Map((view ? documentsOf(view.top) : []).map((document) => [keyOf(document), document]));
}

/** Differs whenever a document has been replaced or its markup has changed. */
export function signatureOf(baseline: Baseline): string {
  return [...baseline]
    .map(([key, { revision }]) => `${key}@${revision}`)
    .sort()
    .join();
}
