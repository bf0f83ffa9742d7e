import { join } from 'node:path';
import { utilityProcess } from 'electron';
import type { SpawnWorker } from './transport';

export const spawnUtilityProcess: SpawnWorker = ({ onReply, onExit }) => {
  const child = utilityProcess.fork(join(import.meta.dirname, 'worker.js'), [], {
    serviceName: 'Consilium worker',
  });
  let stopped = false;
  // A process that has not started yet cannot be killed.
  child.once('spawn', () => stopped && child.kill());
  child.on('message', onReply);
  child.on('exit', (code) => onExit(`exit code ${code}`));
  return {
    send: (request) => child.postMessage(request),
    stop() {
      stopped = true;
      child.kill();
    },
  };
};
