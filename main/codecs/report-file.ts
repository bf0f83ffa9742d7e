import type { LabelRecord } from '@core/experiment/planning/label-record';
import type { ExperimentResult } from '@core/experiment/results/result';
import { disclosedRun, disclosedStudy, disclosedValidation } from '@core/report/disclosed';
import { runManuscript } from '@core/report/documents/run-manuscript';
import { studyManuscript } from '@core/report/documents/study';
import { validationManuscript, type Validated } from '@core/report/documents/validation';
import type { Manuscript } from '@core/report/manuscript';
import type { AuthorContext, ReportContext } from '@core/report/study-details';
import { toHtml } from '@core/report/writers/html';
import { inert, mapStrings } from '@core/strings';
import type { StudyResult } from '@core/studies/result';

/** All that a report is made from. */
export type ReportSubject =
  | { readonly kind: 'run'; readonly result: ExperimentResult; readonly context: ReportContext }
  | {
      readonly kind: 'study';
      readonly result: StudyResult;
      readonly context: ReportContext;
      readonly locked?: LabelRecord['locked'];
    }
  | (Validated & { readonly kind: 'validation'; readonly context: AuthorContext });

function manuscriptOf(subject: ReportSubject): Manuscript {
  if (subject.kind === 'run') return runManuscript(...disclosedRun(subject.result, subject.context));
  if (subject.kind === 'study')
    return studyManuscript(...disclosedStudy(subject.result, subject.context), subject.locked);
  return validationManuscript(...disclosedValidation(subject, subject.context));
}

export async function encodeReport(subject: ReportSubject, format: 'html' | 'docx'): Promise<Uint8Array> {
  const report = mapStrings(manuscriptOf(subject), inert);
  if (format === 'html') return new TextEncoder().encode(toHtml(report));
  // Loaded on first use, as they are large.
  const { toWord } = await import('@core/report/writers/word');
  const { loadRasteriser } = await import('./rasterise');
  return toWord(report, await loadRasteriser());
}
