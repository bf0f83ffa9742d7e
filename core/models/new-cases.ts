import type { Column, Dataset } from '../data/dataset';
import { positiveClass } from '../data/positive-class';
import { recipeOf } from '../data/recipe';
import { classKey } from '../data/spelling';
import { InputError } from '../errors';
import type { TrainedModel } from '../experiment/model/trained-model';
import { within } from '../experiment/planning/horizon';
import type { EarlierTable, Findings } from '../formats/options';
import { textsOf, type Notice } from '../notice';
import { respellClasses } from '../tables/labels';
import { scaledColumn, unitFactor } from '../tables/match-units';

/** The model with another positive class. Its threshold was chosen for its own, and does not carry over. */
export function withPositive(model: TrainedModel, name: string): TrainedModel {
  const positive = positiveClass(model.pipeline.classes, [], name);
  if (model.eventByTime && positive !== model.positive)
    throw new InputError(
      `The model predicts "${model.eventByTime.event}"${within(model.eventByTime)}, so that is its positive class.`,
    );
  return positive === model.positive
    ? model
    : {
        ...model,
        positive,
        threshold: null,
        byPatient: model.byPatient && { ...model.byPatient, threshold: null },
      };
}

/** The reader's `like` option, so that a new table is read as the training table was. */
export function trainingTableOf({ labelName, columns, origin, pipeline }: TrainedModel): EarlierTable {
  const largest = new Map(
    pipeline.encoders.flatMap((one) =>
      one.type === 'numeric' ? [[one.name, Math.abs(one.offset) + one.unit]] : [],
    ),
  );
  return {
    label: labelName,
    columns: columns.map(({ name, role, type }) => ({ name, role, type, largest: largest.get(name) })),
    libsvm: origin.libsvm,
    recipe: origin.recipe,
  };
}

/** A dataset of the workspace has a recipe of its own. This gives it the model's names, units and classes. */
export function inModelTerms(model: TrainedModel, dataset: Dataset): { dataset: Dataset; notices: Notice[] } {
  const ours = recipeOf(model.origin);
  const theirs = recipeOf(dataset.origin);
  const present = new Map(dataset.columns.map((column) => [column.name, column]));
  const presentName = new Map(theirs.formerNames);
  const findings: Findings = { warnings: [], questions: [] };
  const unitHere = new Map(theirs.units);
  const unitBefore = new Map(ours.units);
  const features = trainingTableOf(model).columns.flatMap(({ name, role, largest }): Column | [] => {
    if (role !== 'feature') return [];
    const formerly = ours.formerNames.flatMap(([former, own]) => (own === name ? former : []));
    const found = [name, ...formerly]
      .map((one) => present.get(one) ?? present.get(presentName.get(one) ?? ''))
      .find(Boolean);
    if (found?.type !== 'numeric') return found ? { ...found, name } : [];
    const earlier = { unit: unitBefore.get(name), largest, unitIsKnown: model.origin.recipe !== undefined };
    const factor = unitFactor(found, unitHere.get(found.name), earlier, findings);
    return found.name === name && factor === 1 ? found : { ...scaledColumn(found, factor), name };
  });
  if (findings.questions.length > 0) {
    throw new InputError(
      `${textsOf(findings.questions).join(' ')} Apply the model to the file itself, where you can say how to read it.`,
    );
  }
  const taken = new Set(features.map(({ name }) => name));
  const columns = [...dataset.columns.filter(({ name }) => !taken.has(name)), ...features];
  // A class that was renamed since training is still the model's class.
  const learned = new Map(model.pipeline.classes.map((name) => [classKey(name), name]));
  const renamed = theirs.classSpellings.flatMap(([former, name]): [string, string][] => {
    const own = learned.get(classKey(former));
    const isOnlyOne =
      theirs.classSpellings.filter(([one, now]) => now === name && learned.has(classKey(one))).length === 1;
    return own !== undefined && isOnlyOne && !learned.has(classKey(name)) ? [[name, own]] : [];
  });
  return {
    dataset: respellClasses({ ...dataset, columns }, [...renamed, ...ours.classSpellings]),
    notices: findings.warnings,
  };
}
