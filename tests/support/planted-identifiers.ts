// A study with marked identifiers in every place where users put them.
import { unzipSync } from 'fflate';
import { range } from '@core/numbers';
import { createRandom, normal, randomIndex } from '@core/random';

export const PATIENTS = 24;

export function plantedStudy(seed) {
  const random = createRandom(seed, 'planted');
  const letters = (count) =>
    range(count)
      .map(() => 'bcdfghklmnprstvz'[randomIndex(random, 16)])
      .join('');
  const digits = (count) =>
    range(count)
      .map(() => 1 + randomIndex(random, 9))
      .join('');
  const visits = 1 + (seed % 3);
  const people = range(PATIENTS).map((patient) => {
    const marks = {
      surname: `Q${letters(7)}`,
      record: `K${digits(7)}`,
      health: digits(10),
      birth: `${1935 + 2 * patient}-0${digits(1)}-1${digits(1)}`,
      street: `X${letters(7)}`,
      phone: `07${digits(9)}`,
      comment: `j${letters(8)}`,
      note: `w${letters(8)}`,
      reason: `y${letters(8)}`,
    };
    const cells = [
      marks.record,
      seed % 2 ? `${marks.surname}, Ann` : `Ann ${marks.surname}`,
      marks.health,
      marks.birth,
      `${digits(2)} ${marks.street} Road`,
      marks.phone,
      patient % 3 ? '' : `lives with ${marks.comment} since May`,
    ];
    return { marks, cells, own: range(4).map(() => normal(random)) };
  });
  const headings = [...people[0].cells.map(() => letters(6)), 'a', 'b', 'c', 'd', 'ward', 'diagnosis'];
  const rows = people.flatMap(({ cells, own }, patient) =>
    range(visits).map(() => [
      ...cells,
      // One cell is far out, so that a caution is about it.
      ...own.map((value, j) =>
        (patient === 5 && j === 3
          ? 5000
          : value + (j === 0 ? patient % 2 : 0) + normal(random, 0, 0.2)
        ).toFixed(2),
      ),
      patient === 7 ? people[7].marks.surname : ['north', 'south'][(patient >> 1) % 2],
      ['benign', 'malignant'][patient % 2],
    ]),
  );
  return {
    headings,
    rows,
    /** Each patient's marks, and their first row. */
    people: people.map(({ marks }, patient) => ({ marks, row: patient * visits })),
  };
}

/** The file's own bytes as text, and those of each part if it is a zip file. */
export function unpacked(contents) {
  const bytes = Buffer.from(contents);
  const parts = bytes.subarray(0, 2).toString() === 'PK' ? Object.values(unzipSync(bytes)).map(unpacked) : [];
  return [bytes.toString('latin1'), ...parts].join('\n');
}

export const marksIn = (text, people) => {
  const lower = text.toLowerCase();
  return people
    .flatMap(({ marks }) => Object.entries(marks))
    .filter(([, mark]) => lower.includes(mark.toLowerCase()))
    .map((found) => found.join(' '));
};
