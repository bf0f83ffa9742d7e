import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { Parsed } from '@core/contract';
import { InputError } from '@core/errors';
import { namesOf } from '@core/formats/raw-table';
import type { OfferedColumn } from '@core/labelling/packs/blind-columns';
import { createRandom, shuffled } from '@core/random';
import { tableOf } from '../../store/datasets';
import { appendStep, rowsLabelled, rowsTouchedBy } from '../../store/label-log';
import { activeReader, ensureReader, readerNames } from '../../store/readers';
import { caseReads } from '../../store/reads';
import { workspaceSetting } from '../../store/settings';
import type { DataTable } from '../../store/tables';

/** The blind read that is under way. It is in the workspace, so a restart does not lift it. */
export const blindRead = workspaceSetting(
  'blindRead',
  z.object({ datasetId: z.int(), rows: z.array(z.int()), hidden: z.array(z.string()).default([]) }),
);

/** The dataset's table, less the columns that a blind reader must not see. */
export function readableTable(db: Database, datasetId: number): DataTable {
  const [table, hidden] = [tableOf(db, datasetId), blindRead.read(db)?.hidden];
  return hidden ? { ...table, columns: table.columns.filter(({ name }) => !hidden.includes(name)) } : table;
}

export const BLIND_REFUSAL =
  'A blind second read is under way, so labels are hidden. Finish it on the Label screen.';

/** Cases with a person's label. */
export const labelledRows = (db: Database, datasetId: number) =>
  rowsLabelled(db, datasetId, ({ state, accepted }) => state === 'labelled' && !accepted);

/** Draws at random from the cases that this reader has had no hand in. Those that others have read again come first or last. */
export function startBlindRead(
  db: Database,
  { datasetId, reader, basis, cases, sameCases }: Parsed<'review/startBlind'>,
  offered: readonly OfferedColumn[],
): void {
  const candidates = labelledRows(db, datasetId);
  const reads = caseReads(db, datasetId);
  const comesFirst = (row: number) => Boolean(reads.get(row)?.standing.length) === sameCases;
  db.transaction(() => {
    const readerId = ensureReader(db, reader);
    const nameOf = readerNames(db);
    const seen = new Set(rowsTouchedBy(db, datasetId, (other) => nameOf(other) === nameOf(readerId)));
    const unseen = shuffled(
      candidates.filter((row) => !seen.has(row)),
      createRandom(1, 'second read', readerId),
    );
    if (unseen.length === 0) {
      throw new InputError(
        `No case is left for ${reader} to read blind. A second read must be by someone who has not labelled or read the case.`,
      );
    }
    const drawn = [...unseen.filter(comesFirst), ...unseen.filter((row) => !comesFirst(row))];
    activeReader.write(db, { readerId, basis });
    const hidden = namesOf(offered.filter(({ giveaway }) => giveaway));
    blindRead.write(db, { datasetId, rows: drawn.slice(0, cases), hidden });
    appendStep(db, datasetId, { kind: 'blindStart', readerId }, []);
  })();
}

export function finishBlindRead(db: Database): void {
  const blind = blindRead.read(db);
  if (!blind) return;
  db.transaction(() => {
    appendStep(db, blind.datasetId, { kind: 'blindEnd', readerId: activeReader.read(db)?.readerId }, []);
    blindRead.write(db, null);
    // The keyboard is about to change hands, so the next label asks who is there.
    activeReader.write(db, null);
  })();
}

/** The rows of the blind read that its reader has yet to answer. */
export function blindRowsLeft(db: Database): number[] {
  const blind = blindRead.read(db);
  if (!blind) return [];
  const reads = caseReads(db, blind.datasetId);
  const readerId = activeReader.read(db)?.readerId ?? null;
  return blind.rows.filter(
    (row) => (reads.get(row)?.answerOf(readerId)?.state ?? 'unlabelled') === 'unlabelled',
  );
}
