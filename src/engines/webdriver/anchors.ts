// chromedriver releases a script's result only if the script took an element, so a page that stays would keep every
// answer. Once a page has given many, its root element is passed along with each script.
import { failedAs } from '../engine.ts';

type Send = (source: string, args: unknown[]) => Promise<unknown>;

const MAX_ANSWERED_CHARS = 300_000;
const MAX_PLACES = 100;

export class Anchors {
  private readonly places = new Map<string, { answeredChars: number; anchor?: unknown }>();

  /** `place` names the window and frame that the driver is in. */
  async run(place: string, send: Send, source: string, args: unknown[]): Promise<unknown> {
    if (this.places.size > MAX_PLACES) this.places.clear();
    const here = this.places.get(place) ?? { answeredChars: 0 };
    // It is put back only after a success, so that any failure starts the count again.
    this.places.delete(place);
    if (here.answeredChars > MAX_ANSWERED_CHARS)
      here.anchor ??= await send('return document.documentElement', []).catch(() => undefined);
    try {
      const answer = await send(source, here.anchor ? [...args, here.anchor] : args);
      if (typeof answer === 'string') here.answeredChars += answer.length;
      this.places.set(place, here);
      return answer;
    } catch (error) {
      // The anchor was of an earlier page, so the driver refused the script without running it.
      if (here.anchor && failedAs(error, 'moved') && !error.mayHaveRun) return send(source, args);
      throw error;
    }
  }
}
