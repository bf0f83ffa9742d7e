import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { cellTexts } from '@core/changes/update/match-cases';
import { extractorName, extractorStamp, type Dataset, type ExtractorId } from '@core/data/dataset';
import { pickRows } from '@core/data/edit-column';
import { DINOV2, IMAGENET_NORMALISATION, networkSettings, parseLevels } from '@core/data/network';
import { InputError } from '@core/errors';
import { uniquelyNamed } from '@core/folders/assemble';
import { comparablePath, splitPath } from '@core/folders/file-names';
import { folderRole, type FolderRole } from '@core/folders/folder-levels';
import { annotateImages } from '@core/folders/import-plan';
import { isOfImage } from '@core/folders/update-images';
import { writeDataset } from '@core/formats/write-table';
import {
  chooseExtractor,
  description,
  findExtractor,
  modality,
  newestExtractor,
  type Description,
  type Modality,
} from '@core/imaging/extractors';
import { countCodes } from '@core/numbers';
import { pickFields } from '@core/pick';
import { textTable } from '@core/report/writers/text';
import { counted } from '@core/wording';
import { makeFolder, writeOutput } from '../../files/io';
import { setNetworkFolders, useNetworkFile, weightsAt } from '../../files/networks';
import type { Analysis } from '../../jobs/analyse-image';
import type { WorkerPool } from '../../jobs/pool';
import {
  folderWarnings,
  imagesIn,
  measureFolder,
  type FolderSource,
} from '../../workflows/images/measure-folder';
import type { SlideKeeper } from '../../workflows/images/slides';
import { checkOutputs, spreadsheetFormatOf } from '../file-output';
import { jsonOption, printResult, printWarnings, withFlags, withProgress } from '../output';
import { addTableOptions, readTableFile, type CommonFlags } from '../table-input';
import { parseCount, withPool, workersOption } from '../threads';
import { addSlideOptions, slidesOnDisk, withScale, type SlideFlags } from './extract-slides';

/** Where the build keeps the weights, seen from out/cli. */
const FETCHED = '../../.cache/networks';

interface NetworkFlags {
  describe?: Description;
  network?: string;
  networkSize?: number;
  networkMean?: number[];
  networkSd?: number[];
  weights?: string;
}

function levelsOption(flag: string, what: string, fallback: readonly number[]): Option {
  const help = `Its ${what} of red, green and blue, for levels from 0 to 1. (default: ${fallback.join(',')})`;
  return new Option(`${flag} <r,g,b>`, help).argParser((text) => {
    const levels = parseLevels(text);
    if (!levels) throw new InvalidArgumentError('Give one number, or three with commas between.');
    return levels;
  });
}

function addNetworkOptions(command: Command): Command {
  return command
    .addOption(
      new Option(
        '--describe <by>',
        'Named measures, a pretrained network, or both. (default: measures, or both with --network)',
      ).choices(description.options),
    )
    .addOption(
      new Option(
        '--weights <folder>',
        "Where DINOv2-small's model.safetensors is, if the build did not fetch it.",
      ).conflicts('network'),
    )
    .option('--network <file.onnx>', 'Your own image model, in place of DINOv2-small.')
    .option('--network-size <pixels>', 'Its input size, if the model leaves that open.', parseCount)
    .addOption(levelsOption('--network-mean', 'mean', IMAGENET_NORMALISATION.mean))
    .addOption(levelsOption('--network-sd', 'standard deviation', IMAGENET_NORMALISATION.sd));
}

async function ownNetwork(pool: WorkerPool, file: string, flags: NetworkFlags) {
  const settings = networkSettings.safeParse({
    side: flags.networkSize,
    mean: flags.networkMean ?? IMAGENET_NORMALISATION.mean,
    sd: flags.networkSd ?? IMAGENET_NORMALISATION.sd,
  }).data;
  if (!settings) throw new InputError('--network-size must be from 32 to 1024, and --network-sd above 0.');
  const network = await pool.run('networks/identify', { file, settings });
  useNetworkFile(network, file);
  return network;
}

async function extractorFor(pool: WorkerPool, modality: Modality, flags: NetworkFlags): Promise<ExtractorId> {
  const { network, weights, describe = network ? 'both' : 'measures' } = flags;
  if (describe === 'measures' && (network || weights))
    throw new InputError(
      `${network ? '--network' : '--weights'} needs --describe network or --describe both.`,
    );
  if (network) return chooseExtractor(modality, describe, await ownNetwork(pool, network, flags));
  if (flags.networkSize ?? flags.networkMean ?? flags.networkSd)
    throw new InputError(
      '--network-size, --network-mean and --network-sd describe the model given by --network.',
    );
  setNetworkFolders(fileURLToPath(new URL(FETCHED, import.meta.url)));
  if (weights) useNetworkFile(DINOV2, await weightsAt(weights));
  return chooseExtractor(modality, describe);
}

interface ExtractFlags extends CommonFlags, NetworkFlags, SlideFlags {
  shard?: { part: number; parts: number };
  modality: Modality;
  out: string;
  labels?: string;
  folderLabels: boolean;
  levels?: FolderRole[];
  masks?: string;
  masksOut?: string;
  extractorVersion?: number;
}

function parseFolderRoles(text: string): FolderRole[] {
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

function parseShard(text: string): ExtractFlags['shard'] {
  const [, part, parts] = (/^(\d{1,6})\/(\d{1,6})$/.exec(text) ?? []).map(Number);
  if (part >= 1 && part <= parts) return { part, parts };
  throw new InvalidArgumentError('Give a part and how many there are, counting from 1, as in 3/20.');
}

/** Every N-th file, so that the parts take about equally long. */
function shardOf(paths: readonly string[], { part, parts }: NonNullable<ExtractFlags['shard']>): string[] {
  if (part > paths.length)
    throw new InputError(`The folder has only ${counted(paths.length, 'image')}, so part ${part} is empty.`);
  return paths.filter((_, at) => at % parts === part - 1);
}

/** With no other columns than were measured, or given by the table or the folders. */
function withGivenColumns(dataset: Dataset, source: FolderSource): Dataset {
  const measured = dataset.columns.filter(isOfImage);
  const rowOf = new Map(source.paths.map((path, row) => [path, row]));
  const rows = cellTexts(measured[0], dataset.rows).flatMap((path) => rowOf.get(path ?? '') ?? []);
  const given = annotateImages(source.paths, source).columns.map((column) => pickRows(column, rows));
  return { ...dataset, columns: uniquelyNamed([...measured, ...given]) };
}

async function measure(
  pool: WorkerPool,
  root: string,
  labels: Dataset | undefined,
  flags: ExtractFlags,
  keeper?: SlideKeeper,
) {
  const { masksOut, levels, regions, shard } = flags;
  const contents = await imagesIn(pool, root, flags);
  const names = maskNames(contents.paths);
  async function admit(path: string, { maskPng }: Analysis): Promise<string> {
    if (!masksOut || !maskPng) return path;
    const target = join(masksOut, names.get(path) ?? path);
    await makeFolder(dirname(target));
    await writeOutput(target, maskPng);
    return path;
  }
  const labelSource: FolderSource['labelSource'] = labels ?? (flags.folderLabels ? 'folders' : 'none');
  const newest = await extractorFor(pool, flags.modality, flags);
  const extractor = await withScale(
    pool,
    { ...newest, version: flags.extractorVersion ?? newest.version },
    contents,
    flags,
  );
  const only = shard && shardOf(contents.paths, shard);
  const source = { ...contents, labelSource, levels, regions };
  const folder = await withProgress('Measuring', (progress) =>
    measureFolder(
      pool,
      { ...source, extractor, only, keeper, copies: false, maskPng: Boolean(masksOut), admit },
      { progress },
    ),
  );
  // What one part's images show, such as duplicates, would give the parts different columns. Reading the table finds it.
  const dataset = shard || extractor.tiling ? withGivenColumns(folder.dataset, source) : folder.dataset;
  return {
    ...folder,
    dataset,
    extractor: { ...findExtractor(extractor), ...extractor },
    ...pickFields(contents, ['masksFound', 'paths']),
  };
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
  const isSlides = flags.modality === 'slide';
  if (!isSlides && (flags.tileSize ?? flags.tiles ?? flags.scale?.tiling ?? flags.regions))
    throw new InputError('--tile-size, --tiles and --regions need --modality slide.');
  if (isSlides && (flags.masksOut || spreadsheetFormatOf(flags.out) !== 'csv'))
    throw new InputError('The tiles of slides are written as CSV, and without masks.');
  const table = flags.labels ? await readTableFile(flags.labels, flags) : undefined;
  await makeFolder(dirname(flags.out));
  await checkOutputs([flags.labels], [flags.out]);

  const slides = isSlides ? slidesOnDisk(flags.out) : undefined;
  const folder = await withPool(flags.workers, (pool) =>
    measure(pool, root, table?.dataset, flags, slides?.keeper),
  );
  const { dataset, extractor, images, failed, levels, masksFound } = folder;
  const written = await slides?.write(folder, folder.paths);
  if (!written)
    await writeOutput(flags.out, await writeDataset(dataset, 'images', spreadsheetFormatOf(flags.out)));

  const warnings = [
    ...(table?.warnings ?? []).map(withFlags),
    ...folderWarnings(folder),
    ...(written?.notes ?? []),
  ];
  if (extractor.outlines && masksFound.length > 0 && !flags.masks && !flags.masksOut)
    warnings.push(
      `To measure within the ${counted(masksFound.length, 'mask')} in the folder, use --masks "${root}".`,
    );
  const features = extractor.features.map(({ name }) => name);
  const document = {
    images: images.length,
    ...(written && { tiles: written.tiles, micronsPerPixel: extractor.micronsPerPixel ?? null }),
    ...pickFields(folder, ['failed', 'skipped', 'levels']),
    features,
    extractor: extractorStamp(extractor),
    doubtful: folder.doubtful,
    duplicates: folder.duplicates.map((set) => ({ ...set, images: set.images.map((i) => images[i].path) })),
    ...pickFields(folder, ['imagesWithoutRow', 'rowsWithoutImage']),
    warnings,
  };
  const counts = countCodes(dataset.labels, dataset.classes.length);
  printWarnings(warnings);
  printResult(flags.json, document, () => [
    `Wrote ${features.length} features of ${images.length} images to ${flags.out}. ${failed.length} failed.`,
    ...(written
      ? [`It has a row for each of ${counted(written.tiles, 'tile')}, from ${extractorName(extractor)}.`]
      : []),
    textTable([
      ['Class', 'Images'],
      ...dataset.classes.map((name, code) => [name, counts[code]]),
      ['(unlabelled)', dataset.labels.filter((label) => label < 0).length],
    ]),
    ...(levels.length > 0 ? [`The folders were read as --levels ${levels.join(',')}.`] : []),
  ]);
}

export const extractCommand = addSlideOptions(addNetworkOptions(addTableOptions(new Command('extract'))))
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
    parseFolderRoles,
  )
  .option('--masks <folder>', 'Lesion masks to use in place of automatic outlines.')
  .option('--masks-out <folder>', 'Write each mask as <image stem>.png, with the lesion or the nuclei white.')
  .option(
    '--extractor-version <n>',
    'Measure as an earlier model’s images were. (default: the newest)',
    parseCount,
  )
  .option('--shard <I/N>', 'Only the I-th of N parts of the folder, for a job array.', parseShard)
  .addOption(workersOption())
  .addOption(jsonOption())
  .action(extract);
