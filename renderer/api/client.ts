import { isProxy, onScopeDispose, shallowRef, toRaw } from 'vue';
import type { Channel, Reply, Request } from '@core/contract';
import { NEXT_SLICE, type AppEvent, type Bridge, type Result } from '@core/contract/bridge';
import { Assembly, type Slice } from '@core/slices';
import { withControls } from './remedies';

declare global {
  interface Window {
    consilium: Bridge<File>;
  }
}

export class RequestError extends Error {
  constructor(
    message: string,
    readonly code: (Result<never> & { ok: false })['code'],
    readonly channel: Channel | 'drop',
  ) {
    super(message);
  }
}

export const wasCancelled = (error: unknown) => error instanceof RequestError && error.code === 'cancelled';

/** The request that last succeeded. It is a new object each time, so that a watcher hears of every one. */
export const lastSuccess = shallowRef<Pick<RequestError, 'channel'>>();

function unwrap<Value>(result: Result<Value>, channel: RequestError['channel']): Value {
  if (!result.ok)
    throw new RequestError(
      withControls({ text: result.message, remedies: result.remedies }),
      result.code,
      channel,
    );
  lastSuccess.value = { channel };
  return result.value;
}

/** Vue's proxies cannot cross the bridge. */
function plain(value: unknown): unknown {
  const raw = isProxy(value) ? toRaw(value) : value;
  if (Array.isArray(raw)) return raw.map(plain);
  if (raw === null || typeof raw !== 'object' || ArrayBuffer.isView(raw)) return raw;
  return Object.fromEntries(Object.entries(raw).map(([key, item]) => [key, plain(item)]));
}

/** Set while the user is being asked how the workspace is to be protected. */
export const answerProtection = shallowRef<(decided: boolean) => void>();
let asking: Promise<boolean> | undefined;

/** True once they have decided. Requests that are refused together share one question. */
export function askForProtection(): Promise<boolean> {
  asking ??= new Promise<boolean>((answer) => (answerProtection.value = answer)).finally(
    () => (asking = answerProtection.value = undefined),
  );
  return asking;
}

/** Fetches a reply's long arrays, which follow in slices so that the page is drawn in between. */
async function whole(result: Result<unknown>): Promise<Result<unknown>> {
  if (!result.ok || result.sliced === undefined) return result;
  const assembly = new Assembly();
  for (;;) {
    const next = await window.consilium.invoke(NEXT_SLICE, result.sliced);
    if (!next.ok) return next;
    if (!next.value) return { ok: true, value: assembly.finish(result.value) };
    assembly.take(next.value as Slice);
  }
}

export async function call<C extends Channel>(
  channel: C,
  ...[input]: Request<C> extends undefined ? [] : [Request<C>]
): Promise<Reply<C>> {
  const send = () => window.consilium.invoke(channel, plain(input)).then(whole);
  let result = await send();
  if (!result.ok && result.code === 'undecided')
    result = (await askForProtection()) ? await send() : { ...result, code: 'cancelled' };
  return unwrap(result, channel) as Reply<C>;
}

export async function admitDropped(file: File) {
  return unwrap(await window.consilium.drop(file), 'drop');
}

/** Listens for as long as the calling component or store lives. */
export function onAppEvent<Type extends AppEvent['type']>(
  type: Type,
  listener: (event: AppEvent & { type: Type }) => void,
): void {
  onScopeDispose(
    window.consilium.listen((event) => event.type === type && listener(event as AppEvent & { type: Type })),
  );
}

export const imageUrl = (imageId: number, copy: 'view' | 'thumbnail') => `/images/${imageId}/${copy}`;
