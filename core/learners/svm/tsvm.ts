// The transductive SVM of Joachims (1999): label switching under a rising cost for the unlabelled cases.
import { countCodes, range, sum } from '../../numbers';
import { kernelLearner, svm } from './kernel-learner';
import type { OneVsRest } from './one-vs-rest';
import { svmParams } from './params';

/** The unlabelled cost, as a share of C. */
const COST_SHARES = range(11).map((step) => 2 ** (step - 10));
const MOST_ROUNDS = 20;

/** Gives the unlabelled cases the labelled ones' class shares, surest first. */
function assignByShares(svm: OneVsRest, labels: Int32Array, unlabelled: readonly number[]): void {
  const counts = countCodes(labels, svm.classes);
  const room = counts.map((count) => Math.ceil((count / sum(counts)) * unlabelled.length));
  const bids = unlabelled.flatMap((row) => svm.scores(row).map((score, label) => ({ row, label, score })));
  for (const { row, label } of bids.sort((a, b) => b.score - a.score)) {
    if (labels[row] >= 0 || room[label] === 0) continue;
    labels[row] = label;
    room[label]--;
  }
}

/** Swaps the labels of pairs for which that lowers the hinge loss; with two classes, ξᵢ + ξⱼ > 2. Returns how many. */
function switchLabels(svm: OneVsRest, labels: Int32Array, unlabelled: readonly number[]): number {
  const wishes = new Map<number, { row: number; saving: number }[]>();
  const hinge = (value: number) => Math.max(0, 1 - value);
  for (const row of unlabelled) {
    const scores = svm.scores(row);
    const from = labels[row];
    scores.forEach((score, to) => {
      const saving = hinge(scores[from]) + hinge(-score) - hinge(-scores[from]) - hinge(score);
      if (to === from || scores[from] >= 1) return;
      const key = from * svm.classes + to;
      if (!wishes.has(key)) wishes.set(key, []);
      wishes.get(key)?.push({ row, saving });
    });
  }
  for (const list of wishes.values()) list.sort((a, b) => b.saving - a.saving);
  let swaps = 0;
  for (const [key, outgoing] of wishes) {
    const [from, to] = [Math.floor(key / svm.classes), key % svm.classes];
    const incoming = from < to ? (wishes.get(to * svm.classes + from) ?? []) : [];
    for (let i = 0; i < Math.min(outgoing.length, incoming.length); i++) {
      const [a, b] = [outgoing[i], incoming[i]];
      if (a.saving + b.saving <= 1e-3) break;
      if (labels[a.row] !== from || labels[b.row] !== to) continue;
      [labels[a.row], labels[b.row]] = [to, from];
      swaps++;
    }
  }
  return swaps;
}

export const tsvm = kernelLearner({
  title: 'Transductive SVM',
  help: 'Moves the boundary away from the unlabelled cases, assuming that they have the labelled ones’ class shares.',
  params: svmParams,
  usesUnlabelled: true,
  labelledOnly: () => svm,
  trainMachines(machines, { labels: given, unlabelled }, cost, { classWeight }) {
    machines.fit(given, cost, classWeight);
    const counts = countCodes(given, machines.classes);
    if (unlabelled.length === 0 || sum(counts) === 0) return {};
    const labels = given.slice();
    assignByShares(machines, labels, unlabelled);
    const weights = counts.map((count) =>
      classWeight === 'balanced' ? sum(counts) / machines.classes / count : 1,
    );
    for (const share of COST_SHARES) {
      for (let round = 1; ; round++) {
        const costOf = (label: number, row: number) =>
          label < 0 ? 0 : cost * weights[label] * (given[row] < 0 ? share : 1);
        machines.fitWithCosts(labels, Float32Array.from(labels, costOf));
        if (round === MOST_ROUNDS || switchLabels(machines, labels, unlabelled) === 0) break;
      }
    }
    return {};
  },
});
