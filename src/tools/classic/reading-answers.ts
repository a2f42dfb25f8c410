// The Python server's answers to the reading tools.
import { readAttributes } from '../../actions/reading/inspecting.ts';
import { captureTableElement } from '../../actions/reading/tables.ts';
import { classicTable } from '../../reading/classic.ts';
import type { Answer, Context } from '../tool.ts';

export const CLASSIC_ATTRIBUTES = [
  'id',
  'name',
  'type',
  'href',
  'src',
  'title',
  'alt',
  'onclick',
  'onchange',
  'target',
];

export async function classicInspection({ session, call }: Context, ref: string): Promise<Answer> {
  const { entry, values } = await readAttributes(session, call, ref, CLASSIC_ATTRIBUTES);
  const attributes = Object.fromEntries(CLASSIC_ATTRIBUTES.map((name, index) => [name, values[index] ?? null]));
  return { data: { tag: entry.tag, frame_url: entry.frameUrl, ...attributes } };
}

export async function classicTableAnswer({ session, call }: Context, ref: string): Promise<Answer> {
  return { data: classicTable(await captureTableElement(session.tab(call), ref)) };
}
