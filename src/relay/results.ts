// What the client receives: Lightpanda's own result, without secrets and within the cap, or an error in our form.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Failure } from '../common/errors.ts';
import type { Mask } from '../common/log-files.ts';
import type { Settings } from '../common/settings.ts';
import { explain } from '../wording/index.ts';

const MAX_BYTES = 24_000;
const MAX_MESSAGE = 2000;
const CUT = `\ncut: the answer was over ${MAX_BYTES} bytes. Ask for less, with selector, backendNodeId or maxDepth.`;

function masked(value: unknown, mask: Mask): unknown {
  if (typeof value === 'string') return mask(value);
  if (Array.isArray(value)) return value.map((item) => masked(item, mask));
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, masked(item, mask)]));
}

/** Lightpanda writes `name=value; domain=...` for each cookie. A line of any other form may hold a value anywhere. */
function withoutCookieValue(line: string): string {
  const [, name, attributes] = /^([^=;]*)=[^;]*(; domain=.*)$/.exec(line) ?? [];
  if (attributes) return `${name}=***${attributes}`;
  return /^(No (cookies|current page)\b[^;]*)?$/.test(line) ? line : '***';
}

export function withoutCookieValues({ content, isError }: CallToolResult): CallToolResult {
  const texts = content.flatMap((block) => (block.type === 'text' ? [block.text] : []));
  const text = texts.join('\n').split('\n').map(withoutCookieValue).join('\n');
  return { content: [{ type: 'text', text }], isError };
}

/** Notices come last, so that the first block is always Lightpanda's. */
export function passOn(result: CallToolResult, notices: string[], mask: Mask): CallToolResult {
  const told = notices.map((notice) => ({ type: 'text', text: `notice: ${notice}` }) as const);
  let room = MAX_BYTES - CUT.length - told.reduce((bytes, { text }) => bytes + Buffer.byteLength(text), 0);
  const content = result.content.flatMap<CallToolResult['content'][number]>((block) => {
    if (block.type === 'resource' && 'text' in block.resource)
      return [{ ...block, resource: { ...block.resource, text: mask(block.resource.text) } }];
    if (block.type !== 'text') return [block];
    if (room < 0) return [];
    const bytes = Buffer.from(mask(block.text));
    const kept = bytes.subarray(0, room).toString();
    room -= bytes.length;
    return [{ ...block, text: room < 0 ? kept.replace(/\ufffd+$/, '') + CUT : kept }];
  });
  const structured = result.structuredContent && (masked(result.structuredContent, mask) as Record<string, unknown>);
  return { ...result, content: [...content, ...told], ...(structured && { structuredContent: structured }) };
}

export function failure(error: Failure, notices: string[], mask: Mask, { output }: Settings): CallToolResult {
  const { code, sent } = error;
  const message = mask(explain(error))
    .replace(/[\r\n\u0085\u2028\u2029]+/g, ' ')
    .slice(0, MAX_MESSAGE);
  const text =
    output === 'json'
      ? JSON.stringify({ error: { code, sent, message }, ...(notices.length > 0 && { notices }) })
      : [`error ${code} (sent: ${sent}): ${message}`, ...notices.map((notice) => `notice: ${notice}`)].join('\n');
  return { content: [{ type: 'text', text }], isError: true };
}
