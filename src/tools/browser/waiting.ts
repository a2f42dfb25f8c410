import { z } from 'zod';
import { nameOf } from '../../reading/controls/names.ts';
import { pageText } from '../../reading/render.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { LOAD_STATES, waitFor as waitForCondition } from '../../actions/conditions.ts';
import { checkStableTime, WAIT_SECONDS, waitForText, waitUntilReady } from '../../actions/waiting.ts';
import { snapshotAnswer } from '../reading/snapshot-answer.ts';
import { defineTool, integer } from '../tool.ts';

const seconds = integer(1, 30).default(WAIT_SECONDS);
const condition = z.string().min(1).max(4000).optional();

export const waitText = defineTool({
  name: 'browser_wait_text',
  description: 'Wait until a text appears or goes, and return a snapshot. A time-out is an error.',
  effect: 'read',
  core: true,
  input: { text: z.string().min(1).max(4000).describe('Case-sensitive'), seconds, gone: z.boolean().default(false) },
  extraMs: (args) => args.seconds * 1000,
  run: async ({ text, ...wait }, context) =>
    snapshotAnswer(context, await waitForText(context.session.tab(context.call), text, wait)),
});

export const waitReady = defineTool({
  name: 'browser_wait_ready',
  description: 'Wait until the page has loaded and stopped changing. A time-out is not an error: check "ready".',
  effect: 'read',
  input: {
    seconds,
    stable_seconds: z.number().min(0.25).max(30).default(1),
    include_frames: z.boolean().default(true),
  },
  extraMs: (args) => args.seconds * 1000,
  async run({ seconds, stable_seconds: stableSeconds, include_frames: includeFrames }, { session, call }) {
    checkStableTime(stableSeconds, seconds);
    const { ready, counts, elapsedMs } = await waitUntilReady(session.tab(call), {
      seconds,
      stableSeconds,
      includeFrames,
    });
    return {
      data: {
        ...(counts && {
          complete: counts.complete,
          documents: counts.documents,
          skipped_frames: counts.skippedFrames,
          elements: counts.elements,
        }),
        ready,
        timed_out: !ready,
        elapsed_seconds: Math.round(elapsedMs / 10) / 100,
        note: 'A quiet page may still be waiting for data. browser_wait_text is surer.',
      },
    };
  },
});

export const waitFor = defineTool({
  name: 'browser_wait_for',
  description: 'Wait for one condition, in any frame, and return what changed. A time-out is an error.',
  effect: 'read',
  added: true,
  input: {
    selector: condition.describe('CSS'),
    text: condition,
    state: z.enum(LOAD_STATES).optional(),
    script: condition.describe('Until truthy. Needs --allow-script'),
    person: z.boolean().optional().describe('Until the person has answered a login, captcha or credential prompt'),
    gone: z.boolean().default(false).describe('Wait for the opposite'),
    include_hidden: z.boolean().default(false).describe('A hidden match of selector counts'),
    seconds,
  },
  extraMs: (args) => args.seconds * 1000,
  offDesktop: ({ person }) => !!person,
  async run({ include_hidden: includeHidden, ...condition }, { session, call }) {
    const { matches: found, total } = await waitForCondition(session, call, { ...condition, includeHidden });
    if (condition.person)
      return { data: { met: true }, text: 'met: no login form, captcha or credential prompt is showing' };
    const matches = found.map(({ ref, tag, element }) => ({
      ref,
      tag,
      role: (element && roleOf(element)) ?? tag,
      label: element ? nameOf(element).text : '',
    }));
    const lines = matches.map(({ ref, role, label }) =>
      `  ${ref ? `[${ref}]` : 'hidden'} ${role} ${pageText(label)}`.trimEnd(),
    );
    const heading = total > 0 ? `met: ${total} match${total === 1 ? '' : 'es'}` : 'met';
    return { data: { met: true, ...(condition.selector && { matches, total }) }, text: [heading, ...lines].join('\n') };
  },
});
