import { serve } from './serve';
import type { WorkerRequest } from './transport';

// In a utility process an unhandled rejection only warns, which would leave its call waiting for ever.
process.on('unhandledRejection', () => process.exit(1));

const take = serve((reply) => process.parentPort.postMessage(reply));
process.parentPort.on('message', ({ data }: { data: WorkerRequest }) => take(data));
