import { quantile, range } from '../../numbers';

function squaredDistance(a: Float32Array, b: Float32Array, limit: number): number {
  let total = 0;
  for (let from = 0; from < a.length && total < limit; from += 64) {
    const to = Math.min(a.length, from + 64);
    for (let j = from; j < to; j++) total += (a[j] - b[j]) * (a[j] - b[j]);
  }
  return total;
}

/** The `count` rows of `among` that are nearest to `row`, nearest first. The row itself is passed over. */
function nearest(row: Float32Array, among: readonly Float32Array[], count: number) {
  const found: { index: number; squared: number }[] = [];
  among.forEach((other, index) => {
    const limit = found.length < count ? Infinity : found[count - 1].squared;
    const squared = other === row ? Infinity : squaredDistance(row, other, limit);
    if (squared >= limit) return;
    found.push({ index, squared });
    found.sort((a, b) => a.squared - b.squared).splice(count);
  });
  return found.map(({ index, squared }) => ({ index, distance: Math.sqrt(squared) }));
}

// What a set's embeddings say about its pictures: which may be one photograph, and which do not belong.

/** How many of a picture's nearest are examined for being the same photograph. */
const CANDIDATES = 3;
/** A picture is judged by its distance to this nearest one, so that a few outliers cannot vouch for each other. */
const NEIGHBOUR = 6;
const FEWEST_TO_JUDGE = 20;
/** Times the median of that distance. */
const FAR = 1.9;

/** Reports on the pictures from `first` on. Those before it were surveyed when they came. */
export function survey(embeddings: readonly Float32Array[], first: number) {
  const neighbours = embeddings.map((row) => nearest(row, embeddings, NEIGHBOUR));
  const pairs = new Map<number, [number, number]>();
  neighbours.forEach((near, image) => {
    for (const { index } of near.slice(0, CANDIDATES)) {
      const later = Math.max(image, index);
      const earlier = Math.min(image, index);
      if (later >= first) pairs.set(later * embeddings.length + earlier, [later, earlier]);
    }
  });
  const alike = [...pairs.values()];
  if (embeddings.length < FEWEST_TO_JUDGE) return { alike, outliers: [] };
  const distances = neighbours.map((near) => near[NEIGHBOUR - 1].distance);
  const usual = quantile(Float64Array.from(distances).sort(), 0.5);
  const isFar = (image: number) => usual > 0 && distances[image] > FAR * usual;
  return {
    /** Each pair once, the later picture first. */
    alike,
    outliers: range(embeddings.length).slice(first).filter(isFar),
  };
}
