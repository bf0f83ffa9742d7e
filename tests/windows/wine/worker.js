// Runs on Windows' Node: node.exe worker.js PORT CHECKOUT
import { EventEmitter } from 'node:events';
import { connect } from 'node:net';
import { init, runBaseTests, setupEnvironment } from 'vitest/worker';
import { receive, send } from './channel.js';

const [port, checkout] = process.argv.slice(2);
// Vitest replaces it while tests run.
const { exit } = process;
const socket = connect(Number(port), '127.0.0.1').on('close', () => exit());
const inbox = new EventEmitter();

/** Wine shows the host's files as drive Z. @param {string} text */
const onDrive = (text) =>
  text.replaceAll(`file://${checkout}`, `file:///${checkout}`).replaceAll(checkout, `Z:${checkout}`);

receive(socket, onDrive, (message) => inbox.emit('message', message));
init({
  post: (message) => send(socket, message),
  on: (listener) => inbox.on('message', listener),
  off: (listener) => inbox.off('message', listener),
  runTests: (state, traces) => runBaseTests('run', state, traces),
  collectTests: (state, traces) => runBaseTests('collect', state, traces),
  setup: setupEnvironment,
});
