// Lets a model play in the script's place. It asks over loopback HTTP, and learns no more of a page than the answers show.
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Caller } from '../../../src/selftest/caller.ts';
import { requireFair } from './agent.ts';
import type { Task } from './task.ts';

const MAX_CALLS = 20;

/** Its result gives a task whose `act` waits for the model. */
export async function awaitModel(port: number, caller: Caller) {
  const events = new EventEmitter();
  let current: { ask: string; calls: number } | undefined;
  const next = async () => (current ?? (await once(events, 'task'))[0]).ask;

  async function answer(name: string, body: string): Promise<string | Buffer> {
    if (name === 'task') return next();
    if (name === 'tools') return JSON.stringify((await caller.client.listTools()).tools);
    if (!current) throw new Error('Ask for /task first.');
    if (name === 'done' || name === 'stuck') {
      events.emit('end', name === 'done' ? { read: JSON.parse(body || 'null') } : { why: body });
      current = undefined;
      return next();
    }
    const args = JSON.parse(body || '{}');
    requireFair(name, args);
    if (++current.calls > MAX_CALLS) throw new Error(`A task has ${MAX_CALLS} calls. End it with /done or /stuck.`);
    const reply = await caller.attempt(name, args);
    return reply.png ?? reply.text;
  }

  const server = createServer(async (request, response) =>
    response.end(await answer(request.url!.slice(1), await text(request)).catch(String)),
  );
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    playing: (task: Task): Task => ({
      ...task,
      async act() {
        events.emit('task', (current = { ask: task.ask!, calls: 0 }));
        const [{ read, why }] = await once(events, 'end');
        if (why !== undefined) throw new Error(`The model gave up: ${why}`);
        return read;
      },
    }),
    async close() {
      events.emit('task', { ask: 'There are no more tasks.' });
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
