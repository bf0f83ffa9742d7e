// What follows from several readers' opinions of one case.
import { groupBy } from '../group-by';
import { isReferenceBasis, type LabelBasis, type QueueName, type ReadState, type StepKind } from './sources';

// What the log says of a case that has been read more than once.

export interface LoggedRead {
  /** 1 is the case's label. In round 2, each reader has a read of their own in each `reading`. */
  readonly round: 1 | 2;
  readonly state: ReadState;
  /** As logged, so it may have been merged since. */
  readonly classId: number | null;
  readonly readerId: number | null;
  readonly basis: LabelBasis | null;
  readonly note: string | null;
  readonly queue: QueueName | null;
  readonly suggestionVisible: 0 | 1;
  /** The label is a model's suggestion that the reader accepted. */
  readonly accepted: 0 | 1;
  /** The step that gave the label. Null in a new entry that gives it now. */
  readonly givenIn: number | null;
  /** The pack or spreadsheet that a read belongs to, by its place in the log. Null for one given at this computer. */
  readonly reading: number | null;
}

/** An entry replaces only the one before it in its slot. */
export const slotOf = ({ round, readerId, reading }: Pick<LoggedRead, 'round' | 'readerId' | 'reading'>) =>
  round === 1 ? 'label' : `${readerId} ${reading}`;

/** False of a read that was cleared, undone or withdrawn. A note alone is something said. */
export const saysSomething = ({ state, note }: Pick<LoggedRead, 'state' | 'note'>) =>
  state !== 'unlabelled' || note !== null;

/** No person has given a verdict: an accepted suggestion is a model's. */
export const isOpen = ({ state, accepted }: Pick<LoggedRead, 'state' | 'accepted'>) =>
  state === 'unlabelled' || accepted === 1;

/** A class or an unsure mark given to many alike cases at once. It is no read of this one, so the fair sample still waits for it. */
export const isInBulk = (read?: Pick<LoggedRead, 'state' | 'queue'>) =>
  read?.queue === 'map' && (read.state === 'labelled' || read.state === 'unsure');

/** Whether the reader of one of a case's reads had given a verdict in one before it. */
export const isRepeated = (
  reads: readonly LoggedRead[],
  place: number,
  nameOf: (readerId: number | null) => string,
) =>
  reads
    .slice(0, place)
    .some(
      ({ state, readerId }) => state !== 'unlabelled' && nameOf(readerId) === nameOf(reads[place].readerId),
    );

/** Fed a case's entries in the order of the log. */
export class CaseReads {
  label: LoggedRead | null = null;
  /** The label that stood when the further reads began. Later ones, adjudicated or not, were given with those in view. */
  first: LoggedRead | null = null;
  /** By slot, the latest entry of round 2. */
  readonly latest = new Map<string, LoggedRead>();
  private lastSlot = '';
  /** By the step that gave a label, the step of the adjudication that it rests on. */
  private adjudications?: Map<number | null, number>;

  /** In the order in which their readings began. */
  get standing(): LoggedRead[] {
    const began = ({ reading, givenIn }: LoggedRead) => reading ?? givenIn ?? 0;
    return [...this.latest.values()].filter(saysSomething).sort((a, b) => began(a) - began(b));
  }

  /** What a reader has said at this computer. */
  answerOf(readerId: number | null): LoggedRead | undefined {
    return this.latest.get(slotOf({ round: 2, readerId, reading: null }));
  }

  /** The step of the adjudication that the label rests on, or 0. */
  get settledIn(): number {
    return this.adjudications?.get(this.label?.givenIn ?? null) ?? 0;
  }

  /** The first label, then the further reads. Whoever entered a reference standard may still be a reader. */
  opinions(nameOf: (readerId: number | null) => string): LoggedRead[] {
    const { first, standing } = this;
    if (!first || isOpen(first) || standing.length === 0) return standing;
    const standsIn = ({ readerId, givenIn, basis }: LoggedRead) =>
      nameOf(readerId) === nameOf(first.readerId) &&
      (givenIn === first.givenIn || (isReferenceBasis(first.basis) && basis !== first.basis));
    return standing.some(standsIn) ? standing : [first, ...standing];
  }

  add(entry: LoggedRead, kind: StepKind): void {
    if (entry.round === 1) this.addLabel(entry, kind);
    else this.addRead(entry, kind);
  }

  private addLabel(entry: LoggedRead, kind: StepKind): void {
    if (entry.classId !== null && (kind === 'label' || kind === 'import')) {
      // To confirm an adjudicated class is not to reopen the case.
      const kept = entry.classId === this.label?.classId ? this.settledIn : 0;
      const settledIn = entry.queue === 'adjudication' ? entry.givenIn : kept;
      if (settledIn) (this.adjudications ??= new Map()).set(entry.givenIn, settledIn);
    }
    if (entry.givenIn === this.first?.givenIn) this.first = entry;
    this.label = entry;
  }

  private addRead(entry: LoggedRead, kind: StepKind): void {
    if (this.standing.length === 0 && this.settledIn === 0) this.first = this.label;
    // Earlier releases kept one read a case, or one a reader, so their undo brought back what belongs in another slot.
    const slot = slotOf(entry);
    const held = [...this.latest].find(
      ([, { readerId, givenIn }]) => readerId === entry.readerId && givenIn === entry.givenIn,
    )?.[0];
    if (kind === 'undo' && (held || entry.readerId === null))
      this.latest.delete(entry.reading === null ? this.lastSlot : slot);
    if (entry.readerId !== null && (held ?? slot) === slot) this.latest.set(slot, entry);
    this.lastSlot = slot;
  }
}

export interface Opinion extends Pick<LoggedRead, 'state' | 'basis' | 'note'> {
  readonly reader: string;
  /** A class in use. */
  readonly classId: number | null;
  /** A further read, and not the case's label. */
  readonly further: boolean;
  /** The reader could see another's label, so this is no independent opinion. */
  readonly sighted: boolean;
  /** The same reader had given a verdict on the case before. */
  readonly repeated: boolean;
  /** The case's values are no longer those that the reader was sent. */
  readonly stale: boolean;
  /** The step of the log that gave it. */
  readonly givenIn: number;
}

/** Only these count towards agreement and accuracy, so that a later act cannot improve them. */
export const isIndependent = ({ sighted, repeated }: Opinion) => !sighted && !repeated;

export interface ReadCase {
  readonly row: number;
  /** As it stands. Null if no person has given one. */
  readonly label: Opinion | null;
  /** The first label, then the further reads. */
  readonly opinions: readonly Opinion[];
  /** The step of the adjudication that the label rests on, or 0. */
  readonly settledIn: number;
}

/** Each reader's latest verdict, or else their note. */
function lastWords(opinions: readonly Opinion[]): Opinion[] {
  return [...groupBy(opinions, ({ reader }) => reader).values()].map(
    (own) =>
      own.sort((a, b) => a.givenIn - b.givenIn).findLast(({ state }) => state !== 'unlabelled') ?? own[0],
  );
}

function contests(read: Opinion, label: Opinion | null): boolean {
  if (read.state !== 'labelled' && read.state !== 'excluded') return false;
  if (!label) return true;
  if (read.state === label.state && read.classId === label.classId) return false;
  if (read.givenIn >= label.givenIn) return true;
  // The label came after the read. To exclude the case, to mark it unsure or to get its histopathology answers the read.
  const outranks = label.basis === 'histopathology' && read.basis !== 'histopathology';
  return label.state === 'labelled' && !outranks;
}

/** A further read gives another class than the label, or excludes the case, and no adjudication has come since. */
export function isDisputed({ label, opinions, settledIn }: ReadCase): boolean {
  return lastWords(opinions).some(
    (read) => read.further && read.givenIn > settledIn && contests(read, label),
  );
}

/** The readers who were unsure of a case that nobody has labelled since. */
export function unsureReaders({ label, opinions }: ReadCase): string[] {
  return lastWords(opinions)
    .filter(({ further, state, givenIn }) => further && state === 'unsure' && givenIn > (label?.givenIn ?? 0))
    .map(({ reader }) => reader);
}

/** The class of more than half the readers, and of two at least. Clinical reads cannot outvote histopathology. */
export function majorityOf({ label, opinions }: ReadCase) {
  // Those who gave a verdict, unsure marks and exclusions among them.
  const voters = lastWords(opinions).filter(({ state }) => state !== 'unlabelled');
  for (const [classId, votes] of groupBy(voters, (opinion) => opinion.classId)) {
    if (classId === null || votes.length < 2 || 2 * votes.length <= voters.length) continue;
    const outranked =
      label?.basis === 'histopathology' &&
      label.classId !== classId &&
      votes.some(({ basis }) => basis !== 'histopathology');
    return outranked ? null : { classId, votes: votes.length, of: voters.length };
  }
  return null;
}
export type Majority = NonNullable<ReturnType<typeof majorityOf>>;

/** Such as: Reader A said "benign", and Reader B was unsure. */
export function describeOpinions(
  { label, opinions }: ReadCase,
  className: (classId: number | null) => string | null,
): string {
  const verdict = ({ state, classId, note }: Opinion) =>
    ({
      labelled: `said "${className(classId)}"`,
      unsure: 'was unsure',
      excluded: `would exclude it (${note})`,
      unlabelled: 'left a note',
    })[state];
  const said = lastWords(opinions).map((opinion) => `${opinion.reader} ${verdict(opinion)}`);
  const sentence = said.length > 1 ? `${said.slice(0, -1).join(', ')}, and ${said.at(-1)}.` : `${said[0]}.`;
  return label?.basis === 'histopathology' ? `${sentence} The label rests on histopathology.` : sentence;
}
