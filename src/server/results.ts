// The one place where an answer or an error becomes what the client receives, and where its size is capped.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Failure } from '../common/errors.ts';
import { toJson } from '../common/json.ts';
import type { Settings } from '../common/settings.ts';
import { defang, pageText } from '../reading/render.ts';
import { byteLength, shorten } from '../reading/text.ts';
import type { Call } from '../browser/call.ts';
import { type Answer, MAX_RESULT_BYTES } from '../tools/tool.ts';
import { explain, word } from '../wording/index.ts';
import { type Mask, UNMASKED } from './masking.ts';

type Told = Pick<Call, 'notices' | 'late'>;
type Aside = { notices: string[]; late: Call['late'] };

const CUT = `cut: the answer was over ${MAX_RESULT_BYTES} bytes. Ask for less, with limit or root_ref.`;

function capText(text: string): string {
  if (byteLength(text) <= MAX_RESULT_BYTES) return text;
  const kept = Buffer.from(text).subarray(0, MAX_RESULT_BYTES - CUT.length - 4);
  return `${kept.toString().replace(/\ufffd+$/, '')}\n${CUT}`;
}

/** Tools page their own content. This is for what a page can make long besides, and it keeps the JSON whole. */
function capJson(data: object): string {
  let text = toJson(data);
  for (let length = 2000; byteLength(text) > MAX_RESULT_BYTES; length = Math.ceil(length / 2)) {
    const trim = (value: unknown): unknown => {
      if (typeof value === 'string') return shorten(value, Math.max(length, 40));
      if (Array.isArray(value)) return value.slice(0, length).map(trim);
      return value && typeof value === 'object'
        ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, trim(item)]))
        : value;
    };
    text = toJson({ ...(trim(data) as object), cut: CUT });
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

function textResult(text: string): CallToolResult {
  return { content: [{ type: 'text', text }] };
}

function maskAside({ notices, late }: Told, mask: Mask): Aside {
  return mask({
    notices: notices.map((notice) => word(notice)),
    late: late && { lines: late.lines, changes: late.changes },
  });
}

/** Masked before it is cut or escaped. */
export function renderAnswer(given: Answer, told: Told, settings: Settings, mask = UNMASKED): CallToolResult {
  const answer = 'png' in given ? given : { data: mask(given.data), text: mask(given.text) };
  return renderMasked(answer, maskAside(told, mask), settings);
}

function renderMasked(answer: Answer, aside: Aside, { output, classicTools }: Settings): CallToolResult {
  if ('png' in answer) {
    const image = { type: 'image', data: answer.png, mimeType: 'image/png' } as const;
    const told = output === 'json' ? capJson(asideKeys(aside)) : capText(asideLines(aside).join('\n'));
    return {
      content: classicTools || asideLines(aside).length === 0 ? [image] : [image, { type: 'text', text: told }],
    };
  }
  if (output === 'json')
    return textResult(classicTools ? toJson(answer.data, 2) : capJson({ ...asideKeys(aside), ...answer.data }));
  const text = [...asideLines(aside), answer.text ?? dataLines(answer.data).join('\n')].join('\n');
  return textResult(classicTools ? text : capText(text));
}

export function renderError(
  tool: string,
  error: Failure,
  told: Told,
  { output, classicTools }: Settings,
  mask = UNMASKED,
): CallToolResult {
  const { code, sent } = error;
  const aside = maskAside(told, mask);
  const message = defang(mask(explain(error)).replace(/[\r\n\u0085\u2028\u2029]+/g, ' '));
  const text = classicTools
    ? `Error executing tool ${tool}: ${message}`
    : output === 'json'
      ? capJson({ error: { code, sent, message }, ...asideKeys(aside) })
      : capText([`error ${code} (sent: ${sent}): ${message}`, ...asideLines(aside)].join('\n').trimEnd());
  return { ...textResult(text), isError: true };
}
