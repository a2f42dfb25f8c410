// Lightpanda's errors as ours. Two of them share a JSON-RPC code, and only the message tells them apart.
import { type CallToolResult, McpError } from '@modelcontextprotocol/sdk/types.js';
import { type ErrorCode, type Failure, type Sent, ToolError } from '../common/errors.ts';

interface Kind {
  name: string;
  numbers: number[];
  code: ErrorCode;
  sent: Sent;
  advice: string;
}

const KINDS: Kind[] = [
  {
    name: 'FrameNotLoaded',
    numbers: [-32604],
    code: 'FRAME_NOT_LOADED',
    sent: 'no',
    advice: 'Load a page with browser-goto first.',
  },
  {
    name: 'NodeNotFound',
    numbers: [-32605],
    code: 'NODE_NOT_FOUND',
    sent: 'no',
    advice: 'Look again with browser-tree: ids end with their page.',
  },
  {
    name: 'InvalidParams',
    numbers: [-32602, -32601, -32600, -32700],
    code: 'INVALID_ARGUMENT',
    sent: 'no',
    advice: "Check the arguments against the tool's schema.",
  },
  {
    name: 'Timeout',
    numbers: [-32002],
    code: 'PROTOCOL_TIMEOUT',
    sent: 'unknown',
    advice: 'Look at the page before you repeat it.',
  },
  {
    name: 'Cancelled',
    numbers: [-32001],
    code: 'CANCELLED',
    sent: 'unknown',
    advice: 'Look at the page before you repeat it.',
  },
];

function errorOf({ code, sent, advice }: Kind, said: string): Failure {
  return new ToolError(code, `Lightpanda answered ${JSON.stringify(said)}. ${advice}`, sent);
}

/** For a request that the child answered with an error, or with something that is no result. */
export function fromRejection(error: unknown): Failure {
  if (!(error instanceof McpError))
    return new ToolError('DRIVER_ERROR', "Lightpanda's answer was not an MCP tool result.", 'unknown');
  const said = error.message.replace(/^(MCP error -?\d+: )+/, '');
  const kind =
    KINDS.find(({ name }) => said.startsWith(name)) ?? KINDS.find(({ numbers }) => numbers.includes(error.code));
  if (kind) return errorOf(kind, said);
  return new ToolError('DRIVER_ERROR', `Lightpanda answered ${JSON.stringify(said)} (${error.code}).`, 'unknown');
}

/** `evaluate` and `extract` fail with a result that holds the bare name. Any other failed result is passed on. */
export function fromResult({ isError, content: [first] }: CallToolResult, isHarmless: boolean): Failure | null {
  const kind = isError && first?.type === 'text' && KINDS.find(({ name }) => name === first.text.trim());
  if (!kind) return null;
  // A script can throw the same word after it has acted.
  return errorOf(isHarmless ? kind : { ...kind, sent: 'unknown' }, kind.name);
}
