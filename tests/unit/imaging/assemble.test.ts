import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { cellValue, type Dataset } from '@core/data/dataset';
import { groupCodes } from '@core/data/identity';
import { assembleImageDataset, type AssemblyInput } from '@core/folders/assemble';
import { findExtractor, newestExtractor } from '@core/imaging/extractors';
import { range } from '@core/numbers';
import { readTable } from '@core/tables/read-table';

const catalogue = findExtractor(newestExtractor('dermoscopy')).features;

/** `copies` says which images have the content of which others. */
function assemble(
  paths: string[],
  labelSource: AssemblyInput['labelSource'],
  copies: Record<string, string> = {},
  extraFeatures?: string[],
) {
  const images = paths.map((path, i) => {
    const digest = createHash('sha256')
      .update(copies[path] ?? path)
      .digest('hex');
    return {
      path,
      sha256: digest,
      hash: digest,
      surroundings: 'outside/1 0',
      features: catalogue.map((_, j) => 1000 * i + j),
    };
  });
  return assembleImageDataset({
    extractor: newestExtractor('dermoscopy'),
    images,
    labelSource,
    extraFeatures,
  });
}

const table = async (...lines: string[]) =>
  (await readTable(new TextEncoder().encode(lines.join('\n')), 'labels.csv')).dataset;
const labelsOf = ({ labels, classes }: Dataset) => [...labels].map((label) => classes[label] ?? null);
const cells = (dataset: Dataset, name: string) =>
  dataset.columns
    .filter((column) => column.name === name)
    .flatMap((column) => range(dataset.rows).map((row) => cellValue(column, row)));

test('row i is image i, with described features and the extractor', () => {
  const { dataset } = assemble(['x/b.png', 'y/a.png'], 'none');
  expect(cells(dataset, 'image')).toEqual(['x/b.png', 'y/a.png']);
  expect(cells(dataset, catalogue[2].name)).toEqual([2, 1002]);
  expect(dataset.columns[1].info?.family).toBe('Asymmetry');
  expect(dataset.origin.extractor).toEqual({ modality: 'dermoscopy', version: 2 });
  expect(labelsOf(dataset)).toEqual([null, null]);
});

test('sub-folders name classes, past wrappers and splits', () => {
  const paths = [
    'set/train/nevus/p1/a.png',
    'set/test/nevus/b.png',
    'set/Melanoma/c.png',
    'set/unlabelled/d.png',
  ];
  expect(labelsOf(assemble(paths, 'folders').dataset)).toEqual(['nevus', 'nevus', 'Melanoma', null]);
  expect(labelsOf(assemble(['a.png', 'nevus/b.png'], 'folders').dataset)).toEqual([null, 'nevus']);
});

test('patient folders are groups, whatever gives the labels, and join those of a table', async () => {
  const paths = [
    'nevus/P1/a.png',
    'nevus/P1/b.png',
    'melanoma/p1/c.png',
    'melanoma/P2/d.png',
    'nevus/P3/e.png',
  ];
  for (const source of ['folders', 'none'] as const)
    expect([...groupCodes(assemble(paths, source).dataset)]).toEqual([0, 0, 0, 3, 4]);
  const labels = await table('image,lesion_id,dx', 'a,L1,nv', 'b,L2,nv', 'd,L3,mel', 'e,L3,nv');
  expect([...groupCodes(assemble(paths, labels).dataset)]).toEqual([0, 0, 0, 3, 3]);
});

test('an image that is left out or renamed changes nothing for the rest', () => {
  const fingerprint = { sha256: '0', hash: '0'.repeat(64), features: catalogue.map(() => 0) };
  const { dataset } = assembleImageDataset({
    extractor: newestExtractor('dermoscopy'),
    images: [{ ...fingerprint, path: 'more/B/P2/b.png', file: 'B/P2/b.png' }],
    paths: ['A/P1/a.png', 'B/P2/b.png'],
    labelSource: 'folders',
  });
  expect(labelsOf(dataset)).toEqual(['B']);
  expect(cells(dataset, 'patient_id')).toEqual(['P2']);
});

describe('a table', () => {
  test.each([
    ['https://example.org/a/left%20arm.jpg?token=x/y.png#top', 'left arm.jpg'],
    ['s3://bucket/n%C3%A6vus+1.jpg', 'nævus 1.jpg'],
    ['/data/local-files/?d=photos%2Fa.jpg', 'a.jpg'],
    ['https://example.org/o/photos%2Fa.jpg?alt=media', 'a.jpg'],
    ['/data/upload/3/4d5284b5-left_arm_2.jpg', 'left arm (2).jpg'],
    ['123e4567-e89b-12d3-a456-426614174000_a.jpg', 'a.jpg'],
    ['a.jpg', '1699999999123-a.jpg'],
    ['100%.jpg', '100%.jpg'],
    ['a%20b.jpg', 'a%20b.jpg'],
    ['IMG_1.HEIC', 'IMG_1.jpg'],
  ])('joins %s to %s', async (cell, file) => {
    const labels = await table('image,diagnosis', `${cell},nevus`, 'other.jpg,melanoma');
    expect(labelsOf(assemble([file, 'other.jpg'], labels).dataset)).toEqual(['nevus', 'melanoma']);
  });

  test('drops no prefix that tells images apart', async () => {
    const labels = await table(
      'image,diagnosis',
      '20240101-a.jpg,nevus',
      'b.jpg,nevus',
      'c.jpg,melanoma',
      '4d5284b5-c.jpg,nevus',
    );
    const { dataset } = assemble(['20240202-a.jpg', '20240101-b.jpg', '20240202-b.jpg', 'c.jpg'], labels);
    expect(labelsOf(dataset)).toEqual([null, null, null, 'melanoma']);
  });

  test('joins on its file names, though its row numbers fit too', async () => {
    const labels = await table(
      'id,image,diagnosis',
      '1,/upload/4d5284b5-2.jpg,nevus',
      '2,/upload/2f4d8051-1.jpg,melanoma',
    );
    expect(labelsOf(assemble(['1.jpg', '2.jpg'], labels).dataset)).toEqual(['melanoma', 'nevus']);
  });

  test('joins in any case, with or without extension or folder, and reports the rest', async () => {
    const labels = await table(
      'file,diagnosis,age',
      'C:\\scans\\C.JPG,nevus,30',
      'a,melanoma,61',
      'b.1.jpeg,nevus,',
      'gone.jpg,nevus,5',
    );
    const result = assemble(['A.jpg', 'b.1.png', 'x/c.jpg', 'd.jpg'], labels, {}, ['age']);
    expect(labelsOf(result.dataset)).toEqual(['melanoma', 'nevus', 'nevus', null]);
    expect(cells(result.dataset, 'age')).toEqual([61, null, 30, null]);
    expect(result.dataset.columns.at(-1)?.role).toBe('feature');
    expect(result).toMatchObject({ imagesWithoutRow: ['d.jpg'], rowsWithoutImage: ['gone.jpg'] });
  });

  test('may be ISIC one-hot', async () => {
    const labels = await table(
      'image,MEL,NV,BCC',
      'ISIC_1,0.0,1.0,0.0',
      'ISIC_2,1.0,0.0,0.0',
      'ISIC_3,0.0,0.0,1.0',
      'ISIC_4,0.0,1.0,0.0',
    );
    expect(labelsOf(assemble(['ISIC_2.jpg', 'ISIC_1.jpg'], labels).dataset)).toEqual(['MEL', 'NV']);
  });

  test('may be HAM10000 metadata, whose lesion is the group and whose other columns are not features', async () => {
    const labels = await table(
      'lesion_id,image_id,dx,dx_type,age',
      'HAM_1,ISIC_1,bkl,histo,80',
      'HAM_1,ISIC_2,bkl,histo,80',
      'HAM_2,ISIC_3,mel,histo,45',
    );
    const { dataset } = assemble(['ISIC_1.jpg', 'ISIC_2.jpg', 'ISIC_3.jpg'], labels);
    expect(labelsOf(dataset)).toEqual(['bkl', 'bkl', 'mel']);
    expect(dataset.columns.slice(-3).map(({ name, role }) => `${name} ${role}`)).toEqual([
      'lesion_id group',
      'dx_type metadata',
      'age metadata',
    ]);
  });

  test('labels nothing on a guess', async () => {
    const labels = await table(
      'image,diagnosis',
      '1.jpg,nevus',
      'x/2.jpg,melanoma',
      '3.jpg,nevus',
      '3.jpg,melanoma',
    );
    const { dataset, warnings } = assemble(['x/1.jpg', 'y/1.jpg', 'x/2.jpg', 'y/2.jpg', '3.jpg'], labels);
    expect(labelsOf(dataset)).toEqual([null, null, 'melanoma', null, null]);
    expect(warnings).toEqual([
      expect.stringMatching(/several folders.*1\.jpg/),
      expect.stringMatching(/different labels.*3\.jpg/),
    ]);
  });

  test("does not give an image the row of another folder's namesake", async () => {
    const labels = await table('image,diagnosis', 'p1/a.jpg,nevus', 'p2/b.jpg,melanoma', 'p1/b.jpg,nevus');
    const result = assemble(['p2/a.jpg', 'p2/b.jpg'], labels);
    expect(labelsOf(result.dataset)).toEqual([null, 'melanoma']);
    expect(result.rowsWithoutImage).toEqual(['p1/a.jpg', 'p1/b.jpg']);
  });

  test('that names no image is refused', async () => {
    const labels = await table('image,diagnosis', 'x,nevus', 'y,melanoma');
    expect(() => assemble(['a.jpg'], labels)).toThrow(/names any of the images.*a\.jpg/);
  });
});

describe('duplicates', () => {
  test('get a group when there is none', () => {
    const { dataset, duplicates, warnings } = assemble(['x/a.jpg', 'x/b.jpg', 'y/c.jpg'], 'folders', {
      'y/c.jpg': 'x/a.jpg',
    });
    expect(duplicates).toEqual([{ images: [0, 2], exact: true }]);
    expect([...groupCodes(dataset)]).toEqual([0, 1, 0]);
    expect(warnings[1]).toBe('Some duplicates have different labels: x/a.jpg = y/c.jpg.');
  });

  test('join the patients that they link', async () => {
    const labels = await table(
      'image,patient_id,diagnosis',
      'a,P1,nevus',
      'b,P1,nevus',
      'c,P2,nevus',
      'd,P2,nevus',
      'e,P3,melanoma',
    );
    const { dataset } = assemble(['a.jpg', 'b.jpg', 'c.jpg', 'd.jpg', 'e.jpg'], labels, { 'c.jpg': 'b.jpg' });
    expect(cells(dataset, 'patient_id')).toEqual([...Array(4).fill('P1 + P2'), 'P3']);
  });
});

describe('a table of slides or patients', () => {
  const SLIDES = ['slide,age,diagnosis', 'S1.svs,224,benign', 'S2.svs,0,tumour', 'S10.svs,61,tumour'];
  const tilesOf = (name: (slide: string, x: number) => string, slides = ['S1', 'S2', 'S10', 'S3']) =>
    slides.flatMap((slide) => [0, 224].map((x) => name(slide, x)));
  const twice = (...values: unknown[]) => values.flatMap((value) => [value, value]);

  test.each([
    (slide, x) => `${slide}/${x}_0.png`,
    (slide, x) => `tiles/benign/${slide}_files/${x}.png`,
    (slide, x) => `${slide}_${x}_0.png`,
    (slide, x) => `${slide} [x=${x},y=0,w=224,h=224].jpg`,
    (slide, x) => `A${x}F_${slide}_Row_${x}_Col_1.tif`,
  ])('labels and groups tiles such as %s, also where it lacks their slide', async (name) => {
    const { dataset, imagesWithoutRow } = assemble(tilesOf(name), await table(...SLIDES));
    expect(labelsOf(dataset)).toEqual(twice('benign', 'tumour', 'tumour', null));
    expect([...groupCodes(dataset)]).toEqual(twice(0, 2, 4, 6));
    expect(imagesWithoutRow).toHaveLength(2);
  });

  test('keeps the slides of one patient together', async () => {
    const labels = await table('slide,patient_id,diagnosis', 'S1,A,benign', 'S2,A,tumour', 'S10,B,tumour');
    const { dataset } = assemble(
      tilesOf((slide, x) => `${slide}_${x}.png`),
      labels,
    );
    expect(labelsOf(dataset)).toEqual(twice('benign', 'tumour', 'tumour', null));
    expect([...groupCodes(dataset)]).toEqual(twice(0, 0, 4, 6));
  });

  test('labels slides by the patient that begins their names', async () => {
    const labels = await table('Fall,diagnosis', 'TCGA-CR-7395,benign', 'TCGA-CR-7396,tumour');
    const paths = ['TCGA-CR-7395-01Z-DX1.svs', 'TCGA-CR-7395-01Z-DX2.svs', 'tcga-cr-7396.svs'];
    const { dataset } = assemble(paths, labels);
    expect(labelsOf(dataset)).toEqual(['benign', 'benign', 'tumour']);
    expect([...groupCodes(dataset)]).toEqual([0, 0, 2]);
  });

  test('takes no tile’s number for a slide’s', async () => {
    const paths = ['002/1.png', '002/2.png', '001/1.png', '001/2.png', '003/1.png', '003/2.png'];
    const { dataset } = assemble(paths, await table('id,diagnosis', '1,benign', '2,tumour'));
    expect(labelsOf(dataset)).toEqual(twice('tumour', 'benign', null));
  });

  test('tells a slide from one whose name it begins, by how the other tiles are named', async () => {
    const labels = await table('slide,diagnosis', 'S1,benign', 'S1_2,tumour', 'S2,benign');
    const { dataset } = assemble(['S1_2_0.png', 'S1_2_0_0.png', 'S2_0_0.png'], labels);
    expect(labelsOf(dataset)).toEqual(['benign', 'tumour', 'benign']);
  });

  test('names the cause where it cannot tell', async () => {
    const labels = await table('patient,diagnosis', 'P1,benign', 'P1,tumour', 'P2,tumour', 'P3,benign');
    const { dataset, warnings } = assemble(['P1_a.png', 'P2_P3_a.png', 'P3_a.png'], labels);
    expect(labelsOf(dataset)).toEqual([null, null, 'benign']);
    expect(warnings.join()).toMatch(
      /several values of "patient".*P2_P3_a.png \(P2 or P3\).*different labels.*P1/,
    );
  });

  test('lends no label where it is a table of images', async () => {
    const labels = await table('image,patient_id,diagnosis', 'P1_a.png,P1,benign', 'P2_a.png,P2,tumour');
    expect(labelsOf(assemble(['P1_a.png', 'P1_b.png', 'P2_a.png'], labels).dataset)).toEqual([
      'benign',
      null,
      'tumour',
    ]);
  });
});
