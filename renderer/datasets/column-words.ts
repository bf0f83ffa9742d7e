import type { Column, ColumnRole } from '@core/data/dataset';

export const ROLE_NAMES: Record<ColumnRole, string> = {
  feature: 'Feature',
  id: 'Case id',
  group: 'Group (patient or slide)',
  metadata: 'Metadata',
  ignored: 'Ignored, and not stored',
};

export const TYPE_NAMES: Record<Column['type'], string> = {
  numeric: 'Number',
  categorical: 'Category',
  date: 'Date',
  text: 'Free text',
};
