import type { Dataset } from '@core/data/dataset';
import { buildQueue } from '@core/labelling/queues';
import { suggestLabels } from '@core/labelling/suggestions';

export const labellingOperations = {
  'labelling/queue': buildQueue,

  'labelling/suggest': ({ dataset, rows }: { dataset: Dataset; rows: readonly number[] }) =>
    suggestLabels(dataset, rows),
};
