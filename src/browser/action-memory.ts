// What some actions must know of earlier ones in the same browser.
import { isAbsolute } from 'node:path';
import type { NativeDialog } from '../desktop/desktop.ts';
import type { Dialog } from '../engines/engine.ts';
import type { Address } from './page-agent-client.ts';

export interface ScriptRun {
  window: string;
  address: Address;
  token: string;
}

export class ScriptMemory {
  private values: object = {};
  private unfinished: ScriptRun | null = null;

  /** What scripts have put in `kept`. */
  get kept(): object {
    return this.values;
  }

  keep(values: object): void {
    this.values = values;
  }

  /** A script whose call ended before it did. Null says that there is none. */
  noteUnfinished(run: ScriptRun | null): void {
    this.unfinished = run;
  }

  unfinishedIn(window: string): ScriptRun | null {
    return this.unfinished?.window === window ? this.unfinished : null;
  }
}

export class PickerMemory {
  private readonly proposedName = new Map<string, boolean>();

  /** Judged when the picker is first seen: Save As proposes a bare name, and Open does not. */
  isSaveAs({ id, fields }: NativeDialog): boolean {
    const proposed = this.proposedName.get(id) ?? fields.some(({ value }) => value && !isAbsolute(value));
    this.proposedName.set(id, proposed);
    return proposed;
  }
}

export class FlowMemory {
  private spoiled = false;

  /** A row stopped halfway, so the next needs a fresh page, even if it is of a later run. */
  get isSpoiled(): boolean {
    return this.spoiled;
  }

  noteSpoiled(isSpoiled: boolean): void {
    this.spoiled = isSpoiled;
  }
}

export class DialogMemory {
  private shown: Dialog | null = null;

  /** Null once it has been answered. */
  noteShown(dialog: Dialog | null): void {
    this.shown = dialog;
  }

  wasShown({ text, kind }: Dialog): boolean {
    // IEDriver does not tell the kind that the desktop shows.
    return this.shown?.text === text && (kind === null || this.shown.kind === kind);
  }
}

export class SearchMemory {
  private results: string | null = null;

  noteResults(documentKey: string): void {
    this.results = documentKey;
  }

  isLastResults(documentKey: string): boolean {
    return documentKey === this.results;
  }
}
