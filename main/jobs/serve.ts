import { InputError, isOutOfMemory, messageOf } from '@core/errors';
import { operationNamed } from './operations';
import { Receiver, Sender, type WorkerReply, type WorkerRequest, type Wrapped } from './transport';

function explain(error: unknown): string {
  return isOutOfMemory(error)
    ? 'A background worker ran out of memory. Close other programs, or use fewer workers, and try again.'
    : messageOf(error);
}

/** The worker's side of the pool. What it returns takes each request, and answers it whatever happens. */
export function serve(reply: (message: WorkerReply) => void): (request: WorkerRequest) => void {
  const received = new Receiver();
  // Most calls are for an experiment. If that cannot load, the first of them says so.
  operationNamed('experiments/task').catch(() => undefined);

  async function run(operation: string, input: Wrapped): Promise<void> {
    try {
      const given = received.unwrap(input) as never;
      const output = await (
        await operationNamed(operation)
      )(given, (progress) => reply({ kind: 'progress', progress }));
      await new Sender().send(
        output,
        (parcel) => reply({ kind: 'parcel', parcel }),
        (rest) => reply({ kind: 'done', output: rest }),
      );
    } catch (error) {
      if (error instanceof InputError)
        reply({ kind: 'refused', notice: { text: error.text, remedies: error.remedies } });
      else reply({ kind: 'failed', message: explain(error) });
    }
  }

  return (request) => {
    if (request.kind === 'parcel') received.take(request.parcel);
    else void run(request.operation, request.input);
  };
}
