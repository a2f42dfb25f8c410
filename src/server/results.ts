// The one place where an answer or an error becomes what the client receives, and where its size is capped.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Failure } from '../common/errors.ts';
import { toJson } from '../common/json.ts';
import type { Settings } from '../common/settings.ts';
import { defang, pageText } from '../reading/render.ts';
import { byteLength, shorten } from '../reading/text.ts';
import type { CallResult } from '../actions/run-call.ts';
import type { Call } from '../browser/call.ts';
import { shortenHandles } from '../browser/handles.ts';
import type { Session } from '../browser/session.ts';
import type { Answer } from '../tools/tool.ts';
import { explain, word } from '../wording/index.ts';
import { type AnswerMask, maskFor } from './masking.ts';

type Content = CallToolResult['content'];
type Aside = { notices: string[]; late: Call['late'] };

export interface Rendering {
  session: Session;
  tool: string;
  args: unknown;
  earlierWindows: string[];
}

function cutNote(bytes: number): string {
  return `cut: the answer was over ${bytes} bytes. Ask for less, with limit or root_ref.`;
}

function capText(text: string, bytes: number): string {
  if (byteLength(text) <= bytes) return text;
  const kept = Buffer.from(text).subarray(0, bytes - cutNote(bytes).length - 4);
  return `${kept.toString().replace(/\ufffd+$/, '')}\n${cutNote(bytes)}`;
}

/** Tools page their own content. This is for what a page can make long besides, and it keeps the JSON whole. */
function capJson(data: object, bytes: number): string {
  let text = toJson(data);
  for (let length = 2000; byteLength(text) > bytes; length = Math.ceil(length / 2)) {
    const trim = (value: unknown): unknown => {
      if (typeof value === 'string') return shorten(value, Math.max(length, 40));
      if (Array.isArray(value)) return value.slice(0, length).map(trim);
      return value && typeof value === 'object'
        ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, trim(item)]))
        : value;
    };
    text = toJson({ ...(trim(data) as object), cut: cutNote(bytes) });
  }
  return text;
}

function dataLines(data: object): string[] {
  const inline = (value: unknown): string => (typeof value === 'string' ? pageText(value) : pageText(toJson(value)));
  return Object.entries(data).flatMap(([key, value]: [string, unknown]) => {
    if (value === undefined) return [];
    const isList = Array.isArray(value) && value.some((item) => typeof item === 'object');
    return isList ? [`${key}:`, ...value.map((item) => `  ${inline(item)}`)] : [`${key}: ${inline(value)}`];
  });
}

function asideLines({ notices, late }: Aside): string[] {
  const changes = late ? ['changed since the last answer:', ...late.lines, ''] : [];
  return [...notices.map((notice) => `notice: ${notice}`), ...changes];
}

function asideKeys({ notices, late }: Aside): object {
  return { ...(notices.length > 0 && { notices }), ...(late && { late_changes: late.changes }) };
}

function asContent(text: string): Content {
  return [{ type: 'text', text }];
}

/** Made before the call runs, so that it knows the windows that the call may close. */
export function renderingFor(session: Session, { name, args }: { name: string; args: unknown }): Rendering {
  return { session, tool: name, args, earlierWindows: session.browser?.windows.nameable ?? [] };
}

function masked(answer: Answer, mask: AnswerMask): Answer {
  return 'png' in answer ? answer : { data: mask(answer.data), text: mask(answer.text) };
}

function answerContent(answer: Answer, aside: Aside, { output, classicTools, answerBytes }: Settings): Content {
  if ('png' in answer) {
    const image = { type: 'image', data: answer.png, mimeType: 'image/png' } as const;
    const told =
      output === 'json' ? capJson(asideKeys(aside), answerBytes) : capText(asideLines(aside).join('\n'), answerBytes);
    return classicTools || asideLines(aside).length === 0 ? [image] : [image, ...asContent(told)];
  }
  if (output === 'json')
    return asContent(
      classicTools ? toJson(answer.data, 2) : capJson({ ...asideKeys(aside), ...answer.data }, answerBytes),
    );
  const text = [...asideLines(aside), answer.text ?? dataLines(answer.data).join('\n')].join('\n');
  return asContent(classicTools ? text : capText(text, answerBytes));
}

function errorText({ code, sent }: Failure, said: string, aside: Aside, { session, tool }: Rendering): string {
  const message = defang(said.replace(/[\r\n\u0085\u2028\u2029]+/g, ' '));
  const { classicTools, output, answerBytes } = session.settings;
  if (classicTools) return `Error executing tool ${tool}: ${message}`;
  return output === 'json'
    ? capJson({ error: { code, sent, message }, ...asideKeys(aside) }, answerBytes)
    : capText([`error ${code} (sent: ${sent}): ${message}`, ...asideLines(aside)].join('\n').trimEnd(), answerBytes);
}

/** Everything is masked before it is cut or escaped. A call that was refused at once has no `call`. */
export function render(
  ended: CallResult<Answer> | { call?: never; failure: Failure },
  rendering: Rendering,
): CallToolResult {
  const { secrets, settings, browser } = rendering.session;
  const mask = maskFor(secrets, rendering.args, browser?.hiddenValues);
  const { notices = [], late } = ended.call ?? {};
  const aside = mask({
    notices: notices.map((notice) => word(notice)),
    late: late ? { lines: late.lines, changes: late.changes } : null,
  });
  const content = ended.failure
    ? asContent(errorText(ended.failure, mask(explain(ended.failure)), aside, rendering))
    : answerContent(masked(ended.result, mask), aside, settings);
  const isForReading = settings.output === 'text' && !settings.classicTools;
  const handles = isForReading ? [...rendering.earlierWindows, ...(browser?.windows.nameable ?? [])] : [];
  return {
    content: content.map((part) =>
      part.type === 'text' ? { ...part, text: shortenHandles(part.text, handles) } : part,
    ),
    ...(ended.failure && { isError: true }),
  };
}
