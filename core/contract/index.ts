import type { z } from 'zod';
import { appContract } from './app';
import { casesContract } from './cases';
import { datasetsContract } from './datasets';
import { experimentsContract } from './experiments';
import { imagesContract } from './images';
import { importsContract } from './imports';
import { labelsContract } from './labels';
import { mapContract } from './map';
import { modelsContract } from './models';
import { packsContract } from './packs';
import { reportsContract } from './reports';
import { reviewContract } from './review';
import { slidesContract } from './slides';

/** Everything that the page may ask of the main process. Both sides take their types from it. */
export const contract = {
  ...appContract,
  ...datasetsContract,
  ...importsContract,
  ...imagesContract,
  ...slidesContract,
  ...labelsContract,
  ...mapContract,
  ...reviewContract,
  ...packsContract,
  ...experimentsContract,
  ...modelsContract,
  ...casesContract,
  ...reportsContract,
};

export type Channel = keyof typeof contract;
export type Request<C extends Channel> = z.input<(typeof contract)[C]['input']>;
export type Reply<C extends Channel> = z.output<(typeof contract)[C]['output']>;

/** A request as its handler gets it, with the defaults filled in. */
export type Parsed<C extends Channel> = z.output<(typeof contract)[C]['input']>;

type Returned<C extends Channel> = Reply<C> extends undefined ? unknown : Reply<C> | Promise<Reply<C>>;

/** The handlers of the channels whose names begin with `Area`, or of all. */
export type Handlers<Area extends string = string> = {
  [C in Extract<Channel, `${Area}/${string}`>]: (input: Parsed<C>) => Returned<C>;
};
