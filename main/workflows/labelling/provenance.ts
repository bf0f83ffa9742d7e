import type { Database } from 'better-sqlite3';
import { cautioned, type Caution } from '@core/cautions';
import { groupBy } from '@core/group-by';
import { PROVENANCE_VERSION, type Provenance } from '@core/labelling/provenance';
import { panelAgreement, panelFigures } from '@core/labelling/reader-agreement';
import { BASIS_TITLES, QUEUE_TITLES } from '@core/labelling/sources';
import { counted } from '@core/wording';
import { currentEntries } from '../../store/datasets';
import type { LabelEntry } from '../../store/label-log';
import { readerNames } from '../../store/readers';
import { classIdsOf, readCases, readerAgreement } from './second-reads';

function tally(entries: readonly LabelEntry[], nameOf: (entry: LabelEntry) => string) {
  return [...groupBy(entries, nameOf)]
    .map(([name, { length }]) => ({ name, count: length }))
    .sort((a, b) => b.count - a.count);
}

function cautionsAbout(labels: readonly LabelEntry[]): Caution[] {
  const share = ({ length }: readonly unknown[]) =>
    `${length.toLocaleString('en')} of ${counted(labels.length, 'label')}`;
  const reviewed = labels.filter(({ queue }) => queue === 'suspect');
  const accepted = labels.filter((entry) => entry.accepted);
  const prompted = labels.filter(
    (entry) => entry.suggestionVisible && !entry.accepted && entry.queue !== 'suspect',
  );
  return cautioned(
    'model-aided-labels',
    reviewed.length > 0 &&
      `${share(reviewed)} went through review because a model doubted them. That can make accuracy look better than it is.`,
    accepted.length > 0 &&
      `${share(accepted)} came from accepted suggestions. Scoring a model against a model's labels makes it look better than it is.`,
    prompted.length > 0 && `For ${share(prompted)}, the reader could see the model's suggestion.`,
  );
}

/** Describes the labels that `loadDataset` gives with the same `withAccepted`. */
export function labelProvenance(db: Database, datasetId: number, withAccepted = false): Provenance {
  const entries = currentEntries(db, datasetId);
  const labels = entries.filter(({ state, accepted }) => state === 'labelled' && (withAccepted || !accepted));
  const excluded = entries.filter(({ state }) => state === 'excluded');
  const nameOf = readerNames(db);
  return {
    version: PROVENANCE_VERSION,
    labelSources: {
      basis: tally(labels, ({ basis }) => (basis ? BASIS_TITLES[basis] : 'Accepted suggestion')),
      reader: tally(labels, ({ readerId }) => nameOf(readerId)),
      queue: tally(labels, ({ queue }) => (queue ? QUEUE_TITLES[queue] : 'None (imported)')),
    },
    exclusions: tally(excluded, ({ note }) => note ?? 'No reason given').map(({ name, count }) => ({
      reason: name,
      count,
    })),
    agreement: readerAgreement(db, datasetId).flatMap(({ firstReader, secondReader, kappa, cases }) =>
      kappa ? { readers: `${firstReader} and ${secondReader}`, kappa, cases } : [],
    ),
    panel: panelFigures(panelAgreement(readCases(db, datasetId), classIdsOf(db, datasetId))),
    accepted: { count: entries.filter(({ accepted }) => accepted).length, used: withAccepted },
    cautions: cautionsAbout(labels),
  };
}
