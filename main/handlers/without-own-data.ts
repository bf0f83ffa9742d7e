import type { Channel } from '@core/contract';

type Area = Channel extends `${infer Name}/${string}` ? Name : never;
type Verb<Of extends Area, C = Channel> = C extends `${Of}/${infer Name}` ? Name : never;

/** These store nothing from a user's files. Any other channel, a new one too, is taken to. */
// prettier-ignore
const HARMLESS: { readonly [Of in Area]?: readonly Verb<Of>[] } = {
  imports: ['sample', 'preview'],
  updates: ['discard'],
  slides: ['get', 'isInPlace', 'regions', 'draw', 'setRemoved', 'exportScores'],
  images: ['plan', 'survey', 'stopped', 'discardStopped', 'list', 'get'],
  networks: ['status', 'provide', 'adopt'],
  datasets: ['list', 'get', 'columns', 'notes', 'summaries', 'cells', 'rename', 'rowsInView', 'correct',
    'changes', 'undo', 'check', 'questions', 'export', 'erasure', 'erase', 'delete'],
testSets: ['get', 'lock', 'unlock'],
  labels: ['counts', 'curve', 'readerState', 'setReader', 'queue', 'cases', 'profiles', 'search', 'lines', 'mark', 'note',
    'accept', 'revert', 'suggest', 'suggestMany'],
  map: ['layout', 'colourings', 'agreeToSuggestions', 'colours', 'like', 'mark'],
  classes: ['list', 'add', 'edit', 'merge', 'merged', 'separate', 'delete'],
  review: ['summary', 'runReaders', 'startBlind', 'finishBlind', 'stateBasis', 'export', 'previewImport'],
  packs: ['columns', 'sample', 'save', 'sent', 'received', 'previewReads'],
  experiments: ['check', 'followUp', 'importedPicked', 'setImportedPicked', 'dividingColumns', 'start', 'get', 'live',
    'cancel', 'resume', 'result', 'ids', 'subgroupColumns', 'subgroups'],
  studies: ['estimate', 'start', 'result'],
  history: ['list', 'edit', 'delete', 'restore', 'rerun', 'reproducibility', 'compare', 'exportSpec',
    'exportData'],
  models: ['list', 'get', 'rule', 'save', 'prepareExport', 'export', 'rename', 'delete', 'preview', 'validations', 'validation',
    'deleteValidation', 'predictions', 'exportPredictions'],
  cases: ['fields', 'entered', 'predicted', 'ofRun'],
  reports: ['save', 'saveValidation', 'saveRunCard', 'saveModelCard', 'details', 'setDetails', 'saveSheet'],
};

export function isWithoutOwnData(channel: Channel, input: unknown): boolean {
  if (channel === 'models/apply') return 'datasetId' in (input as { source: object }).source;
  const [area, verb] = channel.split('/');
  const verbs: readonly string[] = HARMLESS[area as Area] ?? [];
  return verbs.includes(verb);
}
