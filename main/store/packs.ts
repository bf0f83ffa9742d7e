import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { PackReads } from '@core/labelling/packs/pack';
import { queueName } from '@core/labelling/sources';
import { versioned } from '@core/stored';
import { workspaceSetting } from './settings';
import { selectRows } from './sql';

const contents = z.object({
  /** In the order of their codes. */
  cases: z.array(z.object({ row: z.int(), queue: queueName })),
  /** As they were named in the pack. */
  classes: z.array(z.object({ id: z.int(), name: z.string() })),
  /** The positions of the columns that went. Release 0.2 did not keep them. */
  columns: z.array(z.int()).optional(),
});
const contentsFormat = versioned('record of a pack', 'version', []);

export interface SentPack extends z.infer<typeof contents> {
  readonly id: string;
  readonly title: string;
  readonly blind: boolean;
  /** The values as they were sent. */
  readonly tableId: number;
}

export interface LoggedPack extends SentPack {
  readonly datasetId: number;
  readonly step: number;
  readonly time: string;
}

export function insertSentPack(db: Database, stepId: number, pack: SentPack): void {
  const { id, title, blind, tableId, ...kept } = pack;
  const json = JSON.stringify({ version: contentsFormat.version, ...kept });
  const insert = db.prepare('INSERT INTO sent_pack VALUES (?, ?, ?, ?, ?, ?)');
  insert.run(id, stepId, title, Number(blind), json, tableId);
}

function selectPacks(db: Database, where: string, key: string | number): LoggedPack[] {
  type Row = Omit<LoggedPack, 'blind' | 'cases' | 'classes'> & { blind: number; json: string };
  const sql = `SELECT sent_pack.id, title, blind, contents AS json, table_id AS tableId, dataset_id AS datasetId, step_id AS step, created_at AS time
    FROM sent_pack CROSS JOIN label_step ON label_step.id = step_id WHERE ${where} = ? ORDER BY step_id`;
  return selectRows<Row>(db, sql, key).map(({ blind, json, ...pack }) => ({
    ...pack,
    ...contents.parse(contentsFormat.upgrade(JSON.parse(json))),
    blind: blind === 1,
  }));
}

export const sentPacks = (db: Database, datasetId: number) => selectPacks(db, 'dataset_id', datasetId);

export const findSentPack = (db: Database, packId: string) => selectPacks(db, 'sent_pack.id', packId).at(0);

export interface Signer {
  /** Stands for the workspace that a file of reads came from, and the name in it. Release 0.2 wrote none. */
  readonly signature: string | null;
  readonly readerId: number;
}

export function insertPackReturn(db: Database, stepId: number, file: PackReads, signer: Signer): void {
  const insert = db.prepare('INSERT INTO pack_return VALUES (?, ?, ?, ?, ?)');
  insert.run(stepId, file.packId, file.savedAt, signer.signature, signer.readerId);
}

/** Everyone whose reads were brought in and not undone and, with an empty signature, everyone who has worked here. */
export const knownSigners = (db: Database): Signer[] =>
  selectRows(
    db,
    `SELECT signature, reader_id AS readerId FROM pack_return WHERE signature IS NOT NULL
       AND (SELECT kind FROM label_step WHERE reverts = step_id ORDER BY id DESC) IS NOT 'undo'
     UNION SELECT '', reader_id FROM label_step WHERE reader_id IS NOT NULL`,
  );

/** Drawn when reads are first saved here. */
export const workspaceMark = workspaceSetting('workspaceMark', z.uuid());

/** By the step that brought it in, when each file of a pack's reads was saved. */
export function packReturns(db: Database, packId: string): Map<number, string> {
  const sql = 'SELECT step_id, saved_at FROM pack_return WHERE pack_id = ?';
  return new Map(db.prepare<[string], [number, string]>(sql).raw().all(packId));
}

export interface ReceivedPack {
  readonly datasetId: number;
  readonly packId: string;
  readonly title: string;
  readonly instructions: string;
}

export function insertReceivedPack(db: Database, pack: ReceivedPack): void {
  db.prepare('INSERT INTO received_pack VALUES (:datasetId, :packId, :title, :instructions)').run(pack);
}

export const receivedPacks = (db: Database): ReceivedPack[] =>
  selectRows(db, 'SELECT dataset_id AS datasetId, pack_id AS packId, title, instructions FROM received_pack');

export const receivedPack = (db: Database, datasetId: number) =>
  receivedPacks(db).find((pack) => pack.datasetId === datasetId);

const passphrases = workspaceSetting('packPassphrases', z.array(z.tuple([z.string(), z.string()])));

/** Of the packs that were sent from this workspace, or opened in it. */
export const knownPassphrases = (db: Database) => passphrases.read(db) ?? [];
export const passphraseOf = (db: Database, packId: string) => new Map(knownPassphrases(db)).get(packId);
export const keepPassphrase = (db: Database, packId: string, passphrase: string) =>
  passphrases.write(db, [...new Map([...knownPassphrases(db), [packId, passphrase]])]);
