// Applying a model, for the app and the command line alike.
import { basename } from 'node:path';
import { cautioned, ranked, type Caution } from '@core/cautions';
import type { Dataset } from '@core/data/dataset';
import type { TrainedModel } from '@core/experiment/model/trained-model';
import type { Application } from '@core/models/application';
import type { CaseMapping } from '@core/models/mapping';
import { trainingTableOf } from '@core/models/new-cases';
import { textsOf, type Notice } from '@core/notice';
import type { TableSource } from '../../jobs/operations/tables';
import type { WorkerPool } from '../../jobs/pool';

export interface NewCases {
  readonly name: string;
  readonly dataset: Dataset;
  /** What there is to say of how they were read. */
  readonly notices: readonly Notice[];
  readonly cautions?: readonly Caution[];
  /** Where each row's picture is: a file, or a stored image. */
  pictureAt?(row: number): string | number | null;
}

/** A table, read as the model's training table was. */
export async function readNewCases(
  pool: WorkerPool,
  model: TrainedModel,
  { path, options }: TableSource,
  signal?: AbortSignal,
): Promise<NewCases> {
  const { dataset, warnings } = await pool.run(
    'formats/read',
    { path, options: { ...options, like: trainingTableOf(model) } },
    { signal, urgent: true },
  );
  return { name: basename(path), dataset, notices: warnings };
}

/** `key` lets a case-free copy that was made with it recognise its training patients. */
export async function applyToCases(
  pool: WorkerPool,
  model: TrainedModel,
  { dataset, notices, cautions = [] }: NewCases,
  key: Uint8Array | undefined,
  mapping?: CaseMapping,
  signal?: AbortSignal,
): Promise<Application> {
  const applied = await pool.run('models/apply', { model, dataset, mapping, key }, { signal, urgent: true });
  return {
    ...applied,
    cautions: ranked(applied.cautions, cautions, cautioned('reading', ...textsOf(notices))),
  };
}
