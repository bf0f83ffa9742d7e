import type { Handlers, Parsed } from '@core/contract';
import { READS_EXTENSION } from '@core/labelling/packs/pack';
import { writeReads } from '@core/labelling/packs/pack-files';
import { datasetRecord } from '../store/datasets';
import { knownPassphrases, passphraseOf, receivedPack } from '../store/packs';
import { listReaders } from '../store/readers';
import { saveSheet } from '../workflows/exports';
import { finishBlindRead, startBlindRead } from '../workflows/labelling/blind-read';
import { planInTurns } from '../workflows/labelling/drafts';
import { importLabels, knownCases, planLabelImport, stateBasis } from '../workflows/labelling/label-import';
import { labelSheet } from '../workflows/labelling/label-sheets';
import { reviewSummary, runReaders } from '../workflows/labelling/provenance';
import { openPack, ownReads, readsToSend, signOutOfPacks } from '../workflows/packs/read-pack';
import { bringInReads, previewReads } from '../workflows/packs/return-reads';
import { columnsToOffer, listSentPacks, sampleCases, savePack } from '../workflows/packs/send-pack';
import type { Session } from '../workflows/session';

export function reviewHandlers(session: Session): Handlers<'review' | 'packs'> {
  const { db, pool, jobs, files } = session;
  signOutOfPacks(db);

  const packSource = (file: string) => ({ path: files.pathOf(file), known: knownPassphrases(db) });
  const readReads = (file: string) => pool.run('packs/readReads', packSource(file), { urgent: true });

  async function planned({ datasetId, file, choices, ...settings }: Parsed<'review/import'>) {
    const known = knownCases(db, datasetId);
    const labels = await jobs.run({ title: 'Reading labels' }, ({ signal }) =>
      pool.run('labelling/readFile', { path: files.pathOf(file), known, choices }, { signal, urgent: true }),
    );
    return planInTurns(db, () => planLabelImport(db, datasetId, labels, settings));
  }

  return {
    'review/summary': ({ datasetId }) => reviewSummary(db, datasetId),
    'review/runReaders': ({ experimentId }) => runReaders(db, experimentId),
    'review/startBlind': async (read) =>
      startBlindRead(db, read, await columnsToOffer(session, read.datasetId)),
    'review/finishBlind': () => finishBlindRead(db),
    'review/stateBasis': ({ datasetId, basis }) => stateBasis(db, datasetId, basis),
    'review/export': ({ datasetId, sheet, format, withIdentifiers }) =>
      saveSheet(session, `${datasetRecord(db, datasetId).name} ${sheet}`, format, () =>
        labelSheet(db, datasetId, sheet, withIdentifiers),
      ),
    'review/previewImport': async (request) => (await planned(request)).preview,
    'review/import': async (request) => importLabels(db, request.datasetId, await planned(request)),

    'packs/columns': ({ datasetId }) => columnsToOffer(session, datasetId),
    'packs/sample': ({ datasetId, among, count }) => sampleCases(db, datasetId, among, count),
    'packs/save': (order) => savePack(session, order),
    'packs/sent': ({ datasetId }) => listSentPacks(db, datasetId),

    'packs/open': ({ file, passphrase: typed }) =>
      jobs.run({ title: 'Opening a reading pack' }, async ({ signal }) => {
        const contents = await pool.run(
          'packs/read',
          { ...packSource(file), typed },
          { signal, urgent: true },
        );
        return contents && { datasetId: await openPack(db, contents, signal) };
      }),
    'packs/received': ({ datasetId }) => {
      const pack = receivedPack(db, datasetId);
      if (!pack) return null;
      const readers = listReaders(db).flatMap((reader) => {
        const reads = ownReads(db, datasetId, reader);
        return reads.length > 0
          ? { reader, read: reads.filter(({ state }) => state !== 'unlabelled').length }
          : [];
      });
      return { instructions: pack.instructions, cases: datasetRecord(db, datasetId).rows, readers };
    },
    'packs/saveReads': async ({ datasetId, reader }) => {
      const reads = readsToSend(db, datasetId, reader);
      const saved = await files.save(`${reads.title}, ${reader}`, READS_EXTENSION, () =>
        writeReads(reads, passphraseOf(db, reads.packId)),
      );
      if (saved) signOutOfPacks(db);
      return saved;
    },

    'packs/previewReads': async ({ file, ...choices }) => previewReads(db, await readReads(file), choices),
    'packs/bringIn': async ({ file, ...choices }) => bringInReads(db, await readReads(file), choices),
  };
}
