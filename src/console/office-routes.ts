// The routes of the person's half: whether the PC is ready, the jobs, and their batches.
import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { basename } from 'node:path';
import { z } from 'zod';
import type { Session } from '../browser/session.ts';
import { Deadline } from '../common/deadline.ts';
import { TIMES } from '../common/times.ts';
import type { Recorder } from '../flows/recorder.ts';
import { fromCsv } from '../tables/write-csv.ts';
import { blankXlsx, lossesIn, toXlsx } from '../tables/write-xlsx.ts';
import { type BatchAction, type LanguageCode, PAGE_BATCHES } from './answers.ts';
import { Batches } from './batches/batches.ts';
import type { OpenBatch } from './batches/open-batch.ts';
import { badRequest, HttpError, readJson } from './guard.ts';
import { Jobs } from './jobs.ts';
import { ReadinessCheck } from './readiness.ts';
import { Content, numberIn, type Routes, textIn } from './routes.ts';

const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

const text = z.string().min(1).max(1000);
const lines = z.array(z.int().min(1)).min(1);
const ACTION = z.strictObject({
  revision: z.int(),
  attach: z.boolean().optional(),
  action: z.discriminatedUnion('do', [
    z.strictObject({ do: z.literal('check'), sheet: text.optional(), encoding: text.optional() }),
    z.strictObject({ do: z.enum(['renew', 'go_on', 'again']) }),
    z.strictObject({ do: z.enum(['rehearse', 'run']) }),
    z.strictObject({ do: z.enum(['mark_done', 'resend']), lines }),
    z.strictObject({ do: z.literal('look_up'), lines, job: text }),
  ]) satisfies z.ZodType<BatchAction>,
});
const SECRET = z.strictObject({ name: text, value: text });

async function bodyAs<Body>(schema: z.ZodType<Body>, request: IncomingMessage): Promise<Body> {
  const { data, error } = schema.safeParse(await readJson(request));
  if (error) throw badRequest(z.prettifyError(error));
  return data;
}

function oneOf<Value extends string>(url: URL, name: string, values: [Value, ...Value[]]): Value {
  const value = (textIn(url, name) || values[0]) as Value;
  if (values.includes(value)) return value;
  throw badRequest(`${name} must be one of ${values.join(', ')}.`);
}

const languageIn = (url: URL): LanguageCode => oneOf(url, 'lang', ['en', 'zh', 'ja']);

async function fileAt(path: string | undefined): Promise<Buffer> {
  const bytes = path && (await readFile(path).catch(() => null));
  if (!bytes) throw new HttpError(404, 'NOT_FOUND', 'There is no such file.');
  return bytes;
}

/** As CSV where a workbook would cut a cell. */
async function resultsAt(path: string | undefined, format: 'xlsx' | 'csv'): Promise<Content> {
  const csv = await fileAt(path);
  const [header, ...rows] = format === 'xlsx' ? await fromCsv(csv) : [];
  if (!header || lossesIn(rows).length > 0) return new Content('text/csv; charset=utf-8', csv, basename(path!));
  return new Content(XLSX, await toXlsx(header, rows, true), `${basename(path!, '.csv')}.xlsx`);
}

function jobRoutes(jobs: Jobs, { secrets }: Session): Routes {
  return {
    '/api/jobs': ['GET', async ({ url }) => ({ folder: jobs.folder, jobs: await jobs.list(languageIn(url)) })],
    '/api/job/workbook': [
      'GET',
      async ({ url }) => {
        const { parameters } = await jobs.flowOf(textIn(url, 'job'));
        return new Content(XLSX, await blankXlsx(Object.keys(parameters)), `${textIn(url, 'job')}.xlsx`);
      },
    ],
    '/api/secret': [
      'POST',
      async ({ request }) => {
        const { name, value } = await bodyAs(SECRET, request);
        const needed = (await jobs.list('en')).flatMap((job) => job.secrets);
        if (!needed.some((secret) => secret.name === name)) throw badRequest('No job needs a secret of that name.');
        secrets.give(name, value);
        return {};
      },
    ],
  };
}

function batchRoutes(batches: Batches): Routes {
  const at = (url: URL): OpenBatch => batches.get(textIn(url, 'id'));
  const view = (batch: OpenBatch, url: URL): object =>
    batch.view(languageIn(url), oneOf(url, 'filter', ['all', 'problems', 'doubts']), numberIn(url, 'offset', 0));
  return {
    '/api/batches': [
      'GET',
      async ({ url }) => {
        const all = await batches.entries(textIn(url, 'search'), textIn(url, 'unfinished') === 'true');
        const [offset, { running }] = [numberIn(url, 'offset', 0), batches];
        const current = running && { id: running.id, job: running.request.flow.name };
        return { batches: all.slice(offset, offset + PAGE_BATCHES), total: all.length, running: current };
      },
    ],
    '/api/batch': ['GET', async ({ url }) => view(at(url), url)],
    '/api/batch/open': [
      'POST',
      async ({ url }) => {
        const [job, language] = [textIn(url, 'job'), languageIn(url)];
        return view(await (job ? batches.openJob(job, language) : batches.open(textIn(url, 'id'), language)), url);
      },
    ],
    '/api/batch/file': [
      'POST',
      async ({ url, request }) => {
        const [job, name, language] = [textIn(url, 'job'), textIn(url, 'name'), languageIn(url)];
        if (!name) throw badRequest("name must be the file's.");
        const batch = job
          ? batches.upload(request, job, name, language)
          : batches.replace(request, at(url), name, language);
        return view(await batch, url);
      },
    ],
    '/api/batch/act': [
      'POST',
      async ({ url, request }) => {
        const { action, ...asking } = await bodyAs(ACTION, request);
        batches.act(at(url), action, { ...asking, language: languageIn(url) });
        return view(at(url), url);
      },
    ],
    '/api/batch/stop': ['POST', async ({ url }) => (at(url).stop(), view(at(url), url))],
    '/api/batch/picture': [
      'GET',
      async ({ url }) => {
        const [line, { picture, table }] = [numberIn(url, 'line', 0), at(url)];
        return new Content('image/png', (!line && picture) || (await fileAt(table.at(line)?.picture)));
      },
    ],
    '/api/batch/results': [
      'GET',
      async ({ url }) => {
        const ledger = textIn(url, 'ledger');
        const results = ledger ? await batches.resultsOf(ledger) : at(url).results;
        return resultsAt(results, oneOf(url, 'format', ['xlsx', 'csv']));
      },
    ],
  };
}

export function openOffice(
  session: Session,
  recorder: Recorder,
): { routes: Routes; requireIdle: () => void; close(): Promise<void> } {
  const [jobs, readiness] = [new Jobs(session), new ReadinessCheck(session)];
  const batches = new Batches({ session, recorder, jobs });
  return {
    routes: {
      '/api/ready': ['GET', async ({ url }) => readiness.view(languageIn(url))],
      '/api/ready/check': ['POST', async ({ url }) => (readiness.begin(), readiness.view(languageIn(url)))],
      ...jobRoutes(jobs, session),
      ...batchRoutes(batches),
    },
    requireIdle: () => batches.requireIdle(),
    async close() {
      readiness.close();
      await new Deadline(session.settings.timeoutMs + TIMES.shutdown).race(batches.close());
    },
  };
}
