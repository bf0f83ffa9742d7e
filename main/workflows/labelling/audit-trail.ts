// Every step of the log as rows of a sheet. Replayed in order, they give the labels as they stand.
import type { Database } from 'better-sqlite3';
import { rowNumber } from '@core/data/dataset';
import { caseIds } from '@core/data/identity';
import type { Cell } from '@core/formats/csv';
import { groupBy } from '@core/group-by';
import { QUEUE_TITLES, STEP_TITLES } from '@core/labelling/sources';
import { describeClassChange } from '@core/labelling/undo';
import { counted } from '@core/wording';
import { classChanges, classNamesAt } from '../../store/class-changes';
import { classStates } from '../../store/classes';
import { tableOf } from '../../store/datasets';
import { loggedSteps, wholeLog } from '../../store/label-trail';
import { sentPacks } from '../../store/packs';
import { readerNames } from '../../store/readers';
import { trailWriter } from './cases';

const HEADINGS = [
  ...['step', 'time', 'action', 'by', 'case_id', 'row', 'read', 'state', 'class', 'reader', 'basis', 'queue'],
  ...['note', 'suggestion_visible', 'accepted_suggestion', 'read_at', 'class_id', 'merged_into_id', 'detail'],
] as const;
type Line = Partial<Record<(typeof HEADINGS)[number], Cell>> & { step: number };

const yesNo = (flag: boolean) => (flag ? 'yes' : 'no');

function caseLines(db: Database, datasetId: number): Line[] {
  const idOf = caseIds(tableOf(db, datasetId));
  const describe = trailWriter(db, datasetId);
  return wholeLog(db, datasetId).map((entry) => {
    const { step, second, state, className, reader, basis, queue, note, ...item } = describe(entry);
    return {
      ...{ step, state, basis, note },
      case_id: idOf(entry.row),
      row: rowNumber(entry.row),
      read: second ? 'second' : 'first',
      class: className,
      class_id: entry.classId,
      reader: state === 'unlabelled' && !second ? null : reader,
      queue: queue && QUEUE_TITLES[queue],
      suggestion_visible: yesNo(item.suggestionVisible),
      accepted_suggestion: yesNo(item.accepted),
      read_at: state === 'unlabelled' ? null : item.readAt,
    };
  });
}

/** Step 0 holds the merges of the first release, which did not log them. */
function classLines(db: Database, datasetId: number): Line[] {
  const changes = classChanges(db, datasetId);
  const nameAt = classNamesAt(db, datasetId);
  const unlogged = [...classStates(db, datasetId)].flatMap(([classId, now]) => {
    const after = changes.find((change) => change.classId === classId)?.before ?? now;
    return after.mergedInto === null
      ? []
      : { step: 0, classId, before: { ...after, mergedInto: null }, after };
  });
  return [...unlogged, ...changes].map((change) => ({
    step: change.step,
    class: change.after.name,
    class_id: change.classId,
    merged_into_id: change.after.mergedInto,
    detail: describeClassChange(change, (classId) => nameAt(classId, change.step)),
  }));
}

function packLines(db: Database, datasetId: number): Line[] {
  return sentPacks(db, datasetId).map(({ step, title, blind, cases }) => ({
    step,
    detail: `"${title}": ${counted(cases.length, 'case')}, ${blind ? 'blind' : 'with our labels'}`,
  }));
}

export function auditTrail(db: Database, datasetId: number): Cell[][] {
  const readerName = readerNames(db);
  const byStep = groupBy(
    [classLines, packLines, caseLines].flatMap((linesOf) => linesOf(db, datasetId)),
    ({ step }) => step,
  );
  const undated = (byStep.get(0) ?? []).map((line): Line => ({ ...line, action: STEP_TITLES.classes }));
  const lines = loggedSteps(db, datasetId).flatMap(({ id, kind, time, actorId }) => {
    const by = actorId === null && kind !== 'source' ? null : readerName(actorId);
    const own = byStep.get(id) ?? (kind === 'source' ? [] : [{ step: id }]);
    return own.map((line): Line => ({ ...line, time, by, action: STEP_TITLES[kind] }));
  });
  return [
    [...HEADINGS],
    ...[...undated, ...lines].map((line) => HEADINGS.map((heading) => line[heading] ?? null)),
  ];
}
