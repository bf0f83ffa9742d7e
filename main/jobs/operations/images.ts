import type { NetworkId, NetworkSettings } from '@core/data/network';
import { assembleImageDataset } from '@core/folders/assemble';
import { findDuplicates, type Fingerprint } from '@core/folders/duplicates';
import { planImageImport } from '@core/folders/import-plan';
import { checkNetworkVersion } from '@core/imaging/embedding/describe';
import { survey } from '@core/imaging/embedding/neighbours';
import { overlaps } from '@core/imaging/embedding/overlap';
import { sketchOf, type Sketch } from '@core/imaging/embedding/sketch';
import { settled } from '@core/tables/read-table';
import { decodeImage } from '../../codecs/decode';
import { identifyOwnNetwork } from '../../codecs/network/open-network';
import { loadRuntime } from '../../codecs/network/runtime';
import { findMasks, scanFolder } from '../../files/image-folder';
import { readInput } from '../../files/io';
import { partsBeside, readParts } from '../../files/table-file';
import { analyseImage, explainImage, glanceAt, holdNetwork, type AnalysisRequest } from '../analyse-image';
import { withDicomHeaders } from '../dicom-headers';
import { analyseSlide } from '../analyse-slide';
import { readSlideHeader } from '../../codecs/slide/open-slide';
import { chooseScale, findRegionFiles, lookForSlides, readRegionFile } from '../slide-folder';

const THUMBNAIL = { width: 256, height: 256, size: 'down' } as const;

/** A stored image comes as its thumbnail. */
async function asSketch(image: Sketch | Uint8Array): Promise<Sketch> {
  return image instanceof Uint8Array ? sketchOf((await decodeImage(image, THUMBNAIL)).picture) : image;
}

export const imagesOperations = {
  'images/scan': async ({ folder, maskFolders }: { folder: string; maskFolders: string[] }) =>
    withDicomHeaders(await scanFolder(folder, maskFolders)),
  'images/masks': ({ folder, images }: { folder: string; images: { name: string; path: string }[] }) =>
    findMasks(folder, images),
  'images/plan': planImageImport,
  'images/analyse': (request: AnalysisRequest, report: (fraction: number) => void) =>
    request.extractor.modality === 'slide' ? analyseSlide(request, report) : analyseImage(request),
  'slides/glance': lookForSlides,
  'slides/scale': chooseScale,
  'slides/regionFiles': findRegionFiles,
  'slides/regions': readRegionFile,
  'slides/parts': async ({ path, withValues }: { path: string; withValues: boolean }) =>
    settled(await readParts(partsBeside(path), {}, withValues)),
  'slides/header': ({ path }: { path: string }) => readSlideHeader(path),
  'images/glance': glanceAt,
  'images/explain': explainImage,
  'images/assemble': assembleImageDataset,
  'images/duplicates': ({ images }: { images: readonly Fingerprint[] }) => findDuplicates(images),
  'networks/runtime': async () => void (await loadRuntime()),
  'networks/open': async ({ network, file }: { network: NetworkId; file: string }) => {
    checkNetworkVersion(network);
    await holdNetwork(network, file);
  },
  'networks/identify': async ({ file, settings }: { file: string; settings: NetworkSettings }) =>
    identifyOwnNetwork(await readInput(file), settings),
  'networks/survey': ({ embeddings, first }: { embeddings: Float32Array[]; first: number }) =>
    survey(embeddings, first),
  'networks/overlaps': async ({ pairs }: { pairs: (Sketch | Uint8Array)[][] }) => {
    const found: boolean[] = [];
    for (const [a, b] of pairs) found.push(overlaps(await asSketch(a), await asSketch(b)));
    return found;
  },
};
