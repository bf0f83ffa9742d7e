import { DINOV2_WEIGHTS, isBuiltIn, networkName, type NetworkId } from '@core/data/network';
import { InputError, messageOf } from '@core/errors';
import { checkNetworkVersion } from '@core/imaging/embedding/describe';
import { remedy } from '@core/notice';
import { range, sum } from '@core/numbers';
import { findNetworkFile } from '../files/networks';
import type { Analysis, AnalysisRequest, ExplanationRequest } from './analyse-image';
import { CancelledError, StalledError, type RunOptions, type WorkerPool } from './pool';

function missingNetwork(network: NetworkId): InputError {
  const text = isBuiltIn(network)
    ? `The weights of DINOv2-small are not on this computer. Download ${DINOV2_WEIGHTS.hub}/${DINOV2_WEIGHTS.path} (88 MB) into a folder.`
    : `The ONNX file of ${networkName(network)} is not on this computer.`;
  return new InputError(text, { remedies: [remedy('say where it is', 'weights')] });
}

/** The network's file, once a worker has shown that it is the right one and that it runs. */
export async function readyNetwork(pool: WorkerPool, network: NetworkId, options: RunOptions<unknown>) {
  const file = findNetworkFile(network);
  if (!file) throw missingNetwork(network);
  await pool.run('networks/open', { network, file }, options);
  return file;
}

export type Measure = (request: AnalysisRequest) => Promise<Analysis>;

interface Measuring<Item, Kept> {
  request(item: Item): AnalysisRequest | Promise<AnalysisRequest>;
  /** For an analysis that may be had without measuring. */
  obtain?(item: Item, request: AnalysisRequest, measure: Measure): Promise<Analysis>;
  /** Takes what is needed of an analysis, so that its pictures can be freed. */
  keep(item: Item, analysis: Analysis): Kept | Promise<Kept>;
  progress(fraction: number): void;
  readonly signal?: AbortSignal;
  readonly urgent?: boolean;
}

/** Far longer than the largest picture takes. */
const TIME_LIMIT = 180_000;
/** libvips's threads can lock up, now and then on a sound file too, which a fresh worker then reads. */
const ATTEMPTS = 2;

async function analyse(
  pool: WorkerPool,
  request: AnalysisRequest,
  options: RunOptions<number>,
): Promise<Analysis> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await pool.run('images/analyse', request, { ...options, timeLimit: TIME_LIMIT });
    } catch (error) {
      // One slide that brings its worker down must not end hours of work.
      const isSlide =
        request.extractor.tiling && !(error instanceof InputError || error instanceof CancelledError);
      if (!(error instanceof StalledError || isSlide)) throw error;
      if (attempt < ATTEMPTS) continue;
      const stalled = 'Reading it did not finish. It may be damaged or too large. Export it again.';
      throw new InputError(error instanceof StalledError ? stalled : messageOf(error));
    }
  }
}

/** One picture's features and heat map, for someone who is waiting. A worker that holds the network does not open it again. */
export async function explainPicture(
  pool: WorkerPool,
  request: Omit<ExplanationRequest, 'networkFile'>,
  signal?: AbortSignal,
) {
  const { network } = request.extractor;
  const networkFile = network && findNetworkFile(network);
  if (network) checkNetworkVersion(network);
  if (network && !networkFile) throw missingNetwork(network);
  return pool.run(
    'images/explain',
    { ...request, networkFile },
    { signal, urgent: true, timeLimit: TIME_LIMIT },
  );
}

/** Measures images in the pool, and returns them in order. One that cannot be read is listed, and the rest go on. */
export async function measureImages<Item, Kept>(
  pool: WorkerPool,
  items: readonly Item[],
  {
    request,
    obtain = (_, asked, measure) => measure(asked),
    keep,
    progress,
    signal,
    urgent,
  }: Measuring<Item, Kept>,
): Promise<{ measured: Kept[]; failed: { item: Item; reason: string }[] }> {
  const outcomes: ({ kept: Kept } | { item: Item; reason: string })[] = [];
  // The lanes share one iterator, so only a few images are in hand at a time.
  const queue = items.entries();
  let finished = 0;
  let ready: Promise<string> | undefined;
  let networkFault: unknown;
  /** How far each of those in hand has come. One that needs no measuring says nothing of the time left. */
  const begun = new Map<number, number>();
  const report = () => progress((finished + sum([...begun.values()])) / items.length);
  async function measure(index: number, asked: AnalysisRequest): Promise<Analysis> {
    const { network } = asked.extractor;
    if (network)
      ready ??= readyNetwork(pool, network, { signal }).catch((error) =>
        Promise.reject((networkFault = error)),
      );
    const networkFile = await ready;
    begun.set(index, 0);
    const onProgress = (fraction: number) => begun.set(index, fraction) && report();
    return analyse(pool, { ...asked, networkFile }, { signal, urgent, onProgress });
  }
  async function lane(): Promise<void> {
    for (const [index, item] of queue) {
      const asked = await request(item);
      const analysis = await obtain(item, asked, (one) => measure(index, one)).catch((error: unknown) =>
        // A network that cannot be used stops the job, where an image's own fault would not.
        error instanceof InputError && error !== networkFault ? error : Promise.reject(error),
      );
      outcomes[index] =
        analysis instanceof InputError
          ? { item, reason: analysis.message }
          : { kept: await keep(item, analysis) };
      finished++;
      if (begun.delete(index)) report();
    }
  }
  await Promise.all(range(pool.size + 1).map(lane));
  return {
    measured: outcomes.flatMap((outcome) => ('kept' in outcome ? [outcome.kept] : [])),
    failed: outcomes.filter((outcome) => 'reason' in outcome),
  };
}
