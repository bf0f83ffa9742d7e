import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { toSpreadsheet } from '@core/formats/write-table';
import { RESEARCH_USE_NOTICE } from '@core/product';
import { predictionRows, rankingRows, runPredictions } from '@core/report/spreadsheets';
import { datasetOfText, runInProcess, syntheticCsv } from '../../support/experiment';

const [TAG, FORMULA] = ['<img src=x onerror=alert(1)>', '=1+1'];
const text = syntheticCsv({ classes: [TAG, FORMULA] }).replace('strong,weak', `${TAG},${FORMULA}`);
const dataset = await datasetOfText(text);
const { result } = runInProcess(dataset);

describe.each([
  ['ranking', rankingRows(result)],
  ['predictions', predictionRows(runPredictions(result, dataset), result.classes)],
])('the %s export', (_, rows) => {
  it('has no formula as CSV', async () => {
    const cells = Papa.parse(strFromU8(await toSpreadsheet(rows, 'csv'))).data.flat();
    expect(cells).toEqual(expect.arrayContaining([`'${FORMULA}`, TAG]));
    expect(cells).not.toContain(FORMULA);
  });

  it('has no formula as a workbook', async () => {
    const xml = Object.values(unzipSync(await toSpreadsheet(rows, 'xlsx')))
      .map((part) => strFromU8(part))
      .join('');
    expect(xml).toContain(`>${FORMULA}</t>`);
    expect(xml).not.toMatch(/<f[ >]|<img/);
  });
});

it('puts the research-use notice on every exported prediction', () => {
  const [header, ...rows] = predictionRows(runPredictions(result, dataset), result.classes);
  expect(rows.map((row) => row[header.indexOf('notice')])).toEqual(new Array(120).fill(RESEARCH_USE_NOTICE));
});
