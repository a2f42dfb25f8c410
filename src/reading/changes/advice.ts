// What a caller should know about a page that has just come, and could not tell from its text.
import { pattern, WORDS } from '../../language/index.ts';
import { asksForCaptcha } from '../captchas.ts';
import { frameHeader } from '../render.ts';
import { roleOf } from '../controls/roles.ts';
import { textOf } from '../text.ts';
import { documentsOf, elementsOf, isSeen, keyOf, type PageDocument, rootsFrom } from '../tree.ts';

const SHORT_PAGE = 600;
const SAMPLE = 3000;
const IE = /\bIE(?![a-z])|Internet\s*Explorer/;
const ASKS_FOR_IE = pattern('i')`${WORDS.demandBefore}.{0,30}${IE}|${IE}.{0,30}${WORDS.demandAfter}`;
// Undecodable bytes, and what GBK, Shift_JIS or UTF-8 look like when read as Western text or as one another.
const GARBLED =
  /\ufffd|锟斤拷|[\u00a1-\u00ff]{4}|[縺繧繝].[縺繧繝]|(?:[ã-é][\u0080-\u00bf\u0152-\u2122]{2}){2}|(?:[‚ƒ][^\s]){3}/g;
const MIN_GARBLED = 2;

function needsIe(document: PageDocument): string | null {
  if (document.ieScripts) return `has ${document.ieScripts}, which Chromium does not run`;
  if (elementsOf(document.root).some(({ details }) => /^clsid:/i.test(details['classid'] ?? '')))
    return 'has an ActiveX control, which Chromium does not run';
  const text = document.root ? textOf(document.root, SHORT_PAGE) : '';
  return text.length <= SHORT_PAGE && ASKS_FOR_IE.test(text) ? 'asks for Internet Explorer' : null;
}

function isGarbled({ root }: PageDocument): boolean {
  return !!root && (textOf(root, SAMPLE).match(GARBLED)?.length ?? 0) >= MIN_GARBLED;
}

export function asksForLogin({ root }: PageDocument): boolean {
  const controls = elementsOf(root).filter((element) => isSeen(element) && roleOf(element));
  const words = (): string =>
    [root ? textOf(root, SHORT_PAGE) : '', ...controls.map(({ details }) => details.$value ?? details['alt'])].join(
      ' ',
    );
  return (
    controls.filter((control) => roleOf(control) === 'password').length === 1 &&
    controls.length < 20 &&
    WORDS.mentionsLogin.test(words())
  );
}

/** Each kind of advice is given once, for the first document that is new since `before` and calls for it. */
export function adviceOn(before: PageDocument | null, top: PageDocument, isChromium: boolean): string[] {
  if (before === top) return [];
  const earlier = before ? documentsOf(before) : [];
  // A postback brings the same page again.
  const known = new Set(earlier.flatMap((document) => [keyOf(document), document.url]));
  const fresh = (top.root ? rootsFrom(top.root) : [])
    .map(({ document }) => document)
    .filter((document) => !known.has(keyOf(document)));
  const unvisited = fresh.filter(({ url }) => !known.has(url));
  const place = (document: PageDocument): string => `The ${frameHeader(document)}`;

  const legacy = isChromium ? unvisited.find(needsIe) : undefined;
  const garbled = unvisited.find(isGarbled);
  const captcha = unvisited.find(asksForCaptcha);
  const wasInside = !!before && keyOf(before) === keyOf(top) && !earlier.some(asksForLogin);
  const replaces = ({ frame }: PageDocument): boolean =>
    earlier.some((old) => old.frame && frame && keyOf(old.frame) === keyOf(frame) && old.url !== 'about:blank');
  const login = wasInside ? fresh.filter(replaces).find(asksForLogin) : undefined;
  return [
    legacy && `${place(legacy)} ${needsIe(legacy)}. It needs IE mode: start the browser with engine "ie" on Windows.`,
    garbled &&
      `${place(garbled)} looks garbled: it may not declare its encoding. Do not rely on its text, and text typed into it may be saved wrongly.`,
    login &&
      `${place(login)} now shows a login form, so the login has probably lapsed and the last action may not have been carried out. Ask the person to log in again, then call browser_wait_for with person.`,
    captcha && `${place(captcha)} has a captcha. Ask the person to fill it in, then call browser_wait_for with person.`,
  ].flatMap((advice) => advice ?? []);
}
