import { levelFinder, MOST_CATEGORIES } from '../data/encoding';
import { mahalanobis } from '../experiment/applicability';
import type { TrainedModel } from '../experiment/trained-model';
import { counted } from '../wording';

/** Says why a case is unlike the training data, from its cells and their encoding; null if it is not. */
export function unusualTest({ pipeline: { encoders }, familiarity }: TrainedModel) {
  // Only where the model kept every category can it tell that one is new.
  const finders = encoders.map((feature) =>
    feature.type === 'categorical' && feature.levels.length < MOST_CATEGORIES
      ? levelFinder(feature.levels)
      : null,
  );
  return (cells: (string | number | null)[], encoded: number[]): string | null => {
    const missing = cells.filter((cell) => cell === null).length;
    if (missing > cells.length / 2) return `${missing} of ${counted(cells.length, 'feature')} missing`;
    const novel = encoders.find((_, j) => cells[j] !== null && finders[j]?.(cells[j]) === -1);
    if (novel) return `A category of "${novel.name}" that training never saw`;
    return mahalanobis(familiarity, encoded) > familiarity.limit ? 'Far from the training cases' : null;
  };
}
