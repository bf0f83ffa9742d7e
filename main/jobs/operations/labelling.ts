import type { Dataset } from '@core/data/dataset';
import type { TrainingCases } from '@core/data/training-cases';
import { refuseToDoubtFollowUp } from '@core/evidence/follow-up';
import type { Findings } from '@core/formats/options';
import { readRaw } from '@core/formats/read-file';
import { matchLabels, type KnownCases, type LabelFileChoices } from '@core/labelling/label-file';
import { learningCurve } from '@core/labelling/learning-curve';
import { layOut } from '@core/labelling/map/layout';
import { casesLike } from '@core/labelling/map/space';
import { offeredColumns } from '@core/labelling/packs/blind-columns';
import { readPack, readReads, writePack } from '@core/labelling/packs/pack-files';
import { buildQueue } from '@core/labelling/queues';
import { suggestLabels } from '@core/labelling/queue-model';
import { textsOf } from '@core/notice';
import { rowsToLock } from '@core/resampling/test-lock';
import { readInput } from '../../files/io';

interface PackSource {
  readonly path: string;
  readonly known: readonly [packId: string, passphrase: string][];
}

export const labellingOperations = {
  'labelling/queue': buildQueue,
  'labelling/refuseToDoubt': (dataset: Dataset) => refuseToDoubtFollowUp(dataset),
  'labelling/rowsToLock': (input: Parameters<typeof rowsToLock>) => rowsToLock(...input),

  'labelling/curve': ({ dataset, picked }: { dataset: Dataset; picked: readonly number[] }) =>
    learningCurve(dataset, picked),

  'labelling/suggest': ({ dataset, rows }: { dataset: TrainingCases; rows: readonly number[] }) =>
    suggestLabels(dataset, rows),

  'labelling/readFile': async (input: { path: string; known: KnownCases; choices: LabelFileChoices }) => {
    const { path, known, choices } = input;
    const findings: Findings = { warnings: [], questions: [] };
    const table = await readRaw(await readInput(path), path, { sheet: choices.sheet }, findings);
    const file = matchLabels(table, known, choices);
    return { ...file, warnings: [...textsOf(findings.questions), ...file.warnings] };
  },

  'map/layOut': layOut,
  'labelling/like': casesLike,

  'packs/write': writePack,
  'packs/columns': offeredColumns,
  'packs/read': async ({ path, known, typed }: PackSource & { typed?: string }) =>
    readPack(await readInput(path), (packId) => typed ?? new Map(known).get(packId)),
  'packs/readReads': async ({ path, known }: PackSource) =>
    readReads(await readInput(path), (packId) => new Map(known).get(packId)),
};
