import { slideOperations } from '../show-slide';
import { experimentsOperations } from './experiments';
import { imagesOperations } from './images';
import { labellingOperations } from './labelling';
import { modelsOperations } from './models';
import { tablesOperations } from './tables';

/** The work that a worker can do, by name. Inputs, progress and outputs are plain, cloneable data. */
export const operations = {
  ...experimentsOperations,
  ...tablesOperations,
  ...imagesOperations,
  ...slideOperations,
  ...labellingOperations,
  ...modelsOperations,
};

type Operations = typeof operations;
export type OperationName = keyof Operations;
export type InputOf<Name extends OperationName> = Parameters<Operations[Name]>[0];
export type OutputOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]>>;
export type ProgressOf<Name extends OperationName> = Operations[Name] extends (
  input: never,
  report: (progress: infer Progress) => void,
) => unknown
  ? Progress
  : never;
