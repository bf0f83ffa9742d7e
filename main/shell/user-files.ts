import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { app, BrowserWindow, dialog, type OpenDialogOptions, type SaveDialogOptions } from 'electron';
import type { z } from 'zod';
import type { fileKind } from '@core/contract/app';
import type { ChosenFile, Saved } from '@core/contract/channel';
import { InputError } from '@core/errors';
import { PACK_EXTENSION, READS_EXTENSION } from '@core/labelling/packs/pack';
import { fileFault, fileName, refuseProtected, writeOutput } from '../files/io';
import type { ChosenFiles, MakeContents } from '../workflows/session';
import { changeSettings, readSettings, unfinishedFiles } from './settings';

const TABLES = [
  'csv',
  'tsv',
  'txt',
  'tab',
  'xlsx',
  'xlsm',
  'xls',
  'ods',
  'fods',
  'sav',
  'zsav',
  'dta',
  'gz',
  'arff',
  'libsvm',
  'svm',
  'data',
  'dat',
];
const filters = (name: string, ...extensions: string[]) => [
  { name, extensions },
  { name: 'All files', extensions: ['*'] },
];

const OPEN_DIALOGS: Record<z.infer<typeof fileKind>, OpenDialogOptions> = {
  table: { title: 'Choose a table', filters: filters('Tables', ...TABLES) },
  model: { title: 'Choose a model file', filters: filters('Model files', 'json') },
  weights: { title: 'Choose the folder that holds model.safetensors', properties: ['openDirectory'] },
  network: { title: 'Choose a network', filters: filters('ONNX models', 'onnx') },
  pack: { title: 'Choose a reading pack', filters: filters('Reading packs', PACK_EXTENSION) },
  reads: { title: 'Choose a file of reads', filters: filters('Reads', READS_EXTENSION) },
  picture: { title: 'Choose a photo or a slide', properties: ['openFile'] },
  slide: { title: 'Choose the slide, or any that moved with it', properties: ['openFile'] },
  folder: { title: 'Choose a folder of images', properties: ['openDirectory'] },
};

const parentWindow = () => BrowserWindow.getFocusedWindow() ?? BrowserWindow.getAllWindows()[0];

/** Given no folder, a dialog would start in Downloads every time. */
export function lastFolder(): string {
  const { folder } = readSettings();
  return folder && existsSync(folder) ? folder : app.getPath('home');
}

function remembered(path: string | undefined): string | undefined {
  if (path) changeSettings({ folder: dirname(path) });
  return path || undefined;
}

export async function askToOpen(options: OpenDialogOptions): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(parentWindow(), {
    defaultPath: lastFolder(),
    ...options,
  });
  return remembered(filePaths[0]);
}

export async function askToSave(
  name: string,
  extension: string,
  options: SaveDialogOptions = {},
): Promise<string | undefined> {
  const { filePath } = await dialog.showSaveDialog(parentWindow(), {
    defaultPath: join(lastFolder(), fileName(name, extension)),
    filters: [{ name: extension.toUpperCase(), extensions: [extension] }],
    properties: ['showOverwriteConfirmation', 'createDirectory'],
    ...options,
  });
  return remembered(filePath);
}

/** The page reaches only the files that the user chose, and only through their tokens. */
export class UserFiles implements ChosenFiles {
  private readonly paths = new Map<string, string>();

  async admit(path: string): Promise<ChosenFile> {
    const found = await stat(path).catch((error) => Promise.reject(fileFault('open', path, error)));
    const token = this.tokenFor(path);
    return { token, name: basename(path), isFolder: found.isDirectory() };
  }

  async choose(kind: z.infer<typeof fileKind>): Promise<ChosenFile | null> {
    const path = await askToOpen(OPEN_DIALOGS[kind]);
    return path === undefined ? null : this.admit(path);
  }

  tokenFor(path: string): string {
    const token = randomUUID();
    this.paths.set(token, path);
    return token;
  }

  pathOf(token: string): string {
    const path = this.paths.get(token);
    if (path === undefined) throw new InputError('Choose the file again.');
    return path;
  }

  async save(name: string, extension: string, contents: MakeContents): Promise<Saved> {
    const path = await askToSave(name, extension);
    if (path === undefined) return null;
    await refuseProtected(path);
    await writeOutput(path, await contents(), unfinishedFiles);
    return basename(path);
  }
}
