import { z } from 'zod';
import { id, returns, type Saved } from './channel';

export const sheetFormat = z.enum(['csv', 'xlsx']);

export const reportsContract = {
  'reports/save': {
    input: z.strictObject({ experimentId: id, format: z.enum(['html', 'pdf']) }),
    output: returns<Saved>(),
  },
  'reports/saveSheet': {
    input: z.strictObject({
      experimentId: id,
      sheet: z.enum(['ranking', 'predictions']),
      format: sheetFormat,
    }),
    output: returns<Saved>(),
  },
};
