import { existsSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { z } from 'zod';
import { Deadline } from '../common/deadline.ts';
import { ToolError } from '../common/errors.ts';
import type { Settings } from '../common/settings.ts';
import { TIMES } from '../common/times.ts';
import type { Draft } from '../flows/drafting/draft.ts';
import { describeStep, maySave, parametersIn, type Step, valuesOf } from '../flows/steps.ts';
import { checkShare, checkSource, existingFile } from '../policy/files.ts';
import { pageText, quoted } from '../reading/render.ts';
import { summaryText, tallyText } from '../wording/batch.ts';
import { word } from '../wording/index.ts';
import { toolNameOf } from './deeds.ts';
import { type Answer, type Context, defineTool, integer } from './tool.ts';

const lines = z.array(integer(1, 10_000_000)).max(1000).optional();

function examplesOf(given: Record<string, unknown>): Record<string, string> {
  const entries = Object.entries(given).map(([name, example]) => {
    if (/^(string|number|boolean)$/.test(typeof example) && String(example).length <= 4000)
      return [name, String(example)];
    throw new ToolError(
      'INVALID_ARGUMENT',
      `parameters.${name.slice(0, 100)} must be the text that was typed, of at most 4000 characters.`,
    );
  });
  if (entries.length > 200) throw new ToolError('INVALID_ARGUMENT', 'parameters must have at most 200 names.');
  return Object.fromEntries(entries) as Record<string, string>;
}

function savedAnswer({ path, flow, numbers, variables, ...draft }: Draft & { path: string }): Answer {
  const line = (step: Step, index: number): string => {
    const typed = parametersIn(valuesOf(step)).map((name) => `{{${name}}}`);
    return `${numbers[index]} ${pageText(describeStep(step), 160)}${typed.length > 0 ? ` = ${pageText(typed.join(', '))}` : ''}`;
  };
  const once = flow.once.map(line);
  const eachRow = flow.each_row.map(
    (step, index) => line(step, once.length + index) + (maySave(flow.each_row, index) ? ' (may save)' : ''),
  );
  const { name, expect_text } = flow;
  const parameters = Object.keys(flow.parameters);
  const notes = draft.notes.map((note) => word(note));
  const text = [
    `path: ${path}`,
    parameters.length > 0 && `columns: ${pageText(parameters.join(', '))}`,
    expect_text && `expect_text: ${quoted(expect_text, 200)}`,
    ...notes.map((note) => `note: ${note}`),
    'once:',
    ...once.map((step) => `  ${step}`),
    'each row:',
    ...eachRow.map((step) => `  ${step}`),
    'The example itself is done already: leave it out of the data file.',
  ];
  return {
    data: { path, name, parameters, expect_text, secrets: variables, notes, once, each_row: eachRow },
    text: text.filter(Boolean).join('\n'),
  };
}

export const saveFlow = defineTool({
  name: 'browser_save_flow',
  description:
    'After doing a job once, save the actions since browser_start as a flow, to repeat for each row of a data file. Returns its path and numbered steps.',
  effect: 'browse',
  added: true,
  offDesktop: true,
  input: {
    name: z.string().trim().min(1).max(100),
    parameters: z
      .looseObject({})
      .optional()
      .describe('Each column name with the example that was typed, chosen or clicked'),
    expect_text: z.string().trim().min(1).max(1000).optional().describe('Appears when a row was saved'),
    repeat_from: integer(1, 1000).optional().describe('The first step done for each row. Default: after the login'),
    skip: z.array(integer(1, 1000)).max(1000).optional().describe('Steps to leave out'),
  },
  async run({ name, parameters = {}, expect_text: expectText, repeat_from: repeatFrom, skip }, context) {
    const { session, recorder, call } = context;
    const saving = await import('../flows/saving.ts');
    const options = { name, parameters: examplesOf(parameters), expectText, repeatFrom, skip };
    return savedAnswer(await saving.saveFlow(session, recorder.toSave(session), options, call.client));
  },
});

/** What is in these files reaches a site as an upload does, so they come from the same folders. */
async function admitted({ settings, call }: Context, path: string, isOurs = false): Promise<string> {
  checkShare(settings, path);
  const file = await existingFile(resolve(path));
  if (!isOurs) await checkSource(settings, call.client, file, 'loaded', { is: 'mayRunFlowWith', file });
  return file;
}

/** For the row that is under way when the call's time is used, and for a start and a login before it. */
function graceMs(settings: Settings): number {
  return settings.launchMs + settings.timeoutMs * 4;
}

export const runFlow = defineTool({
  name: 'browser_run_flow',
  description:
    'Run a saved flow for each row of a CSV, TSV, xlsx or xls file, saving real data. No row is sent twice: if it ends INCOMPLETE, call again to resume. Any other call stops it.',
  effect: 'act',
  added: true,
  // Each of its steps takes the desktop for itself.
  offDesktop: true,
  input: {
    flow: z.string().min(1).max(4000).describe('Name or path'),
    data: z.string().min(1).max(4000).optional().describe('Absolute path. Its header names the parameters'),
    dry_run: z.boolean().optional().describe('Check and count, sending nothing'),
    seconds: integer(1, 3600).default(40).describe('Begin no row after this long'),
    batch: z.string().min(1).max(200).optional().describe("Default: the flow's name and the file's path"),
    new_batch: z.boolean().optional().describe('The file now holds other rows'),
    mark_done: lines.describe('Lines in doubt that the person found saved'),
    resend: lines.describe('Lines in doubt that the person found missing'),
    round: integer(1, 1000).optional().describe('Only when an answer asks for it'),
    encoding: z.string().max(40).optional(),
    sheet: z.string().max(200).optional(),
  },
  extraMs: ({ seconds }, settings) => TIMES.askingPerson * 2 + seconds * 1000 + graceMs(settings) + settings.timeoutMs,
  async run(args, context) {
    const { session, settings, call, superseded } = context;
    const time = new Deadline(args.seconds * 1000);
    const [{ readFlow }, { flowPathOf }, { replay }] = await Promise.all([
      import('../flows/flow-file.ts'),
      import('../flows/saving.ts'),
      import('../flows/replay.ts'),
    ]);
    const path = isAbsolute(args.flow) || args.flow.endsWith('.json') ? args.flow : flowPathOf(session, args.flow);
    if (path !== args.flow && !existsSync(path))
      throw new ToolError(
        'INVALID_ARGUMENT',
        `No flow of that name is saved in ${settings.outputDir}. Give its path, or call browser_save_flow.`,
      );
    const flow = await readFlow(await admitted(context, path, dirname(path) === settings.outputDir));
    const data = args.data && (await admitted(context, args.data));

    // A cancelled call still sees a save through, since stopping there would leave the row in doubt.
    const abort = AbortSignal.timeout(args.seconds * 1000 + graceMs(settings));
    const unwanted = [call.deadline.signal, superseded].filter((signal) => !!signal);
    const stop = AbortSignal.any([abort, ...unwanted]);
    const { batch, new_batch: newBatch, dry_run: dryRun, mark_done: markDone, resend, round, encoding, sheet } = args;
    const request = { flow, data, batch, newBatch, dryRun, markDone, resend, round, encoding, sheet };
    const summary = await replay(request, {
      session,
      stop,
      abort,
      time,
      client: call.client,
      logName: toolNameOf,
      onAction({ call: { sent } }) {
        context.recorder.current(session).interrupt();
        if (call.sent !== 'yes' && sent !== 'no') call.markSent(sent);
      },
      word: (outcome) => word(outcome, 'person'),
      report: (tally) => context.report?.(`${tallyText(tally)}, of ${tally.total}`),
    });
    if (!dryRun && unwanted.some(({ aborted }) => aborted)) session.carry({ is: 'batchStopped', tally: summary });
    return { data: summary, text: summaryText(summary, 'agent') };
  },
});
