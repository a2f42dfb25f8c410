#!/usr/bin/env node
// Started in the place of Chromium. It starts the real one, and sends the server's own scripts and input, which go over the
// debugging pipe, through the fault proxy. A reply that the proxy drops or garbles never comes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Socket } from 'node:net';

const { SOAK_BROWSER, SOAK_PROXY_PORT } = process.env;
const FIRST_OWN_ID = 2 ** 30;

const args = process.argv.slice(2);
const hasPipe = args.includes('--remote-debugging-pipe');
const browser = spawn(SOAK_BROWSER, args, {
  stdio: ['ignore', 'inherit', 'inherit', ...(hasPipe ? ['pipe', 'pipe'] : [])],
});
browser.on('exit', (code) => process.exit(code ?? 1));

function onMessages(stream, listener) {
  let begun = '';
  stream.setEncoding('utf8').on('data', (chunk) => {
    const messages = (begun + chunk).split('\0');
    begun = messages.pop();
    for (const text of messages) listener(text, JSON.parse(text));
  });
}

async function tap([fromServer, toServer], [toBrowser, fromBrowser]) {
  /** By id: a command that the proxy has yet to pass on, and where the browser's reply goes once it has. */
  const [held, answering] = [new Map(), new Map()];
  const upstream = createServer((request, response) => {
    const id = Number(request.url.split('/')[1]);
    answering.set(id, response);
    held.get(id)();
  });
  await once(upstream.listen(0, '127.0.0.1'), 'listening');

  /** Settles when the command has been passed on or lost, so that the next cannot overtake it. */
  const throughProxy = (text, { id, sessionId, params }) =>
    new Promise((next) => {
      held.set(id, () => next(toBrowser.write(`${text}\0`)));
      const kind = /Pressed|keyDown/.test(params.type) ? 'actions' : 'other';
      const headers = { 'X-Upstream': String(upstream.address().port) };
      fetch(`http://127.0.0.1:${SOAK_PROXY_PORT}/${id}/${kind}`, { method: 'POST', body: text, headers })
        .then((response) => response.json())
        .then((reply) => toServer.write(`${JSON.stringify(reply.id ? reply : { id, sessionId, result: {} })}\0`))
        .catch(() => {})
        .finally(() => next(held.delete(id)));
    });

  let last = Promise.resolve();
  onMessages(fromServer, (text, message) => {
    if (message.id < FIRST_OWN_ID || !/^(Input\.|Runtime\.evaluate)/.test(message.method)) toBrowser.write(`${text}\0`);
    else last = last.then(() => throughProxy(text, message));
  });
  onMessages(fromBrowser, (text, { id }) => {
    if (answering.has(id)) answering.get(id).end(text);
    else toServer.write(`${text}\0`);
    answering.delete(id);
  });
  for (const stream of [fromServer, toServer, toBrowser, fromBrowser]) stream.on('error', () => {});
  fromServer.on('end', () => toBrowser.end());
}

if (hasPipe) await tap([new Socket({ fd: 3 }), new Socket({ fd: 4 })], browser.stdio.slice(3));
