import type { Dataset } from '../data/dataset';
import { firstColours } from '../data/positive-class';
import type { Provenance } from '../labelling/provenance';
import type { NamedRead } from '../labelling/reader-accuracy';
import { countCodes } from '../numbers';
import type { ClassColours } from './charts/chart';
import type { StudyDetails } from './study-details';

/** A part that is left out is marked as unfilled. */
export interface AuthorContext {
  readonly title: string;
  readonly details?: StudyDetails;
}

/** What an experiment's report says that its result does not hold. */
export interface ReportContext extends AuthorContext {
  readonly datasetName: string;
  /** The cases and labels exactly as the experiment saw them. */
  readonly dataset: Dataset;
  readonly note?: string;
  readonly colours?: ClassColours;
  readonly provenance?: Provenance;
  /** The readers' calls, to set beside the model's. */
  readonly readers?: { readonly reads: readonly NamedRead[]; readonly mergedSince: boolean };
}

/** Outside a workspace, classes have the colours that an import would give them. */
export function coloursOf({ colours, dataset: { classes, labels } }: ReportContext): ClassColours {
  const first = firstColours(classes, countCodes(labels, classes.length));
  return colours ?? classes.map((name, c) => ({ name, colour: first[c] }));
}
