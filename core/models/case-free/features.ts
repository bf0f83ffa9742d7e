// A model's features, without any patient's value and without what only a few patients have.
import { roundSize, roundWithin } from '../../data/coarse';
import { textColumn, type Column } from '../../data/dataset';
import { encode, encodedWidth, levelFinder, type Encoder } from '../../data/encoding';
import { coarseCurve } from '../../data/normal-scores';
import type { FeatureProfile } from '../../experiment/model/applicability';
import type { TrainedModel } from '../../experiment/model/trained-model';
import type { Copying } from '../../learners/copying';
import { learnerNamed } from '../../learners/registry';
import { range } from '../../numbers';
import { FEWEST_PATIENTS } from '../../limits';
import { patientsWith, type Cases } from './cases';

interface Given<Type> {
  readonly encoder: Extract<Encoder, { type: Type }>;
  readonly profile: FeatureProfile;
  /** How many patients have a value. */
  readonly patients: number;
  /** How many have one that passes the test; null without the training table. */
  count(test: (cell: string | number) => boolean): number | null;
}

/** `from` and `origin` count within the feature's own columns. */
interface Coarse extends Pick<Copying, 'columns' | 'origin'> {
  readonly encoder: Encoder;
  readonly parts: FeatureProfile['parts'];
}

const roundShare = (share: number) => roundWithin(share, 0.01);

function coarseNumeric({ encoder: exact, profile, patients, count }: Given<'numeric'>): Coarse | null {
  if ((count((cell) => cell !== exact.fill) ?? patients) < FEWEST_PATIENTS) return null;
  const [{ mean, sd }] = profile.parts;
  // Scaling from 0 to 1 has the least value as its offset, and the greatest follows from its unit.
  const unit = roundSize(exact.unit);
  const spread = Math.min(unit, roundSize(sd) || unit);
  const offset = roundWithin(exact.curve || exact.limits ? exact.offset : mean, spread / 5);
  const [low, high] = exact.limits?.map((limit) => roundWithin(limit, spread / 2)) ?? [];
  // The encoder's curve is the mean of the normal scores and a straight line.
  const normalScores = exact.curve?.values.map(
    (value, knot) => 2 * (exact.curve?.scores[knot] ?? 0) - (value - exact.offset) / exact.unit,
  );
  const curve = exact.curve && coarseCurve(exact.curve, patients, unit, normalScores);
  const fill = roundWithin(exact.fill, spread / 10);
  return {
    encoder: {
      type: 'numeric',
      name: exact.name,
      fill,
      offset,
      unit,
      limits: exact.limits && [low, high],
      curve,
    },
    parts: [{ mean: roundWithin(mean, (sd || unit) / 10), sd: roundSize(sd) }],
    columns: [{ from: 0, scale: curve ? 1 : unit / exact.unit }],
    origin: [curve ? 0 : (offset - exact.offset) / exact.unit],
  };
}

function coarseCategorical(
  { encoder: { name, levels }, patients, count }: Given<'categorical'>,
  cases: number,
): Coarse | null {
  const levelOf = levelFinder(levels);
  // An old model's table may hold test cases too, so the share of the training cases must be enough by itself.
  const isCommon = (share: number, test: (level: number) => boolean) =>
    Math.min(
      Math.round(share * cases),
      count((cell) => test(levelOf(cell))) ?? Math.round(share * patients),
    ) >= FEWEST_PATIENTS;
  const kept = levels.flatMap((level, from) =>
    isCommon(level.share, (own) => own === from)
      ? { name: level.name, share: roundShare(level.share), from }
      : [],
  );
  if (kept.length === 0 || !isCommon(1 - levels[0].share, (own) => own !== 0)) return null;
  return {
    encoder: { type: 'categorical', name, levels: kept.map(({ name, share }) => ({ name, share })) },
    parts: kept.map(({ share }) => ({ mean: share, sd: roundSize(Math.sqrt(share * (1 - share))) })),
    columns: kept.map(({ from }) => ({ from, scale: 1 })),
    origin: levels.map(() => 0),
  };
}

/** Bands were made of round numbers and of five patients or more, so they stay, and the copy gives the very same risks. */
function keptBands(encoder: Encoder, { parts }: FeatureProfile): Coarse {
  const columns = range(encodedWidth(encoder));
  return {
    encoder,
    parts: parts.map(({ mean, sd }) => ({ mean: roundWithin(mean, (sd || 1) / 10), sd: roundSize(sd) })),
    columns: columns.map((from) => ({ from, scale: 1 })),
    origin: columns.map(() => 0),
  };
}

/** A feature in which fewer than five patients stand out is left out, and counts as missing. */
export function coarseFeatures(
  model: TrainedModel,
  cases: Cases,
  trained: { cases: number; patients: number },
) {
  const [encoders, profiles]: [Encoder[], FeatureProfile[]] = [[], []];
  const [columns, origin]: [Copying['columns'][number][], number[]] = [[], []];
  let rareCategories = 0;
  model.pipeline.encoders.forEach((encoder, at) => {
    const profile = model.profiles[at];
    const present = 1 - (profile.missing ?? 0);
    const column: Column = cases.columns[at];
    const count: Given<never>['count'] = (test) =>
      cases.source === 'table' ? patientsWith(cases, column, test) : null;
    const given = { profile, patients: present * trained.patients, count };
    const coarse = learnerNamed(model.pipeline.learner).readsBands
      ? keptBands(encoder, profile)
      : encoder.type === 'numeric'
        ? coarseNumeric({ ...given, encoder })
        : coarseCategorical({ ...given, encoder }, present * trained.cases);
    if (!coarse) {
      origin.push(
        ...encode([encoder], { columns: [textColumn(encoder.name, 'feature', [null])] }, [0]).values,
      );
      return;
    }
    rareCategories += encodedWidth(encoder) - coarse.columns.length;
    const { weight } = encoder;
    encoders.push({ ...coarse.encoder, ...(weight && { weight }) });
    profiles.push({ missing: profile.missing && roundShare(profile.missing), parts: coarse.parts });
    columns.push(...coarse.columns.map(({ from, scale }) => ({ from: origin.length + from, scale })));
    origin.push(...coarse.origin.map((value) => value * (weight ?? 1)));
  });
  return { encoders, profiles, columns, origin, rareCategories };
}
