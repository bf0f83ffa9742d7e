import { InputError, messageOf } from '@core/errors';
import { operations } from './operations';
import type { Operation, WorkerReply, WorkerRequest } from './protocol';

/** The worker's side of the pool: runs one request and answers it, whatever happens. */
export async function serve(request: WorkerRequest, reply: (message: WorkerReply) => void): Promise<void> {
  try {
    const table: Record<string, Operation<never, unknown, unknown>> = operations;
    const output = await table[request.operation](request.input as never, (progress) =>
      reply({ kind: 'progress', progress }),
    );
    reply({ kind: 'done', output });
  } catch (error) {
    reply({ kind: 'failed', message: messageOf(error), badInput: error instanceof InputError });
  }
}
