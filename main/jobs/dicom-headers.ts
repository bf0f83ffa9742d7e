import { join } from 'node:path';
import { InputError } from '@core/errors';
import type { Remark } from '@core/folders/file-names';
import type { FolderContents, Labelling } from '@core/folders/import-plan';
import { firstBytes } from '../files/identity';
import { pictureFormatOf } from '../files/image-folder';

/** Nearly every header fits the first. */
const HEADER_BYTES = [2 ** 16, 2 ** 25];

async function patientOfFile(path: string): Promise<string | undefined> {
  const { patientIn } = await import('../codecs/dicom');
  for (const length of HEADER_BYTES) {
    try {
      return patientIn(await firstBytes(path, length));
    } catch (error) {
      if (error instanceof InputError) throw error;
    }
  }
  // Measuring says that it is damaged, or reads it as the other format that it is.
  return undefined;
}

/** Takes the patients' ids from a folder's DICOM photographs, and sets its other DICOM files aside. */
export async function withDicomHeaders<Contents extends FolderContents & { root: string }>(
  contents: Contents,
): Promise<Contents & Pick<Labelling, 'patientOf'>> {
  const patientOf = new Map<string, string>();
  const [paths, unreadable]: [string[], Remark[]] = [[], [...contents.unreadable]];
  for (const image of contents.paths) {
    const path = join(contents.root, image);
    try {
      const patient = (await pictureFormatOf(path))?.name === 'DICOM' && (await patientOfFile(path));
      if (patient) patientOf.set(image, patient);
      paths.push(image);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unreadable.push({ image, reason: error.message });
    }
  }
  return { ...contents, paths, unreadable, patientOf };
}
