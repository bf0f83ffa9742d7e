/** The reading settings that a user can be pointed to. */
export type RemedySetting =
  | 'encoding'
  | 'sheet'
  | 'decimal'
  | 'header'
  | 'headerRow'
  | 'headerRows'
  | 'skipRows'
  | 'skipHidden'
  | 'valueLabels'
  | 'keepRows'
  | 'transpose'
  | 'label'
  | 'group'
  | 'feature'
  | 'categorical'
  | 'numeric'
  | 'ticks'
  | 'notTicks'
  | 'ignore'
  | 'missing'
  | 'notMissing'
  | 'missingIn'
  | 'notMissingIn'
  | 'multiply'
  | 'networkSize'
  | 'weights'
  | 'extractorVersion'
  | 'imageScale'
  | 'unlabelled'
  | 'allZero'
  | 'cutPoint'
  | 'fillDown'
  | 'notFillDown'
  | 'nameStart'
  | 'patientFrom'
  | 'oneRowEach'
  | 'time'
  | 'since'
  | 'eventTime'
  | 'horizon'
  | 'competing';

/** A way on, as data: the command line words it as a flag, and the app as a control. */
export interface Remedy {
  /** It follows "To", as in "name another". */
  readonly goal: string;
  readonly setting: RemedySetting;
  /** False turns the setting off. */
  readonly value?: string | false;
}

/** Something to tell the user. Its text stands by itself, as in a report, where there is nothing to set. */
export interface Notice {
  readonly text: string;
  readonly remedies?: readonly Remedy[];
}

export const notice = (text: string, ...remedies: Remedy[]): Notice => ({ text, remedies });

export const remedy = (goal: string, setting: RemedySetting, value?: Remedy['value']): Remedy => ({
  goal,
  setting,
  value,
});

export const textsOf = (notices: readonly Notice[]) => notices.map(({ text }) => text);

/** `how` says what to do for a remedy, as in "use --label". */
export function wordNotice({ text, remedies = [] }: Notice, how: (remedy: Remedy) => string): string {
  return [text, ...remedies.map((one) => `To ${one.goal}, ${how(one)}.`)].join(' ');
}
