// The gate and the sharing of the pipe, with streams in the browser's place.
import { once } from 'node:events';
import { get } from 'node:http';
import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { Deadline } from '../../src/common/deadline.ts';
import { DevTools } from '../../src/engines/chromium/devtools.ts';
import { openDriverGate } from '../../src/engines/chromium/driver-gate.ts';

async function gateForTest() {
  const [toBrowser, fromBrowser] = [new PassThrough(), new PassThrough()];
  onTestFinished(() => void fromBrowser.destroy());
  const devtools = new DevTools(toBrowser, fromBrowser);
  const connecting = devtools.connect();
  const { id } = JSON.parse(toBrowser.read().toString().slice(0, -1));
  fromBrowser.write(`{"id":${id},"result":{"sessionId":"ours"}}\0`);
  await connecting;
  const [, secret, port] = /^(.*)\.localhost:(\d+)$/.exec(
    await openDriverGate(devtools, new Deadline(60_000), () => {}),
  )!;
  const enter = async (path: string) => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/${path}`);
    return once(socket, 'open').then(
      () => socket,
      () => null,
    );
  };
  return { devtools, fromBrowser, secret, port, enter };
}

test('the gate takes only who knows its secret, and only once', async () => {
  const { secret, port, enter } = await gateForTest();
  const [response] = await once(get(`http://127.0.0.1:${port}/json/version`, { agent: false }), 'response');
  expect(response.resume().statusCode).toBe(403);
  expect(await enter('devtools/browser')).toBeNull();
  expect(await enter(secret)).not.toBeNull();
  expect(await enter(secret)).toBeNull();
});

test('each message goes to its owner, however the pipe cuts it', async () => {
  const { devtools, fromBrowser } = await gateForTest();
  const [drivers, ours]: unknown[][] = [[], []];
  devtools.toDriver = (message) => drivers.push(JSON.parse(message).params?.text ?? 'reply');
  devtools.on<{ text: string }>('said', ({ text }) => ours.push(text));
  const said = (text: string, sessionId?: string) => ({ method: 'said', params: { text }, sessionId });
  const attached = {
    method: 'Target.attachedToTarget',
    params: { sessionId: 'tab', targetInfo: { type: 'page' } },
    sessionId: 'ours',
  };
  const messages = [said('根'), attached, said('页', 'tab'), said('他', 'other'), { id: 1 }, { id: 2 ** 30 + 9 }];
  for (const byte of Buffer.from(messages.map((one) => `${JSON.stringify(one)}\0`).join('')))
    fromBrowser.write(Buffer.of(byte));
  await once(fromBrowser.end(), 'close');
  expect({ drivers, ours }).toEqual({ drivers: ['根', '他', 'reply'], ours: ['页'] });
});

test('the driver is told of a leave-page prompt as of a confirm, and all else reaches it unchanged', async () => {
  const { fromBrowser, secret, enter } = await gateForTest();
  const driver = (await enter(secret))!;
  const opening = (type: string, message = '') => ({
    method: 'Page.javascriptDialogOpening',
    params: { message, type },
    sessionId: 'other',
  });
  const others = [opening('alert', '"type":"beforeunload"'), { id: 1, result: { type: 'beforeunload' } }];
  for (const [sent, heard = sent] of [[opening('beforeunload'), opening('confirm')], ...others.map((one) => [one])]) {
    fromBrowser.write(`${JSON.stringify(sent)}\0`);
    expect(JSON.parse((await once(driver, 'message'))[0])).toEqual(heard);
  }
});
