import { mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { extractorStamp, type Dataset } from '@core/data/dataset';
import { InputError } from '@core/errors';
import { IMAGE_COLUMN, type Assembly } from '@core/folders/assemble';
import { comparablePath, splitPath } from '@core/folders/file-names';
import { folderRole, type FolderRole } from '@core/folders/folder-levels';
import { writeDataset } from '@core/formats/write-table';
import { findExtractor, modality, newestExtractor, type Modality } from '@core/imaging/extractors';
import { textTable } from '@core/report/writers/text';
import { counted } from '@core/wording';
import { fileFault, writeOutput } from '../../files/io';
import type { Analysis } from '../../jobs/analyse-image';
import type { WorkerPool } from '../../jobs/pool';
import { imagesIn } from '../../workflows/images/image-source';
import { folderWarnings, measureFolder } from '../../workflows/images/measure-folder';
import { checkOutputs, spreadsheetFormatOf } from '../file-output';
import { addNetworkOptions, extractorFor, type NetworkFlags } from '../network-input';
import { jsonOption, printResult, printWarnings, withFlags, withProgress } from '../output';
import { addTableOptions, readTableFile, type TableFlags } from '../table-input';
import { withPool, workersOption } from '../threads';

interface ExtractFlags extends TableFlags, NetworkFlags {
  modality: Modality;
  out: string;
  labels?: string;
  folderLabels: boolean;
  levels?: FolderRole[];
  masks?: string;
  masksOut?: string;
  workers?: number;
  json?: boolean;
}

function parseLevels(text: string): FolderRole[] {
  const roles = folderRole.array().safeParse(text.split(',').map((role) => role.trim().toLowerCase()));
  if (roles.success) return roles.data;
  throw new InvalidArgumentError(
    `Give each level one of ${folderRole.options.join(', ')}, with commas between.`,
  );
}

/** `<stem>.png`; images that share a stem keep their folders and extension, so none overwrites another. */
function maskNames(paths: readonly string[]): Map<string, string> {
  const stems = paths.map((path) => comparablePath(path).stem);
  const counts = new Map<string, number>();
  for (const stem of stems) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  return new Map(
    paths.map((path, i) => [path, `${counts.get(stems[i]) === 1 ? splitPath(path).stem : path}.png`]),
  );
}

async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error: unknown) => {
    throw fileFault('make the folder', path, error);
  });
}

/** A CSV file has no roles, so `run` would learn from every column that could be a feature. */
function roleAdvice({ dataset }: Assembly): string[] {
  const others = dataset.columns.filter(
    ({ name, role }) => name !== IMAGE_COLUMN && (role === 'metadata' || role === 'ignored'),
  );
  return others.length > 0
    ? [`To learn from the images alone, add --ignore "${others.map(({ name }) => name).join(',')}" to run.`]
    : [];
}

async function measure(pool: WorkerPool, root: string, labels: Dataset | undefined, flags: ExtractFlags) {
  const { masksOut, levels } = flags;
  const contents = await imagesIn(pool, root, flags);
  const names = maskNames(contents.paths);
  async function admit(path: string, { maskPng }: Analysis): Promise<string> {
    if (!masksOut || !maskPng) return path;
    const target = join(masksOut, names.get(path) ?? path);
    await makeFolder(dirname(target));
    await writeOutput(target, maskPng);
    return path;
  }
  const labelSource = labels ?? (flags.folderLabels ? 'folders' : 'none');
  const extractor = await extractorFor(pool, flags.modality, flags);
  const folder = await withProgress('Measuring', (progress) =>
    measureFolder(
      pool,
      { ...contents, labelSource, levels, extractor, copies: false, maskPng: Boolean(masksOut), admit },
      { progress },
    ),
  );
  return { ...folder, extractor: findExtractor(extractor), masksFound: contents.masksFound };
}

async function extract(root: string, flags: ExtractFlags): Promise<void> {
  if (flags.masks && !findExtractor(newestExtractor(flags.modality)).outlines)
    throw new InputError('--masks gives lesion outlines, so it needs --modality dermoscopy.');
  if (flags.masksOut && resolve(flags.masksOut) === resolve(root))
    throw new InputError(
      '--masks-out names the folder of the images, which masks could overwrite. Choose another.',
    );
  if (flags.levels?.includes('class') && (flags.labels || !flags.folderLabels))
    throw new InputError('--levels names a class level, which --labels and --no-folder-labels rule out.');
  const table = flags.labels ? await readTableFile(flags.labels, flags) : undefined;
  await makeFolder(dirname(flags.out));
  await checkOutputs([flags.labels], [flags.out]);

  const folder = await withPool(flags.workers, (pool) => measure(pool, root, table?.dataset, flags));
  const {
    dataset,
    extractor,
    images,
    failed,
    doubtful,
    imagesWithoutRow,
    rowsWithoutImage,
    levels,
    skipped,
    masksFound,
  } = folder;
  await writeOutput(flags.out, await writeDataset(dataset, 'images', spreadsheetFormatOf(flags.out)));

  const warnings = [...(table?.warnings ?? []).map(withFlags), ...folderWarnings(folder)];
  if (extractor.outlines && masksFound.length > 0 && !flags.masks && !flags.masksOut)
    warnings.push(
      `To measure within the ${counted(masksFound.length, 'mask')} in the folder, use --masks "${root}".`,
    );
  const features = extractor.features.map(({ name }) => name);
  const document = {
    images: images.length,
    failed,
    skipped,
    levels,
    features,
    extractor: extractorStamp(extractor),
    doubtful,
    duplicates: folder.duplicates.map((set) => ({ ...set, images: set.images.map((i) => images[i].path) })),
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
    ...(levels.length > 0 ? [`The folders were read as --levels ${levels.join(',')}.`] : []),
    ...roleAdvice(folder),
  ]);
}

export const extractCommand = addNetworkOptions(addTableOptions(new Command('extract')))
  .description('Measure a folder of images and write a table of their features.')
  .argument('<folder>')
  .addOption(
    new Option('--modality <kind>', 'What the images show.').choices(modality.options).makeOptionMandatory(),
  )
  .requiredOption('--out <file.csv>', 'The table to write.')
  .option('--labels <file>', 'A table to join on file name. Without it, sub-folders name the classes.')
  .option('--no-folder-labels', 'Sub-folders are not classes.')
  .option(
    '--levels <roles>',
    'A role for each level of folders, outermost first: class, group, metadata or ignore.',
    parseLevels,
  )
  .option('--masks <folder>', 'Lesion masks to use in place of automatic outlines.')
  .option('--masks-out <folder>', 'Write each mask as <image stem>.png, with the lesion or the nuclei white.')
  .addOption(workersOption())
  .addOption(jsonOption())
  .action(extract);
