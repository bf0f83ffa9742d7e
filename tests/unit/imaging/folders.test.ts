import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '@core/errors';
import { masksAmong, matchMasks } from '@core/folders/file-names';
import { folderLevels } from '@core/folders/folder-levels';
import { planImageImport } from '@core/folders/import-plan';
import { findMasks, scanFolder } from '../../../main/files/image-folder';
import { scratchFolder, underWine } from '../../support/cli';

/** "{a,b}/c" is a/c and b/c. Spaces part patterns. */
function expand(pattern: string): string[] {
  return pattern.split(' ').flatMap((one) => {
    const [, before, choices, after] = /^(.*?)\{(.*?)\}(.*)$/.exec(one) ?? [];
    return choices ? choices.split(',').flatMap((choice) => expand(before + choice + after)) : one;
  });
}
const imagesUnder = (pattern: string) => expand(pattern).map((folder) => `${folder}/tile.png`);
const rolesOf = (pattern: string) => folderLevels(imagesUnder(pattern), true).map(({ role }) => role);

describe('folder levels', () => {
  test.each([
    ['{nevus,melanoma}', 'class'],
    ['{0,1,2}', 'class'],
    ['{01_TUMOR,02_STROMA,03_COMPLEX}', 'class'],
    ['{test_positive,test_negative}', 'class'],
    ['{benign,malignant}_images', 'class'],
    ['{train,test}', 'ignore'],
    ['patient{1,2,3}', 'group'],
    ['{train_set,test_set}/{A,B}', 'ignore class'],
    ['{TrainingData,Validation-Set,other}/{A,B}', 'ignore class'],
    ['ISIC_2019_{Training,Test}_Input/{MEL,NV}', 'ignore class'],
    ['fold{1,2}/{train,val}/{40X,100X,x400}/{A,B}', 'ignore ignore ignore class'],
    ['{2023,2024}/{A,B}', 'ignore class'],
    ['ISIC2019/{A,B}', 'ignore class'],
    ['{Leeds,York}/{benign,malignant}', 'ignore class'],
    ['A/patient0{0,2} B/patient0{1,3}', 'class group'],
    ['A/{Ash,Birch} B/{Cedar,Elm}', 'class group'],
    ['{A,B}/{1,2,3}', 'class group'],
    ['{A,B}/{left,right}', 'class ignore'],
    ['benign/nevus malignant/{melanoma,bcc}', 'class ignore'],
    ['{10253,10254,8863}/{0,1}', 'group class'],
    ['{Ash,Birch,Cedar,Elm,Fir}/{tumour,normal}', 'group class'],
    ['{A,B}/P{1,2}/slide{1,2}', 'class group ignore'],
    ['A/{Ash,Birch,Cedar}/slide{1,2} B/{Elm,Fir}/slide{1,2}', 'class group ignore'],
    ['benign/patient11', 'class group'],
    [
      'breast/benign/SOB/{adenosis,fibroadenoma,phyllodes_tumor}/SOB_B_14-2254{1,2}/{40X,100X} breast/malignant/SOB/{ductal,lobular}_carcinoma/SOB_M_14-1103{1,2}/40X',
      'ignore class ignore ignore group ignore',
    ],
  ])('%s is %s', (pattern, roles) => expect(rolesOf(pattern).join(' ')).toBe(roles));

  test('patients are lined up though they lie at different depths', () => {
    const levels = folderLevels(imagesUnder('train/benign/P1 malignant/ductal/P2 benign/P3 P4'), true);
    const cellsOf = (wanted) => levels.find(({ role }) => role === wanted)?.cells;
    expect(cellsOf('class')).toEqual(['benign', 'malignant', 'benign', '']);
    expect(cellsOf('group')).toEqual(['P1', 'P2', 'P3', 'P4']);
  });

  test('lining up loses no folder, in any tree', () => {
    const name = fc.constantFrom('train', '40X', 'benign', 'A', 'P1', '10253', 'images', 'unknown');
    fc.assert(
      fc.property(fc.array(fc.array(name, { maxLength: 4 }), { minLength: 1 }), (trees) => {
        const levels = folderLevels(
          trees.map((folders) => [...folders, 'a.png'].join('/')),
          true,
        );
        expect(trees.map((_, i) => levels.map(({ cells }) => cells[i]).filter(Boolean))).toEqual(trees);
      }),
      { seed: 1 },
    );
  });

  test('stated roles must fit', () => {
    const paths = imagesUnder('{A,B}/P1');
    expect(() => folderLevels(paths, true, ['class'])).toThrow(/2 levels.*Level 1: A, B\. Level 2: P1/);
    expect(() => folderLevels(paths, true, ['group', 'group'])).toThrow(/Only one/);
  });
});

describe('masks', () => {
  test('are told from cases whose names only sound like it', () => {
    const masks = expand(
      'a_mask.png a_mask_1.png b_lesion.bmp lone_segmentation.png masks/c.png labels/a.png',
    );
    const cases = expand('a.jpg b.jpg c.jpg arm_lesion.jpg lesion/a.jpg labels/z.png');
    expect([...masksAmong([...cases, ...masks])]).toEqual(masks);
  });

  test('go to their own image, and to no namesake', () => {
    const images = expand('ISIC_1.jpg ISIC_10.jpg {x,y,z}/a.jpg {x,y}/b.jpg x/c.jpg');
    const masks = expand('isic_1.jpg ISIC_1_Segmentation.png x/masks/a.png y/a.jpg.png b.png y/c_mask.png');
    expect(Object.fromEntries(matchMasks(images, masks))).toEqual({
      'ISIC_1.jpg': 'ISIC_1_Segmentation.png',
      'x/a.jpg': 'x/masks/a.png',
      'y/a.jpg': 'y/a.jpg.png',
    });
  });
});

describe('a scan', () => {
  function folderOf(files: Record<string, string>) {
    const folder = scratchFolder();
    for (const [path, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), contents, 'latin1');
    }
    return folder;
  }
  const empty = (pattern: string) => Object.fromEntries(expand(pattern).map((path) => [path, '']));

  test('accounts for every file, and names a class that is lost', async () => {
    const folder = folderOf({
      ...empty(
        'b/2.JPG b/c/1.webp a.{png,jfif} a_{segmentation,superpixels}.png ._a.png .git/x.png notes.txt',
      ),
      ...empty('more.zip phone/1.DNG slide.ndpi'),
      download: '\xff\xd8\xff\xe0',
      IM0001: `${'\0'.repeat(128)}DICM`,
    });
    const contents = await scanFolder(folder);
    expect(contents.paths).toEqual(expand('IM0001 a.jfif a.png b/2.JPG b/c/1.webp download'));
    expect(contents.masksFound).toEqual(['a_segmentation.png']);
    expect(contents.unreadable.map(({ image, reason }) => `${image}: ${reason}`)).toEqual([
      expect.stringMatching(/^phone\/1.DNG: Camera raw .* JPEG/),
      expect.stringMatching(/^slide.ndpi: Hamamatsu .* QuPath/),
    ]);
    expect(contents.skipped.map(({ image }) => image)).toEqual(
      expand('._a.png .git a_superpixels.png more.zip notes.txt'),
    );
    expect(planImageImport({ ...contents, labelSource: 'folders' }).warnings[0]).toMatch(
      /left out whole: phone\./,
    );
    await expect(scanFolder(join(folder, 'absent'))).rejects.toThrow(InputError);
  });

  test.skipIf(underWine)('follows a link, unless it leads back', async () => {
    const folder = folderOf(empty('a.png'));
    symlinkSync(folder, join(folder, 'loop'), 'junction');
    symlinkSync(folderOf(empty('far.png')), join(folder, 'linked'), 'junction');
    expect(await scanFolder(folder)).toMatchObject({
      paths: ['a.png', 'linked/far.png'],
      skipped: [{ image: 'loop' }],
    });
  });

  test('of one picture takes none of its neighbours', async () => {
    const folder = folderOf(empty('a.png b.png'));
    expect(await scanFolder(join(folder, 'b.png'))).toMatchObject({ root: folder, paths: ['b.png'] });
  });

  test('finds no photograph to be its own mask', async () => {
    const folder = folderOf(empty('a.png a_mask.png b.png'));
    const images = ['a.png', 'b.png'].map((name) => ({ name, path: join(folder, name) }));
    expect([...(await findMasks(folder, images))]).toEqual([['a.png', join(folder, 'a_mask.png')]]);
  });
});
