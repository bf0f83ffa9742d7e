import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { caution, recordedCautions } from '../cautions';
import { InputError } from '../errors';
import { metrics } from '../evaluation/metrics';
import { fitted } from '../experiment/fitting/training';
import { trainedModel, upgradedModel } from '../experiment/model/trained-model';
import type { ExperimentResult } from '../experiment/results/result';
import { RESEARCH_USE_NOTICE } from '../product';
import { versioned, type Stored } from '../stored';

const FORMAT = 'consilium-model';

const FIRST_RELEASE_CAUTION =
  'This model was saved by the first release, which did not keep its run’s cautions. Its intervals are too narrow';

function fromVersion1(old: Stored): Stored {
  const { training, model } = z
    .object({ training: z.looseObject({}), model: z.looseObject({}) })
    .partial()
    .catch({})
    .parse(old);
  const cautions = [
    `${FIRST_RELEASE_CAUTION}${model?.calibration ? ', and its probabilities of a rare class too high' : ''}.`,
  ];
  return { ...old, training: { ...training, fitted: null, scored: null, cautions } };
}

function fromVersion2(old: Stored): Stored {
  const training = z
    .looseObject({ cautions: z.array(z.string()), labelled: z.int(), scored: z.int().nullable() })
    .safeParse(old.training).data;
  if (!training) return old;
  const scored = training.scored ?? training.labelled;
  return {
    ...old,
    training: { ...training, scored, cautions: recordedCautions(training.cautions) },
    model: upgradedModel(old.model),
  };
}

const modelFormat = versioned('model', 'version', [fromVersion1, fromVersion2]);

/** Of an exact model. */
export const MODEL_PRIVACY_WARNING =
  'This model file holds case data: the values of real training cases can be read from it, ' +
  'and anyone who can guess an id can check the guess. Share it only as you would share the dataset.';

export const modelFile = z.object({
  format: z.literal(FORMAT),
  version: z.literal(modelFormat.version),
  name: z.string(),
  notice: z.string(),
  /** A record of the run. Predictions do not depend on it. */
  training: z.object({
    appVersion: z.string(),
    dataHash: z.string(),
    spec: z.record(z.string(), z.unknown()),
    labelled: z.int(),
    unlabelled: z.int(),
    /** Null if it was not recorded. The two counts above are then those of the table. */
    fitted: fitted.nullable(),
    /** Cross-validated, on `scored` cases. */
    metrics,
    scored: z.int(),
    scoredByClass: z.array(z.int()).optional(),
    /** The final model on its run's test set, if it had one. */
    test: z.object({ cases: z.int(), metrics }).optional(),
    cautions: z.array(caution),
  }),
  model: trainedModel,
});
export type ModelFile = z.infer<typeof modelFile>;

const envelope = z.looseObject({ format: z.literal(FORMAT), version: z.number() });

export function modelFileOf(result: ExperimentResult, name: string): ModelFile {
  const { appVersion, dataHash, spec, crossValidation, test, model, final, cautions } = result;
  return {
    format: FORMAT,
    version: modelFormat.version,
    name,
    notice: `${RESEARCH_USE_NOTICE} ${MODEL_PRIVACY_WARNING}`,
    training: {
      appVersion,
      dataHash,
      spec,

      labelled: final.fitted.labelled,
      unlabelled: final.fitted.unlabelled,
      fitted: final.fitted,
      metrics: crossValidation.metrics,
      scored: crossValidation.cases,
      scoredByClass: crossValidation.perClass.map(({ cases }) => cases),
      ...(test && { test: { cases: test.cases, metrics: test.metrics } }),
      cautions,
    },
    model,
  };
}

/** Keys are sorted, so that a file that was only reformatted keeps its checksum. */
function checksumOf(model: unknown): string {
  const sorted = (_: string, value: unknown) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(model, sorted))));
}

/** As it is. What leaves for other people goes through `shareModel`. */
export function writeModelFile(file: ModelFile): string {
  return `${JSON.stringify({ ...file, checksum: checksumOf(file.model) })}\n`;
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(legacyHookDecode(bytes));
  } catch {
    throw new InputError(
      'The model file is damaged, or is not a model: it is not valid JSON. Export the model again.',
    );
  }
}

export function readModelFile(bytes: Uint8Array): ModelFile {
  const stored = envelope.safeParse(parseJson(bytes)).data;
  if (!stored) throw new InputError('This is not a Consilium model file. Choose a model saved from a run.');
  const damaged = (fault: string) =>
    new InputError(`The model file is damaged ${fault.replace(/\.$/, '')}. Export the model again.`);
  const parsed = modelFile.safeParse(modelFormat.upgrade(stored));
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw damaged(`at "${path.join('.')}". ${message}`);
  }
  if (stored.checksum !== checksumOf(stored.model))
    throw damaged('or was edited: its checksum does not match');
  return parsed.data;
}

/** A model that some release stored in a workspace. */
export const readStoredModel = (stored: unknown) => modelFile.parse(modelFormat.upgrade(stored));
