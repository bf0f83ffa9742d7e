import type { Handlers } from '@core/contract';
import type { packsContract } from '@core/contract/packs';
import { READS_EXTENSION } from '@core/labelling/packs/pack';
import { writeReads } from '@core/labelling/packs/pack-files';
import { datasetRecord } from '../store/datasets';
import { receivedPack } from '../store/packs';
import { listReaders } from '../store/readers';
import { openPack, ownReads, readsToSend } from '../workflows/packs/read-pack';
import { bringInReads, previewReads } from '../workflows/packs/return-reads';
import { listSentPacks, offeredColumns, sampleCases, savePack } from '../workflows/packs/send-pack';
import type { Session } from '../workflows/session';

export function packsHandlers(session: Session): Handlers<typeof packsContract> {
  const { db, pool, jobs, files } = session;
  const readReads = (file: string) =>
    pool.run('packs/readReads', { path: files.pathOf(file) }, { urgent: true });

  return {
    'packs/columns': ({ datasetId }) => offeredColumns(db, datasetId),
    'packs/sample': ({ datasetId, among, count }) => sampleCases(db, datasetId, among, count),
    'packs/save': (order) => savePack(session, order),
    'packs/sent': ({ datasetId }) => listSentPacks(db, datasetId),

    'packs/open': ({ file }) =>
      jobs.run({ title: 'Opening a reading pack' }, async ({ signal }) => {
        const contents = await pool.run('packs/read', { path: files.pathOf(file) }, { signal, urgent: true });
        return { datasetId: await openPack(db, contents, signal) };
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
    'packs/saveReads': ({ datasetId, reader }) => {
      const reads = readsToSend(db, datasetId, reader);
      return files.save(`${reads.title}, ${reader}`, READS_EXTENSION, () => writeReads(reads));
    },

    'packs/previewReads': async ({ datasetId, file, adopt }) =>
      previewReads(db, datasetId, await readReads(file), adopt),
    'packs/bringIn': async ({ datasetId, file, adopt }) =>
      bringInReads(db, datasetId, await readReads(file), adopt),
  };
}
