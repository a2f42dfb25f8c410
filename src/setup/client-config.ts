// The entry that an MCP client needs in order to start this server.
import { type Client, CODEX } from './clients/catalogue.ts';

export interface Launch {
  command: string;
  args: string[];
}

export const SERVER_NAME = 'ie-mode';

/** JSON's escapes are all valid in a TOML basic string, which forbids one character more. */
function tomlString(text: string): string {
  return JSON.stringify(text).replaceAll('\x7f', '\\u007f');
}

export function entryFor({ command, args }: Launch, client?: Client): Launch & { type?: string } {
  return { ...(client?.namesType && { type: 'stdio' }), command, args, ...client?.extras };
}

export function clientConfig(launch: Launch, format: 'json' | 'toml', client?: Client): string {
  if (format === 'json') {
    const section = client?.syntax === 'toml' ? undefined : client?.section;
    return JSON.stringify({ [section ?? 'mcpServers']: { [SERVER_NAME]: entryFor(launch, client) } }, null, 2);
  }
  return [
    `[mcp_servers.${SERVER_NAME}]`,
    `command = ${tomlString(launch.command)}`,
    ...Object.entries({ args: launch.args, ...CODEX.extras }).map(
      ([key, value]) => `${key} = ${Array.isArray(value) ? `[${value.map(tomlString).join(', ')}]` : value}`,
    ),
  ].join('\n');
}
