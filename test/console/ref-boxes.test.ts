import { expect, onTestFinished, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { LOOPBACK_ONLY, siteForTest } from '../support/server.ts';
import { consoleForTest } from './support.ts';

const at = (x: number, y: number, width = 60, height = 20) =>
  `position:absolute;left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
const button = (name: string, x: number, y: number) =>
  `<button style="${at(x, y)}" onclick="hit('${name}')">${name}</button>`;

test.each([
  ['Chromium at twice the scale', null, 2],
  ['the stand-in IEDriver in mode 7', 7, 1],
] as const)('each ref lies where its control shows, across frames, on %s', async (_, mode, scale) => {
  const standIn = mode && (await startStandIn({ mode }));
  if (standIn) onTestFinished(() => standIn.close());
  const it = await consoleForTest(
    standIn
      ? ['--engine', 'ie', '--webdriver-url', standIn.url]
      : ['--browser-arg', LOOPBACK_ONLY, '--browser-arg', '--force-device-scale-factor=2'],
  );
  const [site, other] = [await siteForTest(mode ?? 11), await siteForTest(mode ?? 11)];
  const foreign = other.page(button('Foreign', 5, 6));
  const inner = site.page(
    `${button('Inner', 10, 10)}${button('Below', 10, 900)}<iframe src="${foreign}" style="${at(100, 40, 120, 60)};border:3px solid"></iframe>`,
  );
  const scrolled = `<div style="${at(500, 0, 100, 50)};overflow:auto">${button('Scrolled', 0, 200)}</div>`;
  const url = site.page(
    `${button('Top', 20, 30)}${scrolled}<iframe src="${inner}" style="${at(100, 100, 300, 200)};border:7px solid;padding:11px"></iframe>`,
  );
  await it.call('browser_start', { url });
  const page = (await it.call('browser_wait_text', { text: 'Foreign' })).text;

  const { refs, png, width } = await it.get('/api/screenshot');
  expect(Buffer.from(png, 'base64').readUInt32BE(16)).toBe(width);
  // Below mode 8 each document lies inside a border of 2 pixels.
  const border = mode === 7 ? 2 : 0;
  const box = (name: string, x: number, y: number, depth: number) => ({
    ref: refIn(page, `button ${name}`),
    role: 'button',
    name,
    x: (x + border * depth) * scale,
    y: (y + border * depth) * scale,
    width: 60 * scale,
    height: 20 * scale,
  });
  expect(refs).toEqual([box('Top', 20, 30, 1), box('Inner', 128, 128, 2), box('Foreign', 226, 167, 3)]);
  await it.call('browser_click', { ref: refs[2].ref });
  expect(other.hits('Foreign')).toBe(1);

  const rows = Array.from({ length: 150 }, (_, row) => `<tr><td>SO-${row}<td>Acme<td><a href="#">Open ${row}</a>`);
  const names = async () => (await it.get('/api/screenshot')).refs.map(({ name }) => name);
  await it.call('browser_navigate', {
    url: site.page(`<table><tr><th>No.<th>Customer<th>Action${rows.join('')}</table>`),
  });
  await it.call('browser_scroll', { direction: 'bottom' });
  expect(await names()).toContain('Open 149');
  expect(await names()).not.toContain('Open 0');

  const mask = '<div style="position:fixed;left:0;top:0;width:100%;height:100%;z-index:5;background:#888"></div>';
  await it.call('browser_navigate', {
    url: site.page(`<button>Covered</button>${mask}<div style="${at(90, 90)};z-index:6"><button>OK</button></div>`),
  });
  expect(await names()).toEqual(['OK']);
  expect(standIn?.violations ?? []).toEqual([]);
});
