// The JSON of a task or a result. A long one is kept in pieces, as cells are, so that it is written, read and swept a piece at a time.
import { randomUUID } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { bytesOf, toJson } from '@core/stored';
import { nextTurn } from '../files/turns';
import { selectValues } from './sql';
import { cellsWriter, readCells } from './tables';

/** A task's `document` is its position. */
export type DocumentId = readonly [experimentId: number, document: number];
export const RESULT = -1;
/** What is to take the result's place. */
export const NEXT_RESULT = -2;
/** What a record holds in place of JSON that is in pieces. */
const IN_PIECES = '';

/** A multiple of 3, so that each piece's base64 needs no padding. */
export const BYTES_IN_A_PIECE = 3 * 2 ** 19;

/** The text of `toJson`, in parts. Long typed arrays and texts are most of a large document, so each is encoded bit by bit. */
function* jsonParts(value: unknown): Generator<Buffer> {
  const [mark, long] = [randomUUID(), [] as (Uint8Array | string)[]];
  const rest = toJson(value, (part) => {
    const own = ArrayBuffer.isView(part) ? bytesOf(part) : typeof part === 'string' ? part : '';
    return own.length > BYTES_IN_A_PIECE && long.push(own) ? mark : undefined;
  });
  for (const [at, text] of rest.split(mark).entries()) {
    yield Buffer.from(text);
    const own = long.at(at) ?? '';
    if (typeof own !== 'string') for (const part of cut(own)) yield Buffer.from(part.toString('base64'));
    else
      for (let from = 0; from < own.length; from += BYTES_IN_A_PIECE)
        yield Buffer.from(JSON.stringify(own.slice(from, from + BYTES_IN_A_PIECE)).slice(1, -1));
  }
}

function* cut({ buffer, byteOffset, length }: Uint8Array): Generator<Buffer> {
  for (let from = 0; from < length; from += BYTES_IN_A_PIECE)
    yield Buffer.from(buffer, byteOffset + from, Math.min(BYTES_IN_A_PIECE, length - from));
}

/** Pieces of one length but for the last, so that equal documents have the same ones. */
function* piecesOf(parts: Iterable<Buffer>): Generator<Buffer> {
  let left: Buffer = Buffer.alloc(0);
  for (const part of parts) {
    const pieces = [...cut(Buffer.concat([left, part]))];
    left = pieces.pop() ?? left;
    yield* pieces;
  }
  yield left;
}

const OWN = 'FROM experiment_piece WHERE experiment_id = ? AND document = ?';

export const pieceIds = (db: Database, id: DocumentId) =>
  selectValues<number>(db, `SELECT cells_id ${OWN} ORDER BY position`, ...id);

const dropPieces = (db: Database, id: DocumentId) => void db.prepare(`DELETE ${OWN}`).run(...id);

/** Each step stores a piece. It ends with what the document's record is to hold: a short one's text. */
function* writing(db: Database, id: DocumentId, parts: Iterable<Buffer>): Generator<void, string> {
  const [writeCells, link] = [
    cellsWriter(db),
    db.prepare('INSERT INTO experiment_piece VALUES (?, ?, ?, ?)'),
  ];
  let count = 0;
  dropPieces(db, id);
  for (const piece of piecesOf(parts)) {
    if (count === 0 && piece.length < BYTES_IN_A_PIECE) return piece.toString();
    db.transaction(() => link.run(...id, count++, writeCells(null, piece)))();
    yield;
    if (pieceIds(db, id).length !== count)
      throw new Error('The experiment changed while it was being stored.');
  }
  return IN_PIECES;
}

/** Until `attach` has stored the record, the pieces belong to nothing, and the next opening drops them. */
export async function storeDocument(
  db: Database,
  id: DocumentId,
  value: unknown,
  attach: (held: string) => void,
) {
  const steps = writing(db, id, jsonParts(value));
  let step = steps.next();
  for (; !step.done; step = steps.next()) await nextTurn();
  db.transaction(attach)(step.value);
}

/** Within a transaction. Gives what the record is to hold. */
export function storeText(db: Database, id: DocumentId, json: string): string {
  const steps = writing(db, id, [Buffer.from(json)]);
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** `held` is what its record holds. */
export function* documentParts(db: Database, id: DocumentId, held: string): Generator<Buffer> {
  if (held !== IN_PIECES) yield Buffer.from(held);
  else for (const cellsId of pieceIds(db, id)) yield readCells(db, cellsId).cells;
}

export const documentText = (db: Database, id: DocumentId, held: string) =>
  held || Buffer.concat([...documentParts(db, id, held)]).toString();

/** Those whose record is gone, or was never written. */
export function dropLoosePieces(db: Database): void {
  db.exec(`DELETE FROM experiment_piece WHERE (experiment_id, document) NOT IN
    (SELECT experiment_id, position FROM experiment_task UNION ALL SELECT experiment_id, ${RESULT} FROM experiment_result)`);
}
