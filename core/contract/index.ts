import type { z } from 'zod';
import { appContract } from './app';
import { datasetsContract } from './datasets';
import { experimentsContract } from './experiments';
import { historyContract } from './history';
import { imagesContract, networksContract } from './images';
import { importsContract } from './imports';
import { labelsContract } from './labels';
import { modelsContract } from './models';
import { packsContract } from './packs';
import { reportsContract } from './reports';
import { reviewContract } from './review';
import { testSetsContract } from './test-sets';

/** Everything that the page may ask of the main process. Both sides take their types from it. */
export const contract = {
  ...appContract,
  ...datasetsContract,
  ...importsContract,
  ...imagesContract,
  ...labelsContract,
  ...reviewContract,
  ...packsContract,
  ...testSetsContract,
  ...experimentsContract,
  ...historyContract,
  ...modelsContract,
  ...networksContract,
  ...reportsContract,
};

export type Channel = keyof typeof contract;
export type Request<C extends Channel> = z.input<(typeof contract)[C]['input']>;
export type Reply<C extends Channel> = z.output<(typeof contract)[C]['output']>;

type Returned<C extends Channel> = Reply<C> extends undefined ? unknown : Reply<C> | Promise<Reply<C>>;

/** The handlers of one area of the contract, or of all of it. */
export type Handlers<Area = typeof contract> = {
  [C in keyof Area & Channel]: (input: z.output<(typeof contract)[C]['input']>) => Returned<C>;
};
