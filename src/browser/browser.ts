import type { Settings } from '../common/settings.ts';
import type { Desktop } from '../desktop/desktop.ts';
import type { Engine } from '../engines/engine.ts';
import { PageAgentClient } from './page-agent-client.ts';
import type { View } from './capture/capture.ts';
import { DownloadBar } from './downloads/download-bar.ts';
import { Downloads } from './downloads/downloads.ts';
import { LogBook } from './log-book.ts';
import type { OpenInput } from './delivery/verdict.ts';
import type { Refs } from './identity/refs.ts';
import { PageSecrets } from '../policy/secrets/page-secrets.ts';
import type { Secrets } from '../policy/secrets/secrets.ts';
import { Windows } from './windows.ts';

/** One running browser, and what the caller has been told about it. */
export class Browser {
  readonly agent: PageAgentClient;
  readonly pageSecrets: PageSecrets;
  readonly windows: Windows;
  readonly logs: LogBook;
  readonly downloads: Downloads;
  readonly downloadBar: DownloadBar;
  /** Each window as it was last reported. Changes are measured from here. */
  readonly reported = new Map<string, View>();
  /** The frame that `browser_frame` narrowed reading to. */
  scope: { window: string; frame: string } | null = null;
  /** An input whose fate could not be asked about yet, because a dialog or a lost answer came first. */
  openInput: OpenInput | null = null;
  /** A field that was given the focus and not yet left, and the page as it was before that. */
  typed: { field: string; before: View | undefined } | null = null;
  /** Names of the password fields seen so far. A form sent by GET puts their values in its URL. */
  readonly secretNames = new Set<string>();

  constructor(
    readonly engine: Engine,
    readonly settings: Settings,
    readonly refs: Refs,
    readonly secrets: Secrets,
    readonly desktop: Desktop,
  ) {
    this.pageSecrets = new PageSecrets(secrets);
    this.agent = new PageAgentClient(engine, this.pageSecrets);
    this.windows = new Windows(engine, this.agent);
    this.logs = new LogBook(engine, this.agent, settings, this.pageSecrets);
    this.downloads = new Downloads(engine.transferFeed, settings);
    this.downloadBar = new DownloadBar(
      engine,
      settings,
      () => !!this.reported.get(this.windows.current)?.blockedOrigin,
    );
  }

  /** A window as it was last reported. */
  lastView(window = this.windows.current): View | undefined {
    return this.reported.get(window);
  }

  lastViews(): Map<string, View> {
    return new Map(this.reported);
  }

  /** Makes a window the current one at the caller's wish, at its top document. It is then not reported as new. */
  selectWindow(handle: string): void {
    this.windows.select(handle);
    this.windows.opened.delete(handle);
    this.scope = null;
    this.refs.expire();
  }

  /** For a window that the caller has closed, and so need not be told of. */
  forgetWindow(handle: string): void {
    this.windows.closed.delete(handle);
    this.reported.delete(handle);
  }
}
