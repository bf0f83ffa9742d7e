// The checks that need a network: crops of one photograph, and pictures that do not belong.
import type { MeasuredImage } from '@core/folders/assemble';
import type { Sketch } from '@core/imaging/embedding/sketch';
import { range } from '@core/numbers';
import type { WorkerPool } from '../../jobs/pool';

/** The share of a job's time that this takes, after its images are measured. */
export const COMPARING = 0.1;
const PAIRS_A_CALL = 50;
const OUTLIER_DOUBT = 'It looks unlike the other images. Check that it belongs.';

/** An image that a dataset already has. */
export interface KnownImage {
  readonly sha256: string;
  readonly embedding: Float32Array;
  thumbnail(): Uint8Array;
}

interface NewImage extends Omit<MeasuredImage, 'surroundings'> {
  readonly doubt: string | null;
  readonly sketch?: Sketch;
}

interface Comparing {
  /** How many features the network gave. They come last. */
  readonly features: number;
  readonly known: readonly KnownImage[];
  readonly signal?: AbortSignal;
  progress(fraction: number): void;
}

/** The images, with what comparing them with each other and with the known ones found. */
export async function compareImages<Image extends NewImage>(
  pool: WorkerPool,
  images: readonly Image[],
  { features, known, signal, progress }: Comparing,
): Promise<(Image & Pick<MeasuredImage, 'overlaps'>)[]> {
  const first = known.length;
  const all = [...known, ...images];
  const embeddings = [
    ...known.map(({ embedding }) => embedding),
    ...images.map((image) => Float32Array.from(image.features).slice(-features)),
  ];
  const { alike, outliers } = await pool.run('networks/survey', { embeddings, first }, { signal });
  const open = alike.filter(([a, b]) => all[a].sha256 !== all[b].sha256);
  const pixelsOf = (image: number) =>
    image < first ? known[image].thumbnail() : (images[image - first].sketch ?? []);
  const overlaps = images.map((): string[] => []);
  const batches = range(Math.ceil(open.length / PAIRS_A_CALL)).values();
  let finished = 0;
  async function lane(): Promise<void> {
    for (const batch of batches) {
      const chosen = open.slice(batch * PAIRS_A_CALL, (batch + 1) * PAIRS_A_CALL);
      const found = await pool.run(
        'networks/overlaps',
        { pairs: chosen.map((pair) => pair.flatMap(pixelsOf)) },
        { signal },
      );
      for (const [later, earlier] of chosen.filter((_, i) => found[i]))
        overlaps[later - first].push(all[earlier].sha256);
      progress((finished += chosen.length) / open.length);
    }
  }
  await Promise.all(range(pool.size).map(lane));
  const outlying = new Set(outliers);
  return images.map((image, i) => ({
    ...image,
    sketch: undefined,
    overlaps: overlaps[i],
    doubt: outlying.has(first + i) ? [OUTLIER_DOUBT, image.doubt].filter(Boolean).join(' ') : image.doubt,
  }));
}
