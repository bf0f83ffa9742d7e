// Risk groups over the whole follow-up, and what the Methods say of an event by a time.
import { describeTime, plainTime } from '../../data/follow-up';
import type { OverTime } from '../../evaluation/over-time';
import { formatEstimate } from '../../evaluation/wording';
import type { TrainedModel } from '../../experiment/model/trained-model';
import { within } from '../../experiment/planning/horizon';
import type { Comparison } from '../../experiment/results/result';
import { capitalised, counted, formatCount, percent } from '../../wording';
import type { Ink, LineChart } from '../charts/chart';
import { figure, paragraph, placed, subsection, table, type Block, type Blocks } from '../document';
import { cite } from '../references';
import { formatMeasure } from './cells';

import type { Performance } from '../../evaluation/performance';

const GROUP_INKS: Record<string, Ink> = { 'Low risk': 0, 'Middle risk': 2, 'High risk': 1 };

function curvesChart({ groups, ticks, horizon, unit, competing }: OverTime): LineChart {
  const plain = plainTime(horizon, unit);
  const shown = (risk: number) => (competing > 0 ? risk : 1 - risk);
  const top = Math.max(...groups.flatMap(({ curve }) => curve.map(({ y }) => y)));
  return {
    kind: 'lines',
    title: competing > 0 ? 'Cumulative incidence by risk group' : 'Kaplan–Meier curves by risk group',
    help: `Patients are in thirds by the risk that they were given when held out. Beside each group is its observed risk${within({ horizon, unit })}.`,
    x: {
      title: capitalised(plain.unit ?? 'time'),
      min: 0,
      ticks: ticks.map((tick) => Number((tick / plain.size).toPrecision(6))),
    },
    y: {
      title: competing > 0 ? 'Had the event' : 'Free of the event',
      min: 0,
      max: competing > 0 ? Math.min(1, Math.ceil(10 * top + 0.5) / 10) : 1,
      percent: true,
    },
    series: groups.map(({ name, curve, atHorizon }) => ({
      name,
      detail: atHorizon === null ? undefined : percent(atHorizon),
      ink: GROUP_INKS[name],
      stepped: true,
      points: curve.map(({ x, y }) => ({ x: x / plain.size, y: shown(y) })),
    })),
  };
}

export function followUpSentence({ patients, censored, medianFollowUp, horizon, unit }: OverTime): string {
  const plain = plainTime(horizon, unit);
  const median =
    medianFollowUp === null
      ? 'Over half of the patients were followed until their event'
      : `The median follow-up was ${(medianFollowUp / plain.size).toFixed(1)}${plain.unit ? ` ${plain.unit}` : ''} (reverse Kaplan–Meier)`;
  return `${median}. Of ${counted(patients, 'patient')}, ${formatCount(censored)} ${censored === 1 ? 'was' : 'were'} censored before ${describeTime(horizon, unit)}.`;
}

export function overTimeBlocks(
  { overTime, comparators = [] }: Performance & { comparators?: readonly Comparison[] },
  inMain = true,
): Blocks {
  if (!overTime) return null;
  const { groups, ticks, horizon, unit } = overTime;
  const plain = plainTime(horizon, unit);
  const models = [{ title: 'This model', ...overTime }, ...comparators].filter(
    ({ concordance }) => concordance,
  );
  return [
    groups.length > 0 &&
      placed(
        inMain ? 'main' : undefined,
        figure(curvesChart(overTime)),
        table(
          'Numbers at risk',
          [capitalised(plain.unit ?? 'time'), ...ticks.map((tick) => formatMeasure(tick / plain.size))],
          groups.map(({ name, atRisk }) => [name, ...atRisk.map(formatCount)]),
          { figuresFrom: 1, note: followUpSentence(overTime) },
        ),
      ),
    table(
      'Harrell’s C',
      ['Model', 'C'],
      models.map(({ title, concordance }) => [title, formatEstimate(concordance ?? null, 'auc')]),
      {
        figuresFrom: 1,
        note: 'How often, of two patients, the one with the earlier event had the higher score, over all follow-up. 0.5 is chance.',
      },
    ),
  ];
}

export function outcomeMethods({ eventByTime, labelName }: TrainedModel, overTime?: OverTime): Block[] {
  if (!eventByTime) return [];
  const { time, since, event, competing, horizon, unit } = eventByTime;
  return subsection(
    'Outcome',
    paragraph(
      `The outcome was “${event}”${labelName ? ` in “${labelName}”` : ''}${within(eventByTime)}${plainTime(horizon, unit).size === 1 ? '' : ` (${formatMeasure(horizon)} ${unit})`}, timed ${since === null ? `by “${time}”` : `from “${since}” to the event or “${time}”`}.`,
      competing !== null && `“${competing}” was a competing event, and counted as not having the outcome.`,
      overTime && followUpSentence(overTime),
      `Patients who were censored sooner had no label. The others were weighted by the inverse of their Kaplan–Meier chance of not being censored ${cite('Uno et al. 2007')}, in every figure and, with weights from the training part alone, in fitting and calibration.`,
      'This assumes that censoring says nothing of a patient’s risk.',
    ),
  );
}
