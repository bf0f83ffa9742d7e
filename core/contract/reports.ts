import { z } from 'zod';
import { spreadsheetFormat } from '../formats/csv';
import { studyDetails, type StudyDetails } from '../report/study-details';
import { id, naming, ofDataset, ofExperiment, returns, savedFile } from './channel';

export const reportFormat = z.enum(['docx', 'pdf', 'html']);
export type ReportFormat = z.infer<typeof reportFormat>;

/** A score on paper: as a calculator, or that page printed. */
const cardFormat = z.enum(['html', 'pdf']);
export type CardFormat = z.infer<typeof cardFormat>;

export const reportsContract = {
  'reports/saveRunCard': { input: ofExperiment.extend({ format: cardFormat }), output: savedFile },
  'reports/saveModelCard': { input: z.strictObject({ modelId: id, format: cardFormat }), output: savedFile },
  'reports/save': { input: ofExperiment.extend({ format: reportFormat }), output: savedFile },
  'reports/saveValidation': {
    input: z.strictObject({ validationId: id, format: reportFormat }),
    output: savedFile,
  },
  'reports/details': { input: ofDataset, output: returns<StudyDetails>() },
  'reports/setDetails': { input: ofDataset.extend({ details: studyDetails }), output: returns() },
  'reports/saveSheet': {
    input: ofExperiment.extend({
      sheet: z.enum(['ranking', 'predictions']),
      format: spreadsheetFormat,
      ...naming,
    }),
    output: savedFile,
  },
};
