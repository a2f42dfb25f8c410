// The page's language: the person's choice, or else the browser's.
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { LanguageCode } from '../answers.ts';
import type { PageWords } from '../languages/en.ts';

/** The build puts in each language's `page`. */
declare const PAGE_WORDS: Record<LanguageCode, PageWords>;

export type Key = keyof PageWords;

export const LANGUAGES: Record<LanguageCode, { tag: string; page: PageWords }> = {
  en: { tag: 'en', page: PAGE_WORDS.en },
  zh: { tag: 'zh-CN', page: PAGE_WORDS.zh },
  ja: { tag: 'ja', page: PAGE_WORDS.ja },
};

/** A cookie, since storage belongs to one port, and each start has another. */
const COOKIE = 'ie-mode-mcp-language';

export function firstLanguage(): LanguageCode {
  const chosen = new RegExp(`${COOKIE}=(\\w+)`).exec(document.cookie)?.[1] ?? '';
  const wanted = [chosen, ...navigator.languages].map((tag) => tag.split('-')[0]!);
  return (wanted.find((code) => Object.hasOwn(LANGUAGES, code)) as LanguageCode | undefined) ?? 'en';
}

export function keepLanguage(code: LanguageCode): void {
  document.cookie = `${COOKIE}=${code}; max-age=31536000; samesite=strict`;
}

export const Language = createContext<LanguageCode>('en');

export interface Words {
  (key: Key, values?: Record<string, string | number>): string;
  lang: LanguageCode;
  has(key: string): key is Key;
  time(iso: string): string;
}

export function useWords(): Words {
  const lang = useContext(Language);
  const { tag, page } = LANGUAGES[lang];
  const say = (key: Key, values: Record<string, string | number> = {}): string => {
    const [one = '', many = one] = page[key].split('|');
    return (values['count'] === 1 ? one : many).replace(/\{(\w+)\}/g, (slot, name: string) => {
      const value = values[name] ?? slot;
      return typeof value === 'number' && name !== 'line' ? value.toLocaleString(tag) : String(value);
    });
  };
  return Object.assign(say, {
    lang,
    has: (key: string): key is Key => Object.hasOwn(page, key),
    time: (iso: string) => new Date(iso).toLocaleString(tag, { dateStyle: 'medium', timeStyle: 'short' }),
  });
}
