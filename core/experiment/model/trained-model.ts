import { z } from 'zod';
import { predictorFinder } from '../../data/blocks';
import { columnRole, columnType, datasetOrigin, featureInfo, type Dataset } from '../../data/dataset';
import { encode, encodedWidth, encoder, unbounded, type Encoder } from '../../data/encoding';
import type { Table } from '../../data/table';
import { encodeTiles, tilesOf } from '../../data/tile-rows';
import { TILE_PLACE } from '../../data/tiles';
import { InputError } from '../../errors';
import { calibration } from '../../evaluation/calibration';
import { pooling, poolScores } from '../../evaluation/pooling';
import { patientRule } from '../../evaluation/predictions';
import { namesOf } from '../../formats/raw-table';
import { groupBy } from '../../group-by';
import { withBlocks } from '../../imaging/extractors';
import { learnerName, learnerNamed } from '../../learners/registry';
import type { Scores } from '../../learners/scores';
import { range, sum } from '../../numbers';
import { createRandom, shuffled } from '../../random';
import { eventByTime } from '../planning/horizon';
import { applicabilityDomain, featureProfile, fitApplicabilityDomain, profileFeature } from './applicability';
import { columnsHash } from './data-hash';
import { markSeen, seenCases } from './seen-cases';

/** All that it takes to score a new case: the selected features' encoders and the learner's model. */
export const fittedPipeline = z
  .object({
    classes: z.array(z.string()).min(2),
    encoders: z.array(encoder).min(1),
    learner: learnerName,
    model: z.unknown(),
    /** Only if it learned from tiles: how a slide's score follows from theirs. */
    pooling: pooling.optional(),
  })
  .refine(({ classes, encoders, learner, model }) => {
    const parsed = learnerNamed(learner).model.safeParse(model);
    if (!parsed.success) return false;
    const shape = learnerNamed(learner).shape(parsed.data);
    return shape.classes === classes.length && shape.cols === sum(encoders.map(encodedWidth));
  }, 'The learned model is damaged, or does not fit its features and classes.');
export type FittedPipeline = z.infer<typeof fittedPipeline>;

export function scoreEncoded({ learner, model }: FittedPipeline, x: Table): Scores {
  const scores = learnerNamed(learner).score(model, x);
  if (!scores.every((row) => row.every(Number.isFinite))) {
    throw new InputError(
      "The model cannot score these cases: its numbers, or theirs, are too extreme. Check the cases' units, or export the model again.",
    );
  }
  return scores;
}

/** Slides are encoded this many at a time, which bounds the memory. */
const SLIDES_AT_ONCE = 25;

/** For each slide, the scores of its tiles. */
export function tileScores(
  encoders: readonly Encoder[],
  score: (x: Table) => Scores,
  dataset: Pick<Dataset, 'columns' | 'tiles'>,
  rows: readonly number[],
): Scores[] {
  return [...groupBy(range(rows.length), (at) => Math.floor(at / SLIDES_AT_ONCE)).values()].flatMap(
    (places) => {
      const refs = places.map((at) => tilesOf(dataset, rows[at]));
      if (refs.some(({ length }) => length === 0))
        throw new InputError('A slide has no measured tiles. Import it again.');
      const scores = score(encodeTiles(encoders, dataset, refs.flat()));
      return refs.map(({ length }) => scores.splice(0, length));
    },
  );
}

export const scoreTiles = (
  fitted: FittedPipeline,
  dataset: Pick<Dataset, 'columns' | 'tiles'>,
  row: number,
) => tileScores(fitted.encoders, (x) => scoreEncoded(fitted, x), dataset, [row])[0];

/** A slide's scores are pooled from its tiles'. Where a model of slides is given no tiles, each row is taken for one. */
export function scoreCases(
  fitted: FittedPipeline,
  dataset: Pick<Dataset, 'columns' | 'rows' | 'tiles'>,
  rows: readonly number[] = range(dataset.rows),
): Scores {
  const { encoders, pooling } = fitted;
  if (!pooling || !dataset.tiles) return scoreEncoded(fitted, encode(encoders, dataset, rows));
  return tileScores(encoders, (x) => scoreEncoded(fitted, x), dataset, rows).map((members) =>
    poolScores(members, pooling),
  );
}

/** Of a copy with its exact model, on `cases` that the copy was not fitted to. */
const agreement = z.object({
  cases: z.int(),
  sameClass: z.number(),
  /** Of the scores, for the class where it is least. */
  correlation: z.number(),
  /** The mean of each case's largest difference in a risk. Null without calibration. */
  riskGap: z.number().nullable(),
});
export type Agreement = z.infer<typeof agreement>;

const copyRecord = z.object({
  /** Names the key that `seen` was hashed with. */
  keyId: z.string(),
  /** The exact model's, which `trainingHash` and `seen` are of. */
  features: z.array(z.string()),
  /** How many the remaining features have lost. */
  rareCategories: z.int(),
  /** What the made-up cases were mixed from. */
  source: z.enum(['table', 'support vectors', 'simulation']),
  agreement,
});
export type CopyRecord = z.infer<typeof copyRecord>;

const modelParts = z.object({
  pipeline: fittedPipeline,
  /** An index into the pipeline's classes. */
  positive: z.int().min(0).nullable(),
  calibration: calibration.nullable(),
  /** The positive class's score that gave the target sensitivity in training. */
  threshold: z.number().nullable(),
  /** Only if patients with several rows each had the labels. */
  byPatient: patientRule.optional(),
  /** Only if the positive class is an event by a time. */
  eventByTime: eventByTime.optional(),
  familiarity: applicabilityDomain,
  /** Of the selected features' columns, to recognise the training table. It is also the salt of `seen`. */
  trainingHash: z.string(),
  /** Null if it cannot recognise its training cases one by one. */
  seen: seenCases.nullable(),
  /** One for each of the pipeline's features. */
  profiles: z.array(featureProfile),
  labelName: z.string().nullable(),
  /** The training table's columns. A feature that was not selected has the role `ignored`. */
  columns: z.array(
    z.object({ name: z.string(), role: columnRole, type: columnType, info: featureInfo.optional() }),
  ),
  origin: datasetOrigin,
  /** Only in a copy that holds no case. */
  copy: copyRecord.optional(),
});

function partsAgree({ pipeline, positive, calibration, familiarity }: z.infer<typeof modelParts>): boolean {
  const classes = pipeline.classes.length;
  const width = sum(pipeline.encoders.map(encodedWidth));
  const { centre, spread, factor } = familiarity;
  return (
    new Set(pipeline.classes).size === classes &&
    (positive ?? 0) < classes &&
    [calibration?.slopes, calibration?.intercepts].every((own) => (own?.length ?? classes) === classes) &&
    [centre, spread, factor ?? centre].every(({ length }) => length === width) &&
    (factor ?? []).every((row, i) => row.length === i + 1 && row[i] > 0)
  );
}

/** A run's final model, with all that it needs to read and class new cases. */
export const trainedModel = modelParts.refine(partsAgree, 'Its parts do not fit one another.');
export type TrainedModel = z.infer<typeof trainedModel>;

export type ModelRule = Pick<
  TrainedModel,
  'positive' | 'calibration' | 'threshold' | 'byPatient' | 'eventByTime'
>;

/** What a model's figures count. */
export function scoredUnit({
  byPatient,
  pipeline,
  columns,
}: Pick<TrainedModel, 'byPatient' | 'pipeline' | 'columns'>): string {
  if (!byPatient) return pipeline.pooling ? 'slide' : 'case';
  const group = columns.find(({ role }) => role === 'group')?.name ?? '';
  return /slide|lesion/.exec(group.toLowerCase())?.[0] ?? 'patient';
}

/** Whether it learned from a table in which each tile had a label of its own. */
const judgesTiles = ({ origin, columns }: Pick<TrainedModel, 'origin' | 'columns'>) =>
  origin.extractor?.tiling !== undefined && TILE_PLACE.every((name) => namesOf(columns).includes(name));

/** A tile and a slide's mean are unlike, so a model of one must not be given the other. */
export function checkTiles(model: TrainedModel, { tiles }: Pick<Dataset, 'tiles'>): void {
  if (model.pipeline.pooling && !tiles)
    throw new InputError(
      'This model judges a slide by its tiles, which this table lacks. Apply it to the slides themselves, or to a table that was extracted from them.',
    );
  if (judgesTiles(model) && tiles)
    throw new InputError(
      'This model classes single tiles, and gives no verdict on a slide. Apply it to a table of tiles.',
    );
}

/** The calibration behind a model's figures. */
export const leadingCalibration = (model: ModelRule) => (model.byPatient ?? model).calibration;

const MOST_DOMAIN_CASES = 2000;

/** `rows` are those that it was trained on. */
export function finalModel(
  dataset: Dataset,
  pipeline: FittedPipeline,
  rule: ModelRule,
  rows: readonly number[],
  units: Int32Array,
): TrainedModel {
  const used = new Set(pipeline.encoders.map(({ name }) => name));
  const sample = shuffled(rows, createRandom(0, 'familiarity')).slice(0, MOST_DOMAIN_CASES);
  const trainingHash = columnsHash(dataset, pipeline.encoders);
  const byName = new Map(dataset.columns.map((column) => [column.name, column]));
  return {
    pipeline,
    ...rule,
    familiarity: fitApplicabilityDomain(encode(unbounded(pipeline.encoders), dataset, sample)),
    trainingHash,
    seen: markSeen(dataset, rows, units, { salt: trainingHash, features: pipeline.encoders }),
    profiles: pipeline.encoders.map((feature) => profileFeature(feature, byName.get(feature.name), rows)),
    labelName: dataset.labelName,
    columns: dataset.columns.map(({ name, role, type, info }) => {
      if (used.has(name)) return { name, role, type, ...(info && { info }) };
      return { name, role: role === 'feature' ? 'ignored' : role, type };
    }),
    origin: dataset.origin,
  };
}

/** The model's features in its own order, each with its block. */
export const modelPredictors = ({ pipeline, columns }: TrainedModel) =>
  pipeline.encoders.map(({ name }) => name).map(predictorFinder(columns));

/** For upgrades: a model from before blocks. The first release kept no profiles, but the spread of its encoded cases serves. */
export function upgradedModel(stored: unknown): unknown {
  const columns = z.array(z.looseObject({ name: z.string() }));
  const pipeline = z.looseObject({ encoders: z.array(encoder) });
  const old = z
    .looseObject({ pipeline, familiarity: applicabilityDomain, origin: datasetOrigin, columns })
    .safeParse(stored).data;
  // Today's schema says where it is damaged.
  if (!old) return stored;
  const { centre, spread } = old.familiarity;
  let next = 0;
  const profiles = old.pipeline.encoders.map((feature) => {
    const { offset, unit } = feature.type === 'numeric' ? feature : { offset: 0, unit: 1 };
    const places = range(encodedWidth(feature)).map(() => next++);
    return {
      missing: null,
      parts: places.map((at) => ({ mean: offset + unit * centre[at], sd: unit * spread[at] })),
    };
  });
  return { seen: null, profiles, ...old, columns: withBlocks(old.columns, old.origin) };
}
