// A model of slides learns from their tiles, each under its slide's label or its region's.
import { UNLABELLED } from '../../data/dataset';
import { sampleBySlide, tilesOf } from '../../data/tile-rows';
import {
  prepare,
  tileCases,
  type Prepared,
  type TrainingCases,
  type TrainingPart,
} from '../../data/training-cases';
import { range } from '../../numbers';
import type { Random } from '../../random';
import type { Outcome } from '../planning/outcome';
import { scalingOf, type Spec } from '../planning/spec';

/** As many as inner validation takes. Each slide gives an equal share of them. */
const MOST_TILES = { labelled: 3000, unlabelled: 2000 };

/**
 * Where a slide's own class has been drawn on it, the rest of it may be anything. `known` is its label if that may be
 * used. One that is hidden hides its regions too.
 */
function tileLabels(
  cases: TrainingCases,
  row: number,
  known: number,
  classes: readonly string[],
): (tile: number) => number {
  const isHidden = known === UNLABELLED && cases.labels[row] !== UNLABELLED;
  const drawn = isHidden ? undefined : cases.tiles?.ofRow[row]?.labels;
  const own = drawn?.map((label) => (label < 0 ? label : classes.indexOf(cases.classes[label])));
  const elsewhere = own?.includes(known) ? UNLABELLED : known;
  return (tile) => (own && own[tile] !== UNLABELLED ? own[tile] : elsewhere);
}

/** The training part's tiles, prepared. Their `sourceRows` are their slides'. */
export function prepareTiles(
  cases: TrainingCases,
  part: TrainingPart,
  { spec, outcome }: { spec: Spec; outcome: Outcome },
  withUnlabelled: boolean,
  random: Random,
): Prepared {
  const slides = [...part.labelled, ...part.unlabelled];
  const all = slides.flatMap((row, at) => {
    const labelOf = tileLabels(cases, row, part.y[at] ?? UNLABELLED, outcome.classes);
    return tilesOf(cases, row).map((ref) => ({
      ...ref,
      label: labelOf(ref.tile),
      weight: part.weights?.[at] ?? 1,
    }));
  });
  const labelled = sampleBySlide(
    all.filter(({ label }) => label >= 0),
    MOST_TILES.labelled,
    random,
  );
  const open = all.filter(({ label }) => withUnlabelled && label === UNLABELLED);
  const refs = [...labelled, ...sampleBySlide(open, MOST_TILES.unlabelled, random)];
  const places = range(refs.length);
  const ofTiles = {
    labelled: places.slice(0, labelled.length),
    y: labelled.map(({ label }) => label),
    weights: part.weights && Float64Array.from(labelled, ({ weight }) => weight),
    unlabelled: places.slice(labelled.length),
    classes: part.classes,
  };
  const sourceRows = Int32Array.from(refs, ({ row }) => row);
  const units = sourceRows.map((row) => outcome.units[row]);
  const prepared = prepare(tileCases(cases, refs), ofTiles, scalingOf(spec), units);
  return { ...prepared, problem: { ...prepared.problem, sourceRows } };
}
