import type { Database } from 'better-sqlite3';
import type { Parsed } from '@core/contract';
import type { ReadsPreview } from '@core/contract/packs';
import { InputError } from '@core/errors';
import { saysSomething, type LoggedRead } from '@core/labelling/opinions';
import { caseCodes, type PackRead, type PackReads } from '@core/labelling/packs/pack';
import { NO_READER, readerKey, type QueueName } from '@core/labelling/sources';
import { isInUse } from '@core/labelling/undo';
import { atOnce } from '../../files/turns';
import { classesNow, classStates } from '../../store/classes';
import { datasetRecord } from '../../store/datasets';
import { loggedBatches } from '../../store/label-log';
import {
  findSentPack,
  insertPackReturn,
  knownSigners,
  packReturns,
  workspaceMark,
  type LoggedPack,
} from '../../store/packs';
import { ensureReader, listReaders, readerNames } from '../../store/readers';
import { caseReads } from '../../store/reads';
import { carryOut, planImport, type IncomingRead } from '../labelling/import-plan';
import { staleTest } from './changed-values';

type Choices = Omit<Parsed<'packs/bringIn'>, 'file'>;

/** A label that comes from a pack has not been through these, even if its case was picked from one. */
const REVIEWS: readonly QueueName[] = ['suspect', 'adjudication'];
const WITHDRAWAL = {
  state: 'unlabelled',
  className: null,
  basis: null,
  note: null,
  time: null,
  sighted: false,
} as const;

function requirePack(db: Database, datasetId: number, file: PackReads): LoggedPack {
  const pack = findSentPack(db, file.packId);
  if (!pack) {
    throw new InputError(
      `These reads are for another dataset: their pack, "${file.title}", was not saved from this workspace. Nothing was changed.`,
    );
  }
  if (pack.datasetId !== datasetId) {
    throw new InputError(
      `These reads are for another dataset, "${datasetRecord(db, pack.datasetId).name}". Bring them in there. Nothing was changed.`,
    );
  }
  const codes = new Set(caseCodes(pack.id, pack.cases.length));
  const names = new Set([null, ...pack.classes.map(({ name }) => name)]);
  const stray = file.reads.find(({ code, className }) => !codes.has(code) || !names.has(className));
  if (stray || file.reader === NO_READER) {
    throw new InputError(
      `The read of ${stray?.code ?? 'each case'} does not fit the pack "${pack.title}" as it was sent. Nothing was changed.`,
    );
  }
  return pack;
}

/** A name that is in use at another computer is someone else's, and gets a number, unless the user knows better. */
function signerOf(db: Database, { from, reader: signed }: PackReads, samePerson: boolean) {
  if (!from || from === workspaceMark.read(db)) return { signature: null, reader: signed, namesake: null };
  const [signature, known, nameOf] = [`${from} ${readerKey(signed)}`, knownSigners(db), readerNames(db)];
  const own = known.find((signer) => signer.signature === signature);
  if (own) return { signature, reader: nameOf(own.readerId), namesake: null };
  const taken = new Set(known.map(({ readerId }) => readerKey(nameOf(readerId))));
  let reader = signed;
  for (let number = 2; !samePerson && taken.has(readerKey(reader)); number++)
    reader = `${signed} (${number})`;
  return { signature, reader, namesake: taken.has(readerKey(signed)) ? signed : null };
}

function plan(db: Database, file: PackReads, { datasetId, adopt, samePerson }: Choices) {
  const pack = requirePack(db, datasetId, file);
  const { reader: signed, ...signer } = signerOf(db, file, samePerson);
  const reader = listReaders(db).find((name) => readerKey(name) === readerKey(signed)) ?? signed;
  const isStale = staleTest(db, datasetId);
  const returns = packReturns(db, pack.id);
  const cases = caseReads(db, datasetId);
  const nameOf = readerNames(db);
  const supersedes = ({ givenIn }: LoggedRead) => returns.has(givenIn ?? 0);
  const earlierRead = (row: number) =>
    [...(cases.get(row)?.latest.values() ?? [])].find(
      (read) => read.reading === pack.step && readerKey(nameOf(read.readerId)) === readerKey(reader),
    );
  if (pack.cases.some(({ row }) => (returns.get(earlierRead(row)?.givenIn ?? 0) ?? '') > file.savedAt)) {
    throw new InputError(
      `A later file of ${reader}’s reads of this pack has been brought in, and it stands. Nothing was changed.`,
    );
  }

  const states = classStates(db, datasetId);
  const merged = classesNow(db, datasetId);
  /** A class that has been deleted since comes back under the name that the reader saw. */
  function classIdOf(className: string | null): number | null {
    const sent = pack.classes.find(({ name }) => name === className);
    const state = states.get(merged.get(sent?.id ?? 0) ?? 0);
    return sent && state && isInUse(state) ? sent.id : null;
  }

  const erasures = loggedBatches(db, datasetId).filter(({ kind }) => kind === 'erase');
  const isErased = (row: number) => erasures.some(({ rows }) => rows.includes(row));
  const byCode = new Map<string, PackRead>(file.reads.map((read) => [read.code, read]));
  const codes = caseCodes(pack.id, pack.cases.length);
  const incoming = pack.cases.flatMap(({ row, queue }, index): IncomingRead[] => {
    if (isErased(row)) return [];
    const earlier = earlierRead(row);
    const read = byCode.get(codes[index]) ?? (earlier && saysSomething(earlier) ? WITHDRAWAL : null);
    if (!read) return [];
    const { state, className, basis, note, time } = read;
    return [
      {
        ...{ row, state, className, basis, note, time },
        reader,
        adopt: adopt && !isStale(row, pack.step),
        classId: classIdOf(className),
        sighted: read.sighted || !pack.blind,
        queue: REVIEWS.includes(queue) ? 'chosen' : queue,
      },
    ];
  });
  const stale = incoming.filter(({ row, state }) => state !== 'unlabelled' && isStale(row, pack.step)).length;
  const planned = atOnce(
    planImport(db, datasetId, incoming, { overlap: 'second', reading: pack.step, supersedes }),
  );
  return { ...planned, ...signer, pack, reader, stale };
}

export function previewReads(db: Database, file: PackReads, choices: Choices): ReadsPreview {
  const { pack, counts, reader, namesake, stale } = plan(db, file, choices);
  const count = (state: PackRead['state']) => file.reads.filter((read) => read.state === state).length;
  return {
    ...counts,
    title: pack.title,
    ...{ reader, namesake, stale },
    savedAt: file.savedAt,
    cases: pack.cases.length,
    labelled: count('labelled'),
    unsure: count('unsure'),
    excluded: count('excluded'),
    notes: file.reads.filter(({ note, state }) => note !== null && state !== 'excluded').length,
    sighted: file.reads.filter(({ sighted }) => sighted || !pack.blind).length,
  };
}

export function bringInReads(db: Database, file: PackReads, choices: Choices) {
  const planned = plan(db, file, choices);
  const { signature, reader } = planned;
  db.transaction(() => {
    const stepId = carryOut(db, choices.datasetId, planned);
    if (stepId !== null)
      insertPackReturn(db, stepId, file, { signature, readerId: ensureReader(db, reader) });
  })();
  return { reads: planned.reads.length, labels: planned.labels.size };
}
