import { basename, join } from 'node:path';
import type { Handlers } from '@core/contract';
import type { importsContract } from '@core/contract/imports';
import { samples } from '@core/data/samples';
import type { Job } from '../jobs/board';
import { importTable } from '../workflows/datasets/create';
import { loadCurated } from '../workflows/datasets/curated';
import type { Session } from '../workflows/session';
import { updatesHandlers } from './updates';

export function importsHandlers(session: Session): Handlers<typeof importsContract> {
  const { db, pool, jobs, files, resources, changed } = session;
  let previewJob = 0;

  async function importing(name: string, work: (job: Job) => Promise<number>) {
    const datasetId = await jobs.run({ title: `Importing ${name}` }, work);
    changed('datasets', 'labels');
    return { datasetId };
  }

  return {
    ...updatesHandlers(session),

    'imports/sample': ({ sample }) => {
      const { file, title, credit, labelledShare } = samples[sample];
      const path = join(resources, 'samples', `${file}.csv`);
      return importing(title, (job) =>
        importTable(session, { name: title, source: credit, labelledShare }, { path, options: {} }, job),
      );
    },

    'imports/preview': ({ file, options, appendTo }) => {
      const path = files.pathOf(file);
      // Only the latest choices matter.
      jobs.cancel(previewJob);
      return jobs.run({ title: `Reading ${basename(path)}` }, ({ id, signal }) => {
        previewJob = id;
        const input = {
          path,
          options,
          earlier: appendTo === undefined ? undefined : loadCurated(db, appendTo).dataset,
        };
        return pool.run('formats/preview', input, { signal, urgent: true });
      });
    },

    'imports/table': ({ file, options, name }) => {
      const path = files.pathOf(file);
      return importing(basename(path), (job) =>
        importTable(session, { name, source: basename(path) }, { path, options }, job),
      );
    },
  };
}
