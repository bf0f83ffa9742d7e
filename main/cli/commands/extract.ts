import { mkdir } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { Command, Option } from 'commander';
import { InputError } from '@core/errors';
import { writeDataset } from '@core/formats/write-table';
import { assembleImageDataset, IMAGE_COLUMN, type Assembly } from '@core/imaging/assemble';
import { extractorVersion, featureCatalogue, modality, type Modality } from '@core/imaging/catalogue';
import { comparablePath, someNames, splitPath } from '@core/imaging/file-names';
import { joinTable } from '@core/imaging/join-table';
import { range } from '@core/numbers';
import { fileFault, writeOutput } from '../../files';
import { maskFinder } from '../../images/masks';
import { scanFolder } from '../../images/scan';
import { measureImages } from '../../jobs/measure-images';
import type { WorkerPool } from '../../jobs/pool';
import { checkOutputs, sheetFormat } from '../file-output';
import { jsonOption, printResult, printWarnings, textTable, withProgress } from '../output';
import { addTableOptions, loadTable, type TableFlags } from '../table-input';
import { withPool, workersOption } from '../threads';

interface ExtractFlags extends TableFlags {
  modality: Modality;
  out: string;
  labels?: string;
  folderLabels: boolean;
  masks?: string;
  masksOut?: string;
  workers?: number;
  json?: boolean;
}

interface Remark {
  readonly image: string;
  readonly reason: string;
}

/** The folder's images, less any folders of masks within it. */
async function imagesIn(folder: string, { masks, masksOut }: ExtractFlags): Promise<string[]> {
  if (masksOut && resolve(masksOut) === resolve(folder)) {
    throw new InputError(
      '--masks-out names the folder of the images, which masks could overwrite. Choose another.',
    );
  }
  const inner = [masks, masksOut].flatMap((path) =>
    path ? `${relative(folder, path).replaceAll(sep, '/')}/` : [],
  );
  const paths = (await scanFolder(folder)).filter((path) => !inner.some((prefix) => path.startsWith(prefix)));
  if (paths.length === 0) throw new InputError(`There are no JPEG, PNG, TIFF or BMP images in ${folder}.`);
  return paths;
}

/** `<stem>.png`; images that share a stem keep their folders and extension, so none overwrites another. */
function maskNames(paths: readonly string[]): string[] {
  const stems = paths.map((path) => comparablePath(path).stem);
  const counts = new Map<string, number>();
  for (const stem of stems) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  return paths.map((path, i) => `${counts.get(stems[i]) === 1 ? splitPath(path).stem : path}.png`);
}

async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error: unknown) => {
    throw fileFault('make the folder', path, error);
  });
}

async function measureAll(
  pool: WorkerPool,
  folder: string,
  paths: readonly string[],
  flags: ExtractFlags,
  report: (fraction: number) => void,
) {
  const maskOf = flags.masks ? await maskFinder(flags.masks) : () => null;
  const names = maskNames(paths);
  const { measured, failed } = await measureImages(pool, range(paths.length), {
    request(i) {
      const mask = maskOf(paths[i]);
      return {
        source: { path: join(folder, paths[i]) },
        modality: flags.modality,
        mask: mask ? { path: mask } : undefined,
        copies: false,
        maskPng: Boolean(flags.masksOut),
      };
    },
    async keep(i, { features, sha256, hash, doubt, maskPng }) {
      if (flags.masksOut && maskPng) {
        await makeFolder(dirname(join(flags.masksOut, names[i])));
        await writeOutput(join(flags.masksOut, names[i]), maskPng);
      }
      return { path: paths[i], features, sha256, hash, doubt };
    },
    progress: report,
  });
  return {
    images: measured,
    failed: failed.map(({ item, reason }): Remark => ({ image: paths[item], reason })),
    withoutMask: flags.masks ? paths.filter((path) => !maskOf(path)) : [],
  };
}

const listed = (text: string, names: readonly string[]) =>
  names.length > 0 ? [`${text}: ${someNames(names)}.`] : [];

/** A CSV file has no roles, so `run` would learn from every column that could be a feature. */
function roleAdvice({ dataset }: Assembly): string[] {
  const others = dataset.columns.filter(
    ({ name, role }) => name !== IMAGE_COLUMN && (role === 'metadata' || role === 'ignored'),
  );
  return others.length > 0
    ? [`To learn from the images alone, add --ignore "${others.map(({ name }) => name).join(',')}" to run.`]
    : [];
}

async function extract(folder: string, flags: ExtractFlags): Promise<void> {
  if (flags.masks && flags.modality !== 'dermoscopy')
    throw new InputError('--masks gives lesion outlines, so it needs --modality dermoscopy.');
  const paths = await imagesIn(folder, flags);
  const table = flags.labels ? await loadTable(flags.labels, flags) : undefined;
  // A wrong table or output folder should fail now, not after the long part.
  if (table) joinTable(table.dataset, paths);
  await makeFolder(dirname(flags.out));
  await checkOutputs([flags.labels], [flags.out]);

  const { images, failed, withoutMask } = await withPool(flags.workers, (pool) =>
    withProgress('Measuring', (report) => measureAll(pool, folder, paths, flags, report)),
  );
  printWarnings(failed.map(({ image, reason }) => `${image} was left out. ${reason}`));
  const labelSource = table?.dataset ?? (flags.folderLabels ? 'folders' : 'none');
  const assembly = assembleImageDataset({ modality: flags.modality, images, labelSource });
  const { dataset, imagesWithoutRow, rowsWithoutImage } = assembly;
  await writeOutput(flags.out, await writeDataset(dataset, 'images', sheetFormat(flags.out)));

  const doubtful = images.flatMap(({ path, doubt }): Remark[] =>
    doubt ? [{ image: path, reason: doubt }] : [],
  );
  const duplicates = assembly.duplicates.map((set) => ({
    ...set,
    images: set.images.map((i) => images[i].path),
  }));
  const warnings = [
    ...(table?.warnings ?? []),
    ...assembly.warnings,
    ...listed('Images without a row, left unlabelled', imagesWithoutRow),
    ...listed('Rows without an image', rowsWithoutImage),
    ...listed('Images without a mask, outlined automatically', withoutMask),
    ...listed(
      'Images worth checking',
      doubtful.map(({ image }) => image),
    ),
  ];
  const features = featureCatalogue(flags.modality).map(({ name }) => name);
  const extractor = extractorVersion(flags.modality);
  const document = {
    images: images.length,
    failed,
    features,
    extractor,
    doubtful,
    duplicates,
    imagesWithoutRow,
    rowsWithoutImage,
    warnings,
  };
  const classes = dataset.classes.map((name, code) => [
    name,
    dataset.labels.filter((label) => label === code).length,
  ]);
  printWarnings(warnings);
  printResult(flags.json, document, () => [
    `Wrote ${features.length} features of ${images.length} images to ${flags.out}. ${failed.length} failed.`,
    textTable([
      ['Class', 'Images'],
      ...classes,
      ['(unlabelled)', dataset.labels.filter((label) => label < 0).length],
    ]),
    ...roleAdvice(assembly),
  ]);
}

export const extractCommand = addTableOptions(new Command('extract'))
  .description('Measure a folder of images and write a table of their features.')
  .argument('<folder>')
  .addOption(
    new Option('--modality <kind>', 'What the images show.').choices(modality.options).makeOptionMandatory(),
  )
  .requiredOption('--out <file.csv>', 'The table to write.')
  .option('--labels <file>', 'A table to join on file name. Without it, sub-folders name the classes.')
  .option('--no-folder-labels', 'Sub-folders are not classes.')
  .option('--masks <folder>', 'Lesion masks to use in place of automatic outlines.')
  .option('--masks-out <folder>', 'Write each mask as <image stem>.png, with the lesion or the nuclei white.')
  .addOption(workersOption())
  .addOption(jsonOption())
  .action(extract);
