// Why a case got its score: Shapley values against a typical case, which add up to the difference between the two.
import { asListed, standsAlone } from '../data/blocks';
import { textColumn, type Dataset } from '../data/dataset';
import { encode, encodedWidth } from '../data/encoding';
import { createTable, tableColumn, tableRow } from '../data/table';
import { InputError } from '../errors';
import { modelPredictors, scoreEncoded, type TrainedModel } from '../experiment/model/trained-model';
import { groupBy } from '../group-by';
import { clamp, descendingOrder, mean, range, sum } from '../numbers';
import { createRandom, shuffled } from '../random';

/** With more predictors than this, the orders in which they are revealed are sampled. */
const MOST_EXACT = 11;
/** The predictors after these, which selection ranked lower, share one reason. */
const MOST_NAMED = 200;
/** The sampled orders stop at this many cells scored, but are never fewer than two. */
const MOST_CELLS = 4e6;
const MOST_ORDERS = 64;

export const OTHER_FEATURES = 'Other features';

export interface Reason {
  readonly feature: string;
  readonly value: number;
}

/** The encoded case of which nothing is known: each number's training median, and each category's share. */
export function typicalCase({ pipeline: { encoders } }: TrainedModel): number[] {
  const columns = encoders.map(({ name }) => textColumn(name, 'feature', [null]));
  return tableRow(encode(encoders, { columns }, [0]), 0);
}

/** The encoded columns of each predictor, of which a whole block is one. Those beyond the first `most` go together. */
export function predictorColumns(model: TrainedModel, most: number): { name: string; columns: number[] }[] {
  let next = 0;
  const features = modelPredictors(model).map((predictor, at) => ({
    ...predictor,
    columns: range(encodedWidth(model.pipeline.encoders[at])).map(() => next++),
  }));
  const sets = groupBy(
    asListed(features).map((one, place) => ({ ...one, place })),
    (one) => (one.place < most || !standsAlone(one) ? one.name : OTHER_FEATURES),
  );
  return [...sets].map(([name, own]) => ({
    name,
    columns: own.flatMap(({ members }) => members.flatMap(({ columns }) => columns)),
  }));
}

/** The worth of each of `count` coalitions. `isKnown` says whether a player is in one. */
type Game = (count: number, isKnown: (coalition: number, player: number) => boolean) => number[];

function exactShapley(players: number, game: Game): number[] {
  const has = (coalition: number, player: number) => (coalition & (1 << player)) !== 0;
  const worth = game(2 ** players, has);
  // The share of all orders in which just these `size` players come before another.
  const weights = [1 / players];
  for (let size = 1; size < players; size++) weights.push((weights[size - 1] * size) / (players - size));
  const sizes = worth.map((_, coalition) => range(players).filter((one) => has(coalition, one)).length);
  return range(players).map((player) =>
    sum(
      worth.map((without, coalition) =>
        has(coalition, player) ? 0 : weights[sizes[coalition]] * (worth[coalition | (1 << player)] - without),
      ),
    ),
  );
}

/** Each order is also walked backwards, which is exact where no more than two predictors interact (Mitchell et al. 2022). */
function sampledShapley(players: number, game: Game, pairs: number): number[] {
  const random = createRandom(0, 'reasons');
  const places = range(pairs).flatMap(() => {
    const forwards = shuffled(range(players), random);
    return [forwards, forwards.map((place) => players - 1 - place)];
  });
  const steps = players + 1;
  const worth = game(
    places.length * steps,
    (at, player) => places[Math.floor(at / steps)][player] < at % steps,
  );
  return range(players).map((player) =>
    mean(
      places.map(
        (place, order) => worth[order * steps + place[player] + 1] - worth[order * steps + place[player]],
      ),
    ),
  );
}

/** For one encoded case, the strongest first. `base` and the reasons add up to what `valueOf` makes of its scores. */
export function findReasons(
  model: TrainedModel,
  values: readonly number[],
  valueOf: (scores: number[]) => number,
): { base: number; reasons: Reason[] } {
  const typical = typicalCase(model);
  const players = predictorColumns(model, MOST_NAMED);
  const game: Game = (count, isKnown) => {
    const x = createTable(count, typical.length);
    players.forEach(({ columns }, player) => {
      const known = range(count).filter((coalition) => isKnown(coalition, player));
      for (const j of columns) {
        const column = tableColumn(x, j).fill(typical[j]);
        for (const coalition of known) column[coalition] = values[j];
      }
    });
    return scoreEncoded(model.pipeline, x).map(valueOf);
  };
  const pairs = clamp(Math.floor(MOST_CELLS / (2 * players.length * typical.length)), 1, MOST_ORDERS / 2);
  const shares =
    players.length <= MOST_EXACT
      ? exactShapley(players.length, game)
      : sampledShapley(players.length, game, pairs);
  return {
    base: game(1, () => false)[0],
    reasons: players
      .map(({ name }, player) => ({ feature: name, value: shares[player] }))
      .sort((a, b) => Math.abs(b.value) - Math.abs(a.value)),
  };
}

/** For each row, reasons that add up to its prediction's `score`. */
export function scoreReasons(
  model: TrainedModel,
  cases: Pick<Dataset, 'columns' | 'tiles'>,
  rows: readonly number[],
) {
  const { pipeline, positive } = model;
  if (pipeline.pooling && cases.tiles)
    throw new InputError(
      'A slide’s score is pooled from its tiles’, so no reasons add up to it. Use --save-tiles in place of --explain.',
    );
  const x = encode(pipeline.encoders, cases, rows);
  return scoreEncoded(pipeline, x).map((own, at) => {
    const [first, second] = descendingOrder(own);
    return findReasons(model, tableRow(x, at), (scores) =>
      positive === null ? (scores[first] - scores[second]) / 2 : scores[positive],
    );
  });
}
