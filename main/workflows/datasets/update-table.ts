import { basename } from 'node:path';
import type { UpdateChoices } from '@core/changes/update/choices';
import { textsOf } from '@core/notice';
import type { ImportPreview } from '@core/tables/preview';
import type { TableSource } from '../../jobs/operations/tables';
import { knownImages } from '../images/update-images';
import type { Session } from '../session';
import { loadCurated } from './curated';
import { basisOf, type PreparedUpdate } from './store-update';

/** There is no update while the reading has a question open. */
export async function prepareTableUpdate(
  { db, pool }: Pick<Session, 'db' | 'pool'>,
  datasetId: number,
  file: TableSource,
  choices: UpdateChoices,
  signal?: AbortSignal,
): Promise<{ reading: ImportPreview; update?: PreparedUpdate }> {
  const basis = basisOf(db, datasetId);
  const input = {
    ...file,
    choices,
    curated: loadCurated(db, datasetId),
    known: knownImages(db, datasetId),
  };
  const { reading, plan, labelName } = await pool.run('updates/table', input, { signal, urgent: true });
  const notes = { Notes: textsOf(reading.warnings) };
  return { reading, update: plan && { basis, plan, choices, labelName, notes, source: basename(file.path) } };
}
