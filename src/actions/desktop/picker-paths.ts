// Which paths a Windows file picker may be given.
import { lstat, mkdir, realpath } from 'node:fs/promises';
import { basename, dirname, extname, isAbsolute, join, relative, sep } from 'node:path';
import { NOT_LITERAL } from '../../browser/delivery/file-picker.ts';
import type { Tab } from '../../browser/tab.ts';
import { Failure, type Outcomes } from '../../common/errors.ts';
import type { NativeDialog } from '../../desktop/desktop.ts';
import { checkShare, checkUpload, existingFile } from '../../policy/files.ts';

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
export async function allowedPath(tab: Tab, picker: NativeDialog, name: string): Promise<string> {
  const { settings } = tab;
  const { outputDir } = settings;
  const isSaveAs = tab.browser.pickers.isSaveAs(picker);
  const refuse = (problem: Outcomes['pickerPathRefused']['problem']): never => {
    throw new Failure('POLICY', { is: 'pickerPathRefused', name, problem, isSaveAs, outputDir });
  };
  const literal = (path: string): string => (NOT_LITERAL.test(path) ? refuse('notLiteral') : path);
  if (!isAbsolute(literal(name))) refuse('relative');
  checkShare(settings, name);
  if (!(await lstat(name).catch(() => null)))
    return literal((await newOutputFile(outputDir, name)) ?? refuse('missing'));
  if (isSaveAs) refuse('exists');
  const file = literal(await existingFile(name));
  await checkUpload(settings, tab.call.client, file, URL.parse(tab.lastView()?.top.url ?? '')?.origin ?? 'the page');
  return file;
}
