import { expect, test } from 'vitest';
import { withoutFlags } from '@core/errors';

test('the app sees a message without its command-line hints', () => {
  expect(withoutFlags('Ids repeat (3 ids). Make it the group (--group "patient (new)"), or else.')).toBe(
    'Ids repeat (3 ids). Make it the group, or else.',
  );
});
