import { z } from 'zod';
import type { Dataset } from '../data/dataset';
import { firstColours } from '../data/positive-class';
import type { Provenance } from '../labelling/provenance';
import type { RunReaders } from '../labelling/reader-accuracy';
import { countCodes } from '../numbers';
import type { ClassColours } from './charts/chart';

export const LONGEST_DETAIL = 5000;

/** What only the author knows. It is typed once for a dataset, and goes into each of its reports in this order. */
export const DETAILS = {
  background: {
    title: 'Background',
    prompt:
      'The clinical question, existing models, who would use this one and for whom, and known inequalities.',
  },
  objectives: { title: 'Objectives', prompt: 'What the study set out to do.' },
  sources: {
    title: 'Source of the data',
    prompt: 'Where the cases come from, why that source, and the dates.',
  },
  setting: { title: 'Setting', prompt: 'The kind of care, and how many centres took part and where.' },
  eligibility: { title: 'Participants', prompt: 'Who was eligible, and any treatment that they had.' },
  preparation: { title: 'Checks before import', prompt: 'Any cleaning or quality control of the data.' },
  outcome: {
    title: 'Outcome',
    prompt: 'Its definition and timing, who judged it, and what they could not see.',
  },
  predictors: {
    title: 'Predictors',
    prompt: 'Why these were collected, how and when, by whom, and what those people could not see.',
  },
  sampleSize: { title: 'Sample size', prompt: 'How the number of cases came about, and why it is enough.' },
  fairness: { title: 'Fairness', prompt: 'What was done so that the model serves all groups alike.' },
  differences: {
    title: 'Development and test cases',
    prompt: 'How they differ in setting, eligibility, outcome or predictors.',
  },
  limitations: {
    title: 'Effect of the limitations',
    prompt: 'What the study’s limits do to bias, precision and reach.',
  },
  ethics: { title: 'Ethics', prompt: 'The approving body, and consent or its waiver.' },
  funding: { title: 'Funding', prompt: 'Who paid, and what part they played.' },
  conflicts: { title: 'Conflicts of interest', prompt: 'Those of every author, or that there are none.' },
  protocol: { title: 'Protocol and registration', prompt: 'Where each can be found, or that there is none.' },
  sharing: { title: 'Sharing', prompt: 'How others can get the data, the code and the model file.' },
  involvement: {
    title: 'Patient and public involvement',
    prompt: 'Any involvement, or that there was none.',
  },
} as const;

export type DetailName = keyof typeof DETAILS;
export const DETAIL_NAMES = Object.keys(DETAILS) as DetailName[];

export const studyDetails = z.partialRecord(z.enum(DETAIL_NAMES), z.string().trim().max(LONGEST_DETAIL));
export type StudyDetails = z.infer<typeof studyDetails>;

/** A part that is left out is marked as unfilled. */
export interface AuthorContext {
  readonly title: string;
  readonly details?: StudyDetails;
  readonly note?: string;
}

/** What an experiment's report says that its result does not hold. */
export interface ReportContext extends AuthorContext {
  readonly datasetName: string;
  /** The cases and labels exactly as the experiment saw them. */
  readonly dataset: Dataset;
  readonly colours?: ClassColours;
  readonly provenance?: Provenance;
  /** The readers' calls, to set beside the model's. */
  readonly readers?: RunReaders;
  /** How often the run's locked test set has been scored by now. */
  readonly testLooks?: number;
}

/** Outside a workspace, classes have the colours that an import would give them. */
export function coloursOf({ colours, dataset }: ReportContext): ClassColours {
  const { classes, labels } = dataset;
  const first = firstColours(classes, countCodes(labels, classes.length), dataset);
  return colours ?? classes.map((name, c) => ({ name, colour: first[c] }));
}
