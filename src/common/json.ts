import { randomUUID } from 'node:crypto';

/** JSON in which a bigint is a bare integer. A process's creation time is past what a number can hold. */
export function toJson(value: unknown, indent?: number): string {
  let mark = '';
  const text = JSON.stringify(
    value,
    (_, item: unknown) => (typeof item === 'bigint' ? `${(mark ||= randomUUID())}${item}` : item),
    indent,
  );
  return mark ? text.replace(new RegExp(`"${mark}(-?\\d+)"`, 'g'), '$1') : text;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
