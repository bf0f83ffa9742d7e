import { release } from 'node:os';
import type * as Onnx from 'onnxruntime-node';
import { InputError } from '@core/errors';

export type Runtime = Pick<typeof Onnx, 'InferenceSession' | 'Tensor' | 'env'>;
export type InferenceSession = Onnx.InferenceSession;

/**
 * ONNX Runtime reports to its maker unless these are in the environment when it starts. A worker thread
 * has only a copy of the environment, so whoever starts one calls this first.
 */
export function disableTelemetry(): void {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  // That stops its uploader. Only this keeps it from handing events to Windows' own telemetry.
  process.env.ORT_RUNNING_UNIT_TESTS = '1';
}

/** The kernel of macOS 14. An older system may load the binary, and fail only at a call that it lacks. */
const OLDEST_DARWIN = 23;

async function nativeRuntime(): Promise<Runtime> {
  if (process.platform === 'darwin' && parseInt(release()) < OLDEST_DARWIN)
    throw new Error('It needs macOS 14.');
  disableTelemetry();
  return (await import('onnxruntime-node')).default;
}

/** Slower, but it asks nothing of the system. */
async function webAssemblyRuntime(): Promise<Runtime> {
  const runtime = await import('onnxruntime-web');
  runtime.env.wasm.numThreads = 1;
  runtime.env.logLevel = 'fatal';
  return runtime;
}

let loading: Promise<Runtime> | undefined;

/** Loaded on first use: most workers never run a network. */
export const loadRuntime = () =>
  (loading ??= nativeRuntime()
    .catch(webAssemblyRuntime)
    .catch((error: unknown) => {
      throw new InputError(
        'Networks are unavailable, because ONNX Runtime does not load. Install Consilium again. The named measures still work.',
        { cause: error },
      );
    }));

export const SESSION_OPTIONS: Onnx.InferenceSession.SessionOptions = {
  // The pool already runs a worker on each core.
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  // Failures arrive as exceptions.
  logSeverityLevel: 4,
};
