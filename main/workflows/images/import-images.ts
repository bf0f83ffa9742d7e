import { basename, join } from 'node:path';
import type { ImageImport } from '@core/contract/images';
import type { Dataset } from '@core/data/dataset';
import { withRecipe, type Recipe } from '@core/data/recipe';
import { chooseExtractor } from '@core/imaging/extractors';
import type { Analysis } from '../../jobs/analyse-image';
import type { Job } from '../../jobs/board';
import { addImportNotes } from '../../store/dataset-notes';
import { attachImages, dropStagedImages, setDoubts, stageImage } from '../../store/images';
import { createDataset } from '../datasets/create';
import type { Session } from '../session';
import { readImageSource, type FolderSource } from './image-source';
import { folderFindings, measureFolder, type MeasuredFolder } from './measure-folder';

/** The measured folder, with how its table was read and what its folders stood for. */
export function withImageRecipe(
  { dataset, levels }: MeasuredFolder,
  { labelSource }: FolderSource,
  earlier?: Recipe,
): Dataset {
  const ofTable = typeof labelSource === 'string' ? earlier : labelSource.origin.recipe;
  // A small batch with fewer levels says less about the study than the import did.
  const folderRoles = levels.length >= (earlier?.folderRoles?.length ?? 0) ? levels : earlier?.folderRoles;
  return { ...dataset, origin: withRecipe(dataset.origin, { ...ofTable, folderRoles }) };
}

function describeDuplicates({ duplicates, images }: MeasuredFolder): string[] {
  return duplicates.map(
    (set) => `${set.exact ? 'Exact' : 'Near'}: ${set.images.map((image) => images[image].path).join(', ')}`,
  );
}

/** Measures a folder into a new dataset. Nothing stays unless all of it is stored. */
export async function importImages(session: Session, request: ImageImport, job: Job): Promise<number> {
  const { db, pool } = session;
  const { signal } = job;
  const source = await readImageSource(session, request, signal);
  const folderName = basename(source.root);
  const extractor = chooseExtractor(request.modality, request.describe, request.network);
  const staged = new Map<string, number>();

  function admit(path: string, analysis: Analysis, masked: boolean): string {
    staged.set(path, stageImage(db, path, join(source.root, path), analysis, masked ? 'mask' : 'automatic'));
    return path;
  }

  try {
    const { extraFeatures } = request;
    const folder = await measureFolder(
      pool,
      { ...source, extractor, extraFeatures, copies: true, admit },
      job,
    );
    setDoubts(
      db,
      folder.images.map(({ path, doubt }) => ({ id: staged.get(path), doubt })),
    );
    return await createDataset(db, request.name, folderName, withImageRecipe(folder, source), {
      signal,
      alongside(datasetId) {
        attachImages(
          db,
          datasetId,
          0,
          folder.images.flatMap(({ path }) => staged.get(path) ?? []),
        );
        addImportNotes(db, datasetId, folderName, {
          ...folderFindings(folder),
          'Duplicates, kept in one fold': describeDuplicates(folder),
          Notes: folder.warnings,
        });
      },
    });
  } finally {
    dropStagedImages(db, [...staged.values()]);
  }
}
