// The one way to compare texts loosely: without padding (姓　名), width (１２, ｶﾀｶﾅ) or case.

/** The inside of a character class: white space, control characters and invisible ones. */
export const SPACING = String.raw`\s\x00-\x1f\x7f-\xa0\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\u3000\ufeff`;
const IGNORED = new RegExp(`[${SPACING}]+`, 'g');

interface Options {
  /** Also spells out signs such as ㈱ and ②. A search cannot, since the page must find the same text by a pattern. */
  symbols?: boolean;
  keepCase?: boolean;
  /** Also drops `_`, `-`, and the `*` and `:` that a form puts on a caption, unless there is nothing else. */
  caption?: boolean;
}

export function normalize(text: string, { symbols, keepCase, caption }: Options = {}): string {
  const narrow = symbols ? text.normalize('NFKC') : text.replace(/[\uff01-\uffee]+/g, (run) => run.normalize('NFKC'));
  const joined = narrow.replace(IGNORED, '');
  const plain = keepCase ? joined : joined.toLowerCase();
  return (caption && plain.replace(/[_-]/g, '').replace(/^\*|[*:]{1,3}$/g, '')) || plain;
}
