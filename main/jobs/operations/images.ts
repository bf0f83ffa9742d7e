import { assembleImageDataset, type AssemblyInput } from '@core/imaging/assemble';
import { findDuplicates, type Fingerprint } from '@core/imaging/duplicates';
import { analyseImage, type AnalysisRequest } from '../../images/analyse';
import { scanFolder } from '../../images/scan';

export const imagesOperations = {
  'images/scan': ({ folder }: { folder: string }) => scanFolder(folder),
  'images/analyse': (request: AnalysisRequest) => analyseImage(request),
  'images/assemble': (input: AssemblyInput) => assembleImageDataset(input),
  'images/duplicates': ({ images }: { images: readonly Fingerprint[] }) => findDuplicates(images),
};
