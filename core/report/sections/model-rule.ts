// What a model's page says of using it by hand.
import { probabilitiesOf } from '../../evaluation/calibration';
import { scoredUnit, type TrainedModel } from '../../experiment/model/trained-model';
import { twoClassScores } from '../../learners/scores';
import type { ModelFile } from '../../models/model-file';
import { outcomeWords } from '../../models/score-card';
import { blocksOf, paragraph, subsection, type Block, type Sentences } from '../document';
import { aimOf, cardBlocks } from './card';
import { equationBlocks } from './equation';

const fourDigits = (value: number) => Number(value.toPrecision(4));

/** With more than two classes, no one risk goes with a score. */
function cutOffSentence(model: TrainedModel, target: unknown): Sentences {
  const [{ pipeline, positive }, { threshold, calibration }] = [model, model.byPatient ?? model];
  if (positive === null || threshold === null) return null;
  const scores = twoClassScores(positive === 1 ? threshold : -threshold);
  const cutOff =
    calibration && pipeline.classes.length === 2
      ? `a risk of ${fourDigits(100 * probabilitiesOf(calibration, scores)[positive])}%`
      : `a score of ${fourDigits(threshold)}`;
  return `${aimOf(target)}, call a ${scoredUnit(model)} ${outcomeWords(model)} at ${cutOff} or more. That was set on the training cases.`;
}

export function ruleBlocks({ model, training: { spec } }: ModelFile): Block[] {
  const card = subsection('Score card', cardBlocks(model, spec.targetSensitivity));
  return card.length > 0
    ? card
    : blocksOf([
        subsection('Cut-off', paragraph(cutOffSentence(model, spec.targetSensitivity))),
        subsection('Equation', equationBlocks(model)),
      ]);
}
