import type { Saved } from '@core/contract/channel';
import type { CardFormat, ReportFormat } from '@core/contract/reports';
import type { Dataset } from '@core/data/dataset';
import { tileTableText } from '@core/folders/tile-table';
import { csvLine, csvStart, type Cell } from '@core/formats/csv';
import { checkSheetSize } from '@core/formats/export-notes';
import type { ModelFile } from '@core/models/model-file';
import type { ReportSubject } from '../codecs/report-file';
import { inTurns } from '../files/turns';
import type { InputOf, OperationName, OutputOf } from '../jobs/operations';
import { loadStudyDetails } from '../store/dataset-notes';
import { tableOf } from '../store/datasets';
import { experimentRecord, frozenSnapshot, loadSnapshot, snapshotClasses } from '../store/experiments';
import { loadModel, loadValidation, modelInfo, validationDatasets, validationInfo } from '../store/models';
import { freezeRegions, labelTiles } from '../store/slide-regions';
import { withTiles } from '../store/slides';
import { countScorings } from '../store/test-locks';
import { openResult, openStudyResult } from './experiments/history';
import { runReaders } from './labelling/provenance';
import type { Session } from './session';

async function experimentSubject(session: Session, experimentId: number): Promise<ReportSubject> {
  const { db } = session;
  const { kind, name, datasetId, datasetName, note } = experimentRecord(db, experimentId);
  const snapshot = frozenSnapshot(db, experimentId);
  const { provenance } = snapshot;

  const context = {
    title: name,
    datasetName,
    note,
    provenance,
    dataset: { ...loadSnapshot(db, experimentId), tiles: undefined },
    details: loadStudyDetails(db, datasetId),
    readers: kind === 'run' ? runReaders(db, experimentId) : undefined,
    colours: snapshotClasses(db, snapshot),
    testLooks: provenance.locked && countScorings(db, datasetId, provenance.locked.rows),
  };
  if (kind === 'run') return { kind, context, result: await openResult(session, experimentId) };
  return { kind, context, result: await openStudyResult(session, experimentId), locked: provenance.locked };
}

/** The author's details are those of its own cases' dataset if any were typed there, and otherwise those of the model's. */
function validationSubject({ db }: Session, validationId: number, title: string): ReportSubject {
  const { modelId, sourceName } = validationInfo(db, validationId);
  const { name, classes, datasetName } = modelInfo(db, modelId);
  const { own, training } = validationDatasets(db, validationId);
  const described = [own, training].find(
    (id) => id !== null && Object.values(loadStudyDetails(db, id)).some(Boolean),
  );
  return {
    kind: 'validation',
    application: loadValidation(db, validationId),
    file: { ...loadModel(db, modelId), name },
    sourceName,
    colours: classes,
    trainedOn: training === null ? undefined : tableOf(db, training),
    detailsOf: described && described !== own ? (datasetName ?? undefined) : undefined,
    context: { title, details: described ? loadStudyDetails(db, described) : {} },
  };
}

/** The subject is gathered only once the user has said where the report goes. */
function saveReport(
  { pool, jobs, files, printPdf }: Session,
  name: string,
  format: ReportFormat,
  gather: () => ReportSubject | Promise<ReportSubject>,
): Promise<Saved> {
  return files.save(`${name} report`, format, () =>
    jobs.run({ title: 'Writing the report' }, async ({ signal }) => {
      const input = { subject: await gather(), format: format === 'pdf' ? ('html' as const) : format };
      const file = await pool.run('reports/render', input, { signal, urgent: true });
      return format === 'pdf' ? printPdf(new TextDecoder().decode(file), signal) : file;
    }),
  );
}

export function saveRunReport(session: Session, experimentId: number, format: ReportFormat) {
  const { name } = experimentRecord(session.db, experimentId);
  return saveReport(session, name, format, () => experimentSubject(session, experimentId));
}

export function saveValidationReport(session: Session, validationId: number, format: ReportFormat) {
  const { modelName, sourceName } = validationInfo(session.db, validationId);
  const title = `${modelName} on ${sourceName}`;
  return saveReport(session, title, format, () => validationSubject(session, validationId, title));
}

/** `experimentId` is the run that trained it, where that is still here. */
export function saveCard(
  { db, pool, jobs, files, printPdf }: Session,
  file: ModelFile,
  experimentId: number | null,
  format: CardFormat,
): Promise<Saved> {
  return files.save(`${file.name} card`, format, () =>
    jobs.run({ title: 'Writing the card' }, async ({ signal }) => {
      const table = experimentId === null ? undefined : loadSnapshot(db, experimentId);
      const page = await pool.run('reports/calculator', { file, table }, { signal, urgent: true });
      return format === 'pdf' ? printPdf(page, signal) : page;
    }),
  );
}

type WritesFile = {
  [Name in OperationName]: OutputOf<Name> extends Uint8Array ? Name : never;
}[OperationName];

/** Asks where to save, and only then gathers the `input` and has a worker make the file. */
export function saveFromWorker<Name extends WritesFile>(
  { files, jobs, pool }: Session,
  name: string,
  extension: string,
  operation: Name,
  input: () => InputOf<Name> | Promise<InputOf<Name>>,
): Promise<Saved> {
  return files.save(name, extension, () =>
    jobs.run(
      { title: `Exporting ${name}` },
      async ({ signal }) =>
        (await pool.run(operation, await input(), { signal, urgent: true })) as Uint8Array,
    ),
  );
}

const ROWS_IN_A_PART = 1000;

/** A sheet may have millions of rows, so they are taken in turns, and those of a CSV file are kept only as text. */
export function saveSheet(
  session: Session,
  name: string,
  format: 'csv' | 'xlsx',
  rows: () => Iterable<Cell[]> | Promise<Iterable<Cell[]>>,
): Promise<Saved> {
  if (format === 'xlsx')
    return saveFromWorker(session, name, format, 'formats/writeRows', async () => {
      const taken: Cell[][] = [];
      await inTurns(await rows(), (cells) => checkSheetSize(taken.push(cells), cells.length));
      return { rows: taken, format };
    });
  return session.files.save(name, format, async function* () {
    const [parts, lines]: string[][] = [[], []];
    let start = '';
    function endPart(): void {
      start ||= csvStart(lines);
      parts.push(lines.splice(0).join(''));
    }
    await session.jobs.run({ title: `Exporting ${name}` }, async ({ signal }) =>
      inTurns(await rows(), (cells) => {
        signal.throwIfAborted();
        if (lines.push(csvLine(cells)) === ROWS_IN_A_PART) endPart();
      }),
    );
    endPart();
    yield* [start, ...parts];
  });
}

/** Written a slide at a time, as a cohort's table is a gigabyte. */
export function saveTiles(
  { db, files, jobs }: Session,
  datasetId: number,
  name: string,
  cases: () => Dataset,
) {
  return jobs.run({ title: `Exporting ${name}` }, ({ signal, progress }) =>
    files.save(`${name} tiles`, 'csv', async function* () {
      const dataset = withTiles(db, datasetId, cases());
      labelTiles(db, dataset, freezeRegions(db, datasetId));
      let written = 0;
      for (const text of tileTableText(dataset)) {
        signal.throwIfAborted();
        progress(written++ / dataset.rows);
        yield text;
      }
    }),
  );
}
