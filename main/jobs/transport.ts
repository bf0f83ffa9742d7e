// Columns, slides' tiles and long arrays travel apart from the message that holds them, in parcels, so that neither side
// is kept busy for long. Columns never change, so those that a worker had for its last call are not sent again.
import type { Column } from '@core/data/dataset';
import type { DatasetTiles, Tiles } from '@core/data/tiles';
import type { Notice } from '@core/notice';
import { Assembly, isPlain, replacing, takeApart, type Slice } from '@core/slices';
import { nextTurn } from '../files/turns';

const CELLS_IN_A_PARCEL = 500_000;
/** Copying a text costs about as much as copying this many numbers. */
const CELLS_IN_A_TEXT = 20;

type Part = Column | Tiles;
export type Parcel = [id: number, part: Part][] | Slice;

/** A value whose tables hold ids in place of their columns. */
export interface Wrapped {
  readonly value: unknown;
  readonly ids: number[];
}

type Fields = Record<string, unknown>;
type Table = Fields & { rows: number; columns: Column[]; tiles?: DatasetTiles };

function isTable(value: unknown): value is Table {
  if (!isPlain(value)) return false;
  const first: unknown = Array.isArray(value.columns) && value.columns[0];
  return typeof value.rows === 'number' && isPlain(first) && ('values' in first || 'codes' in first);
}

const ids = new WeakMap<Part, number>();
let lastId = 0;

function cellsIn(part: Part, rows: number): number {
  if ('features' in part) return part.features.length;
  return rows + CELLS_IN_A_TEXT * (part.type === 'numeric' ? 1 : part.levels.length);
}

function takeOutColumns(whole: unknown) {
  const found = new Map<number, { part: Part; rows: number }>();
  const value = replacing(whole, (fields) => {
    if (!isTable(fields)) return undefined;
    const { columns, tiles, ...table } = fields;
    const idOf = (part: Part) => {
      const id = ids.get(part) ?? ++lastId;
      ids.set(part, id);
      found.set(id, { part, rows: table.rows });
      return id;
    };
    const ofSlides = tiles && {
      tiles: { features: tiles.features },
      tileIds: tiles.ofRow.map((own) => own && idOf(own)),
    };
    return { ...table, ...ofSlides, columnIds: columns.map(idOf) };
  });
  return { value, found };
}

export class Sender {
  /** What the receiver holds: the columns of the last value that had any. */
  private held = new Set<number>();

  hasSent(value: unknown): boolean {
    return [...takeOutColumns(value).found.keys()].every((id) => this.held.has(id));
  }

  async send(
    whole: unknown,
    post: (parcel: Parcel) => void,
    postRest: (rest: Wrapped) => void,
  ): Promise<void> {
    const { value, found } = takeOutColumns(whole);
    async function postInTurns(parcels: Iterable<Parcel>): Promise<void> {
      for (const one of parcels) {
        await nextTurn();
        post(one);
      }
    }
    let parcel: [number, Part][] = [];
    let cells = 0;
    for (const [id, { part, rows }] of found) {
      if (this.held.has(id)) continue;
      parcel.push([id, part]);
      cells += cellsIn(part, rows);
      if (cells < CELLS_IN_A_PARCEL) continue;
      // A column of ids has as many texts as rows.
      const { rest, slices = [] } = 'levels' in part ? takeApart(parcel) : { rest: parcel };
      await postInTurns(slices);
      await postInTurns([rest as Parcel]);
      parcel = [];
      cells = 0;
    }
    if (parcel.length > 0) post(parcel);
    const { rest, slices } = takeApart(value);
    if (slices) await postInTurns(slices);
    if (found.size > 0) this.held = new Set(found.keys());
    postRest({ value: rest, ids: [...found.keys()] });
  }
}

export class Receiver {
  private held = new Map<number, Part>();
  private readonly assembly = new Assembly();

  take(parcel: Parcel): void {
    if (!Array.isArray(parcel)) return this.assembly.take(parcel);
    for (const [id, part] of this.assembly.finish(parcel) as typeof parcel) this.held.set(id, part);
  }

  unwrap({ value: rest, ids }: Wrapped): unknown {
    const value = this.assembly.finish(rest);
    if (ids.length === 0) return value;
    const needed = new Set(ids);
    this.held = new Map([...this.held].filter(([id]) => needed.has(id)));
    const partsOf = (own: number[]) => own.map((id) => this.held.get(id) ?? null);
    return replacing(value, (part) => {
      if (!isPlain(part) || !Array.isArray(part.columnIds)) return undefined;
      const { columnIds, tileIds, ...table } = part;
      const ofSlides = Array.isArray(tileIds) && {
        tiles: { ...Object(table.tiles), ofRow: partsOf(tileIds) },
      };
      return { ...table, ...ofSlides, columns: partsOf(columnIds) };
    });
  }
}

export type WorkerRequest =
  | { readonly kind: 'parcel'; readonly parcel: Parcel }
  | { readonly kind: 'run'; readonly operation: string; readonly input: Wrapped };

export type WorkerReply =
  | { readonly kind: 'progress'; readonly progress: unknown }
  | { readonly kind: 'parcel'; readonly parcel: Parcel }
  | { readonly kind: 'done'; readonly output: Wrapped }
  | { readonly kind: 'failed'; readonly message: string }
  | { readonly kind: 'refused'; readonly notice: Notice };

/** A utility process in the app, a worker thread in the CLI. */
export interface WorkerHandle {
  send(request: WorkerRequest): void;
  stop(): void;
}

export type SpawnWorker = (listeners: {
  onReply(reply: WorkerReply): void;
  onExit(reason: string): void;
}) => WorkerHandle;
