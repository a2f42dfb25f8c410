// A user's folders on a PC with Cursor and VS Code, under a name with a space and Chinese characters.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const OTHER_SERVERS = '{\r\n  "mcpServers": {\r\n    "mail": { "command": "mail.exe" }\r\n  }\r\n}\r\n';

/** `toWindows` is for a caller on the host, whose paths are not those that Windows programs see. */
export function officePc(dir: string, toWindows = (path: string) => path) {
  const home = join(dir, '王 芳');
  const [local, roaming] = [join(home, 'AppData', 'Local'), join(home, 'AppData', 'Roaming')];
  const temp = join(local, 'Temp');
  const cursor = join(home, '.cursor', 'mcp.json');
  const vscode = join(roaming, 'Code', 'User', 'mcp.json');
  for (const folder of [temp, join(cursor, '..'), join(vscode, '..')]) mkdirSync(folder, { recursive: true });
  writeFileSync(cursor, OTHER_SERVERS);
  const folders = { USERPROFILE: home, LOCALAPPDATA: local, APPDATA: roaming, TEMP: temp, TMP: temp, PATH: temp };
  return {
    home,
    temp,
    cursor,
    vscode,
    installed: join(local, 'Programs', 'ie-mode-mcp', 'ie-mode-mcp.exe'),
    runtime: join(home, '.ie-mode-mcp', 'runtime'),
    env: {
      ...Object.fromEntries(Object.entries(folders).map(([name, path]) => [name, toWindows(path)])),
      SE_OFFLINE: 'true',
    } as Record<string, string>,
  };
}
