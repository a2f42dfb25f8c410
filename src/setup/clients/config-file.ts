// A client's configuration file, of which only our entry is ever changed.
import { isUtf8 } from 'node:buffer';
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { explain } from '../../wording/index.ts';
import { writeAtomically } from '../../common/files.ts';
import { isObject, toJson } from '../../common/json.ts';
import { SERVER_NAME } from '../client-config.ts';
import type { Client } from './catalogue.ts';
import type { Entry } from './entry.ts';
import { editJson, hasComments, hasTrailingCommas, parseJson } from './json-edit.ts';
import { editToml, parseToml } from './toml-edit.ts';

const BOM = '\uFEFF';
const OWNER_ONLY = 0o600;
const LARGEST_MB = 64;

/** A link may name a file that does not exist yet. */
function targetOf(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

/** A link stays a link, and the file keeps its permissions. */
async function save(path: string, text: string): Promise<void> {
  const exists = existsSync(path);
  // A rename would go through even though the file is marked read-only.
  if (exists) accessSync(path, constants.W_OK);
  await writeAtomically(targetOf(path), text, exists ? undefined : OWNER_ONLY);
}

export class ConfigFile {
  constructor(
    private readonly client: Client,
    readonly path = client.file(),
  ) {}

  /** With its byte-order mark, if any. Empty when there is no file. */
  private text(): string {
    const stats = this.attempt('cannot be read', () => statSync(this.path, { throwIfNoEntry: false }));
    if (!stats) return '';
    if (!stats.isFile()) this.refuse('is not a file');
    if (stats.size > LARGEST_MB * 2 ** 20) this.refuse(`is larger than ${LARGEST_MB} MB`);
    const bytes = this.attempt('cannot be read', () => readFileSync(this.path));
    if (!isUtf8(bytes) || bytes.includes(0)) this.refuse('is not in UTF-8', 'Save it as UTF-8, and try again.');
    return bytes.toString();
  }

  /** What it holds that we can read and the client cannot. */
  unreadableParts(): string[] {
    const { syntax, refusesMark } = this.client;
    if (syntax === 'toml' || syntax === 'jsonc') return [];
    const text = this.text();
    const json = text.replace(/^\uFEFF/, '');
    return [
      ...(refusesMark && text !== json ? ['byte-order mark'] : []),
      ...(syntax === 'json' && hasComments(json) ? ['comments'] : []),
      ...(hasTrailingCommas(json) ? ['trailing commas'] : []),
    ];
  }

  read(): Entry | undefined {
    const entry = this.serversIn(this.parse(this.text()))[SERVER_NAME];
    if (entry === undefined || isObject(entry)) return entry;
    return this.refuse(`has an "${SERVER_NAME}" that is not an object`);
  }

  /** `undefined` removes our entry. */
  async write(entry: Entry | undefined): Promise<void> {
    const { syntax, section } = this.client;
    const before = this.text();
    const document = this.parse(before);
    const expected = { ...document, [section]: { ...this.serversIn(document), [SERVER_NAME]: entry } };
    const mark = before.startsWith(BOM) ? BOM : '';
    const lineEnd = /\r\n?|\n/.exec(before)?.[0] ?? '\n';
    const edit = syntax === 'toml' ? editToml : editJson;
    const after = mark + edit(before.slice(mark.length), [section, SERVER_NAME], entry, lineEnd);
    if (!this.means(after, expected)) {
      const form = syntax === 'toml' ? 'in an inline table or with dotted keys' : 'under a key that appears twice';
      this.refuse(`lists its servers ${form}`, 'Edit it by hand: "ie-mode-mcp setup config" prints the entry.');
    }
    if (this.text() !== before) this.refuse('was changed by another program just now', 'Try again.');
    await save(this.path, after).catch((error: unknown) => this.refuse(`cannot be written (${explain(error)})`));
  }

  private means(text: string, expected: Entry): boolean {
    try {
      const document = this.parse(text);
      const held = { ...document, [this.client.section]: this.serversIn(document) };
      // As JSON, since the parsers give objects of several prototypes.
      return isDeepStrictEqual(JSON.parse(toJson(held)), JSON.parse(toJson(expected)));
    } catch {
      return false;
    }
  }

  private parse(text: string): Entry {
    const [language, parse] = this.client.syntax === 'toml' ? ['TOML', parseToml] : ['JSON', parseJson];
    const document = this.attempt(`is not valid ${language}`, () => parse(text.replace(/^\uFEFF/, '')));
    return isObject(document) ? document : this.refuse('does not hold a JSON object');
  }

  private serversIn(document: Entry): Entry {
    const servers = document[this.client.section] ?? {};
    return isObject(servers) ? servers : this.refuse(`has a "${this.client.section}" that is not an object`);
  }

  private attempt<T>(fault: string, work: () => T): T {
    try {
      return work();
    } catch (error) {
      return this.refuse(`${fault} (${explain(error)})`);
    }
  }

  private refuse(fault: string, fix = 'Correct that, and try again.'): never {
    throw new Error(`${this.path} ${fault}, so it was left alone. ${fix}`);
  }
}
