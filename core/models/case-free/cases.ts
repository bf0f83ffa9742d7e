// The cases that a copy is made and tried with. None of them reaches the file.
import {
  cellValue,
  columnAtRows,
  EXCLUDED,
  rowsWhere,
  textColumn,
  type Column,
  type Dataset,
} from '../../data/dataset';
import { encodedWidth, type Encoder } from '../../data/encoding';
import { groupCodes } from '../../data/identity';
import { normalScore } from '../../data/normal-scores';
import { sampleBySlide, tileColumns, tilesOf } from '../../data/tile-rows';
import type { CopyRecord, TrainedModel } from '../../experiment/model/trained-model';
import { learnerNamed } from '../../learners/registry';
import { argMax, dot, range } from '../../numbers';
import { normal, randomIndex, type Random } from '../../random';
import { findOverlap } from '../overlap';

export interface Cases extends Pick<Dataset, 'rows' | 'columns'> {
  /** Equal within a patient. */
  readonly patientOf: Int32Array;
  readonly source: CopyRecord['source'];
}

const MOST_TILES = 5000;

/** The model's own columns, in its order; with `tilesBy`, of a sample of the slides' tiles. A test set stays out, wherever the model can tell its training cases. */
export function casesOfTable(model: TrainedModel, table: Dataset, tilesBy?: Random): Cases {
  const all = rowsWhere(table, (label) => label !== EXCLUDED);
  const known = findOverlap(model, table, all, false).cases;
  const rows = known.size > 0 ? all.filter((row) => known.has(row)) : all;
  const groups = groupCodes(table);
  const byName = new Map(table.columns.map((column) => [column.name, column]));
  const columns = model.pipeline.encoders.map(({ name }) => {
    const column = byName.get(name);
    if (!column) throw new Error(`The training table lacks "${name}".`);
    return column;
  });
  const tiles =
    tilesBy &&
    sampleBySlide(
      rows.flatMap((row) => tilesOf(table, row)),
      MOST_TILES,
      tilesBy,
    );
  const owners = tiles?.map(({ row }) => row) ?? rows;
  return {
    rows: owners.length,
    columns: tiles
      ? tileColumns({ columns, tiles: table.tiles }, tiles)
      : columns.map((column) => columnAtRows(column, rows)),
    patientOf: Int32Array.from(owners, (row) => groups[row]),
    source: 'table',
  };
}

/** Undoes `encode`. */
function decoded(encoders: readonly Encoder[], rows: readonly number[][]): Column[] {
  let end = 0;
  return encoders.map((feature) => {
    const start = end;
    end += encodedWidth(feature);
    if (feature.type === 'categorical') {
      const cells = rows.map((row) => feature.levels[argMax(row.slice(start, end))].name);
      return textColumn(feature.name, 'feature', cells);
    }
    const { name, curve, offset, unit, weight = 1 } = feature;
    const inverse = curve && { values: curve.scores, scores: curve.values };
    const values = Float64Array.from(rows, (row) =>
      inverse ? normalScore(inverse, row[start] / weight) : offset + (unit * row[start]) / weight,
    );
    return { name, role: 'feature', type: 'numeric', values };
  });
}

/** Without the table: the cases that the model holds or, if it holds none, `count` draws from where they lay. */
export function casesOfModel({ pipeline, familiarity }: TrainedModel, count: number, random: Random): Cases {
  const { centre, spread, factor } = familiarity;
  const held = learnerNamed(pipeline.learner).heldCases?.(pipeline.model);
  const rows =
    held ??
    range(count).map(() => {
      const draws = centre.map(() => normal(random));
      return centre.map((own, j) => own + spread[j] * (factor ? dot(factor[j], draws) : draws[j]));
    });
  return {
    rows: rows.length,
    columns: decoded(pipeline.encoders, rows),
    patientOf: Int32Array.from(range(rows.length)),
    source: held ? 'support vectors' : 'simulation',
  };
}

/** How many patients have a cell in this column that passes the test. */
export function patientsWith(
  { patientOf }: Cases,
  column: Column,
  test: (cell: string | number) => boolean,
): number {
  const passing = patientOf.filter((_, row) => {
    const cell = cellValue(column, row);
    return cell !== null && test(cell);
  });
  return new Set(passing).size;
}

/** Made-up cases. Each is a case with up to half of its values taken from another, so every value is a possible one. */
export function mixtures({ rows, columns }: Cases, count: number, random: Random) {
  const draw = () => randomIndex(random, rows);
  const pairs = range(count).map(() => ({ own: draw(), other: draw(), share: random() / 2 }));
  const mixed = (column: Column) =>
    columnAtRows(
      column,
      pairs.map(({ own, other, share }) => (random() < share ? other : own)),
    );
  return { rows: count, columns: columns.map(mixed) };
}

/** Of a feature's unit. */
const JITTER = 0.05;

/** With every number moved a little, so that a copy is fitted neither to a patient's row nor to a case that it is tried on. */
export function jittered(
  { rows, columns }: Pick<Cases, 'rows' | 'columns'>,
  encoders: readonly Encoder[],
  random: Random,
) {
  const moved = columns.map((column, at) => {
    const feature = encoders[at];
    if (column.type !== 'numeric' || feature.type !== 'numeric') return column;
    return {
      ...column,
      values: column.values.map((value) => value + JITTER * feature.unit * (2 * random() - 1)),
    };
  });
  return { rows, columns: moved };
}
