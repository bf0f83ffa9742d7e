import { buildReport, type ReportSubject } from '@core/report/report';
import { toHtml } from '@core/report/writers/html';

export async function encodeReport(subject: ReportSubject, format: 'html' | 'docx'): Promise<Uint8Array> {
  const report = buildReport(subject);
  if (format === 'html') return new TextEncoder().encode(toHtml(report));
  // Loaded on first use, as they are large.
  const { toWord } = await import('@core/report/writers/word');
  const { loadRasteriser } = await import('./rasterise');
  return toWord(report, await loadRasteriser());
}
