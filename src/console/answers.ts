// What the HTTP API answers. The page compiles this file too, so it imports nothing.

export const MAX_UPLOAD_MB = 200;
export const PAGE_ROWS = 50;
export const PAGE_BATCHES = 20;

export interface HealthCheck {
  id: string;
  status: 'ok' | 'warning' | 'blocker' | 'not-measured';
  found: string;
  fix?: string;
}

export interface Health {
  version: string;
  engine: string;
  blocked: boolean;
  browser_running: boolean;
  checks: HealthCheck[];
}

export interface ArgumentSchema {
  type?: string | string[];
  properties?: Record<string, ArgumentSchema>;
  required?: string[];
  items?: ArgumentSchema;
  enum?: unknown[];
  default?: unknown;
  description?: string;
  minimum?: number;
  maximum?: number;
}

export interface ToolEntry {
  name: string;
  description?: string;
  inputSchema: ArgumentSchema;
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
}

export interface CallAnswer {
  content: { type: string; text?: string; data?: string; mimeType?: string }[];
  isError: boolean;
  duration_ms: number;
}

export interface Mark {
  ref: string;
  role: string;
  name: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Screenshot {
  /** In base64. */
  png: string;
  width: number;
  height: number;
  refs: Mark[];
  /** Notices, and what had changed since the last answer. */
  text: string;
  /** Oldest first. */
  windows: string[];
  window: string;
}

export interface Run {
  time: string;
  pid: number;
  call: number;
  tool: string;
  /** `unfinished`: its process ended first. */
  outcome: 'ok' | 'error' | 'running' | 'unfinished';
  code?: string;
  sent?: string;
  cause?: string;
  duration_ms?: number;
}

export interface LogEntry {
  name: string;
  kind: string;
  bytes: number;
  modified: string;
}

export interface Refusal {
  /** `dialog` is what keeps a picture from being taken. */
  error: { code: string; message: string; dialog?: { text: string; kind: string | null } };
}

export type LanguageCode = 'en' | 'zh' | 'ja';

export interface Readiness {
  state: 'unchecked' | 'checking' | 'ready' | 'blocked';
  version: string;
  engine: string;
  checks: HealthCheck[];
}

export interface JobStep {
  /** From 1, as a row's message counts. The fields of one step share it. */
  number: number;
  do: string;
  /** The words on its target, or the address that it loads. */
  target: string;
  /** With a parameter as `{{name}}`. */
  value: string;
  maySave: boolean;
  isOptional: boolean;
  isOfLine: boolean;
}

export interface Job {
  /** Its file's name, without the ending. */
  id: string;
  name: string;
  /** Why its file cannot be used. It has nothing else then. */
  fault?: string;
  address?: string;
  readsOnly?: boolean;
  columns: { name: string; example: string | null }[];
  outputs: string[];
  /** `isOfRow`: a browser that is signed in needs it too. */
  secrets: { name: string; isSet: boolean; isOfRow: boolean }[];
  once: JobStep[];
  eachRow: JobStep[];
}

export interface BatchEntry {
  id: string;
  job: string;
  file: string;
  time: string;
  done: number;
  doubts: number;
  /** Given for a run that only read, which is never resumed. */
  reading?: { failed: number };
  state: 'running' | 'finished' | 'unfinished' | 'over';
  hasResults: boolean;
}

/** `unusable`: it cannot be sent as it stands. `changed`: its key was done, with other cells. */
export type RowStatus = 'done' | 'pending' | 'failed' | 'unusable' | 'in_doubt' | 'changed';

export interface Row {
  line: number;
  /** The line at which its document begins. */
  first: number;
  status: RowStatus;
  message: string;
  cells: string[];
  /** What is wrong with a cell, by its column's index. */
  marks?: Record<number, string>;
  hasPicture?: boolean;
}

export type RowFilter = 'all' | 'problems' | 'doubts';

export type BatchAction =
  | { do: 'check'; sheet?: string; encoding?: string }
  /** These three change which batch the file belongs to, and send nothing. */
  | { do: 'renew' | 'go_on' | 'again' }
  | { do: 'rehearse' | 'run' }
  | { do: 'mark_done' | 'resend'; lines: number[] }
  | { do: 'look_up'; lines: number[]; job: string };

export interface BatchView {
  id: string;
  /** An action must name it, so that none is taken twice, or for a state that the person has not seen. */
  revision: number;
  job: Job;
  file: string;
  /** What is under way, or else what was done last. */
  action: BatchAction['do'];
  isBusy: boolean;
  isStopping: boolean;
  /** The next run sends rows that an earlier batch may have sent. */
  isNewBatch: boolean;
  /** Of documents. */
  counts: Record<RowStatus, number>;
  secondsLeft?: number;
  refusal?: string;
  stopped?: string;
  rehearsal?: { isReady: boolean; message: string };
  notes: string[];
  /** The ways out of a refusal. `together` are lines that can only be decided at once. */
  offers: { actions: ('renew' | 'go_on' | 'again')[]; sheets?: string[]; encodings?: string[]; together?: number[] };
  /** False while the file is refused as it stands. */
  isRunnable: boolean;
  /** The reading jobs that can look its rows up. */
  lookups: { id: string; name: string }[];
  mayAttach: boolean;
  /** One that was started under Tools, with its sign-in. */
  hasBrowser: boolean;
  hasResults: boolean;
  /** Counts the browser's pictures. 0 while there is none. */
  picture: number;
  columns: string[];
  /** One page of those that the filter lets through. */
  rows: Row[];
  matching: number;
}
