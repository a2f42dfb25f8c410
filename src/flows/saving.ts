// Saves a session's recording in the output folder, and says what was made of it.
import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { pageText, quoted } from '../reading/render.ts';
import { saveOutput } from '../policy/files.ts';
import type { Session } from '../browser/session.ts';
import { compose, type Wishes } from './drafting/draft.ts';
import { FLOW_SUFFIX, flowText, parseFlow } from './flow-file.ts';
import { recordingOf } from './recording.ts';
import { fileNameOf } from './report.ts';
import { describeStep, maySave, parametersIn, type Step, valuesOf } from './steps.ts';

export function flowPathOf({ settings }: Session, name: string): string {
  return join(settings.outputDir, fileNameOf(name) + FLOW_SUFFIX);
}

/** The file may have been edited by hand, so it is kept. */
async function setAside(path: string): Promise<string | undefined> {
  if (!existsSync(path)) return undefined;
  let count = 1;
  while (existsSync(`${path}.${count}.old`)) count++;
  await rename(path, `${path}.${count}.old`);
  return `The earlier file is kept as ${path}.${count}.old.`;
}

export async function saveFlow(session: Session, wishes: Wishes): Promise<{ data: object; text: string }> {
  const { secrets, settings } = session;
  const recording = recordingOf(session).earlier ?? recordingOf(session);
  const isSet = (variable: string): boolean => secrets.secretNames().includes(variable);
  const { flow, numbers, variables, notes } = compose(recording, wishes, {
    isFree: (variable, password) => !isSet(variable) || secrets.maskNamed(password) === `$${variable}`,
    mask: (text) => secrets.maskNamed(text),
  });
  const content = flowText(flow);
  parseFlow(content, 'The flow');
  const kept = await setAside(flowPathOf(session, flow.name));
  const path = await saveOutput(settings, flowPathOf(session, flow.name), content);
  recording.jobEnds.add(recording.taken.length);

  const line = (step: Step, index: number): string => {
    const typed = parametersIn(valuesOf(step)).map((name) => `{{${name}}}`);
    return `${numbers[index]} ${pageText(describeStep(step), 160)}${typed.length > 0 ? ` = ${pageText(typed.join(', '))}` : ''}`;
  };
  const once = flow.once.map(line);
  const eachRow = flow.each_row.map(
    (step, index) => line(step, once.length + index) + (maySave(flow.each_row, index) ? ' (may save)' : ''),
  );
  const unset = variables.filter((variable) => !isSet(variable));
  if (unset.length > 0)
    notes.unshift(
      `The password is not saved. Before a run, the person must set the variable ${unset.join(' and ')} to it.`,
    );
  if (kept) notes.push(kept);
  const columns = Object.keys(flow.parameters);
  const text = [
    `path: ${path}`,
    columns.length > 0 && `columns: ${pageText(columns.join(', '))}`,
    flow.expect_text && `expect_text: ${quoted(flow.expect_text, 200)}`,
    ...notes.map((note) => `note: ${note}`),
    'once:',
    ...once.map((step) => `  ${step}`),
    'each row:',
    ...eachRow.map((step) => `  ${step}`),
    'The example itself is done already: leave it out of the data file.',
  ];
  return {
    data: {
      path,
      name: flow.name,
      parameters: columns,
      expect_text: flow.expect_text,
      secrets: variables,
      notes,
      once,
      each_row: eachRow,
    },
    text: text.filter(Boolean).join('\n'),
  };
}
