import { BROWSER_IMAGES, type BrowserRef, scopeOf } from './dialogs.ts';
import type { Caller } from './helper-client.ts';
import { type Area, type HtmlJob, type HtmlResult, type HtmlWindow, type Picture } from './html-protocol.ts';
import { LIST_PAGES, PICTURE, RESIZE } from './html-protocol.ts';
import type { HtmlTarget, Method } from './protocol.ts';

function targetOf({ handle, pid }: HtmlTarget): HtmlTarget {
  return { handle, pid };
}

/** The tabs and HTML dialogs of IE mode, reached with no driver. */
export class HtmlPages {
  constructor(private readonly helper: Caller) {}

  /** Topmost first. With no browser named, every one on the desktop. */
  list(browser: BrowserRef | null): Promise<HtmlWindow[]> {
    return this.helper.call(LIST_PAGES, { images: BROWSER_IMAGES, scope: browser === null ? null : scopeOf(browser) });
  }

  run<Params extends HtmlJob>(method: Method<Params, HtmlResult>, params: Params): Promise<HtmlResult> {
    const job = { ...params, target: targetOf(params.target), waitMs: Math.ceil(params.waitMs) };
    return this.helper.call({ ...method, deadlineMs: method.deadlineMs + job.waitMs }, job);
  }

  /** Null when the window shows nothing there. */
  picture(target: HtmlTarget, part: Area | null): Promise<Picture | null> {
    return this.helper.call(PICTURE, { target: targetOf(target), part });
  }

  /** Null when the tab is in the background or its window is hung. */
  resize(target: HtmlTarget, width: number, height: number): Promise<Area | null> {
    return this.helper.call(RESIZE, { target: targetOf(target), width, height });
  }
}
