// One case, from wherever it is opened: typed in, dropped, predicted, or held out in a run.
import { basename, dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { Caution } from '@core/cautions';
import type { Parsed } from '@core/contract';
import type { ShownCase } from '@core/contract/cases';
import {
  cellValue,
  columnAtRows,
  rowNumber,
  UNLABELLED,
  type Column,
  type Dataset,
  type ExtractorId,
} from '@core/data/dataset';
import { caseNames } from '@core/data/identity';
import { reductionOf } from '@core/data/scale';
import type { DatasetTiles } from '@core/data/tiles';
import { InputError } from '@core/errors';
import { predictionAt } from '@core/evaluation/predictions';
import { scoreCases, type TrainedModel } from '@core/experiment/model/trained-model';
import { partsIn, predictionsIn, type ExperimentResult } from '@core/experiment/results/result';
import { namesOf } from '@core/formats/raw-table';
import { findExtractor } from '@core/imaging/extractors';
import type { AppliedPrediction } from '@core/models/application';
import { caseFields, oneNumber, typedColumns } from '@core/models/case-form';
import { casesAtHorizon } from '@core/models/follow-up';
import type { HeatMap } from '@core/models/heat-map';
import { argMax, mean, sum } from '@core/numbers';
import { pickFields } from '@core/pick';
import { sentencesOf } from '@core/report/document';
import type { Analysis } from '../../jobs/analyse-image';
import { explainPicture } from '../../jobs/measure-images';
import { experimentRecord, frozenSnapshot, loadSnapshot, snapshotClasses } from '../../store/experiments';
import { imageFinder } from '../../store/images';
import { loadModel, modelInfo } from '../../store/models';
import { openResult } from '../experiments/history';
import { asMeasured } from '../images/remeasure';
import { refuseTestCases, withheldTest } from '../labelling/test-lock';
import type { Session } from '../session';
import { keepShown, measureDropped, slideAround, slideView, type SlideToShow } from '../slides/judged-slides';
import type { NewCases } from './apply-model';

/** The run that a model came from, and the rows that it learned from. */
interface Origin {
  readonly experimentId: number;
  readonly rows: readonly number[];
}

interface Subject extends Pick<ShownCase, 'name' | 'truth' | 'classes' | 'scoredBy'> {
  /** A file, or a stored image. */
  readonly picture: string | number | null;
  readonly model: TrainedModel;
  readonly cautions: readonly Caution[];
  /** Of one row. What it lacks is measured in the picture. */
  readonly columns: readonly Column[];
  /** Of a slide that has been measured. */
  readonly tiles?: DatasetTiles;
  readonly origin?: Origin;
  readonly doubts?: readonly (string | false | null)[];
}

const developedOn = (result: ExperimentResult) => [...(predictionsIn(result, 'fold')?.rows ?? [])];
const rowOf = ({ columns, tiles }: Pick<Dataset, 'columns' | 'tiles'>, row: number) => ({
  columns: columns.map((column) => columnAtRows(column, [row])),
  tiles: tiles && { ...tiles, ofRow: [tiles.ofRow[row]] },
});
const measuredColumns = (extractor: ExtractorId, { features }: Analysis) =>
  findExtractor(extractor).features.map(({ name }, at) => oneNumber(name, features[at]));

/** A run's cases under the labels that its model learned, which for an event by a time are those at its horizon. */
function casesOfRun(db: Database, experimentId: number, model: TrainedModel): Dataset {
  const dataset = loadSnapshot(db, experimentId);
  return casesAtHorizon(model, dataset)?.dataset ?? dataset;
}

function trainingCasesOf(db: Database, { experimentId, rows }: Origin, model: TrainedModel) {
  const { datasetId } = experimentRecord(db, experimentId);
  const table = casesOfRun(db, experimentId, model);
  // A case may have been locked away since.
  const isWithheld = withheldTest(db, datasetId);
  const [nameOf, imageOf] = [caseNames(table), imageFinder(db, datasetId)];
  return {
    learned: {
      table: { ...table, tiles: undefined },
      rows: rows.filter((row) => table.labels[row] >= 0 && !isWithheld(row)),
    },
    describe: (row: number) => ({
      name: nameOf(row),
      label: table.classes[table.labels[row]],
      imageId: imageOf(row),
    }),
  };
}

/** What looking at a case's picture adds to it. */
interface Seen extends Pick<Subject, 'columns' | 'tiles'> {
  readonly view?: Uint8Array;
  readonly doubt?: string | null;
  readonly heat?: HeatMap | null;
  readonly slide?: SlideToShow;
}

async function lookAtSlide(
  session: Session,
  { picture, tiles }: Subject,
  extractor: ExtractorId,
): Promise<Seen> {
  if (tiles?.ofRow[0]) {
    const slide = await slideAround(session, tiles.ofRow[0], picture);
    return { columns: [], tiles, slide, view: slide.view };
  }
  if (typeof picture !== 'string') return { columns: [] };
  const analysis = await measureDropped(session, picture, extractor);
  const columns = measuredColumns(extractor, analysis);
  const slide = analysis.slide && { ...analysis.slide, file: { path: picture, sha256: analysis.sha256 } };
  return {
    ...pickFields(analysis, ['view', 'doubt']),
    columns,
    slide,
    tiles: slide && { features: namesOf(columns), ofRow: [slide.tiles] },
  };
}

async function lookAt(session: Session, subject: Subject): Promise<Seen | null> {
  const {
    model: { pipeline, positive, origin },
    picture,
    columns,
  } = subject;
  const { extractor } = origin;
  if (extractor?.tiling) return lookAtSlide(session, subject, extractor);
  if (picture === null || !extractor) return null;
  const isFile = typeof picture === 'string';
  if (isFile && extractor.modality === 'histopathology' && reductionOf(extractor.side) === 1) {
    const file = { root: dirname(picture), paths: [basename(picture)] };
    if ((await session.pool.run('slides/glance', file, { urgent: true })).slides)
      throw new InputError(
        'This model learned from single fields or tiles, and cannot judge a whole slide. Train one on slides.',
      );
  }
  const request = {
    ...(isFile ? { source: { path: picture } } : await asMeasured(session, picture)),
    ...{ extractor, copies: isFile, pipeline, label: positive },
    values: Object.fromEntries(columns.map((column) => [column.name, cellValue(column, 0)])),
  };
  try {
    const { analysis, heat } = await explainPicture(session.pool, request);
    return {
      ...pickFields(analysis, ['view', 'doubt']),
      columns: measuredColumns(extractor, analysis),
      heat,
    };
  } catch (error) {
    // A case that was measured before lacks only its heat map.
    if (error instanceof InputError && pipeline.encoders.every(({ name }) => name in request.values))
      return { doubt: `There is no heat map. ${error.message}`, columns: [] };
    throw error;
  }
}

async function show(session: Session, subject: Subject): Promise<ShownCase> {
  const { model, columns: given, origin, cautions, doubts = [], picture } = subject;
  const seen = await lookAt(session, subject);
  const columns = [...(seen?.columns ?? []), ...given];
  const training = origin && trainingCasesOf(session.db, origin, model);
  const { tileScores: scores, ...found } = await session.pool.run(
    'models/explain',
    [model, { columns, tiles: seen?.tiles ?? subject.tiles }, training?.learned],
    {
      urgent: true,
    },
  );
  const slide = seen?.slide && { ...slideView(seen.slide), scores };
  return {
    ...pickFields(subject, ['name', 'truth', 'classes', 'scoredBy']),
    ...found,
    slide: slide
      ? { ...slide, key: keepShown(session.db, { ...slide, finding: found.finding, file: seen.slide.file }) }
      : null,
    picture: typeof picture === 'string' ? (seen?.view ?? null) : picture,
    heat: seen?.heat ?? null,
    caution: cautions.at(0) ?? null,
    doubts: [...sentencesOf([doubts, seen?.doubt]), ...found.doubts],
    similar: training ? found.similar.map(training.describe) : [],
  };
}

async function savedModel(session: Session, modelId: number) {
  const { model, training } = loadModel(session.db, modelId);
  const { classes, experimentId } = modelInfo(session.db, modelId);
  const origin =
    experimentId === null
      ? undefined
      : { experimentId, rows: developedOn(await openResult(session, experimentId)) };
  return { model, cautions: training.cautions, classes, origin, scoredBy: null };
}

const needsPhoto = (model: TrainedModel) => caseFields(model).length < model.pipeline.encoders.length;

export async function caseForm(session: Session, modelId: number) {
  const { model, origin } = await savedModel(session, modelId);
  const learned = origin && trainingCasesOf(session.db, origin, model).learned;
  return { fields: caseFields(model, learned), needsPhoto: needsPhoto(model) };
}

export async function enteredCase(session: Session, { modelId, photo, values }: Parsed<'cases/entered'>) {
  const saved = await savedModel(session, modelId);
  const { model } = saved;
  const typed = typedColumns(model, new Map(values));
  const path = photo && session.files.pathOf(photo);
  if (!path && needsPhoto(model))
    throw new InputError(`This model needs a ${model.origin.extractor?.tiling ? 'slide' : 'photo'}.`);
  return show(session, {
    ...saved,
    name: path ? basename(path) : 'This case',
    truth: null,
    columns: typed,
    picture: path || null,
  });
}

export async function predictedCase(
  session: Session,
  modelId: number,
  cases: NewCases | undefined,
  prediction: AppliedPrediction,
) {
  if (!cases)
    throw new InputError(
      'A validation keeps its predictions, but not its cases. Apply the model to them again to open one.',
    );
  const { row, id, truth = null, seenInTraining } = prediction;
  const saved = await savedModel(session, modelId);
  return show(session, {
    ...saved,
    name: id || `Row ${rowNumber(row)}`,
    truth,
    ...rowOf(cases.dataset, row),
    picture: cases.pictureAt?.(row) ?? null,
    doubts: [
      seenInTraining && 'The model was trained on this case or its patient, so this is no test of it.',
    ],
  });
}

/** Of the models that held a case out, the one whose score is nearest to their mean, which is what lists show. */
function typicalFold(result: ExperimentResult, row: number) {
  const calls = partsIn(result, 'fold').flatMap((part) => {
    const place = part.rows.indexOf(row);
    return place < 0 ? [] : { split: part.split, ...predictionAt(part, place, result.positive) };
  });
  const centre = calls[0]?.scores.map((_, label) => mean(calls.map(({ scores }) => scores[label])));
  const nearness = calls.map(
    ({ scores }) => -sum(scores.map((score, label) => (score - centre[label]) ** 2)),
  );
  return calls.at(argMax(nearness));
}

async function heldOutModel(
  { db, pool }: Session,
  experimentId: number,
  { spec, design, model: final }: ExperimentResult,
  row: number,
  stored: { split: number; scores: number[] },
) {
  const dataset = loadSnapshot(db, experimentId);
  const record = pickFields(frozenSnapshot(db, experimentId).provenance, ['picked', 'locked']);
  const { outcome, splits } = await pool.run('experiments/plan', { dataset, spec, record }, { urgent: true });
  // An earlier release may have drawn other folds.
  const holding = splits.filter(({ kind, test }) => kind === 'fold' && test.includes(row));
  const split = holding.find((one) => one === splits[stored.split]) ?? holding.at(0);
  if (!split) throw new InputError('Today’s method would not score this case. Run the experiment again.');
  const model = await pool.run('experiments/refit', { dataset, spec, outcome, split }, { urgent: true });
  const [scores] = scoreCases(model.pipeline, dataset, [row]);
  const isSame = scores.every((score, label) => Math.abs(score - stored.scores[label]) < 1e-4);
  const which = design.repeats > 1 ? `the most typical of the ${design.repeats} models` : 'the model';
  return {
    // A run that gives no risks gives none for one case either.
    model: final.calibration ? model : { ...model, calibration: null },
    rows: [...split.training],
    scoredBy: isSame
      ? `Scored by ${which} that held this case out.`
      : 'Scored by a model that held this case out. It was fitted anew by today’s method, so it differs from the run’s.',
  };
}

export async function caseOfRun(session: Session, { experimentId, row }: Parsed<'cases/ofRun'>) {
  const { db } = session;
  const result = await openResult(session, experimentId);
  const { datasetId } = experimentRecord(db, experimentId);
  const dataset = casesOfRun(db, experimentId, result.model);
  const fold = typicalFold(result, row);
  if (!fold) {
    if (result.reference.truth[row] !== UNLABELLED) throw new InputError('This run did not score that case.');
    refuseTestCases(db, datasetId, [row]);
  }
  const { rows, ...scoring } = fold
    ? await heldOutModel(session, experimentId, result, row, fold)
    : { model: result.model, rows: developedOn(result), scoredBy: null };
  return show(session, {
    ...scoring,
    cautions: result.cautions,
    classes: snapshotClasses(db, frozenSnapshot(db, experimentId)),
    origin: { experimentId, rows },
    name: caseNames(dataset)(row),
    truth: dataset.classes[dataset.labels[row]] ?? null,
    ...rowOf(dataset, row),
    picture: imageFinder(db, datasetId)(row),
  });
}
