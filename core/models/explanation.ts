// One case as a clinician is shown it: its risk, what led to that, and the training cases that are most like it.
import { asListed, blockOf, BLOCKS } from '../data/blocks';
import { cellValue, type Dataset } from '../data/dataset';
import { encode, unbounded } from '../data/encoding';
import { recipeOf } from '../data/recipe';
import { tableColumn, tableRow } from '../data/table';
import { decisionRisk, probabilitiesOf } from '../evaluation/calibration';
import { modelPredictors, scoreEncoded, type TrainedModel } from '../experiment/model/trained-model';
import type { Cell } from '../formats/csv';
import { namesOf } from '../formats/raw-table';
import { groupBy } from '../group-by';
import { predictedClass } from '../learners/scores';
import { descendingOrder, sum } from '../numbers';
import { sentencesOf } from '../report/document';
import { capitalised, counted, listed } from '../wording';
import { findReasons, OTHER_FEATURES, type Reason } from './reasons';
import { unusualTest } from './shift';

const [REASONS_SHOWN, SIMILAR_SHOWN] = [7, 4];

export interface ShownReason {
  /** Such as "Higher border irregularity than 9 in 10". */
  readonly words: string;
  /** The case's value with its unit, or what the measure means. */
  readonly detail: string;
  readonly value: number;
}

export interface Explanation {
  readonly predicted: string;
  /** The class that the figures are of: the positive one or, without one, the predicted. */
  readonly finding: string;
  /** Of each class. Null where the labels were too few to calibrate: `value`, `base` and the reasons are then scores. */
  readonly risks: number[] | null;
  /** The risk from which the finding is called, where there is one such. */
  readonly threshold: number | null;
  /** Of this case, and of the typical one. The reasons add up to their difference. */
  readonly value: number;
  readonly base: number;
  readonly reasons: ShownReason[];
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

function standing(
  title: string,
  ways: readonly [string, string],
  value: number,
  others: readonly number[],
): string {
  const [below, above] = [others.filter((one) => one < value), others.filter((one) => one > value)];
  const share = Math.max(below.length, above.length) / others.length;
  if (new Set(others).size < 3 || share < 0.6) return capitalised(title);
  const count = share === 1 ? 'every training case' : `${Math.floor(10 * share)} in 10`;
  return `${ways[Number(below.length > above.length)]} ${title} than ${count}`;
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
    const column = learned?.table.columns.find(({ name }) => name === feature);
    const others =
      column?.type === 'numeric'
        ? (learned?.rows ?? []).map((row) => column.values[row]).filter(Number.isFinite)
        : [];
    const worded = (title: string, ...ways: [string, string]) =>
      typeof cell === 'number' ? standing(title, ways, cell, others) : capitalised(title);
    if (!info)
      return {
        words: worded(feature, 'Lower', 'Higher'),
        detail: `${cell} ${units.get(feature) ?? ''}`.trim(),
      };
    const title = info.title
      .replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase())
      .replace(/, (.+)/, ' ($1)');
    return {
      words: worded(title, 'Less', 'More'),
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
  one: Pick<Dataset, 'columns'>,
  learned?: LearnedFrom,
): Explanation {
  const { pipeline, calibration, positive } = model;
  const { classes, encoders } = pipeline;
  const x = encode(encoders, one, [0]);
  const [values, [scores]] = [tableRow(x, 0), scoreEncoded(pipeline, x)];
  const finding = positive ?? predictedClass(scores);
  const valueOf = (own: number[]) => (calibration ? probabilitiesOf(calibration, own) : own)[finding];
  const { base, reasons } = findReasons(model, values, valueOf);

  const cells = new Map(one.columns.map((column) => [column.name, cellValue(column, 0)]));
  const own = encoders.map(({ name }) => cells.get(name) ?? null);
  const missing = namesOf(encoders).filter((_, at) => own[at] === null);
  const unusual = unusualTest(model)(own, tableRow(encode(unbounded(encoders), one, [0]), 0));
  const telling = reasons.filter(({ feature, value }) => feature !== OTHER_FEATURES && value !== 0);
  const named = inWords(model, telling, cells, learned);
  const rest = valueOf(scores) - base - sum(named.map(({ value }) => value));
  return {
    predicted: classes[predictedClass(scores)],
    finding: classes[finding],
    risks: calibration && probabilitiesOf(calibration, scores),
    threshold: decisionRisk(calibration, positive),
    value: valueOf(scores),
    base,
    reasons: [
      ...named,
      ...(Math.abs(rest) < 1e-6 ? [] : [{ words: 'Everything else', detail: '', value: rest }]),
    ],
    similar: learned ? nearest(model, values, learned) : [],
    doubts: sentencesOf([
      unusual && missing.length <= own.length / 2 && `${unusual}. Check the values and their units.`,
      missing.length > 0 && `Missing, and so taken as typical: ${listed(missing, 4)}.`,
    ]),
  };
}
