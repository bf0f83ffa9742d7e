import type { Dataset } from '@core/data/dataset';
import { encode } from '@core/data/encoding';
import type { TrainedModel } from '@core/experiment/model/trained-model';
import { toSpreadsheet } from '@core/formats/write-table';
import { appliedPredictions, type Application } from '@core/models/application';
import { applyModel } from '@core/models/apply';
import { caseFreeModel, type CopySource } from '@core/models/case-free/copy';
import { explainCase } from '@core/models/explanation';
import { mismatchOf, type CaseMapping } from '@core/models/mapping';
import { readModelFile, type ModelFile } from '@core/models/model-file';
import { trainingTableOf } from '@core/models/new-cases';
import { holdsTestCases } from '@core/models/overlap';
import { scoreReasons } from '@core/models/reasons';
import { shareModel, type Sharing } from '@core/models/share';
import { predictionRows } from '@core/report/spreadsheets';
import { toCalculator } from '@core/report/writers/calculator';
import { previewOf } from '@core/tables/read-table';
import { encodeReport, type ReportSubject } from '../../codecs/report-file';
import { understandFile } from '../../files/table-file';
import type { TableSource } from './tables';

export const modelsOperations = {
  'models/read': ({ bytes }: { bytes: Uint8Array }) => readModelFile(bytes),

  'models/preview': async ({ model, path, options }: TableSource & { model: TrainedModel }) => {
    const alike = { ...options, like: trainingTableOf(model) };
    const reading = await understandFile(path, alike);
    // Encoding no rows is enough to name a column of the wrong type. One that is absent is asked about later.
    const { absent } = mismatchOf(model, reading.dataset);
    const present = model.pipeline.encoders.filter(({ name }) => !absent.includes(name));
    if (reading.questions.length === 0) encode(present, reading.dataset, []);
    return previewOf(reading, true);
  },

  'models/apply': (input: {
    model: TrainedModel;
    dataset: Dataset;
    mapping?: CaseMapping;
    key?: Uint8Array;
  }) => applyModel(input.model, input.dataset, input.mapping, input.key),
  'models/explain': (input: Parameters<typeof explainCase>) => explainCase(...input),
  'models/reasons': (input: Parameters<typeof scoreReasons>) => scoreReasons(...input),
  'models/holdsTestCases': (input: Parameters<typeof holdsTestCases>) => holdsTestCases(...input),

  'models/withoutCases': ({ model, ...source }: CopySource & { model: TrainedModel }) =>
    caseFreeModel(model, source),
  'models/share': ({ file, ...how }: Sharing & { file: ModelFile }) => shareModel(file, how),

  'models/predictionSheet': ({ application, format }: { application: Application; format: 'csv' | 'xlsx' }) =>
    toSpreadsheet(predictionRows(appliedPredictions(application), application.classes), format),
  'reports/calculator': ({ file, table }: { file: ModelFile; table?: Dataset }) => toCalculator(file, table),
  'reports/render': ({ subject, format }: { subject: ReportSubject; format: 'html' | 'docx' }) =>
    encodeReport(subject, format),
};
