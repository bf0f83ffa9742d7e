// CPU time and peak memory of `inspect` on large tables, and on files that are past the limits.
import { appendFileSync, statSync } from 'node:fs';
import { createDeflateRaw, crc32 } from 'node:zlib';
import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { unzipSync, Zip, ZipPassThrough } from 'fflate';
import { describe, expect, test } from 'vitest';
import { toSpreadsheet } from '@core/formats/write-table';
import { range } from '@core/numbers';
import { createRandom } from '@core/random';
import { scratchFile } from '../support/cli';
import { measureCommand, rounded } from './speed-process';

/** Written in blocks: a child process starts with its parent's peak memory. */
function fileOf(name, top, count, lineOf) {
  const path = scratchFile(name, top);
  for (let start = 0; start < count; start += 50)
    appendFileSync(
      path,
      range(Math.min(50, count - start))
        .map((i) => lineOf(start + i))
        .join(''),
    );
  return path;
}

/** Rows are drawn from 97 of random numbers with three decimals. */
function csv(rows, features, spelled = (cell) => cell) {
  const random = createRandom(1, 'import');
  const stock = range(97).map(() =>
    range(features)
      .map(() => spelled((random() * 100).toFixed(3)))
      .join(),
  );
  const header = `${range(features).map((j) => `f${j}`)},class\n`;
  return fileOf('table.csv', header, rows, (row) => `${stock[row % 97]},${'ab'[row % 2]}\n`);
}

/** A workbook whose sheet is the given stretches of XML, deflated by zlib as they come. */
async function workbook(stretches) {
  const name = 'xl/worksheets/sheet1.xml';
  const sheet = { filename: name, compression: 8, size: 0, crc: 0, ondata: undefined };
  function* counted() {
    for (const text of stretches) {
      sheet.size += text.length;
      sheet.crc = crc32(text, sheet.crc);
      yield text;
    }
  }
  const packed = await buffer(Readable.from(counted()).pipe(createDeflateRaw({ level: 3 })));
  const path = scratchFile('table.xlsx', '');
  const zip = new Zip((_, bytes) => appendFileSync(path, bytes));
  for (const [part, bytes] of Object.entries(unzipSync(await toSpreadsheet([['x']], 'xlsx')))) {
    if (part === name) continue;
    const entry = new ZipPassThrough(part);
    zip.add(entry);
    entry.push(bytes, true);
  }
  zip.add(sheet);
  sheet.ondata(null, packed, true);
  zip.end();
  return path;
}

function* sheetXml(rows, columns, declaresExtent) {
  const letters = range(columns).map((j) => String.fromCharCode(65 + j));
  yield `<worksheet>${declaresExtent ? `<dimension ref="A1:${letters.at(-1)}${rows}"/>` : ''}<sheetData>`;
  const row = (r) =>
    `<row r="${r}">${letters.map((letter, j) => `<c r="${letter}${r}"><v>${(r * (j + 3)) % 101}.5</v></c>`).join('')}</row>`;
  for (let start = 1; start <= rows; start += 500)
    yield range(Math.min(500, rows + 1 - start))
      .map((i) => row(start + i))
      .join('');
  yield '</sheetData></worksheet>';
}

function* spaces(megabytes) {
  for (let i = 0; i < megabytes; i++) yield ' '.repeat(2 ** 20);
}

function report(title, path, { cpuSeconds, peakMegabytes }) {
  console.info(
    `${title} (${rounded(statSync(path).size / 1e6)} MB): ${rounded(cpuSeconds)} s CPU, ${peakMegabytes} MB`,
  );
}

describe('reading', () => {
  test.each([
    [
      [25_000, 200],
      [50_000, 200],
      [100_000, 200],
    ],
    [
      [200, 5000],
      [200, 10_000],
      [200, 20_000],
    ],
  ])('grows linearly from %j', (...shapes) => {
    const [small, , large] = shapes.map(([rows, features]) => {
      const path = csv(rows, features);
      const measured = measureCommand('inspect', path);
      report(`${rows} × ${features}`, path, measured);
      expect([measured.result.rows, measured.result.features.length]).toEqual([rows, features]);
      return measured;
    });
    // Four times the cells; quadratic growth would cost sixteen times as much.
    expect(large.cpuSeconds / small.cpuSeconds).toBeLessThan(5);
    expect(large.peakMegabytes / small.peakMegabytes).toBeLessThan(5);
  });

  test('a workbook', async () => {
    const path = await workbook(sheetXml(100_000, 20, true));
    const measured = measureCommand('inspect', path);
    report('XLSX, 100000 × 20', path, measured);
    expect(measured.result.rows).toBe(100_000);
  });
});

describe('refusing', () => {
  const entries = range(100)
    .map((j) => `${j + 1}:0.5`)
    .join(' ');
  test.each([
    ['500,001 rows × 20', () => csv(500_001, 19)],
    ['100,001 columns × 20', () => csv(20, 100_000)],
    ['250,001 × 200', () => csv(250_001, 199)],
    ['250,001 × 200, all quoted', () => csv(250_001, 199, (cell) => `"${cell}"`)],
    ['250,001 × 200, long numbers', () => csv(250_001, 199, (cell) => `${cell}123456789012`)],
    ['LIBSVM, 500,001 rows', () => fileOf('rows.svm', '', 500_001, () => `1 ${entries}\n`)],
    ['LIBSVM, index 4,000,000,000', () => scratchFile('index.svm', '1 1:1 4000000000:1\n')],
    ['XLSX that unpacks to 1.1 GB', () => workbook(spaces(1100))],
    ['XLSX, 500,002 rows × 10', () => workbook(sheetXml(500_002, 10, true))],
    ['XLSX, 500,002 rows × 10, extent not declared', () => workbook(sheetXml(500_002, 10, false))],
  ])('%s', async (title, make) => {
    const path = await make();
    const refusal = await Promise.resolve()
      .then(() => measureCommand('inspect', path))
      .catch((error) => error);
    expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining('past the limit') });
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(refusal.stdout.slice(1));
    const measured = {
      cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
      peakMegabytes: Math.round(maxRSS / 1024),
    };
    report(title, path, measured);
    // Rows can be counted only by reading them, at about 3 ms a megabyte.
    expect(measured.cpuSeconds).toBeLessThan(Math.max(2, statSync(path).size / 280e6));
    expect(measured.peakMegabytes).toBeLessThan(500);
  });
});
