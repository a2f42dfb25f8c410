import { basename } from 'node:path';
import type { Locator, Tab } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import { checkShare, checkUpload, existingFile } from '../../policy/files.ts';
import { inputType } from '../../reading/controls/fields.ts';
import { has } from '../../reading/tree.ts';
import { actOn } from '../act.ts';
import type { ActionResult } from '../result.ts';
import { kindFailure, requireUsable } from '../targets.ts';

export function fileToUpload(settings: Settings, path: string): Promise<string> {
  checkShare(settings, path);
  return existingFile(path);
}

/** The person may be asked about the file, so the call needs `TIMES.askingPerson` more than other input. */
export async function chooseFile(
  tab: Tab,
  locator: Locator,
  { path }: { path: string },
): Promise<ActionResult & { filename: string }> {
  const { browser, settings, call } = tab;
  const file = await fileToUpload(settings, path);
  const target = await tab.resolve(locator);
  const { ref, element } = target;
  const { mode, url } = element.document;
  if (inputType(element) !== 'file') throw kindFailure(target, 'fileInput');
  requireUsable(target);
  const send = tab.pickerFor(element, file);
  if (send && has(element, 'hiddenUpload')) throw new Failure('UNSUPPORTED', { is: 'uploadNeedsClick', ref });
  if (!send && mode !== null && mode !== 11) throw new Failure('UNSUPPORTED', { is: 'uploadNeedsMode11', mode });
  await checkUpload(settings, call.client, file, URL.parse(url)?.origin ?? 'the page');

  const filename = basename(file);
  const keys = await browser.engine.stageFile(file, tab.limit);
  const input = { kind: 'file', name: filename } as const;
  const result = await actOn(tab, target, { input, mode: 'native', keys, send }, { filled: true });
  return { ...result, verified: result.witnessed, filename };
}
