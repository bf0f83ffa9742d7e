import type { QueueName } from '@core/labelling/sources';

/** "chosen" is the list that the grid shows. */
export type WalkedQueue = Exclude<QueueName, 'sighted' | 'map'>;

const NONE_LEFT = 'No unlabelled case is left. Check the labels that you have, or run an experiment.';

/** What to say when a queue is empty. */
export const QUEUE_ENDS: Record<WalkedQueue, string> = {
  informative: NONE_LEFT,
  typical: NONE_LEFT,
  random: NONE_LEFT,
  unsure: 'No other case is marked as unsure.',
  suspect: 'No other label is contradicted by the models that did not see it.',
  overruled:
    "This queue holds the unlabelled cases on which advice overruled the SVM in this dataset's latest finished experiment. Run one with the semi-advised SVM to fill it.",
  adjudication: 'No other disagreement between readers is waiting. Second reads start under Review.',
  test: 'No unlabelled case is left in a locked test set. You can lock one on the dataset’s screen, under More.',
  second: 'Finish the blind read to see how far you and the first reader agree.',
  chosen: 'That was the last case of the grid’s list.',
  pack: 'Every case has been read. Save your reads, and send that file back.',
};

export const OFFERED_QUEUES = [
  'informative',
  'typical',
  'random',
  'unsure',
  'suspect',
  'overruled',
  'adjudication',
  'test',
] as const;

export const PACK_QUEUES = ['pack', 'unsure'] as const;
