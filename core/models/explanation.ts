// One case as a clinician is shown it: its risk, what led to that, and the training cases that are most like it.
import { asListed, blockOf, BLOCKS } from '../data/blocks';
import { cellValue, type Dataset } from '../data/dataset';
import { encode, unbounded } from '../data/encoding';
import { recipeOf } from '../data/recipe';
import { tableColumn, tableRow } from '../data/table';
import { decisionRisk, probabilitiesOf } from '../evaluation/calibration';
import {
  checkTiles,
  modelPredictors,
  scoreCases,
  type TrainedModel,
} from '../experiment/model/trained-model';
import { within } from '../experiment/planning/horizon';
import type { Cell } from '../formats/csv';
import { namesOf } from '../formats/raw-table';
import { groupBy } from '../group-by';
import { predictedClass } from '../learners/scores';
import { descendingOrder, sum } from '../numbers';
import { capitalised, counted, listed } from '../wording';
import { findReasons, OTHER_FEATURES, type Reason } from './reasons';
import { unusualTest } from './shift';
import { tileLeanings } from './tile-scores';

const [REASONS_SHOWN, SIMILAR_SHOWN, WILD_SDS] = [7, 4, 5];

export interface ShownReason {
  /** Such as "Border irregularity: higher than 9 in 10 cases". */
  readonly words: string;
  /** The case's value with its unit, or what the measure means. */
  readonly detail: string;
  readonly value: number;
}

export interface Explanation {
  readonly predicted: string;
  /** The class that the figures are of: the positive one or, without one, the predicted. */
  readonly finding: string;
  /** Such as " within 5 years", or nothing. */
  readonly byWhen: string;
  /** Of each class. Null where the labels were too few to calibrate: `value`, `base` and the reasons are then scores. */
  readonly risks: number[] | null;
  /** The risk from which the finding is called, where there is one such. */
  readonly threshold: number | null;
  /** Of this case, and of the typical one. The reasons add up to their difference. */
  readonly value: number;
  readonly base: number;
  readonly reasons: ShownReason[];
  /** Of a slide: see `tileLeanings`. */
  readonly tileScores: number[];
  /** Rows of the training table, the nearest first. */
  readonly similar: number[];
  /** Why this prediction deserves less trust than others. */
  readonly doubts: string[];
}

/** The labelled cases that a model learned from. */
export interface LearnedFrom {
  readonly table: Pick<Dataset, 'columns'>;
  readonly rows: readonly number[];
}

export function trainingValues(name: string, learned?: LearnedFrom): number[] {
  const column = learned?.table.columns.find((one) => one.name === name);
  if (!learned || column?.type !== 'numeric') return [];
  return learned.rows.map((row) => column.values[row]).filter(Number.isFinite);
}

/** The clinical numbers that look like slips. The model reins them in, so its risk would not show it. */
function wildValues(model: TrainedModel, cells: readonly Cell[], learned?: LearnedFrom): string[] {
  return modelPredictors(model).flatMap(({ name, info }, at) => {
    const [cell, usual] = [cells[at], model.profiles[at].parts.at(0)];
    if (info || typeof cell !== 'number' || !usual) return [];
    const seen = trainingValues(name, learned);
    const isFar = Math.abs(cell - usual.mean) > WILD_SDS * usual.sd && !seen.includes(cell);
    return isFar || (learned && cell < 0 && seen.every((one) => one >= 0)) ? `${name} ${cell}` : [];
  });
}

function standing(title: string, value: number, others: readonly number[]): string {
  const [below, above] = [others.filter((one) => one < value), others.filter((one) => one > value)];
  const share = Math.max(below.length, above.length) / others.length;
  if (new Set(others).size < 3 || share < 0.6) return capitalised(title);
  const count = share === 1 ? 'every training case' : `${Math.floor(10 * share)} in 10 cases`;
  return `${capitalised(title)}: ${below.length > above.length ? 'higher' : 'lower'} than ${count}`;
}

/** The strongest first. A picture's many measures say little one by one, so a family of them is one reason, named by its strongest. */
function inWords(
  model: TrainedModel,
  reasons: readonly Reason[],
  cells: ReadonlyMap<string, Cell>,
  learned?: LearnedFrom,
): ShownReason[] {
  const infoOf = new Map(asListed(modelPredictors(model)).map(({ name, info }) => [name, info]));
  const units = new Map(recipeOf(model.origin).units);
  function describe(feature: string, kin: number) {
    const [info, cell] = [infoOf.get(feature), cells.get(feature) ?? null];
    const whole = BLOCKS[blockOf({ info })].whole;
    if (whole) return { words: whole.meaning, detail: '' };
    const others = trainingValues(feature, learned);
    const worded = (title: string) =>
      typeof cell === 'number' ? standing(title, cell, others) : capitalised(title);
    if (!info) return { words: worded(feature), detail: `${cell} ${units.get(feature) ?? ''}`.trim() };
    return {
      words: worded(info.title),
      detail: kin > 0 ? `${info.family}, with ${counted(kin, 'other measure')}` : info.meaning,
    };
  }
  const isMany = reasons.length > REASONS_SHOWN;
  const families = groupBy(reasons, (reason) => (isMany && infoOf.get(reason.feature)?.family) || reason);
  return [...families.values()]
    .map((own) => ({ own, value: sum(own.map(({ value }) => value)) }))
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value))
    .slice(0, REASONS_SHOWN)
    .map(({ own, value }) => ({
      ...describe((own.find((one) => one.value * value > 0) ?? own[0]).feature, own.length - 1),
      value,
    }));
}

/** As the model measures likeness: by its own features, on its own scales. */
function nearest(
  { pipeline: { encoders } }: TrainedModel,
  values: readonly number[],
  { table, rows }: LearnedFrom,
): number[] {
  const x = encode(encoders, table, rows);
  const nearness = new Array<number>(rows.length).fill(0);
  values.forEach((own, j) => tableColumn(x, j).forEach((value, at) => (nearness[at] -= (value - own) ** 2)));
  return descendingOrder(nearness)
    .slice(0, SIMILAR_SHOWN)
    .map((at) => rows[at]);
}

/** `one` has a single row. */
export function explainCase(
  model: TrainedModel,
  one: Pick<Dataset, 'columns' | 'tiles'>,
  learned?: LearnedFrom,
): Explanation {
  const { pipeline, calibration, positive } = model;
  const { classes, encoders } = pipeline;
  checkTiles(model, one);
  const x = encode(encoders, one, [0]);
  const [values, [scores]] = [tableRow(x, 0), scoreCases(pipeline, { ...one, rows: 1 })];
  const finding = positive ?? predictedClass(scores);
  const valueOf = (own: number[]) => (calibration ? probabilitiesOf(calibration, own) : own)[finding];
  // Reasons are of one row, so they would not add up to a score that is pooled from tiles.
  const isPooled = Boolean(pipeline.pooling);
  const { base, reasons } = isPooled
    ? { base: valueOf(scores), reasons: [] }
    : findReasons(model, values, valueOf);

  const cells = new Map(one.columns.map((column) => [column.name, cellValue(column, 0)]));
  const own = encoders.map(({ name }) => cells.get(name) ?? null);
  const missing = namesOf(encoders).filter((_, at) => own[at] === null);
  const wild = wildValues(model, own, learned);
  const overall = unusualTest(model)(own, tableRow(encode(unbounded(encoders), one, [0]), 0));
  const isFilled = missing.length <= own.length / 2;
  const unusual = wild.length > 0 ? `Far from the training cases: ${listed(wild, 4)}` : isFilled && overall;
  const telling = reasons.filter(({ feature, value }) => feature !== OTHER_FEATURES && value !== 0);
  const named = inWords(model, telling, cells, learned);
  const rest = valueOf(scores) - base - sum(named.map(({ value }) => value));
  return {
    predicted: classes[predictedClass(scores)],
    finding: classes[finding],
    byWhen: within(model.eventByTime),
    risks: calibration && probabilitiesOf(calibration, scores),
    threshold: decisionRisk(calibration, positive),
    value: valueOf(scores),
    base,
    tileScores: tileLeanings(pipeline, one, 0, finding),
    reasons: isPooled
      ? []
      : [...named, ...(Math.abs(rest) < 1e-6 ? [] : [{ words: 'Everything else', detail: '', value: rest }])],
    similar: learned ? nearest(model, values, learned) : [],
    doubts: [
      ...(unusual ? [`${unusual}. Check the values and their units.`] : []),
      ...(missing.length > 0 ? [`Missing, and so taken as typical: ${listed(missing, 4)}.`] : []),
    ],
  };
}
