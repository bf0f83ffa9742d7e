// The one way by which a model leaves for other people.
import { cautioned, ranked } from '../cautions';
import type { Dataset } from '../data/dataset';
import { findIdentifiers } from '../data/identifiers';
import { clearedCautions, redactor, withheldValues } from '../data/redaction';
import type { Agreement, CopyRecord, TrainedModel } from '../experiment/model/trained-model';
import { namesOf } from '../formats/raw-table';
import { RESEARCH_USE_NOTICE } from '../product';
import { counted, listed, percent } from '../wording';
import { caseFreeModel } from './case-free/copy';
import { MODEL_PRIVACY_WARNING, writeModelFile, type ModelFile } from './model-file';

/** Where one class is rare, a copy could give the same class and still rank the cases otherwise. */
const LEAST = { sameClass: 0.9, correlation: 0.85 };

const HOLDS_NO_CASE =
  'The file holds no training case, and no feature in it has a category of under five patients.';
const KEYED = 'Its training patients can be recognised only with a key that stays where it was exported.';
const WAY_ON = 'A run with logistic regression, or with fewer features, is easier to copy.';

const MIXED_FROM: Record<CopyRecord['source'], string> = {
  table: 'the training table',
  'support vectors': 'the support vectors',
  simulation: 'simulated cases',
};

/** `table` is the one that the model was trained on, where that is still to be had. */
export type Sharing = { withCases: true } | { withCases?: false; key: Uint8Array; table?: Dataset };

export interface SharedModel {
  /** The file. Null if it is refused. */
  readonly text: string | null;
  /** Sentences on that very file, or on why there is none. */
  readonly description: readonly string[];
  /** Null unless a copy was made. */
  readonly agreement: Agreement | null;
}

export const agreesWell = ({ sameClass, correlation }: Agreement) =>
  sameClass >= LEAST.sameClass && correlation >= LEAST.correlation;

function describeAgreement({
  agreement: { cases, sameClass, correlation, riskGap },
  source,
}: CopyRecord): string {
  const risks =
    riskGap === null ? '' : `, and their risks differ by ${(100 * riskGap).toFixed(1)} points on average`;
  return (
    `The copy gives the exact model’s class in ${percent(sameClass)} of ${counted(cases, 'made-up case')} that it was not fitted to, mixed from ${MIXED_FROM[source]}. ` +
    `Their scores correlate at ${correlation.toFixed(3)}${risks}.`
  );
}

function describeCopy({ pipeline, seen }: TrainedModel, copy: CopyRecord): string[] {
  const kept = new Set(pipeline.encoders.map(({ name }) => name));
  const gone = copy.features.filter((name) => !kept.has(name));
  const leftOut = [
    copy.rareCategories > 0 && counted(copy.rareCategories, 'category', 'categories'),
    gone.length > 0 && `${counted(gone.length, 'feature')} (${listed(gone, 5)})`,
  ].filter(Boolean);
  return [
    HOLDS_NO_CASE,
    describeAgreement(copy),
    leftOut.length > 0 && `Left out for resting on under five patients: ${leftOut.join(' and ')}.`,
    copy.source !== 'table' && 'The training table was not at hand, so each case was counted as a patient.',
    seen ? KEYED : 'It cannot recognise its training patients.',
  ].flatMap((sentence) => sentence || []);
}

/** A copy that holds no case, unless the exact model is asked for. A file that is such a copy already is passed on. */
export function shareModel(file: ModelFile, how: Sharing): SharedModel {
  const redact = redactor(!how.withCases && how.table ? withheldValues(how.table) : []);
  const written = (shared: ModelFile, description: string[]): SharedModel => ({
    text: writeModelFile({
      ...shared,
      name: redact(shared.name),
      notice: [RESEARCH_USE_NOTICE, ...description].join(' '),
    }),
    description,
    agreement: shared.model.copy?.agreement ?? null,
  });
  if (file.model.copy && agreesWell(file.model.copy.agreement))
    return written(file, describeCopy(file.model, file.model.copy));
  if (how.withCases) return written(file, [MODEL_PRIVACY_WARNING]);

  const { labelled, unlabelled, spec, cautions } = file.training;
  const identifiers = how.table && findIdentifiers(how.table);
  const identifying = namesOf(file.model.pipeline.encoders).filter((name) => identifiers?.has(name));
  if (identifying.length > 0) {
    const description = [
      `This model learned from what identifies people: ${listed(identifying)}. Leave that out, and run again.`,
    ];
    return { text: null, description, agreement: null };
  }
  const model = caseFreeModel(file.model, { ...how, trainedOn: labelled + unlabelled });
  if (!model) {
    const description = [
      'Every feature of this model rests on under five patients, so a copy that holds no case would have none.',
    ];
    return { text: null, description, agreement: null };
  }
  const { agreement } = model.copy;
  if (!agreesWell(agreement)) {
    const refusal = `A copy that holds no case agrees too poorly to stand for this model: it needs the same class in ${percent(LEAST.sameClass)}, and a correlation of ${LEAST.correlation}.`;
    return { text: null, description: [refusal, describeAgreement(model.copy), WAY_ON], agreement };
  }
  const isCopy = `This is a copy that holds no case, and its figures are the exact model’s. ${describeAgreement(model.copy)}`;
  const training = {
    ...file.training,
    // The condition quotes a value, which may be an id or a date.
    spec: { ...spec, testWhere: spec.testWhere && '(withheld)' },
    cautions: ranked(clearedCautions(cautions, redact), cautioned('method', isCopy)),
  };
  return written({ ...file, training, model }, describeCopy(model, model.copy));
}
