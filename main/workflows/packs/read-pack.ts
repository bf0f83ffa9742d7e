// The colleague's side: a pack becomes a dataset of its own, and what they said of it becomes a file.
import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { caseIds } from '@core/data/identity';
import { InputError } from '@core/errors';
import { isOpen, saysSomething } from '@core/labelling/opinions';
import { packDataset, type PackRead, type PackReads } from '@core/labelling/packs/pack';
import type { PackContents } from '@core/labelling/packs/pack-files';
import { classNamesAt, insertClass } from '../../store/classes';
import { insertDataset, tableOf } from '../../store/datasets';
import { attachImages, dropStagedImages, stageImage } from '../../store/images';
import { appendStep, wholeLog, type LoggedEntry } from '../../store/label-log';
import { insertReceivedPack, keepPassphrase, receivedPack, receivedPacks } from '../../store/packs';
import { readerNames } from '../../store/readers';
import { readTimes } from '../../store/reads';
import { now } from '../../store/sql';

/** Gives the pack's dataset. A pack that was opened before is taken up where it was left. */
export async function openPack(
  db: Database,
  { pack, images, passphrase }: PackContents,
  signal: AbortSignal,
): Promise<number> {
  const { id: packId, title, instructions } = pack;
  const known = receivedPacks(db).find((other) => other.packId === packId);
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

/** The last that a reader themself said of each case, even where someone else has labelled it since. */
export function ownReads(db: Database, datasetId: number, reader: string): PackRead[] {
  const nameOf = readerNames(db);
  const latest = new Map<number, LoggedEntry>();
  const readByOthers = new Set<number>();
  const sighted = new Set<number>();
  for (const entry of wholeLog(db, datasetId)) {
    const isOwn = nameOf(entry.readerId) === reader;
    if (!isOwn && !isOpen(entry)) readByOthers.add(entry.row);
    if (nameOf(entry.actorId) !== reader) continue;
    if (entry.round === 1 && readByOthers.has(entry.row)) sighted.add(entry.row);
    if (isOwn && !entry.accepted && saysSomething(entry)) latest.set(entry.row, entry);
    else latest.delete(entry.row);
  }
  const codeOf = caseIds(tableOf(db, datasetId));
  const className = classNamesAt(db, datasetId);
  const timeOf = readTimes(db);
  return [...latest.values()]
    .sort((a, b) => a.row - b.row)
    .map((entry) => ({
      code: codeOf(entry.row),
      state: entry.state,
      // The name that the class came with.
      className: className(entry.classId, 0),
      basis: entry.basis === 'imported' ? null : entry.basis,
      note: entry.note,
      time: timeOf(entry.row, entry),
      sighted: sighted.has(entry.row),
    }));
}

export function readsToSend(db: Database, datasetId: number, reader: string): PackReads {
  const pack = receivedPack(db, datasetId);
  if (!pack) throw new InputError('This dataset is not a reading pack.');
  const reads = ownReads(db, datasetId, reader);
  if (reads.length === 0) throw new InputError(`${reader} has not read any case of this pack yet.`);
  return { packId: pack.packId, title: pack.title, reader, savedAt: now(), reads };
}
