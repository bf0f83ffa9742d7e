import { parentPort } from 'node:worker_threads';
import type { WorkerRequest } from '../jobs/protocol';
import { serve } from '../jobs/serve';

parentPort?.on('message', (request: WorkerRequest) => {
  void serve(request, (reply) => parentPort?.postMessage(reply));
});
