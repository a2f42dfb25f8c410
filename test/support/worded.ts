import { explain } from '../../src/wording/index.ts';

/** The same work, whose failure has the sentence that an agent would read as its message. */
export async function worded<T>(work: Promise<T> | (() => T)): Promise<T> {
  try {
    return await (typeof work === 'function' ? work() : work);
  } catch (error) {
    throw Object.assign(error as Error, { message: explain(error) });
  }
}
