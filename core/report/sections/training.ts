import { rowNumber } from '../../data/dataset';
import { describeFitted } from '../../experiment/fitting/training';
import { settingTitle } from '../../experiment/planning/spec';
import type { ExperimentResult } from '../../experiment/results/result';
import { learners } from '../../learners/registry';
import { counted, formatCount, percent } from '../../wording';
import type { ClassColours } from '../charts/chart';
import { adviceChart, searchCharts } from '../charts/training-charts';
import {
  choice,
  figure,
  figures,
  halves,
  paragraph,
  placed,
  table,
  type Blocks,
  type Sentences,
  type Text,
} from '../document';
import { classCell, formatMeasure, withDetail } from './cells';

type Training = ExperimentResult['final'];

const caseCell = (row: number): Text => [{ text: `Row ${rowNumber(row)}`, row }];

function whyNoAdvice({ graph, fellBack }: Training): Sentences {
  if (graph?.verdict === 'scattered')
    return 'One class lies scattered around the others, where neighbours give bad advice, so the SVM left the unlabelled cases out.';
  return (
    (fellBack || graph?.verdict === 'harm') &&
    'Inner validation did not favour the unlabelled cases here, so they were left out and no advice was given.'
  );
}

/** They name cases, so they are only for the screen. */
function overruledCases({ advice, graph }: Training, classAt: (label: number) => Text): Blocks {
  return placed(
    'screen',
    table(
      'Overruled cases',
      ['Case', 'Adviser', 'New label', 'Batch', 'Weight'],
      advice.flatMap(({ overridden }, batch) =>
        overridden.map(({ row, adviser, to, weight }) => [
          caseCell(row),
          caseCell(adviser),
          classAt(to),
          String(batch + 1),
          weight.toFixed(2),
        ]),
      ),
      {
        figuresFrom: 3,
        note: `Labelled cases that could advise, by batch: ${advice.map(({ advisers }) => advisers).join(', ')}.`,
      },
    ),
    graph?.verdict === 'advised' && [
      paragraph(
        `Each of ${counted(graph.cases, 'unlabelled case')} was advised by the cases most like it. They overruled the SVM on ${formatCount(graph.overridden.length)}.`,
      ),
      table(
        'Advice from neighbours',
        ['Case', 'The SVM said', 'Its neighbours said', 'Weight'],
        graph.overridden
          .toSorted((a, b) => b.weight - a.weight)
          .map(({ row, from, to, weight }) => [caseCell(row), classAt(from), classAt(to), weight.toFixed(2)]),
        { figuresFrom: 3 },
      ),
    ],
  );
}

export function trainingBlocks(
  { final, folds, design, classes }: ExperimentResult,
  colours: ClassColours,
): Blocks {
  const foldName = ({ fold, repeat }: (typeof folds)[number]) =>
    design.repeats > 1 ? `${fold} of repeat ${repeat}` : String(fold);
  const tuned = Object.keys(final.tuning ?? {});
  const option = (name: string, part: Training) => ({
    name,
    blocks: () => [
      paragraph(
        `${name}: ${describeFitted(part.fitted)}. It kept ${counted(part.selected.length, 'feature')}${part.evaluations > 0 ? ` after trying ${counted(part.evaluations, 'subset')}` : ''}.`,
      ),
      halves(figures(searchCharts(part.search))),
      part.advice.length > 0 ? figure(adviceChart(part)) : placed('screen', paragraph(whyNoAdvice(part))),
      overruledCases(part, (label) => classCell(classes[label], colours)),
    ],
  });
  return [
    choice('Training to show', [
      option('Final model', final),
      ...folds.map((fold) => option(`Fold ${foldName(fold)}`, fold)),
    ]),
    table(
      'Folds',
      [
        'Fold',
        'Fitted',
        'Unlabelled cases',
        'Features',
        ...tuned.map(settingTitle),
        'Held-out cases',
        'Balanced accuracy',
      ],
      folds.map((fold) => [
        foldName(fold),
        folds.some(({ fitted }) => fitted.learner !== final.fitted.learner)
          ? learners[fold.fitted.learner].title
          : '–',
        fold.unlabelled > 0 ? withDetail(formatCount(fold.unlabelled), fold.fellBack && 'left out') : '–',
        formatCount(fold.selected.length),
        ...tuned.map((name) => (fold.tuning?.[name] === undefined ? '–' : formatMeasure(fold.tuning[name]))),
        formatCount(fold.cases),
        fold.balancedAccuracy === null ? '–' : percent(fold.balancedAccuracy),
      ]),
      { figuresFrom: 2, note: 'Each fold chose its features and settings without its held-out cases.' },
    ),
  ];
}
