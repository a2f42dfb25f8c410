// A reported look at the whole page, the selected frame or one element.
import type { ViewOptions } from '../../browser/capture/resolve-refs.ts';
import type { Tab, View } from '../../browser/tab.ts';
import { type PageDocument, type PageElement, rootsFrom } from '../../reading/tree.ts';

export interface Snapshot {
  view: View;
  document: PageDocument;
  root: PageElement | null;
  /** The root's ref, if the snapshot is of one element. */
  scopeRef: string | null;
}

interface SnapshotOptions extends Pick<ViewOptions, 'late' | 'taken'> {
  rootRef?: string;
  /** Asked when a long table's rows were deferred: whether they are needed after all. */
  needsAllRows?(snapshot: Snapshot): boolean;
}

async function capture(tab: Tab, rootRef: string | undefined, options: ViewOptions): Promise<Snapshot> {
  const { refs } = tab.browser;
  if (rootRef === undefined) {
    const view = await tab.view(options);
    const document = tab.scope(view);
    refs.expire();
    return { view, document, root: document.root, scopeRef: null };
  }
  const { view, element } = await tab.resolve(rootRef, options);
  refs.expire();
  return { view, document: element.document, root: element, scopeRef: refs.issueScope(view.window, element) };
}

export function showsAllRows({ settings }: Tab): boolean {
  return settings.output === 'json';
}

export async function takeSnapshot(
  tab: Tab,
  { rootRef, needsAllRows, ...options }: SnapshotOptions,
): Promise<Snapshot> {
  const { browser, call, settings } = tab;
  const whole = showsAllRows(tab);
  let snapshot = await capture(tab, rootRef, { ...options, whole, isGlance: true });
  if (!whole && snapshot.view.hasDeferredRows && needsAllRows?.(snapshot))
    snapshot = await capture(tab, rootRef, { whole: true, late: 'none', isGlance: true });
  const { top } = snapshot.view;
  if (browser.engine.kind === 'ie' && top.mode === null && /^http/i.test(top.url)) call.notify({ is: 'notInIeMode' });
  const loading = snapshot.root && rootsFrom(snapshot.root).find(({ document }) => document.readyState === 'loading');
  if (loading && settings.reportsChanges) call.notify({ is: 'snapshotIncomplete', document: loading.document });
  return snapshot;
}
