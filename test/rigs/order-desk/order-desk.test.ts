import { parse } from 'acorn';
import iconv from 'iconv-lite';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { ACCOUNT, DOCUMENT_MODES, startOrderDesk, type OrderDesk } from '../../../fixtures/order-desk/server.ts';

type Fields = Record<string, string>;

const PAGES = [
  'login',
  'desk',
  'banner',
  'menu',
  'welcome',
  'orders',
  'order-new',
  'order?no=000001',
  'lookup',
  'sjis',
];
const ORDER: Fields = {
  customerCode: 'C001',
  region: '华东',
  city: '南京',
  product: '齿轮箱',
  quantity: '12',
  unitPrice: '99.50',
  btnSave: '保 存',
};

let desk: OrderDesk;
let cookie: string;

/** Requests a page as a browser would: with the cookie, following redirects, decoding by the declared charset. */
async function load(path: string, body?: Buffer, type = ''): Promise<{ response: Response; text: string }> {
  const url = new URL(path, desk.origin);
  const headers = { cookie, 'content-type': type };
  const response = await fetch(url, { method: body ? 'POST' : 'GET', body, headers, redirect: 'manual' });
  cookie = response.headers.get('set-cookie')?.split(';')[0] ?? cookie;
  const location = response.headers.get('location');
  if (location) return load(new URL(location, url).href);
  const charset = /charset=(.+)/.exec(response.headers.get('content-type') ?? '')?.[1] ?? 'latin1';
  return { response, text: iconv.decode(Buffer.from(await response.arrayBuffer()), charset) };
}

async function post(path: string, fields: Fields, charset = 'UTF-8'): Promise<string> {
  const escape = (value: string): string => iconv.encode(value, charset).toString('hex').replace(/../g, '%$&');
  const pairs = Object.entries(fields).map(([name, value]) => `${name}=${escape(value)}`);
  return (await load(path, Buffer.from(pairs.join('&')), 'application/x-www-form-urlencoded')).text;
}

function multipart(fields: Fields, fileName: string, content: Buffer, charset: string): Buffer {
  const part = '--edge\r\nContent-Disposition: form-data; name=';
  const texts = Object.entries(fields).map(([name, value]) => `${part}"${name}"\r\n\r\n${value}\r\n`);
  const file = `${part}"attachment"; filename="${fileName}"\r\nContent-Type: application/octet-stream\r\n\r\n`;
  return Buffer.concat([iconv.encode(texts.join('') + file, charset), content, Buffer.from('\r\n--edge--\r\n')]);
}

const captures = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1]!);
const listed = (text: string): string[] => captures(text, /href="order\?no=(\d+)"/g);
const redText = (text: string): string[] => captures(text, /<font color="red">([^*<]+)</g);

function scriptsIn(text: string): string[] {
  const handlers = captures(text, /\s(?:on[a-z]+="|href="javascript:)([^"]*)"/g)
    .map((source) => source.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code))))
    .map((source) => `function handler() {${source}}`);
  return [...captures(text, /<script[^>]*>(.*?)<\/script>/gs), ...handlers];
}

beforeEach(async () => {
  desk = await startOrderDesk();
  cookie = '';
  await post('/m11/login', ACCOUNT);
});
afterEach(() => desk.close());

describe.each(DOCUMENT_MODES)('in mode %i', (mode) => {
  const charset = mode <= 8 ? 'GBK' : 'UTF-8';

  it('declares the mode and the charset on every page', async () => {
    for (const name of PAGES) {
      const { response, text } = await load(`/m${mode}/${name}`);
      expect(response.headers.get('x-ua-compatible')).toBe(`IE=${mode}`);
      expect(response.headers.get('content-type')).toContain(name === 'sjis' ? 'Shift_JIS' : charset);
      expect(text).toContain(`<meta http-equiv="X-UA-Compatible" content="IE=${mode}">`);
      expect(text.startsWith('<!DOCTYPE')).toBe(mode !== 5);
      expect(redText(text)).toEqual([]);
    }
  });

  it('has only ES3 scripts, and no missing image or frame', async () => {
    const pages = await Promise.all(PAGES.map((name) => load(`/m${mode}/${name}`)));
    const all = pages.map(({ text }) => text).join('');
    expect(scriptsIn(all).length).toBeGreaterThan(40);
    for (const script of scriptsIn(all)) parse(script, { ecmaVersion: 3, allowReserved: 'never' });
    for (const source of new Set(captures(all, /\ssrc="([^"]+)"/g))) {
      expect((await load(`/m${mode}/${source}`)).response.status, source).toBe(200);
    }
  });

  it('stores an order with a binary file sent under its whole Windows path', async () => {
    const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
    const body = multipart(ORDER, 'C:\\文档\\合同.pdf', bytes, charset);
    const { text } = await load(`/m${mode}/order-new`, body, 'multipart/form-data; boundary=edge');
    expect(text).toContain('订单 000061 保存成功');
    expect(text).toContain('合同.pdf (256 bytes)');
    expect(desk.orders().at(-1)).toMatchObject({ customerName: '宏远贸易', product: '齿轮箱', unitPrice: 99.5 });
  });

  it('decodes the query form and the Shift_JIS form', async () => {
    expect(await post(`/m${mode}/orders`, { customer: '宏远' }, charset)).toContain('共 10 条');
    expect(await post(`/m${mode}/sjis`, { fullName: '表示ｿﾌﾄ' }, 'Shift_JIS')).toContain('登録しました：表示ｿﾌﾄ');
  });
});

describe('logins', () => {
  it('starts at the mode 11 login and refuses a wrong password', async () => {
    cookie = '';
    expect((await load('/')).response.url).toBe(desk.loginUrl());
    expect(redText(await post('/m11/login', { ...ACCOUNT, password: 'wrong' }))[0]).toContain('用户名或密码错误');
    expect(cookie).toBe('');
  });

  it.each([
    ['expiry', () => desk.expireLogins()],
    ['logout', () => load('/m11/logout')],
  ])('shows the login form in place, and saves nothing, after %s', async (_, end) => {
    await end();
    expect(redText(await post('/m11/order-new', ORDER))[0]).toContain('登录已过期');
    expect(desk.orders()).toHaveLength(60);
  });
});

describe('the grid', () => {
  it('pages by postback, newest first', async () => {
    expect(listed((await load('/m11/orders')).text)[0]).toBe('000060');
    const last = listed(await post('/m11/orders', { __EVENTTARGET: 'pager', __EVENTARGUMENT: '99' }));
    expect([last.length, last.at(-1)]).toEqual([10, '000001']);
  });

  it('deletes and approves', async () => {
    await post('/m11/orders', { __EVENTTARGET: 'delete', __EVENTARGUMENT: '000060' });
    await post('/m11/orders', { btnApprove: '审核所选', selected: '000059' });
    expect(desk.orders().at(-1)).toMatchObject({ number: '000059', status: '已审核' });
  });

  it('exports the matching orders, with formulas as text', async () => {
    await post('/m11/order-new', { ...ORDER, product: '=1+1', remarks: 'a,"b"' });
    const { response, text } = await load('/m7/export?number=000061');
    expect(response.headers.get('content-disposition')).toBe('attachment; filename="orders.csv"');
    expect(text.split('\r\n').slice(1)).toEqual([`000061,宏远贸易,华东,'=1+1,12,1194.00,,待审核,"a,""b"""`, '']);
  });
});

describe('the order form', () => {
  it('refills the cities on a postback and keeps what was typed', async () => {
    const text = await post('/m11/order-new', { __EVENTTARGET: 'region', region: '西南', product: '齿轮箱' });
    expect(text).toContain('<option value="重庆">');
    expect(text).toContain('value="齿轮箱"');
    expect(redText(text)).toEqual([]);
  });

  it.each<Fields>([
    { customerCode: '' },
    { city: '北京' },
    { product: ' ' },
    { quantity: '0' },
    { unitPrice: 'free' },
    { deliveryDate: '2005-02-30' },
    { deliveryDate: '2005-13-01' },
  ])('refuses %o in red text', async (change) => {
    expect(redText(await post('/m11/order-new', { ...ORDER, ...change }))).toHaveLength(1);
    expect(desk.orders()).toHaveLength(60);
  });

  it('makes two orders of a double submit', async () => {
    await Promise.all([post('/m11/order-new', ORDER), post('/m11/order-new', ORDER)]);
    expect(desk.orders()).toHaveLength(62);
    expect(desk.requests().filter(({ method, path }) => method === 'POST' && path === '/m11/order-new')).toHaveLength(
      2,
    );
  });

  it('escapes user text, and shows on a GBK page what GBK lacks', async () => {
    await post('/m11/order-new', { ...ORDER, product: '<b>"한"</b>' });
    expect((await load('/m7/order?no=000061')).text).toContain('&#60;b&#62;&#34;&#54620;&#34;&#60;/b&#62;');
  });
});

it('refuses an unknown mode, an unknown page and a malformed upload', async () => {
  expect((await load('/m6/login')).response.status).toBe(404);
  expect((await load('/m11/missing')).response.status).toBe(404);
  const { response } = await load('/m11/order-new', Buffer.from('cut'), 'multipart/form-data; boundary=edge');
  expect(response.status).toBe(400);
});
