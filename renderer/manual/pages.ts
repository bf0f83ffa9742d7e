import { marked, type Token } from 'marked';

const SOURCES = import.meta.glob<string>('../../docs/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
/** The pages for clinicians, in order. The others are for engineers. */
const NAMES = [
  'walkthrough',
  'questions',
  'data-formats',
  'image-features',
  'networks',
  'updating',
  'labelling',
  'queues',
  'presets',
  'validation',
  'prognosis',
  'studies',
  'history-and-models',
  'reports',
  'workspace',
  'privacy',
  'learners',
  'selection',
];

export interface ManualPage {
  /** Its file's name, without the ending. */
  readonly name: string;
  readonly title: string;
  readonly source: string;
}

export const PAGES = NAMES.map((name): ManualPage => {
  const source = SOURCES[`../../docs/${name}.md`];
  return { name, title: /^# (.*)/.exec(source)?.[1] ?? name, source };
});

/** Without the title, which the screen writes. */
export const tokensOf = ({ source }: ManualPage): Token[] => marked.lexer(source.replace(/^# .*/, ''));
