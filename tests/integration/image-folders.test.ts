import { copyFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { consilium, consiliumJson, scratchFolder } from '../support/cli';

const fixture = (path: string) => join('tests/fixtures/faults', path);

function extract(modality: string, folder: string, ...flags: string[]) {
  const out = join(scratchFolder(), 'features.csv');
  const result = consiliumJson(
    'extract',
    folder,
    '--modality',
    modality,
    '--out',
    out,
    '--workers',
    1,
    ...flags,
  );
  const [header, ...rows] = readFileSync(out, 'utf8')
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
  return { ...result, out, rows, column: (name) => rows.map((row) => row[header.indexOf(name)]) };
}

test("a patient's tiles stay in one fold, so that no signal is found where there is none", () => {
  const { out, levels, column } = extract('histopathology', fixture('02-patient-folders/a'));
  expect(levels).toEqual(['class', 'group']);
  expect(column('patient_id')).toEqual(column('image').map((path) => path.split('/')[1]));
  const quick = ['--selector', 'none', '--learner', 'svm', '--cost', 1, '--gamma', 'scale', '--workers', 1];
  expect(consiliumJson('run', out, ...quick).metrics.auc.value).toBeLessThan(0.6);
});

test('wrappers are not classes, unless they are said to be', () => {
  const folder = fixture('10-wrapper-folders/a');
  expect(extract('histopathology', folder).column('label')).toEqual([
    'benign',
    'malignant',
    'benign',
    'malignant',
  ]);
  const stated = extract('histopathology', folder, '--levels', 'class,metadata');
  expect(stated.column('label')).toEqual(['test_set', 'test_set', 'train_set', 'train_set']);
  expect(stated.column('folder_2')).toEqual(['benign', 'malignant', 'benign', 'malignant']);
  const { status, stderr } = consilium(
    'extract',
    folder,
    '--modality',
    'histopathology',
    '--out',
    stated.out,
    '--levels',
    'class',
  );
  expect(status).toBe(2);
  expect(stderr).toMatch(/2 levels.*Level 2: benign, malignant/);
});

test('masks beside their photographs measure as they do from a folder of their own', () => {
  const folder = fixture('06-masks-beside-images/a');
  const beside = extract('dermoscopy', folder, '--masks', folder, '--no-folder-labels');
  expect(beside.column('image')).toEqual(['L1/L1_photo/L1.png', 'L2/L2_photo/L2.png']);
  expect(beside.warnings).toEqual([]);
  const apart = scratchFolder();
  for (const name of ['L1', 'L2']) {
    cpSync(join(folder, name, `${name}_photo/${name}.png`), join(apart, `images/${name}.png`));
    cpSync(join(folder, name, `${name}_lesion/${name}_lesion.png`), join(apart, `masks/${name}.png`));
  }
  const values = ({ rows }) => rows.map((row) => row.slice(1));
  expect(values(extract('dermoscopy', apart, '--masks', join(apart, 'masks')))).toEqual(values(beside));
  const unused = extract('dermoscopy', apart);
  expect(unused.skipped.map(({ image }) => image)).toEqual(['masks/L1.png', 'masks/L2.png']);
  expect(values(unused)).not.toEqual(values(beside));
});

test('a dark-on-white mask is inverted and flagged', () => {
  const folder = fixture('07-mask-off-lesion/a');
  const { doubtful, column } = extract(
    'dermoscopy',
    join(folder, 'images'),
    '--masks',
    join(folder, 'masks'),
  );
  expect(doubtful).toEqual([{ image: 'x.jpg', reason: expect.stringMatching(/inverted/) }]);
  expect(Number(column('border_size')[0])).toBeLessThan(0.6);
});

test('JFIF is read, and HEIC is counted as failed', () => {
  const folder = scratchFolder();
  for (const name of ['one.jpg', 'two.jfif'])
    copyFileSync(fixture(`08-images-dropped/a/${name}`), join(folder, name));
  writeFileSync(join(folder, 'three.heic'), '');
  const { column, failed } = extract('dermoscopy', folder);
  expect(column('image')).toEqual(['one.jpg', 'two.jfif']);
  expect(failed).toEqual([{ image: 'three.heic', reason: expect.stringMatching(/^HEIC/) }]);
});

test('12 bits in 16 measure as the 8-bit copy does', () => {
  const { rows, warnings } = extract('histopathology', fixture('12-twelve-bit/a'));
  // Their surroundings tell the kinds of file apart.
  const [first, second] = rows.map((row) => row.slice(1).filter((cell) => !cell.startsWith('file/')));
  expect(first).toEqual(second);
  expect(warnings[0]).toMatch(/12 bits stored in 16.*same-12bit\.tif/);
});

test("Label Studio's names join", () => {
  const labels = ['--labels', fixture('19-label-studio/a.csv'), '--label', 'choice'];
  expect(extract('dermoscopy', fixture('19-label-studio/images'), ...labels).column('choice')).toEqual([
    'benign',
    'malignant',
    'benign',
  ]);
});

test('unscanned black is not tissue, though version 1 still measures it as it did', () => {
  const densities = (...flags: string[]) =>
    extract('histopathology', fixture('32-black-outside-scan/a'), ...flags)
      .column('nuclei_density')
      .map((cell) => Number(cell).toFixed(2));
  expect(densities()).toEqual(['10.16', '10.16']);
  expect(densities('--extractor-version', '1')).toEqual(['0.39', '10.16']);
});
