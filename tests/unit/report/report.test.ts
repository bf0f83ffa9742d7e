import { strFromU8, unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { describe, expect, it } from 'vitest';
import { applyModel } from '@core/models/apply';
import { modelFileOf } from '@core/models/model-file';
import { textsOf } from '@core/notice';
import { RESEARCH_USE_NOTICE } from '@core/product';
import { plainText } from '@core/report/document';
import { runManuscript } from '@core/report/documents/run-manuscript';
import { validationManuscript } from '@core/report/documents/validation';
import { toHtml } from '@core/report/writers/html';
import { toWord } from '@core/report/writers/word';
import { datasetOfText, QUICK, runInProcess, syntheticCsv } from '../../support/experiment';

const TAG = '<img src=x onerror=alert(1)>';
const CLASSES = ['benign', `${TAG} & co`];

/** Every seventh `weak` is missing. */
const lines = syntheticCsv({ classes: CLASSES, rows: 140 })
  .trim()
  .replace('strong', `${TAG} size`)
  .split('\n')
  .map((line, i) => (i > 0 && i % 7 === 0 ? line.split(',').with(2, '') : line.split(',')));
const read = await datasetOfText(lines.map((cells) => cells.join(',')).join('\n'));
const dataset = { ...read, labels: read.labels.map((label, row) => (row >= 107 && row < 110 ? -2 : label)) };
const { result } = runInProcess(dataset, {
  ...QUICK,
  testWhere: 'site=north',
  baseline: ['weak'],
  positive: CLASSES[1],
});
const context = {
  title: `Trial ${TAG}\u0007`,
  datasetName: `">${TAG}`,
  dataset,
  note: `</w:t>${TAG}`,
  colours: [
    { name: CLASSES[0], colour: 7 },
    { name: CLASSES[1], colour: 9 },
  ],
  details: { ethics: `Approved by ${TAG}` },
  provenance: {
    labelSources: { basis: [], reader: [{ name: TAG, count: 107 }], queue: [] },
    exclusions: [{ reason: TAG, count: 2 }],
    agreement: [{ readers: TAG, kappa: { value: 0.71, low: 0.5, high: 0.9 }, cases: 40 }],
    cautions: [],
  },
};
const report = runManuscript(result, context);
const blocks = report.chapters.flatMap((section) => section.blocks);
const tableNamed = (start) => blocks.find((block) => block.caption?.startsWith(start));
const chartNamed = (start) => blocks.find((block) => block.chart?.title.startsWith(start)).chart;
const cellsOf = ({ header, rows }) => [header, ...rows].map((row) => row.map(plainText));

/** The text and the tables of well-formed XML. */
function readXml(xml, [table, row, cell]) {
  const found = { text: '', tables: [], tags: new Set() };
  let cells = null;
  const write = (text) => {
    found.text += text;
    if (cells) cells[cells.length - 1] += text;
  };
  const parser = new SaxesParser();
  parser.on('opentag', ({ name }) => {
    found.tags.add(name);
    if (name === table) found.tables.push([]);
    if (name === row) found.tables.at(-1).push([]);
    if (cell.test(name)) (cells = found.tables.at(-1).at(-1)).push('');
    if (name === 'w:br') write(' ');
  });
  parser.on('closetag', ({ name }) => cell.test(name) && (cells = null));
  parser.on('text', write);
  parser.write(xml).close();
  return found;
}

const page = toHtml(report);
const parts = unzipSync(await toWord(report, () => new Uint8Array(8)));
const formats = {
  HTML: readXml(/<main>[^]*<\/main>/.exec(page)[0].replace(/<col [^>]*>/g, ''), ['table', 'tr', /^t[hd]$/]),
  Word: readXml(strFromU8(parts['word/document.xml']), ['w:tbl', 'w:tr', /^w:tc$/]),
};

describe.each(Object.entries(formats))('the report as %s', (_, { text, tables, tags }) => {
  it('holds every table of the document, cell for cell', () => {
    expect(tables).toEqual(blocks.filter(({ kind }) => kind === 'table').map(cellsOf));
  });

  it('holds the figures of the stored result', () => {
    const [tested, crossValidated] = tables.filter(
      ([header, first]) => header[0] === 'Model' && first[0].startsWith('This model'),
    );
    const auc = ({ metrics: { auc } }) =>
      `${auc.value.toFixed(3)} (${auc.low.toFixed(3)} to ${auc.high.toFixed(3)})`;
    const share = ({ value, low, high }) =>
      `${(100 * value).toFixed(1)}% (${(100 * low).toFixed(1)} to ${(100 * high).toFixed(1)})`;
    for (const [rows, held] of [
      [tested, result.test],
      [crossValidated, result.crossValidation],
    ]) {
      expect(rows.slice(1).map((row) => row[1])).toEqual([held, ...held.comparators].map(auc));
      expect(rows[1].slice(2)).toEqual(
        ['sensitivity', 'specificity', 'balancedAccuracy', 'accuracy', 'ppv', 'npv'].map((name) =>
          share(held.metrics[name]),
        ),
      );
    }
    for (const words of [
      ...textsOf(result.cautions),
      result.dataHash,
      RESEARCH_USE_NOTICE,
      '0.71 (95% CI 0.50 to 0.90)',
    ])
      expect(text).toContain(words);
  });

  it('keeps markup in a name as text', () => {
    for (const words of [`Trial ${TAG}`, context.note, context.details.ethics, CLASSES[1], `${TAG} size`])
      expect(text).toContain(words);
    expect([...tags].filter((name) => /^(img|script|link|a)$/.test(name))).toEqual([]);
  });
});

it('gives Word real headings, and the same pictures as the page', () => {
  expect(strFromU8(parts['word/document.xml'])).toMatch(/"Heading1"\/>(?:(?!<\/w:p>).)*>Methods</);
  const pictures = Object.keys(parts).filter((name) => name.endsWith('.svg'));
  expect(pictures).toHaveLength(blocks.filter(({ kind }) => kind === 'figure').length);
  for (const name of pictures) expect(page).toContain(strFromU8(parts[name]));
});

it('has a flow of cases that adds up', () => {
  const { start, excluded, kept, ends } = chartNamed('Flow');
  const total = (counts) => counts.reduce((all, { count }) => all + count, 0);
  expect([start, excluded, kept, ...ends].map(({ count }) => count)).toEqual([140, 3, 137, 63, 18, 56]);
  expect(excluded.parts.map(({ name }) => name)).toEqual([TAG, 'No reason on record']);
  for (const box of [excluded, ends[0], ends[2]]) expect(total(box.parts)).toBe(box.count);
});

it('has a Table 1 that matches a calculation from the text of the file', () => {
  const labelled = lines.slice(1, 108);
  const development = labelled.filter((cells) => cells[5] === 'south');
  const expected = (cases) => {
    const values = cases.flatMap((cells) => (cells[2] === '' ? [] : Number(cells[2]))).sort((a, b) => a - b);
    const [q1, median, q3] = [1, 2, 3].map((quarter) => {
      const at = (quarter * (values.length - 1)) / 4;
      return Number(
        (values[Math.floor(at)] * (1 - (at % 1)) + values[Math.ceil(at)] * (at % 1)).toPrecision(3),
      );
    });
    const missing = cases.length - values.length;
    return [
      `n = ${cases.length}`,
      `${median} (${q1} to ${q3})`,
      `${missing} (${((100 * missing) / cases.length).toFixed(1)}%)`,
    ];
  };
  const found = (table, heading) => {
    const rows = cellsOf(table);
    const column = rows[0].findIndex((cell) => cell.startsWith(heading));
    const weak = rows.findIndex(([name]) => name === 'weak');
    return [rows[0][column].slice(heading.length + 1), rows[weak][column], rows[weak + 1][column]];
  };
  const byClass = tableNamed('Characteristics of');
  const byCohort = tableNamed('Characteristics, by cohort');
  expect([byClass.label, byCohort.label]).toEqual(['Table 1', 'Table S1']);
  for (const name of CLASSES)
    expect(found(byClass, name)).toEqual(expected(development.filter((cells) => cells[6] === name)));
  expect(found(byCohort, 'Development')).toEqual(expected(development));
  expect(found(byCohort, 'Test set')).toEqual(expected(labelled.filter((cells) => cells[5] === 'north')));
  expect(
    cellsOf(byCohort)
      .find(([name]) => name === 'north')
      .at(-1),
  ).toBe('44 (100.0%)');
});

it('draws each class in its own colour, and gives the AUC in the legend', () => {
  expect(chartNamed('Distribution').series.map(({ name, ink }) => ({ name, colour: ink }))).toEqual(
    expect.arrayContaining(context.colours),
  );
  expect(chartNamed('ROC curve, on the test').series[0]).toMatchObject({
    ink: 9,
    detail: `AUC ${result.test.metrics.auc.value.toFixed(3)}`,
  });
});

it('writes the methods from what ran, and lists the works that it cites', () => {
  const { text } = formats.HTML;
  expect(text).toMatch(
    /63 labelled cases and 18 unlabelled.*2 were asked for.*4-fold.*Supplement.*scatter between the classes.*Cost \(C\): 1;/s,
  );
  expect(text).not.toMatch(/rest hidden|differential evolution \(|Storn/);
  expect(text).toMatch(/\(Cortes and Vapnik 1995\).*Cortes C, Vapnik V\./s);
});

it('lists the 52 items of TRIPOD+AI, and says which are still to fill in', () => {
  const rows = cellsOf(tableNamed('Where each item')).slice(1);
  const where = Object.fromEntries(rows.map(([item, , place]) => [item, place]));
  expect(rows).toHaveLength(52);
  expect(where).toMatchObject({
    17: 'Ethics',
    '18a': 'To fill in: Funding',
    '23b': 'Not examined',
    '12f': 'Does not apply',
  });
});

it.each([2, 3, 11])('is whole with %i classes and few labels', async (count) => {
  const classes = [...'abcdefghijk'].slice(0, count);
  const few = await datasetOfText(syntheticCsv({ classes, rows: 4 * count, unlabelled: 0 }), {
    label: 'label',
  });
  const found = runInProcess(few, { ...QUICK, selector: 'none' }).result;
  const html = toHtml(runManuscript(found, { title: 'Trial', datasetName: 'cases.csv', dataset: few }));
  expect(html).not.toMatch(/NaN|Infinity|undefined|null|\[object|Decision curve/);
  expect(html).toContain('too few to calibrate');
  expect(html.includes('Each class against all the others')).toBe(count > 2);
});

it('reports an external validation without the cases that the model was trained on', () => {
  const file = modelFileOf(result, 'Pilot');
  const validated = { application: applyModel(file.model, dataset), file, sourceName: 'all.csv' };
  const own = validationManuscript(validated, context).chapters.flatMap((section) => section.blocks);
  const { start, excluded, ends } = own.find(({ chart }) => chart?.kind === 'flow').chart;
  expect([start, ...excluded.parts, ...ends].map(({ count }) => count)).toEqual([140, 3, 81, 44, 12]);
  const firstFigure = (table) => cellsOf(table)[1][1];
  expect(firstFigure(own.find(({ caption }) => caption?.startsWith('Performance')))).toBe(
    firstFigure(tableNamed('Performance, on the test set')),
  );
});
