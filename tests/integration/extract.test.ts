import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findExtractor, newestExtractor } from '@core/imaging/extractors';
import { consilium, consiliumJson, scratchFolder } from '../support/cli';
import { lesionPicture, writeLesionFolder, writePicture } from '../support/images';

const DERMOSCOPY = ['--modality', 'dermoscopy', '--workers', 1];

test('a folder becomes a table on which a run finds the mislabelled image', async () => {
  const root = scratchFolder();
  const { folder, labels } = await writeLesionFolder(root, { count: 24, mislabelled: 1 });
  const [out, masks] = [join(root, 'features.csv'), join(root, 'masks')];
  writeFileSync(join(folder, 'broken.jpg'), 'not a picture');

  const result = consiliumJson(
    'extract',
    folder,
    ...DERMOSCOPY,
    '--labels',
    labels,
    '--out',
    out,
    '--masks-out',
    masks,
  );
  const features = findExtractor(newestExtractor('dermoscopy')).features.map(({ name }) => name);
  expect(result).toMatchObject({ images: 24, features, duplicates: [], imagesWithoutRow: [] });
  expect(result.failed).toEqual([
    { image: 'broken.jpg', reason: 'The file is not a JPEG, PNG, TIFF, WebP, BMP, HEIC or DICOM image.' },
  ]);
  expect(readdirSync(masks)).toHaveLength(24);
  const [header, first] = readFileSync(out, 'utf8').split('\r\n');
  expect(header.split(',')).toEqual([
    'image',
    ...features,
    'consilium_surroundings',
    'age',
    'consilium_extractor',
    'diagnosis',
  ]);
  expect(first).toMatch(/^lesion-001\.png,.*,30,dermoscopy\/2,melanoma$/);

  const { predictions } = consiliumJson(
    'run',
    out,
    '--ignore',
    'age',
    '--selector',
    'none',
    '--learner',
    'svm',
    '--cost',
    1,
    '--gamma',
    'scale',
    '--workers',
    1,
  );
  expect(predictions.filter(({ predicted, truth }) => predicted !== truth).map(({ row }) => row)).toEqual([
    1,
  ]);
});

test('sub-folders label, namesakes keep their own masks, and masks can be given back', async () => {
  const root = scratchFolder();
  const [out, masks] = [join(root, 'features.csv'), join(root, 'masks')];
  for (const kind of ['nevus', 'melanoma'] as const)
    await writePicture(join(root, kind, '1.png'), lesionPicture(kind, 1));
  copyFileSync(join(root, 'nevus/1.png'), join(root, 'nevus/copy.png'));

  const { duplicates } = consiliumJson('extract', root, ...DERMOSCOPY, '--out', out, '--masks-out', masks);
  expect(duplicates).toEqual([{ images: ['nevus/1.png', 'nevus/copy.png'], exact: true }]);
  expect(consiliumJson('inspect', out)).toMatchObject({ classes: { melanoma: 1, nevus: 2 } });
  expect(readdirSync(masks).sort()).toEqual(['copy.png', 'melanoma', 'nevus']);

  const again = consiliumJson('extract', root, ...DERMOSCOPY, '--out', out, '--masks', masks);
  expect(again.images).toBe(3);
  expect(again.warnings.join()).not.toMatch(/without a mask/);
});

test('bad input exits with 2 and says what is wrong', () => {
  const folder = scratchFolder();
  const refusal = (...args: string[]) => {
    const { status, stderr } = consilium('extract', ...args, ...DERMOSCOPY, '--out', join(folder, 'out.csv'));
    expect(status).toBe(2);
    return stderr;
  };
  expect(refusal(join(folder, 'absent'))).toMatch(/Cannot read the folder/);
  expect(refusal(folder)).toMatch(/no JPEG, PNG, TIFF, WebP, BMP, HEIC or DICOM images/);
  writeFileSync(join(folder, 'a.png'), '');
  expect(refusal(folder)).toMatch(/No image could be read\. a\.png: The file is empty/);
  expect(refusal(folder, '--masks-out', folder)).toMatch(/could overwrite/);
  writeFileSync(join(folder, 'out.csv'), 'image,label\na.png,nevus\n');
  expect(refusal(folder, '--labels', join(folder, 'out.csv'))).toMatch(/would be overwritten/);
});
