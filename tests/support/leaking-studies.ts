// Tables with no signal and one planted leak, as CSV under headings that say nothing of it.
import { openQuestions } from '@core/evidence/questions';
import { range } from '@core/numbers';
import { createRandom, normal, randomIndex, shuffled } from '@core/random';
import { understandTable } from '@core/tables/read-table';
import { headlineOf } from './simulated-studies';

const ALPHABETS = [
  'aeiourstnlmk',
  'äöüeinrstchg',
  'éèçaoiunrstl',
  'аеиоурстнлмк',
  'αεηιορστνλμκ',
  '患者值数结果组号',
];

function drawing(seed, kind) {
  const random = createRandom(seed, 'leak', kind);
  const pick = (items) => items[randomIndex(random, items.length)];
  const between = (low, high) => low + random() * (high - low);
  const alphabet = [...pick(ALPHABETS)];
  const word = () =>
    range(5 + randomIndex(random, 4))
      .map(() => pick(alphabet))
      .join('');
  return { random, pick, between, word };
}

/** Rows of one patient share their label, and `likeness` of each feature's variance. */
function cohort({ random, between }, rows, { each = 1, likeness = 1 } = {}) {
  const prevalence = between(0.2, 0.5);
  const patients = Math.ceil(rows / each);
  const ill = shuffled(range(patients), random).map((place) => place < prevalence * patients);
  const patientOf = range(rows).map((row) => Math.floor(row / each));
  const features = range(Math.round(between(5, 25))).map(() => {
    const [centre, spread] = [between(20, 150), between(2, 15)];
    const own = range(patients).map(() => normal(random));
    const value = (patient) => Math.sqrt(likeness) * own[patient] + Math.sqrt(1 - likeness) * normal(random);
    return patientOf.map((patient) => (centre + spread * value(patient)).toFixed(1));
  });
  return { patientOf, ill: patientOf.map((patient) => ill[patient]), features };
}

function visits(draw, rows) {
  return cohort(draw, rows, { each: draw.pick([2, 3, 4, 5]), likeness: draw.between(0.5, 0.95) });
}

function patientCodes({ random, pick, word }, { patientOf }) {
  const prefix = word().slice(0, 2);
  const code = pick([
    (patient) => patient + 1,
    (patient) => `${prefix}-${String(patient + 1).padStart(4, '0')}`,
    () => 100_000 + randomIndex(random, 899_999),
    () => `${word()} ${word()}`,
  ]);
  const codes = range(patientOf.length).map((patient) => code(patient));
  return patientOf.map((patient) => codes[patient]);
}

/** A column that follows the label, but for a share of slips. */
function afterTheOutcome(draw, rows, cellOf) {
  const study = cohort(draw, rows);
  const slips = draw.between(0, 0.08);
  return { ...study, leak: study.ill.map((ill) => cellOf(ill !== draw.random() < slips)) };
}

export const LEAKS = {
  'a patient code'(draw, rows) {
    const study = visits(draw, rows);
    return { ...study, leak: patientCodes(draw, study) };
  },
  'a patient on their first row only'(draw, rows) {
    const study = visits(draw, rows);
    const asAbove = draw.pick(['', '', '〃', 'idem']);
    const leak = patientCodes(draw, study).map((code, row, codes) =>
      code === codes[row - 1] ? asAbove : code,
    );
    return { ...study, leak, inOrder: true };
  },
  'a patient at the start of a file name'(draw, rows) {
    const study = visits(draw, rows);
    const [stem, mark] = [draw.word(), draw.pick(['_', '-', ' '])];
    return { ...study, leak: study.patientOf.map((patient, row) => `${stem}${patient}${mark}${row}.jpg`) };
  },

  'a centre and a number within it'(draw, rows) {
    const study = visits(draw, rows);
    const centres = range(draw.pick([2, 3, 5])).map(() => draw.word());
    const first = [
      (patient) => centres[patient % centres.length],
      (patient) => 1 + Math.floor(patient / centres.length),
    ];
    return { ...study, first: first.map((cellOf) => study.patientOf.map(cellOf)) };
  },
  'treatments that only some of one class get'(draw, rows) {
    const study = cohort(draw, rows);
    const share = draw.between(0.5, 0.9);
    return {
      ...study,
      first: range(draw.pick([1, 2, 3])).map(() =>
        study.ill.map((ill) => Number(ill && draw.random() < share)),
      ),
    };
  },
  'rows entered twice'(draw, rows) {
    const study = cohort(draw, rows, { each: 2 });
    const again = draw.pick([(cell) => Math.round(cell), (cell, j) => (j === 0 ? Number(cell) + 1 : cell)]);
    const features = study.features.map((cells, j) =>
      cells.map((cell, row) => (row % 2 ? again(cell, j) : cell)),
    );
    return { ...study, features };
  },
  'a category that follows the outcome'(draw, rows) {
    const levels = [0, 1].map(() => range(draw.pick([1, 2, 3])).map(() => draw.word()));
    return afterTheOutcome(draw, rows, (ill) => draw.pick(levels[Number(ill)]));
  },
  'a number that follows the outcome'(draw, rows) {
    const study = cohort(draw, rows);
    const gap = draw.between(3, 8);
    return { ...study, leak: study.ill.map((ill) => normal(draw.random, 20 + gap * ill).toFixed(2)) };
  },
  'a test done in one class': (draw, rows) =>
    afterTheOutcome(draw, rows, (ill) => (ill ? normal(draw.random, 80, 20).toFixed(0) : '')),
  'a code for missing in one class'(draw, rows) {
    const [code, share] = [draw.pick([999, -99, 9999]), draw.between(0.4, 1)];
    const cellOf = (ill) => (ill && draw.random() < share ? code : normal(draw.random, 60, 10).toFixed(0));
    return afterTheOutcome(draw, rows, cellOf);
  },
  'follow-up time'(draw, rows) {
    const study = cohort(draw, rows);
    const [end, earliest] = [draw.pick([60, 120, 1825]), draw.between(0, 0.6)];
    const share = (ill) => (ill ? draw.random() * draw.random() : draw.between(earliest, 1));
    return { ...study, leak: study.ill.map((ill) => Math.ceil(end * share(ill))) };
  },
  'record numbers given class by class'(draw, rows) {
    const study = cohort(draw, rows);
    const next = [1000, 1000 + rows];
    return { ...study, leak: study.ill.map((ill) => (next[Number(ill)] += draw.pick([1, 1, 2]))) };
  },
};

/** A table with no leak either, which should meet no question. */
export const CLEAN = 'none';
/** Visits with nothing that names their patient look like true clusters. */
export const UNNAMED_VISITS = 'visits with nothing that names the patient';

export function leakingStudy(kind, seed, mostRows = 2000) {
  const draw = drawing(seed, kind);
  const rows = Math.round(40 * (mostRows / 40) ** draw.random());
  const {
    features,
    leak,
    ill,
    inOrder,
    first = [],
  } = { ...LEAKS, [CLEAN]: cohort, [UNNAMED_VISITS]: visits }[kind](draw, rows);
  const classes = draw.pick([
    [0, 1],
    [draw.word(), draw.word()],
  ]);
  const columns = [
    ...first,
    ...shuffled(leak ? [leak, ...features] : features, draw.random),
    ill.map((is) => classes[Number(is)]),
  ];
  const headings = columns.map(() => draw.word());
  const order = inOrder || draw.random() < 0.5 ? range(rows) : shuffled(range(rows), draw.random);
  const lines = [headings, ...order.map((row) => columns.map((cells) => cells[row]))];
  return { rows, text: lines.map((cells) => cells.join()).join('\n'), label: headings.at(-1) };
}

/** How a study ends when it is read with default settings, and then run with these. */
export async function endingOf({ text, label }, settings) {
  const { dataset, questions } = await understandTable(new TextEncoder().encode(text), 'study.csv', {
    label,
  });
  if (questions.length > 0 || openQuestions(dataset).length > 0) return { ending: 'question' };
  const { auc } = headlineOf(dataset, settings);
  return { ending: auc.low <= 0.5 ? 'chance' : 'misled', auc: auc.value };
}
