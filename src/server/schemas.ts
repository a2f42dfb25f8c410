// A tool as tools/list gives it.
import type { Tool as ListedTool, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { Settings } from '../common/settings.ts';
import type { Effect } from '../actions/run-call.ts';
import type { Tool } from '../tools/tool.ts';

export interface Schema {
  type?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  enum?: string[];
  default?: unknown;
  description?: string;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  pattern?: string;
}

const ANNOTATIONS: Record<Effect, ToolAnnotations> = {
  read: { readOnlyHint: true, destructiveHint: false },
  browse: { readOnlyHint: false, destructiveHint: false },
  act: { readOnlyHint: false, destructiveHint: true, idempotentHint: false },
};

// Clients refuse a dialect marker, and some refuse additionalProperties. Length limits cost tokens and never matter.
const OMITTED_KEYWORDS = new Set(['$schema', 'additionalProperties', 'minLength', 'maxLength']);

export function shapeOf({ input, added, classic }: Tool, classicTools: boolean): z.ZodRawShape {
  const hidden: string[] = classicTools && Array.isArray(added) ? added : [];
  const shape = classicTools ? { ...input, ...classic } : input;
  return Object.fromEntries(Object.entries(shape).filter(([name]) => !hidden.includes(name)));
}

export function schemaOf(tool: Tool, classicTools: boolean): Schema {
  const schema = z.toJSONSchema(z.object(shapeOf(tool, classicTools)), { io: 'input' });
  return JSON.parse(
    JSON.stringify(schema, (key, value: unknown) => (OMITTED_KEYWORDS.has(key) ? undefined : value)),
  ) as Schema;
}

export function listed(tool: Tool, { classicTools, input }: Settings): ListedTool {
  const schema = schemaOf(tool, classicTools);
  const mode = schema.properties?.['mode'];
  const fixedMode = input ?? (classicTools ? 'native' : undefined);
  if (mode && fixedMode)
    Object.assign(mode, { default: fixedMode, description: 'native: driver input. dom: script events' });
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: { ...schema, type: 'object' },
    annotations: ANNOTATIONS[tool.effect],
  };
}
