// Messages between Vitest and its worker under Wine. They travel over a socket, as Node there takes no Unix pipe.
import { createInterface } from 'node:readline';
import { deserialize, serialize } from 'node:v8';

/** @param {import('node:net').Socket} socket @param {unknown} message */
export const send = (socket, message) => void socket.write(`${serialize(message).toString('base64')}\n`);

/**
 * Each side has its own name for the checkout, so `rename` is applied to every text that arrives.
 * @param {import('node:net').Socket} socket
 * @param {(text: string) => string} rename
 * @param {(message: unknown) => void} listener
 */
export function receive(socket, rename, listener) {
  /** @param {unknown} value @param {Set<unknown>} seen @returns {unknown} */
  function renamed(value, seen) {
    if (typeof value === 'string') return rename(value);
    if (typeof value !== 'object' || !value || seen.has(value)) return value;
    seen.add(value);
    for (const [key, part] of Object.entries(value)) Reflect.set(value, key, renamed(part, seen));
    return value;
  }
  createInterface(socket.setNoDelay())
    .on('line', (line) => listener(renamed(deserialize(Buffer.from(line, 'base64')), new Set())))
    // A worker that is killed resets its socket. Its exit is what gets reported.
    .on('error', () => undefined);
}
