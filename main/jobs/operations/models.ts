import type { Dataset } from '@core/data/dataset';
import { applyModel } from '@core/models/apply';
import type { TrainedModel } from '@core/models/model';
import { readModelFile } from '@core/models/model-file';

export const modelsOperations = {
  'models/read': ({ bytes }: { bytes: Uint8Array }) => readModelFile(bytes),

  'models/apply': ({ model, dataset }: { model: TrainedModel; dataset: Dataset }) =>
    applyModel(model, dataset),
};
