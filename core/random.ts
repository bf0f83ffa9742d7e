import { mersenne } from 'pure-rand/generator/mersenne';

/** A seeded stream of numbers, uniform in [0, 1). */
export type Random = () => number;

/** The stream for a seed and a purpose, such as `(seed, 'fold', 3)`. Different purposes are independent. */
export function createRandom(seed: number, ...purpose: (string | number)[]): Random {
  let hash = 0x811c9dc5;
  for (const character of [seed, ...purpose].join('/')) {
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  }
  const generator = mersenne(hash);
  return () => (generator.next() >>> 0) / 2 ** 32;
}

export function randomIndex(random: Random, length: number): number {
  return Math.floor(random() * length);
}

export function shuffled<T>(items: Iterable<T>, random: Random): T[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = randomIndex(random, i + 1);
    const moved = result[i];
    result[i] = result[j];
    result[j] = moved;
  }
  return result;
}

export function normal(random: Random, mean = 0, deviation = 1): number {
  const draw = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  // A cosine's last digit differs between JavaScript engines, and training a network magnifies that.
  return mean + deviation * Math.fround(draw);
}

export function cauchy(random: Random, location: number, scale: number): number {
  return location + scale * Math.tan(Math.PI * (random() - 0.5));
}
