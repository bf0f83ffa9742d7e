// A case that someone types in.
import { typedCell } from '../changes/cells';
import { textColumn, type Column } from '../data/dataset';
import { recipeOf, withUnit } from '../data/recipe';
import type { TrainedModel } from '../experiment/model/trained-model';
import { namesOf } from '../formats/raw-table';
import { findExtractor } from '../imaging/extractors';
import { trainingValues, type LearnedFrom } from './explanation';

export interface CaseField {
  readonly name: string;
  /** With its unit. */
  readonly title: string;
  /** The categories to choose from or, for a number, the training median. */
  readonly levels?: string[];
  readonly typical?: number;
}

/** What a model needs beyond what it measures in a picture. A number that had only two values, such as 0 and 1, is a choice too. */
export function caseFields({ pipeline, origin }: TrainedModel, learned?: LearnedFrom): CaseField[] {
  function choices(name: string) {
    const seen = [...new Set(trainingValues(name, learned))];
    return seen.length === 2 ? { levels: seen.sort((a, b) => a - b).map(String) } : null;
  }
  const measured = new Set(origin.extractor ? namesOf(findExtractor(origin.extractor).features) : []);
  return pipeline.encoders
    .filter(({ name }) => !measured.has(name))
    .map((one) => ({
      name: one.name,
      title: withUnit(one.name, origin),
      ...(one.type === 'numeric'
        ? (choices(one.name) ?? { typical: one.fill })
        : { levels: namesOf(one.levels).sort((a, b) => a.localeCompare(b, 'en', { numeric: true })) }),
    }));
}

export const oneNumber = (name: string, value: number): Column => ({
  name,
  role: 'feature',
  type: 'numeric',
  values: Float64Array.of(value),
});

/** A column of one row for each field, read as a cell of the training table would be. */
export function typedColumns(model: TrainedModel, typed: ReadonlyMap<string, string>): Column[] {
  return caseFields(model).map(({ name, levels }) => {
    const text = typed.get(name)?.trim() ?? '';
    if (levels) return textColumn(name, 'feature', [text || null]);
    return oneNumber(name, Number(typedCell(oneNumber(name, NaN), text, recipeOf(model.origin)) ?? NaN));
  });
}
