import { expect, it } from 'vitest';
import { table } from '@core/report/document';
import { columnShares } from '@core/report/writers/columns';

/** Between Word's margins. In its bold 8.5-point Arial, "Specificity" is 42 points wide, and a cell's margin 3. */
const PAGE_POINTS = 482;

it.each(['Some long text. '.repeat(10), 'x'.repeat(200)])('leaves a heading room beside %s', (long) => {
  const shares = columnShares(table('Wide', ['A', 'B', 'C', 'Specificity'], [[long, long, long, '1']]));
  expect(shares[3] * PAGE_POINTS).toBeGreaterThan(45);
  expect(shares.reduce((all, share) => all + share)).toBeCloseTo(1, 10);
});
