import { constants, setPriority } from 'node:os';
import { join } from 'node:path';
import { utilityProcess } from 'electron';
import type { SpawnWorker } from './protocol';

export const spawnUtilityProcess: SpawnWorker = ({ onReply, onExit }) => {
  const child = utilityProcess.fork(join(import.meta.dirname, 'worker.js'), [], { serviceName: 'Consilium worker' });
  let stopped = false;
  child.once('spawn', () => {
    if (stopped) child.kill();
    // The window stays responsive when every core is training.
    else if (child.pid !== undefined) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  });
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
