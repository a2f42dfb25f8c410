import type { Settings } from '../common/settings.ts';
import type { Desktop } from '../desktop/desktop.ts';
import type { Engine } from '../engines/engine.ts';
import { DialogMemory, FlowMemory, PickerMemory, ScriptMemory, SearchMemory } from './action-memory.ts';
import { PageAgentClient } from './page-agent-client.ts';
import { TableMemory } from './capture/row-windows.ts';
import { PasswordNames, type View, Views } from './capture/views.ts';
import { DownloadBar } from './downloads/download-bar.ts';
import { Downloads } from './downloads/downloads.ts';
import { LogBook } from './log-book.ts';
import { EnteredValues } from './delivery/entered-values.ts';
import { TypedField } from './delivery/leaving.ts';
import { PendingInput } from './delivery/verdict.ts';
import type { Refs } from './identity/refs.ts';
import { HiddenValues } from '../policy/secrets/hidden-values.ts';
import { PageSecrets } from '../policy/secrets/page-secrets.ts';
import type { Secrets } from '../policy/secrets/secrets.ts';
import { OpenList } from './open-list.ts';
import { Windows } from './windows.ts';

/** One running browser, and what the caller has been told about it. */
export class Browser {
  readonly agent: PageAgentClient;
  readonly pageSecrets: PageSecrets;
  readonly windows: Windows;
  readonly logs: LogBook;
  readonly downloads: Downloads;
  readonly downloadBar: DownloadBar;
  readonly openList = new OpenList();
  readonly pendingInput: PendingInput;
  readonly entered: EnteredValues;
  readonly dialogs = new DialogMemory();
  readonly scripts = new ScriptMemory();
  readonly pickers = new PickerMemory();
  readonly searches = new SearchMemory();
  readonly flows = new FlowMemory();
  readonly tables = new TableMemory();
  readonly views = new Views();
  readonly passwordNames = new PasswordNames();
  readonly hiddenValues = new HiddenValues();
  readonly typedField = new TypedField();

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
    this.entered = new EnteredValues(this.agent, this.pageSecrets, refs);
    this.pendingInput = new PendingInput(this.agent, this.windows, this.entered);
    this.logs = new LogBook(engine, this.agent, settings, this.pageSecrets);
    this.downloads = new Downloads(engine.transferFeed, settings);
    this.downloadBar = new DownloadBar(engine, settings, () => !!this.lastView()?.blockedOrigin);
  }

  /** A window as it was last reported. */
  lastView(window = this.windows.current): View | undefined {
    return this.views.get(window);
  }

  lastViews(): Map<string, View> {
    return this.views.all();
  }
}
