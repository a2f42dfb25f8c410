// Serves the pages on loopback, and keeps what they report.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { IMAGES } from '../../../fixtures/order-desk/images.ts';
import { PAGES } from './pages.ts';

const HEARING_MS = 5000;

export type Site = Awaited<ReturnType<typeof startSite>>;

/** `prefix` goes ahead of each page. */
export async function startSite(prefix = '') {
  const clicks: string[] = [];
  const saves: URLSearchParams[] = [];
  const server = createServer({ keepAliveTimeout: 0, maxHeaderSize: 2 ** 17 }, (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://127.0.0.1');
    clicks.push(...searchParams.getAll('click'));
    if (pathname === '/saved') saves.push(searchParams);
    const page = PAGES[pathname]?.(searchParams);
    if (page) {
      response
        .writeHead(200, { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-store' })
        .end(prefix + page);
    } else if (pathname.startsWith('/images/')) {
      const image = IMAGES.get(pathname.slice('/images/'.length)) ?? IMAGES.get('btn_lookup.png');
      response.writeHead(200, { 'Content-Type': 'image/png', 'Cache-Control': 'max-age=3600' }).end(image);
    } else {
      response.writeHead(204).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;

  /** Waits for a report, then hands over all that have come. */
  async function take<T>(reports: T[]): Promise<T[]> {
    const end = Date.now() + HEARING_MS;
    while (reports.length === 0 && Date.now() < end) await sleep(10);
    return reports.splice(0);
  }

  return {
    url: (path: string) => `http://127.0.0.1:${port}/${path}`,
    clicks: () => take(clicks),
    saves: () => take(saves),
    forget: () => void (clicks.length = saves.length = 0),
    close: () => server.close().closeAllConnections(),
  };
}
