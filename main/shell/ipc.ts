import { ipcMain, type IpcMainInvokeEvent } from 'electron';
import log from 'electron-log/main';
import { z } from 'zod';
import { contract, type Channel, type Handlers } from '@core/contract';
import { IPC, NEXT_SLICE, type AppEvent, type Dropped, type Result } from '@core/contract/bridge';
import { InputError, messageOf } from '@core/errors';
import { takeApart, type Slice } from '@core/slices';
import { CancelledError } from '../jobs/pool';
import { UndecidedError } from '../store/protection';
import { explainStoreFault } from '../store/workspace';
import { APP_ORIGIN } from './protocol';

const refused = (message: string): Result<never> => ({ ok: false, code: 'refused', message });

export function failureOf(thrown: unknown): Result<never> & { ok: false } {
  const error = explainStoreFault(thrown);
  if (error instanceof CancelledError || (error instanceof Error && error.name === 'AbortError')) {
    return { ok: false, code: 'cancelled', message: 'Cancelled.' };
  }
  if (error instanceof UndecidedError) return { ok: false, code: 'undecided', message: error.message };
  if (error instanceof InputError)
    return { ok: false, code: 'input', message: error.message, remedies: error.remedies };
  // A message may quote case data, so only the stack's frames are logged.
  if (error instanceof Error) log.error(error.name, error.stack?.match(/^\s+at .*$/gm)?.join('\n'));
  return { ok: false, code: 'failed', message: messageOf(error) };
}

/** A page that is reloaded never fetches the rest. */
const SLICES_KEPT_MILLISECONDS = 120_000;
const unfetched = new Map<number, Iterator<Slice, undefined>>();
let lastSliced = 0;

function reply(value: unknown): Result<unknown> {
  const { rest, slices } = takeApart(value);
  if (!slices) return { ok: true, value };
  const sliced = ++lastSliced;
  unfetched.set(sliced, slices);
  setTimeout(() => unfetched.delete(sliced), SLICES_KEPT_MILLISECONDS).unref();
  return { ok: true, value: rest, sliced };
}

function nextSlice(sliced: number): Slice | undefined {
  const { done, value } = unfetched.get(sliced)?.next() ?? {};
  if (done === undefined) throw new InputError('The reply took too long to fetch. Try again.');
  if (done) unfetched.delete(sliced);
  return value;
}

/** The one place where a request's sender is checked and its input parsed. */
async function answer<Input>(
  event: IpcMainInvokeEvent,
  schema: z.ZodType<Input>,
  input: unknown,
  handle: (input: Input) => unknown,
): Promise<Result<unknown>> {
  if (event.senderFrame?.origin !== APP_ORIGIN) return refused('The request did not come from the app.');
  const parsed = schema.safeParse(input);
  if (!parsed.success) return refused(`The request is not valid. ${z.prettifyError(parsed.error)}`);
  try {
    return { ok: true, value: await handle(parsed.data) };
  } catch (error) {
    return failureOf(error);
  }
}

export function serveRequests(
  handlers: () => Promise<Partial<Handlers>>,
  onDrop: (path: string) => Promise<Dropped>,
): void {
  ipcMain.handle(IPC.invoke, async (event, name: unknown, input: unknown) => {
    if (name === NEXT_SLICE) return answer(event, z.int(), input, nextSlice);
    if (typeof name !== 'string' || !Object.hasOwn(contract, name))
      return refused('There is no such request.');
    const channel = name as Channel;
    const result = await answer<unknown>(event, contract[channel].input, input, async (parsed) => {
      const handle = (await handlers())[channel];
      if (!handle) throw new InputError('No workspace is open.');
      return handle(parsed as never);
    });
    return result.ok ? reply(result.value) : result;
  });
  ipcMain.handle(IPC.drop, (event, path: unknown) => answer(event, z.string().min(1), path, onDrop));
}

/** For a failure that no request of the page is waiting to hear of. */
export const failureEvent = (error: unknown): AppEvent => ({
  type: 'message',
  text: failureOf(error).message,
  failed: true,
});
