import { z } from 'zod';
import type { Block } from '../report/document';
import type { Metrics } from '../evaluation/metrics';
import { spreadsheetFormat } from '../formats/csv';
import type { Application, AppliedPrediction, PatientVerdict } from '../models/application';
import { caseMapping, type Mismatch } from '../models/mapping';
import type { ModelSummary } from '../models/summary';
import type { ImportPreview } from '../tables/read-table';
import {
  id,
  name,
  naming,
  nothing,
  ofDataset,
  ofExperiment,
  ofFile,
  returns,
  savedFile,
  tableFile,
} from './channel';
import { imageSource } from './images';

export const PREDICTIONS_PAGE = 200;

export interface ModelInfo extends Omit<ModelSummary, 'classes'> {
  readonly id: number;
  readonly name: string;
  readonly createdAt: string;
  /** Null for an imported model. */
  readonly datasetName: string | null;
  /** Null too once its run is deleted. */
  readonly experimentId: number | null;
  readonly classes: { name: string; colour: number }[];
}

export interface ValidationInfo {
  readonly id: number;
  readonly modelId: number;
  readonly modelName: string;
  readonly sourceName: string;
  readonly createdAt: string;
  /** How many were scored, and how many cautions it has. */
  readonly cases: number;
  readonly cautions: number;
  readonly metrics: Metrics;
}

/** The predictions stay in the main process, and are fetched a page at a time. */
export interface ApplicationInfo extends Omit<Application, 'predictions' | 'ofPatients' | 'notes'> {
  readonly verdicts: readonly PatientVerdict[];
  /** The id of a validation, which is kept. Mere predictions are not kept, and have a negative one. */
  readonly applicationId: number;
  readonly modelId: number;
  readonly sourceName: string;
  /** How many cases each view holds. */
  readonly counts: Record<PredictionView, number>;
  /** How many cases were given each class. */
  readonly predicted: number[];
}

export interface ExportPlan {
  /** What the case-free file holds and how closely it agrees or, if it is `refused`, why there is none. */
  readonly description: readonly string[];
  readonly refused: boolean;
  /** False for a model that was imported as a copy. */
  readonly hasExact: boolean;
}

const predictionView = z.enum(['all', 'unusual', 'wrong']);
export type PredictionView = z.infer<typeof predictionView>;

const caseSource = z.union([tableFile, imageSource, ofDataset]);
export type CaseSource = z.infer<typeof caseSource>;

const modelId = z.strictObject({ modelId: id });
const applicationId = z.strictObject({ applicationId: z.int() });
const stored = returns<{ modelId: number }>();

export const modelsContract = {
  'models/list': { input: nothing, output: returns<ModelInfo[]>() },
  'models/get': { input: modelId, output: returns<ModelInfo>() },
  /** Its cut-off, and its card or equation if it has one. */
  'models/rule': { input: modelId, output: returns<{ blocks: Block[]; isCard: boolean }>() },
  'models/save': { input: ofExperiment.extend({ name }), output: stored },
  'models/import': { input: ofFile, output: stored },
  /** Makes the file that `models/export` then writes, unless it is asked for the exact model. */
  'models/prepareExport': { input: modelId, output: returns<ExportPlan>() },
  'models/export': {
    input: modelId.extend({ withCases: z.boolean().default(false) }),
    output: savedFile,
  },
  'models/rename': { input: modelId.extend({ name }), output: returns() },
  'models/delete': { input: modelId, output: returns() },
  'models/preview': { input: modelId.extend(tableFile.shape), output: returns<ImportPreview>() },
  /** Without a `mapping`, cases whose columns or classes are not the model's give the mismatch, for the user to settle. */
  'models/apply': {
    /** `replaces` is a validation of the same cases, which this one corrects. */
    input: modelId.extend({ source: caseSource, mapping: caseMapping.optional(), replaces: id.optional() }),
    output: returns<ApplicationInfo | { mismatch: Mismatch }>(),
  },
  'models/validations': { input: modelId.partial(), output: returns<ValidationInfo[]>() },
  'models/validation': { input: applicationId, output: returns<ApplicationInfo>() },
  'models/deleteValidation': { input: applicationId, output: returns() },
  'models/predictions': {
    input: applicationId.extend({ view: predictionView, page: z.int().min(0) }),
    output: returns<AppliedPrediction[]>(),
  },
  'models/exportPredictions': {
    input: applicationId.extend({ format: spreadsheetFormat, ...naming }),
    output: savedFile,
  },
};
