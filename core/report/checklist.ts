import { section, table, unfilled, type Markup } from './markup';

/** The topics of TRIPOD+AI (Collins et al. 2024): where the report covers each, and what only the author knows. */
const TOPICS: readonly [topic: string, covered: string, needed: string][] = [
  ['Background and objectives', '', 'The clinical context, intended use and users, and the aim.'],
  ['Data sources', 'See Data and labels.', 'Where and when the data were collected.'],
  ['Participants', 'See Data and labels.', 'Setting, eligibility, treatments and demographics.'],
  ['Data preparation', 'See Methods.', 'Any cleaning done before import.'],
  ['Outcome', 'See Data and labels.', 'Its definition and timing, and whether assessors were blinded.'],
  ['Predictors', 'See Features.', 'How and when they were measured, and any blinding.'],
  ['Sample size', 'See Data and labels.', 'Why this number of cases is enough.'],
  ['Missing data', 'See Data and labels, and Methods.', ''],
  ['Analytical methods, class imbalance', 'See Methods.', ''],
  ['Model output and thresholds', 'See Methods, and Performance.', ''],
  ['Fairness', '', 'Performance in the relevant sociodemographic groups.'],
  ['Model specification', 'See Features, and Reproducibility.', 'Where the model file can be had.'],
  ['Model performance', 'See Performance.', ''],
  ['Ethical approval', '', 'The approving body, and consent or its waiver.'],
  [
    'Open science',
    '',
    'Funding, conflicts of interest, protocol, registration, and sharing of data and code.',
  ],
  ['Patient and public involvement', '', 'Any involvement, or that there was none.'],
  ['Interpretation and usability', 'See Limitations.', 'What the results mean for care, and the next steps.'],
];

export function checklistSection(): Markup {
  return section(
    'TRIPOD+AI topics',
    table(
      'What only the author can supply is marked as unfilled',
      ['Topic', 'In this report', 'For the author'],
      TOPICS.map(([topic, covered, needed]) => [topic, covered, needed && unfilled(needed)]),
    ),
  );
}
