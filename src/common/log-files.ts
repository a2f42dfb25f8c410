// The files of the logs folder. Each process writes only its own, so servers side by side need no lock.
import { closeSync, fstatSync, mkdirSync, openSync, readdirSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from './errors.ts';
import { isRunning } from './processes.ts';
import type { Settings } from './settings.ts';

export type LogSettings = Pick<Settings, 'home' | 'log'>;
export type LogKind = 'calls' | 'driver' | 'helper' | 'lightpanda';

/** Takes secrets out of a text. */
export type Mask = (text: string) => string;

export interface LogFile {
  name: string;
  kind: LogKind;
  /** Of the ie-mode-mcp process that wrote it. */
  pid: number;
}

export const MAX_FILE_BYTES = 512 * 1024;
export const KEPT_FILES: Record<LogKind, number> = { calls: 50, driver: 10, helper: 10, lightpanda: 10 };

const FILE_NAME = /^(calls|driver|helper|lightpanda)-\d{8}T\d{9}Z-(\d+)-\d+\.(?:jsonl|log)$/;

export function logsFolder(home: string): string {
  return join(home, 'logs');
}

/** The newest of each kind first. Files that are not ours are left out. */
export function listLogFiles(home: string): LogFile[] {
  let names: string[];
  try {
    names = readdirSync(logsFolder(home));
  } catch {
    return [];
  }
  return names
    .sort()
    .reverse()
    .flatMap((name) => {
      const [, kind, pid] = FILE_NAME.exec(name) ?? [];
      return kind ? [{ name, kind: kind as LogKind, pid: Number(pid) }] : [];
    });
}

/** The newest file of a process that still runs is spared, however old it is. */
function prune(home: string, kind: LogKind): void {
  const files = listLogFiles(home).filter((file) => file.kind === kind);
  for (const file of files.slice(KEPT_FILES[kind])) {
    if (files.find(({ pid }) => pid === file.pid) === file && isRunning(file.pid)) continue;
    try {
      rmSync(join(logsFolder(home), file.name));
    } catch {
      // Another server was first, or a viewer holds it open on Windows.
    }
  }
}

/** Touches the disk only at its first line, and never throws. */
export class RollingFile {
  /** Of the whole process: its files' names must differ, and one warning is enough. */
  private static opened = 0;
  private static hasWarned = false;
  private descriptor: number | null = null;

  constructor(
    private readonly settings: LogSettings,
    private readonly kind: LogKind,
  ) {}

  /** Synchronous, so that the line outlives a crash that comes straight after it. */
  writeLine(line: string): void {
    if (this.settings.log === 'off') return;
    try {
      const bytes = Buffer.from(`${line}\n`);
      if (!this.hasRoomFor(bytes.length)) this.close();
      writeSync((this.descriptor ??= this.openNext()), bytes);
    } catch (error) {
      if (!RollingFile.hasWarned) process.stderr.write(`ie-mode-mcp works on without its log: ${messageOf(error)}\n`);
      RollingFile.hasWarned = true;
    }
  }

  close(): void {
    const { descriptor } = this;
    this.descriptor = null;
    try {
      if (descriptor !== null) closeSync(descriptor);
    } catch {
      // A network drive reports a failed write only now.
    }
  }

  private hasRoomFor(bytes: number): boolean {
    if (this.descriptor === null) return false;
    const { size, nlink } = fstatSync(this.descriptor);
    return nlink > 0 && size + bytes <= MAX_FILE_BYTES;
  }

  private openNext(): number {
    const { home } = this.settings;
    const time = new Date().toISOString().replace(/[-:.]/g, '');
    const part = String(++RollingFile.opened).padStart(3, '0');
    const name = `${this.kind}-${time}-${process.pid}-${part}.${this.kind === 'calls' ? 'jsonl' : 'log'}`;
    mkdirSync(logsFolder(home), { recursive: true, mode: 0o700 });
    const descriptor = openSync(join(logsFolder(home), name), 'ax', 0o600);
    prune(home, this.kind);
    return descriptor;
  }
}
