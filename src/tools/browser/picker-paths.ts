// Which paths a Windows file picker may be given.
import { lstat, mkdir, realpath } from 'node:fs/promises';
import { basename, dirname, extname, isAbsolute, join, relative, sep } from 'node:path';
import { ToolError } from '../../common/errors.ts';
import type { DialogSource, NativeDialog } from '../../desktop/desktop.ts';
import { quoted } from '../../reading/render.ts';
import type { Browser } from '../../browser/browser.ts';
import { checkShare, checkUpload, existingFile } from '../../policy/files.ts';
import { NOT_LITERAL } from '../../browser/delivery/file-picker.ts';
import { dialogIn } from './dialog-list.ts';
import type { Context } from '../tool.ts';

/** For each picker, whether its box held a bare name when we first saw it. Save As proposes one, and Open does not. */
const proposedName = new WeakMap<Browser, Map<string, boolean>>();

export function isSaveAs(browser: Browser, { id, fields }: NativeDialog): boolean {
  const known = proposedName.get(browser) ?? new Map<string, boolean>();
  proposedName.set(browser, known);
  if (!known.has(id))
    known.set(
      id,
      fields.map(({ value }) => value).some((name) => name && !isAbsolute(name)),
    );
  return known.get(id) === true;
}

/** The real path of a file that does not exist yet; null unless it would lie in the output folder. */
async function newOutputFile(outputDir: string, name: string): Promise<string | null> {
  // To a name with no extension the picker adds one, and that file may exist.
  if (!isAbsolute(name) || extname(name).length < 2 || basename(name).includes(':')) return null;
  await mkdir(outputDir, { recursive: true });
  const folder = await realpath(dirname(name)).catch(() => null);
  if (!folder) return null;
  const way = relative(await realpath(outputDir), folder);
  return isAbsolute(way) || way.split(sep)[0] === '..' ? null : join(folder, basename(name));
}

/** The real path that a picker may be given for this name: a file that may be uploaded, or a new output file. */
export async function allowedPath(context: Context, picker: NativeDialog, name: string): Promise<string> {
  const { session, settings, client } = context;
  const browser = session.requireBrowser();
  const refuse = (cause: string): never => {
    const upload = 'Set value to the absolute path of an existing file to upload';
    const save = `a new file, with its extension, in ${settings.outputDir}`;
    const fix = isSaveAs(browser, picker) ? `Set value to the absolute path of ${save}` : `${upload}, or of ${save}`;
    throw new ToolError('POLICY', `The file name ${quoted(name, 300)} ${cause}. ${fix}.`);
  };
  const literal = (path: string): string => (NOT_LITERAL.test(path) ? refuse('is not one plain file') : path);
  if (!isAbsolute(literal(name))) refuse('is not absolute, and the folder that the picker shows is unknown');
  checkShare(settings, name);
  if (!(await lstat(name).catch(() => null))) {
    return literal((await newOutputFile(settings.outputDir, name)) ?? refuse('does not exist, and may not be saved'));
  }
  if (isSaveAs(browser, picker)) refuse('exists, and this looks like a Save As, which would replace it');
  const file = literal(await existingFile(name));
  const page = browser.reported.get(browser.windows.current)?.top.url ?? '';
  await checkUpload(settings, client, file, URL.parse(page)?.origin ?? 'the page');
  return file;
}

/** Whatever the box holds is what the page gets, no matter who typed it. `checked` needs no second look. */
export async function checkNameBox(
  context: Context,
  source: DialogSource,
  dialogId: string,
  checked?: string,
): Promise<void> {
  const look = async (): Promise<[NativeDialog, string[]]> => {
    const picker = dialogIn(await context.session.desktop.dialogs(source), dialogId);
    return [picker, picker.fields.map(({ value }) => value ?? '')];
  };
  const [picker, names] = await look();
  for (const name of names) if (name !== checked) await allowedPath(context, picker, name);
  // Asking the person takes time.
  if ((await look())[1].join('\n') === names.join('\n')) return;
  throw new ToolError('POLICY', 'The file name changed while it was being checked. List the dialogs again.');
}
