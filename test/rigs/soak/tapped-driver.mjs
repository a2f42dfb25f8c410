#!/usr/bin/env node
// Started in the place of chromedriver. It starts the real one, and sends its own port's traffic through the fault proxy.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';

const { SOAK_DRIVER, SOAK_PROXY_PORT, SOAK_NOTE } = process.env;

/** Given port 0, chromedriver picks one for IPv6, and exits if that number is taken on IPv4. */
function startDriver(triesLeft) {
  const driver = spawn(SOAK_DRIVER, ['--port=0', ...process.argv.slice(3)], { stdio: ['ignore', 'pipe', 'ignore'] });
  let [output, port] = ['', undefined];
  driver.on('exit', () => (port || triesLeft === 0 ? process.exit(1) : startDriver(triesLeft - 1)));
  driver.stdout.on('data', (chunk) => {
    if (!port && (port = /successfully on port (\d+)\./.exec((output += chunk))?.[1])) serve(driver, port);
  });
}

function serve(driver, port) {
  writeFileSync(SOAK_NOTE, JSON.stringify({ pid: driver.pid, port: Number(port) }));
  createServer((client) => {
    const proxy = connect(Number(SOAK_PROXY_PORT), '127.0.0.1');
    client.on('error', () => proxy.destroy()).pipe(proxy);
    proxy.on('error', () => client.destroy()).pipe(client);
  }).listen(Number(process.argv[2].split('=')[1]), '127.0.0.1');
}

startDriver(5);
