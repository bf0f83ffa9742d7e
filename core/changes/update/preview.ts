import { cellValue, columnWithRole, rowNumber, type Column, type Dataset } from '../../data/dataset';
import type { Cell } from '../../formats/csv';
import { sum } from '../../numbers';
import { counted } from '../../wording';
import { offerKind, type OfferKind } from './choices';
import { REPEATED, UNDECIDED, type Matching } from './match-cases';

export const MOST_LISTED = 300;

/** One thing that the file would change. */
export interface Offer {
  readonly kind: OfferKind;
  readonly fileRow: number;
  readonly caseName: string;
  /** Null for a label or a whole case. */
  readonly column: string | null;
  readonly from: Cell;
  readonly to: Cell;
  readonly taken: boolean;
}

export interface NewColumn extends Pick<Column, 'name' | 'role' | 'type'> {
  /** How many cases get a value. */
  readonly filled: number;
  readonly taken: boolean;
}

interface Outcome {
  readonly newColumns: NewColumn[];
  /** Those that cases could be recognised by. */
  readonly sharedColumns: string[];
  readonly absentColumns: string[];
  readonly newClasses: [name: string, count: number][];
  /** The dataset afterwards. */
  readonly cases: number;
  readonly classes: [name: string, count: number][];
  readonly notes: string[];
}

const EFFECTS: [kinds: OfferKind[], noun: string, done: string][] = [
  [['newCases', 'erasedCases', 'identicalRows'], 'case', 'added'],
  [['removedCases'], 'removed case', 'brought back'],
  [['cells', 'emptiedCells', 'correctedCells'], 'cell', 'changed'],
  [['labels', 'readerLabels'], 'label', 'given or changed'],
];

function idOf(dataset: Dataset, row: number): string | undefined {
  const ids = columnWithRole(dataset, 'id');
  return ids && cellValue(ids, row)?.toString();
}

/** Counts every offer, and keeps the first few of each kind. */
export class Tally {
  private readonly groups = offerKind.options.map((kind) => ({
    kind,
    count: 0,
    taken: 0,
    /** The first few. */
    listed: [] as Offer[],
  }));
  private readonly fates = new Map<number, 'new' | 'changed' | 'removed'>();

  constructor(
    private readonly dataset: Dataset,
    private readonly file: Dataset,
    private readonly matching: Matching,
  ) {}

  private caseName(fileRow: number, row = this.matching.rows[fileRow]): string {
    const cells = this.matching.key?.flatMap(
      ({ stored, offered }) => (row >= 0 ? cellValue(stored, row) : offered(fileRow)) ?? [],
    );
    if (cells?.length) return cells.join(' · ');
    if (row >= 0) return idOf(this.dataset, row) ?? `Row ${rowNumber(row)}`;
    return idOf(this.file, fileRow) ?? `Data row ${fileRow + 1} of the file`;
  }

  add(offer: Omit<Offer, 'caseName'>): void {
    const { kind, fileRow, taken } = offer;
    const group = this.groups[offerKind.options.indexOf(kind)];
    group.count++;
    group.taken += Number(taken);
    if (group.listed.length < MOST_LISTED) group.listed.push({ ...offer, caseName: this.caseName(fileRow) });
    if (this.fates.has(fileRow) || (kind === 'identicalRows' && !taken)) return;
    const isNew = kind === 'newCases' || kind === 'identicalRows';
    this.fates.set(
      fileRow,
      isNew ? 'new' : kind === 'removedCases' || kind === 'erasedCases' ? 'removed' : 'changed',
    );
  }

  preview(outcome: Outcome) {
    const rows = { new: 0, changed: 0, unchanged: 0, removed: 0, repeated: 0, undecided: 0 };
    const { key = [], doubts = [] } = this.matching;
    this.matching.rows.forEach((row, fileRow) => {
      const unused = row === REPEATED ? 'repeated' : row === UNDECIDED ? 'undecided' : undefined;
      rows[unused ?? this.fates.get(fileRow) ?? 'unchanged']++;
    });
    const columns = outcome.newColumns.filter(({ taken }) => taken).length;
    const effects = EFFECTS.flatMap(([kinds, noun, done]) => {
      const taken = sum(this.groups.map(({ kind, taken }) => (kinds.includes(kind) ? taken : 0)));
      return taken > 0 ? `${counted(taken, noun)} ${done}` : [];
    });
    return {
      ...outcome,
      matchedBy: this.matching.by,
      key: key.map(({ stored }) => stored.name),
      doubts: {
        count: doubts.length,
        listed: doubts
          .slice(0, MOST_LISTED)
          .map((doubt) => ({ ...doubt, caseName: this.caseName(doubt.fileRow, doubt.row) })),
      },
      /** Each row of the file is counted once. */
      rows,
      offers: this.groups.filter(({ count }) => count > 0),
      /** What will be done, as in "10 cases added". Empty if nothing will. */
      effects: [...effects, ...(columns > 0 ? [`${counted(columns, 'column')} added`] : [])],
    };
  }
}

/** What the update screen shows of a plan: small, however large the file. */
export type UpdatePreview = ReturnType<Tally['preview']>;
export type OfferGroup = UpdatePreview['offers'][number];
