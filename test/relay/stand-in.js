// Stands in for `lightpanda mcp`: its tool names, protocol version and error codes, and faults on request. No SDK.
import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const { STAND_IN_JOURNAL, STAND_IN_FAULT = '', STAND_IN_GATE } = process.env;
const NAMES =
  `goto search getUrl markdown html links evaluate extract tree nodeDetails interactiveElements structuredData
  detectForms findElement consoleLogs getCookies getEnv click fill scroll hover press selectOption setChecked
  waitForSelector waitForScript waitForState save`.split(/\s+/);

const note = (entry) => appendFileSync(STAND_IN_JOURNAL, `${JSON.stringify(entry)}\n`);
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const text = (words, isError) => ({ result: { content: [{ type: 'text', text: words }], isError } });
const failure = (code, message) => ({ error: { code, message } });
const never = () => new Promise(() => setInterval(() => {}, 1000));

const names = STAND_IN_FAULT === 'drift' ? [...NAMES.filter((name) => name !== 'hover'), 'session_new'] : NAMES;
const tools = names.map((name) => ({
  name,
  description: `The stand-in's ${name}`,
  inputSchema: {
    type: 'object',
    properties: { selector: { type: ['string', 'null'], minLength: 1 } },
    additionalProperties: false,
  },
}));

let page = null;

async function call({ name, arguments: args }) {
  note({ call: name, args });
  if (name === 'goto') return text(`Navigated to ${(page = args.url)}`);
  if (name === 'save') return (writeFileSync(args.path, args.script), text('Saved'));
  if (name === 'getEnv') {
    const value = process.env[args.name];
    process.stderr.write(`read ${value}\n`);
    return text([value, encodeURIComponent(value), value.replace('&', '&amp;'), value.replace('_', '\\_')].join(' '));
  }
  if (name === 'getCookies') return text(args.jar);
  if (/evaluate|extract/.test(name)) return text(page ? 'ReferenceError: x is not defined' : 'FrameNotLoaded', true);
  if (!page) return failure(-32604, 'FrameNotLoaded');
  if (name === 'html') return text('订'.repeat(args.characters));
  switch (args.selector) {
    case '#crash':
      return process.stderr.write('panic: reached unreachable code\n', () => process.exit(134)) && never();
    case '#hang':
      process.on('SIGTERM', () => {});
      return never();
    case '#gate':
      while (!existsSync(STAND_IN_GATE)) await new Promise((resolve) => setTimeout(resolve, 20));
      return text('Clicked');
    case '#error':
      return failure(args.code, args.message);
    default:
      process.stdout.write('a stray line\n');
      return text(`${name} ${JSON.stringify(args)}`);
  }
}

function answer({ method, params }) {
  if (method === 'tools/call') return call(params);
  if (method === 'tools/list')
    return { result: params?.cursor ? { tools: tools.slice(20) } : { tools: tools.slice(0, 20), nextCursor: 'rest' } };
  if (method !== 'initialize') return failure(-32601, 'Method not found');
  const serverInfo = { name: 'lightpanda', version: '0.1.0' };
  return { result: { protocolVersion: '2024-11-05', capabilities: { tools: {} }, serverInfo } };
}

note({ started: process.pid, argv: process.argv.slice(2), env: process.env });
if (STAND_IN_FAULT === 'old') {
  console.error('error: unknown command "mcp"');
  process.exit(1);
}
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (request.id !== undefined) send({ id: request.id, ...(await answer(request)) });
}
