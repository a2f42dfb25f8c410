import type { Query } from './tree.ts';

/** The libraries are large, and most sessions never need them. */
export async function loadQuery(language: 'css' | 'xpath', text: string): Promise<Query> {
  return language === 'css' ? (await import('./css.ts')).cssQuery(text) : (await import('./xpath.ts')).xpathQuery(text);
}
