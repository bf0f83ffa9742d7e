// The colleague's side: a pack becomes a dataset of its own, and what they said of it becomes a file.
import { createHash, randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { caseIds } from '@core/data/identity';
import { InputError } from '@core/errors';
import { MOST_NOTE_LETTERS } from '@core/labelling/label-file';
import { packDataset, type PackRead, type PackReads } from '@core/labelling/packs/pack';
import type { PackContents } from '@core/labelling/packs/pack-files';
import { classNamesAt, insertClass } from '../../store/classes';
import { insertDataset, tableOf } from '../../store/datasets';
import { attachImages, dropStagedImages, stageImage } from '../../store/images';
import { appendStep } from '../../store/label-log';
import {
  insertReceivedPack,
  keepPassphrase,
  receivedPack,
  receivedPacks,
  workspaceMark,
} from '../../store/packs';
import { activeReader, readerNames } from '../../store/readers';
import { caseReads, readTimes } from '../../store/reads';
import { now } from '../../store/sql';
import { blindRead } from '../labelling/blind-read';
import { lastingNotes } from '../labelling/marking';

/** It may be another colleague's turn, who must neither see the last one's answers nor read under their name. */
export function signOutOfPacks(db: Database): void {
  if (activeReader.read(db) && !blindRead.read(db) && receivedPacks(db).length > 0)
    activeReader.write(db, null);
}

/** Gives the pack's dataset. A pack that was opened before is taken up where it was left. */
export async function openPack(
  db: Database,
  { pack, images, passphrase }: PackContents,
  signal: AbortSignal,
): Promise<number> {
  const { id: packId, title, instructions } = pack;
  const known = receivedPacks(db).find((other) => other.packId === packId);
  signOutOfPacks(db);
  if (known) return known.datasetId;
  const imageIds: number[] = [];
  try {
    for (const [index, image] of images.entries()) {
      await setImmediate();
      signal.throwIfAborted();
      // It is only looked at, so it has no original, size or outline.
      const sha256 = createHash('sha256').update(image.view).digest('hex');
      const record = { ...image, sha256, hash: '', width: 0, height: 0, outline: [], doubt: null };
      imageIds.push(stageImage(db, pack.codes[index], '', record, 'automatic'));
    }
    return await insertDataset(db, title, 'A reading pack', packDataset(pack), {
      signal,
      alongside(datasetId) {
        for (const { name, colour } of pack.classes) insertClass(db, datasetId, name, colour);
        appendStep(db, datasetId, { kind: 'source' }, []);
        attachImages(db, datasetId, 0, imageIds);
        insertReceivedPack(db, { datasetId, packId, title, instructions });
        if (passphrase) keepPassphrase(db, packId, passphrase);
      },
    });
  } finally {
    dropStagedImages(db, imageIds);
  }
}

/** An exclusion goes with the note that its case had. */
export function ownReads(db: Database, datasetId: number, reader: string): PackRead[] {
  const nameOf = readerNames(db);
  const codeOf = caseIds(tableOf(db, datasetId));
  const className = classNamesAt(db, datasetId);
  const timeOf = readTimes(db);
  const lastingNote = lastingNotes(db, datasetId);
  return [...caseReads(db, datasetId)]
    .flatMap(([row, { standing }]) => standing.map((read) => ({ ...read, row })))
    .filter(({ readerId }) => nameOf(readerId) === reader)
    .sort((a, b) => a.row - b.row)
    .map((entry) => ({
      code: codeOf(entry.row),
      state: entry.state,
      // The name that the class came with.
      className: className(entry.classId, 0),
      basis: entry.basis === 'imported' ? null : entry.basis,
      note:
        [...new Set([entry.note, lastingNote(entry.row, entry)])]
          .filter(Boolean)
          .join('; ')
          .slice(0, MOST_NOTE_LETTERS) || null,
      time: timeOf(entry.row, entry),
      sighted: entry.queue === 'sighted',
    }));
}

export function readsToSend(db: Database, datasetId: number, reader: string): PackReads {
  const pack = receivedPack(db, datasetId);
  if (!pack) throw new InputError('This dataset is not a reading pack.');
  const reads = ownReads(db, datasetId, reader);
  if (reads.length === 0) throw new InputError(`${reader} has not read any case of this pack yet.`);
  const from = workspaceMark.read(db) ?? randomUUID();
  workspaceMark.write(db, from);
  return { packId: pack.packId, title: pack.title, reader, from, savedAt: now(), reads };
}
