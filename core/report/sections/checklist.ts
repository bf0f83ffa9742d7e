import { groupBy } from '../../group-by';
import { paragraph, table, type Blocks, type Printed, type Text } from '../document';
import { cite } from '../references';
import { DETAILS, type AuthorContext, type DetailName } from '../study-details';

/** D applies to developing a model, E to evaluating one. */
type Scope = 'D' | 'E' | 'DE';

/**
 * Where an item is answered: in the author's details, under one of the report's headings, or only in the paper.
 * One with `otherwise` needs a block that `meets` it, as a heading may stand over something else.
 */
type Place = {
  readonly detail?: DetailName;
  readonly headings?: readonly string[];
  readonly otherwise?: string;
};
const by = (detail: DetailName, ...headings: string[]): Place => ({ detail, headings });
const under = (...headings: string[]): Place => ({ headings });
const shownOr = (otherwise: string): Place => ({ otherwise });
const PAPER: Place = {};

/** The 52 items of TRIPOD+AI, in our own words. */
const ITEMS: readonly (readonly [item: string, scope: Scope, asks: string, place: Place])[] = [
  ['1', 'DE', 'A title that names the kind of study, the population and the outcome', PAPER],
  ['2', 'DE', 'An abstract that follows the checklist for abstracts', PAPER],
  ['3a', 'DE', 'The clinical context, the reason for the study, and existing models', by('background')],
  ['3b', 'DE', 'Whom the model is for, its place in care, and who would use it', by('background')],
  ['3c', 'DE', 'Known inequalities in health between groups', by('background')],
  ['4', 'DE', 'The aims, and whether a model is developed, evaluated or both', by('objectives')],
  ['5a', 'DE', 'Each source of data, why it was used, and how typical it is', by('sources')],
  ['5b', 'DE', 'When cases were collected, and when follow-up ended', by('sources')],
  ['6a', 'DE', 'The setting, with the number and places of the centres', by('setting')],
  ['6b', 'DE', 'Who was eligible', by('eligibility')],
  ['6c', 'DE', 'Treatments, and how the analysis dealt with them', by('eligibility')],
  [
    '7',
    'DE',
    'Preparation and quality checks, and whether all groups had the same',
    by('preparation', 'Images', 'Preparation'),
  ],
  ['8a', 'DE', 'The outcome, its time horizon, and how, when and why it was assessed', by('outcome')],
  [
    '8b',
    'DE',
    'Who judged a subjective outcome, and their qualifications',
    by('outcome', 'Labels and readers'),
  ],
  ['8c', 'DE', 'Blinding of those who judged the outcome', by('outcome')],
  ['9a', 'D', 'How the candidate predictors were chosen', by('predictors')],
  ['9b', 'DE', 'Each predictor, how and when it was measured, and any blinding', by('predictors')],
  ['9c', 'DE', 'Who judged subjective predictors, and their qualifications', by('predictors')],
  ['10', 'DE', 'How the size of the study came about, and why it is enough', by('sampleSize')],
  [
    '11',
    'DE',
    'What was done about missing values, and why any data were left out',
    under('Preparation', 'Cases'),
  ],
  [
    '12a',
    'D',
    'How the cases were divided between development and evaluation',
    shownOr('how the test cases were chosen'),
  ],
  ['12b', 'D', 'How predictors were scaled or transformed', under('Preparation')],
  [
    '12c',
    'D',
    'The kind of model, how it was built and tuned, and internal validation',
    under('Feature selection', 'Learner', 'Validation'),
  ],
  ['12d', 'DE', 'How differences between centres were handled and measured', under('Sites')],
  ['12e', 'DE', 'The measures and plots by which models were judged and compared', under('Statistics')],
  ['12f', 'E', 'Any updating or recalibration that the evaluation led to', under('Prediction')],
  ['12g', 'E', 'How the predictions were calculated', under('Prediction')],
  [
    '13',
    'DE',
    'Any handling of class imbalance, and recalibration after it',
    under('Learner', 'Risks and thresholds', 'Prediction'),
  ],
  ['14', 'DE', 'What was done about fairness, and why', by('fairness')],
  ['15', 'D', 'What the model puts out, and how its thresholds were set', under('Risks and thresholds')],
  ['16', 'DE', 'How the evaluation data differ from the development data', by('differences')],
  ['17', 'DE', 'Ethical approval, and consent or its waiver', by('ethics')],
  ['18a', 'DE', 'Funding, and the part that funders played', by('funding')],
  ['18b', 'DE', 'Conflicts of interest', by('conflicts')],
  ['18c', 'DE', 'Where the protocol is, or that there is none', by('protocol')],
  ['18d', 'DE', 'The registration, or that there is none', by('protocol')],
  ['18e', 'DE', 'Whether the data can be had', by('sharing')],
  ['18f', 'DE', 'Whether the analysis code can be had', by('sharing', 'Settings')],
  ['19', 'DE', 'How patients and the public were involved, if at all', by('involvement')],
  ['20a', 'DE', 'The flow of cases, with and without the outcome', under('Cases')],
  ['20b', 'DE', 'The cases’ characteristics and missing values, overall and by source', under('Cases')],
  [
    '20c',
    'E',
    'The main predictors and the outcome, set beside the development data',
    shownOr('the outcome in the development data'),
  ],
  ['21', 'DE', 'The numbers of cases and events in each analysis', under('Cases')],
  [
    '22',
    'D',
    'The whole model, so that others can apply it, and any limits on its use',
    shownOr('where the model file can be had, as this model is no printed equation'),
  ],
  [
    '23a',
    'DE',
    'Performance with intervals, in the main subgroups too',
    shownOr('performance in subgroups, which were not examined'),
  ],
  ['23b', 'DE', 'How performance varied between centres, if that was examined', under('Sites')],
  ['24', 'E', 'The results of any updating of the model', under('Prediction')],
  ['25', 'DE', 'What the results mean, for fairness too, beside earlier work', PAPER],
  ['26', 'DE', 'Limitations, and their effect on bias, precision and reach', by('limitations')],
  ['27a', 'D', 'How poor or missing inputs should be handled in use', PAPER],
  ['27b', 'D', 'What users must do, and the skill that this needs', PAPER],
  ['27c', 'DE', 'The next steps for research', PAPER],
];

type Chapter = { readonly title: string; readonly blocks: readonly Printed[] };

/** For each item, the tables or headings of the blocks that meet it. */
function meetingPlaces(chapters: readonly Chapter[]) {
  const found = chapters.flatMap(({ title: heading, blocks }) =>
    blocks.flatMap((block) => {
      if (block.kind === 'heading') heading = block.text;
      return block.meets ? { item: block.meets, where: ('label' in block && block.label) || heading } : [];
    }),
  );
  return groupBy(found, ({ item }) => item);
}

/** It points only to what the `chapters` hold. */
export function checklist(scopes: Scope, chapters: readonly Chapter[], { details }: AuthorContext): Blocks {
  const present = new Set(
    chapters.flatMap(({ title, blocks }) => [
      title,
      ...blocks.flatMap((block) => (block.kind === 'heading' ? block.text : [])),
    ]),
  );
  const met = meetingPlaces(chapters);
  const answer = (item: string, scope: Scope, { detail, headings, otherwise }: Place): Text => {
    if (met.has(item)) return [...new Set(met.get(item)?.map(({ where }) => where))].join('; ');
    if (![...scope].some((one) => scopes.includes(one))) return 'Does not apply';
    if (otherwise) return [{ text: `For the manuscript: ${otherwise}`, style: 'unfilled' }];
    if (!headings) return [{ text: 'For the manuscript', style: 'unfilled' }];
    const found = headings.filter((heading) => present.has(heading));
    if (!detail) return found.join('; ') || 'Not examined';
    if (details?.[detail]) return [DETAILS[detail].title, ...found].join('; ');
    return [
      found.map((heading) => `${heading}; `).join(''),
      { text: `To fill in: ${DETAILS[detail].title}`, style: 'unfilled' },
    ];
  };
  return [
    paragraph(
      `The items have the statement’s numbers ${cite('Collins et al. 2024')}, in shorter words. A journal may ask for its own form.`,
      'What is still to fill in can be typed once in Consilium, under Export, Study details.',
    ),
    table(
      'Where each item is reported',
      ['Item', 'What it asks for', 'Where'],
      ITEMS.map(([item, scope, asks, place]) => [item, asks, answer(item, scope, place)]),
    ),
  ];
}
