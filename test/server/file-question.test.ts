// The question about a file outside the allowed folders, by way of a flow's file, which needs no browser.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ElicitRequestSchema, type ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, serverForTest } from '../support/server.ts';

test('only a ticked box allows the file', async () => {
  const flow = join(scratch(), 'job.flow.json');
  writeFileSync(flow, 'not a flow');
  const client = new Client({ name: 'asks', version: '1' }, { capabilities: { elicitation: {} } });
  const forms: unknown[] = [];
  let answer: ElicitResult;
  client.setRequestHandler(ElicitRequestSchema, ({ params }) => (forms.push((params as any).requestedSchema), answer));
  const caller = await serverForTest(['--files-from', scratch()], { client });
  const refusing: ElicitResult[] = [
    { action: 'accept' },
    { action: 'accept', content: {} },
    { action: 'accept', content: { allow: false } },
    { action: 'decline', content: { allow: true } },
  ];
  for (answer of refusing) await caller.refusal('POLICY', 'browser_run_flow', { flow });
  answer = { action: 'accept', content: { allow: true } };
  await caller.refusal('INVALID_ARGUMENT', 'browser_run_flow', { flow });
  expect(forms[0]).toEqual({
    type: 'object',
    properties: { allow: { type: 'boolean', title: 'Allow' } },
    required: ['allow'],
  });
});
