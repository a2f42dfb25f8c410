// The cheap look that waiting is made of.
import type { Deadline } from '../../common/deadline.ts';
import { EngineFailure, failedAs } from '../../engines/engine.ts';
import type { DocumentFacts } from '../../page/protocol.ts';
import { documentsOf, keyOf } from '../../reading/tree.ts';
import type { FrameHop } from '../page-agent-client.ts';
import type { Browser } from '../browser.ts';
import type { View } from './capture.ts';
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

const MAX_FRAME_DEPTH = 12;

export interface StatusOptions {
  countElements?: boolean;
  sameOriginOnly?: boolean;
}

async function beatsBehind(
  browser: Browser,
  entry: FrameHop[],
  options: StatusOptions,
  deadline: Deadline,
): Promise<FrameStatus[]> {
  const answer = await browser.agent.ask(entry, 'pulse', { count: !!options.countElements }, deadline);
  if (!answer) return [];
  const { agent } = answer;
  const routes = new Map<number, FrameHop[]>();
  const beats: FrameStatus[] = [];
  for (const { frame, parent, foreign, ...facts } of answer.value) {
    const above = routes.get(parent);
    const frames = above ? [...above, { agent, id: frame, depth: above.length - entry.length }] : entry;
    routes.set(facts.id, frames);
    const beat = { ...facts, key: `${agent}:${facts.id}`, frames, skipped: foreign.length };
    beats.push(beat);
    const isBarred = blockedOriginOf(browser.settings.allowedOrigins, facts.url) !== null;
    if (options.sameOriginOnly || isBarred || frames.length >= MAX_FRAME_DEPTH) continue;
    for (const id of foreign) {
      const route = [...frames, { agent, id, depth: frames.length - entry.length }];
      const inner = await beatsBehind(browser, route, options, deadline).catch((error: unknown) => {
        if (failedAs(error, 'moved', 'script', 'other')) return [];
        throw error;
      });
      if (inner.length > 0) beat.skipped--;
      beats.push(...inner);
    }
  }
  return beats;
}

export async function pageStatus(
  browser: Browser,
  window: string,
  deadline: Deadline,
  options: StatusOptions = {},
): Promise<PageStatus> {
  await browser.agent.useWindow(window, deadline);
  const [top, ...rest] = await beatsBehind(browser, [], options, deadline);
  if (!top) throw new EngineFailure('moved', 'The window has no page yet.', true);
  return [top, ...rest];
}

export function baselineOf(pulse: FrameStatus[]): Baseline {
  return new Map(pulse.map((beat) => [beat.key, beat]));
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
