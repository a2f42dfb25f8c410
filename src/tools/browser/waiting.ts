import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { nameOf } from '../../reading/controls/names.ts';
import { pageText } from '../../reading/render.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { LOAD_STATES, waitForScript, waitForSelector, waitForState } from '../../actions/conditions.ts';
import { waitForPerson } from '../../actions/handover.ts';
import { captureAndReport } from '../../browser/capture/resolve-refs.ts';
import { waitForText, waitUntilReady } from '../../actions/waiting.ts';
import { FIRST_PAGE, snapshotAnswer } from '../reading/snapshot-answer.ts';
import { defineTool, integer } from '../tool.ts';

const MAX_MATCHES = 10;

const seconds = integer(1, 30).default(10);
const condition = z.string().min(1).max(4000).optional();

export const waitText = defineTool({
  name: 'browser_wait_text',
  description: 'Wait until a text appears or goes, and return a snapshot. A time-out is an error.',
  effect: 'read',
  core: true,
  input: { text: z.string().min(1).max(4000).describe('Case-sensitive'), seconds, gone: z.boolean().default(false) },
  extraMs: (args) => args.seconds * 1000,
  async run(args, context) {
    await waitForText(context.session.requireBrowser(), context.call, args.text, args.gone, args.seconds);
    return snapshotAnswer(context, FIRST_PAGE, 'brief');
  },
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
  async run(args, { session, call }) {
    if (args.stable_seconds > args.seconds) {
      throw new ToolError(
        'INVALID_ARGUMENT',
        `stable_seconds must be between 0.25 and seconds, which is ${args.seconds}.`,
      );
    }
    const browser = session.requireBrowser();
    session.refs.expire();
    const readiness = await waitUntilReady(browser, call, args.seconds, args.stable_seconds, args.include_frames);
    return { data: { ...readiness, note: 'A quiet page may still be waiting for data. browser_wait_text is surer.' } };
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
  async run({ selector, text, state, script, person, gone, include_hidden: hidden, seconds }, { session, call }) {
    if ([selector, text, state, script, person || undefined].filter((given) => given !== undefined).length !== 1)
      throw new ToolError('INVALID_ARGUMENT', 'Give exactly one of selector, text, state, script and person.');
    if ((state || person) && gone) throw new ToolError('INVALID_ARGUMENT', 'gone does not go with state or person.');
    if (person) {
      await waitForPerson(session, call, seconds);
      return { data: { met: true }, text: 'met: no login form, captcha or credential prompt is showing' };
    }
    const browser = session.requireBrowser();
    const found = selector ? await waitForSelector(browser, call, selector, { gone, hidden, seconds }) : [];
    if (text) await waitForText(browser, call, text, gone, seconds);
    if (state) await waitForState(browser, call, state, seconds);
    if (script) await waitForScript(browser, call, script, gone, seconds);
    const matches = found.slice(0, MAX_MATCHES).map((match) => {
      const { tag, element } = match;
      return {
        ref: match.ref(),
        tag,
        role: (element && roleOf(element)) ?? tag,
        label: element ? nameOf(element).text : '',
      };
    });
    await captureAndReport(browser, call);
    const lines = matches.map(({ ref, role, label }) =>
      `  ${ref ? `[${ref}]` : 'hidden'} ${role} ${pageText(label)}`.trimEnd(),
    );
    const heading = found.length > 0 ? `met: ${found.length} match${found.length === 1 ? '' : 'es'}` : 'met';
    return {
      data: { met: true, ...(selector && { matches, total: found.length }) },
      text: [heading, ...lines].join('\n'),
    };
  },
});
