// A small application whose pages each test writes, and which keeps what it is sent.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

type Page = string | ((fields: URLSearchParams, isPosted: boolean, cookie?: string) => string | Promise<string>);

const SEND = `<script>function send(to,v){var x=new XMLHttpRequest();x.open('POST','/'+to,false);x.send('v='+encodeURIComponent(v));return x.responseText}
function $(id){return document.getElementById(id)}</script>`;

const usedPorts = new Set<number>();

/** The system may give a port twice. A job is known by its origin, so an earlier test's batch would then have sent the rows. */
async function listenOnNewPort(server: Server) {
  for (;;) {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = server.address() as any;
    if (!usedPorts.has(port)) return void usedPorts.add(port);
    await once(server.close(), 'close');
  }
}

/** A page's script can call `send(path, value)`. `saved` has the values of each request for /save, joined. */
export async function appForTest(pages: Record<string, Page>, onRequest = (path: string): unknown => path) {
  const saved: string[] = [];
  const paths: string[] = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, 'http://localhost');
    const isPosted = request.method === 'POST';
    const fields = isPosted ? new URLSearchParams(await text(request).catch(() => '')) : url.searchParams;
    if (url.pathname === '/save' && fields.size > 0) saved.push([...fields.values()].join('|'));
    paths.push(`${request.method} ${url.pathname}`);
    onRequest(url.pathname);
    const page = pages[url.pathname] ?? '';
    const body = typeof page === 'string' ? page : await page(fields, isPosted, request.headers.cookie);
    response.setHeader('Content-Type', 'text/html; charset=utf-8').setHeader('Cache-Control', 'no-store');
    response.end(body.startsWith('<') ? `<!DOCTYPE html>${SEND}${body}` : body);
  });
  server.keepAliveTimeout = 0;
  await listenOnNewPort(server);
  onTestFinished(() => void server.close().closeAllConnections());
  const count = (request: string) => paths.filter((path) => path === request).length;
  return { origin: `http://127.0.0.1:${(server.address() as any).port}`, pages, saved, count };
}
