// How unlikely a pattern is by chance, as minus the logarithm of its probability.

const logFactorials = [0];

function logChoose(all: number, some: number): number {
  for (let n = logFactorials.length; n <= all; n++) logFactorials.push(logFactorials[n - 1] + Math.log(n));
  return logFactorials[all] - logFactorials[some] - logFactorials[all - some];
}

/** Of a rule that picks `hits` of `inside` cases and `slips` of `outside` ones (hypergeometric). */
export const surpriseOfRule = (hits: number, inside: number, slips: number, outside: number) =>
  logChoose(inside + outside, hits + slips) - logChoose(inside, hits) - logChoose(outside, slips);

/** Of a share this far above the `expected` one in so many trials (Chernoff's bound). */
export function surpriseOfShare(share: number, expected: number, trials: number): number {
  if (!(share > expected)) return 0;
  const rest = share < 1 ? (1 - share) * Math.log((1 - share) / (1 - expected)) : 0;
  return trials * (share * Math.log(share / expected) + rest);
}
