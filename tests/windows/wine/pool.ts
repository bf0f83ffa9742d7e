// A Vitest pool whose workers are Windows' Node under Wine. Vite stays on the host, where its native bundler is installed.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { openSync, closeSync } from 'node:fs';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { dirname, join } from 'node:path';
import type { PoolOptions, PoolRunnerInitializer, PoolWorker, WorkerRequest } from 'vitest/node';
import { receive, send } from './channel.js';

const CHECKOUT = process.cwd();
const onHost = (text: string) =>
  text.replaceAll(`file:///Z:${CHECKOUT}`, `file://${CHECKOUT}`).replaceAll(`Z:${CHECKOUT}`, CHECKOUT);

class WineWorker extends EventEmitter implements PoolWorker {
  readonly name = 'wine';
  private socket?: Socket;
  private ended?: Promise<unknown>;

  constructor(
    private readonly node: string,
    private readonly options: PoolOptions,
  ) {
    super();
  }

  async start(): Promise<void> {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    const logPath = join(dirname(this.node), 'workers.log');
    const log = openSync(logPath, 'a');
    const args = [this.node, ...this.options.execArgv, 'tests/windows/wine/worker.js', `${port}`, CHECKOUT];
    const child = spawn('wine', args, { env: this.options.env, stdio: ['ignore', log, log] });
    closeSync(log);
    this.ended = once(child, 'exit').then(() => void this.emit('exit'));
    const connected = await Promise.race([once(server, 'connection'), this.ended]).finally(() =>
      server.close(),
    );
    if (!Array.isArray(connected)) throw new Error(`Windows' Node did not start. See ${logPath}.`);
    this.socket = connected[0] as Socket;
    receive(this.socket, onHost, (message) => this.emit('message', message));
  }

  send(message: WorkerRequest): void {
    if (this.socket) send(this.socket, message);
  }

  deserialize = (message: unknown) => message;

  async stop(): Promise<void> {
    this.socket?.end();
    await this.ended;
  }
}

export const winePool = (node: string): PoolRunnerInitializer => ({
  name: 'wine',
  createPoolWorker: (options) => new WineWorker(node, options),
});
