// Predictors come in named blocks.
import { groupBy } from '../group-by';
import { range } from '../numbers';
import { counted } from '../wording';
import type { Dataset, FeatureInfo } from './dataset';

export type BlockName = 'clinical' | FeatureInfo['block'];

interface PredictorBlock {
  readonly title: string;
  /** Its columns mean nothing one by one, so they are selected, scrambled and listed as one predictor. */
  readonly whole?: { readonly short: string; readonly meaning: string };
}

export const BLOCKS: Record<BlockName, PredictorBlock> = {
  clinical: { title: 'Clinical' },
  measures: { title: 'Named measures' },
  network: {
    title: 'Pretrained network',
    whole: { short: 'the network', meaning: 'What the network sees in the picture' },
  },
  surroundings: {
    title: 'Surroundings',
    whole: { short: 'the surroundings', meaning: 'What only the shortcut check sees' },
  },
};

/** A column, or what is kept of one. */
export interface Predictor {
  readonly name: string;
  readonly info?: FeatureInfo;
}

export const blockOf = ({ info }: Pick<Predictor, 'info'>): BlockName => info?.block ?? 'clinical';
export const standsAlone = (predictor: Pick<Predictor, 'info'>) => !BLOCKS[blockOf(predictor)].whole;

/** What lists call it: its own name, or that of the block that it is a part of. */
export const listedName = (predictor: Predictor) =>
  standsAlone(predictor) ? predictor.name : BLOCKS[blockOf(predictor)].title;

export interface Listed<Member> extends Predictor {
  /** The one column that it is, or all those of a whole block. */
  readonly members: Member[];
}

/** Predictors as they are listed. A whole block stands where its first column did. */
export function asListed<Member extends Predictor>(predictors: readonly Member[]): Listed<Member>[] {
  const sets = groupBy(predictors, (one) => (standsAlone(one) ? one : blockOf(one)));
  return [...sets.values()].map((members) => {
    const [{ name, info }] = members;
    const { title, whole } = BLOCKS[blockOf({ info })];
    if (!whole || !info) return { name, ...(info && { info }), members };
    const meaning = `${whole.meaning}: ${counted(members.length, 'number')}, taken together.`;
    return { name: title, info: { ...info, title, meaning }, members };
  });
}

/** Finds predictors by name. An unknown one is clinical. */
export function predictorFinder(known: readonly Predictor[]): (name: string) => Predictor {
  const byName = new Map(known.map(({ name, info }) => [name, { name, info }]));
  return (name) => byName.get(name) ?? { name };
}

/** A row of the network's features for each case. Null unless the table has them all. */
export function embeddingsOf({
  rows,
  columns,
  origin,
}: Pick<Dataset, 'rows' | 'columns' | 'origin'>): Float32Array[] | null {
  const values = columns.flatMap((one) =>
    one.type === 'numeric' && blockOf(one) === 'network' ? [one.values] : [],
  );
  if (values.length !== origin.extractor?.network?.features) return null;
  return range(rows).map((row) => Float32Array.from(values, (column) => column[row]));
}
