import type { DatasetOrigin } from '../../data/dataset';
import type { ReadOptions } from '../../formats/options';
import { renamingColumns } from '../../formats/remembered-options';

/** The reading options that say nothing of any case. A new one stays behind until it is listed. */
const OF_THE_FILE: readonly string[] = [
  ...([
    'sheet',
    'header',
    'skipRows',
    'headerRow',
    'headerRows',
    'transpose',
    'skipHidden',
    'valueLabels',
  ] as const),
  ...(['missing', 'notMissing', 'ticks', 'unlabelled', 'oneHot', 'allZero', 'cutPoint', 'event'] as const),
  ...(['fillDown', 'nameStart', 'patientFrom', 'ageFrom', 'oneRowEach', 'tests', 'confirmed'] as const),
] satisfies (keyof ReadOptions)[];

/** How to read new cases. What quotes a column's cells stays only for the columns that are `needed`. */
export function sharedOrigin(
  { extractor, libsvm, recipe }: DatasetOrigin,
  needed: ReadonlySet<string>,
): DatasetOrigin {
  if (!recipe) return { extractor, libsvm };
  const {
    version,
    folderRoles,
    options: { missingIn, notMissingIn },
  } = recipe;
  const { units, ...codes } = renamingColumns({ units: recipe.units, missingIn, notMissingIn }, (name) =>
    needed.has(name) ? name : undefined,
  );
  const options = Object.fromEntries(
    Object.entries(recipe.options).filter(([name]) => OF_THE_FILE.includes(name)),
  );
  const formerNames = recipe.formerNames.filter(([, name]) => needed.has(name));
  // A class that was merged into another may be one patient's diagnosis, and nothing here counts its cases.
  return {
    extractor,
    libsvm,
    recipe: {
      version,
      folderRoles,
      options: { ...options, ...codes },
      units,
      formerNames,
      classSpellings: [],
    },
  };
}
