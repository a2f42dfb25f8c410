// Small applications that try to pass off another record, another value or a refusal. Each has healthy rows too.
export type Pages = Record<string, string | ((fields: URLSearchParams, isPosted: boolean) => string | Promise<string>)>;
/** A click's second word picks its line. */
export type Move = [kind: string, name?: string, word?: string];
/** With nothing stored the row is `failed`, and otherwise `done`, unless it has a status of its own. */
export type Row = [cells: string, stored?: string | null, status?: string];

export interface Job {
  name: string;
  pages: (saved: string[]) => Pages;
  start?: string;
  teach: Move[];
  parameters: Record<string, string>;
  expect?: string;
  /** It is run as a flow of version 1. */
  v1?: boolean;
  rows: Row[];
}

export const store = (v) => `send('save',${v})`;
export const say = (t) => `$('m').innerHTML='${t}'`;
export const OUT = '<p id=m></p>';
export const box = (l, id, more = '') => `<p><label>${l} <input id=${id} name=${id} ${more}></label>`;
export const button = (l, js) => `<input type=button value="${l}" onclick="${js}">`;
export const post = (to, body, l, more = '') =>
  `<form method=post action="${to}" ${more}>${body}<p><input type=submit value="${l}"></form>`;
