import type { ShownPrediction } from '@core/contract/models';
import { embeddingsOf } from '@core/data/blocks';
import { extractorStamp, type Dataset, type DatasetOrigin } from '@core/data/dataset';
import type { Application } from '@core/models/application';
import { currentLabels, listDatasets } from '../../store/datasets';
import { knownEmbeddings } from '../images/known-embeddings';
import type { Session } from '../session';

const SHOWN = 3;

const viewOf = ({ extractor }: DatasetOrigin) =>
  extractor && extractorStamp({ ...extractor, networkOnly: undefined });

/** For each prediction, the workspace's most similar images that a reader gave one of the model's classes. */
export async function similarImages(
  { db, pool }: Session,
  cases: Dataset,
  { predictions, classes }: Application,
  signal: AbortSignal,
): Promise<ShownPrediction['similar'][] | undefined> {
  const embeddings = embeddingsOf(cases);
  if (!embeddings) return undefined;
  const labelled = listDatasets(db)
    .filter(({ origin }) => viewOf(origin) === viewOf(cases.origin))
    .flatMap(({ id }) => {
      const now = currentLabels(db, id);
      return knownEmbeddings(db, id).map((image) => ({
        ...image,
        label: now.classes[now.labels[image.row]],
      }));
    })
    .filter(({ label }) => classes.includes(label));
  // A picture that two datasets hold is shown once, with its label in the newer.
  const known = [...new Map(labelled.toReversed().map((image) => [image.sha256, image])).values()];
  if (known.length === 0) return undefined;
  const input = {
    rows: Array.from(predictions.rows, (row) => embeddings[row]),
    among: known.map(({ embedding }) => embedding),
    count: SHOWN,
  };
  const found = await pool.run('networks/similar', input, { signal, urgent: true });
  return found.map((own) =>
    own.map((at) => ({ imageId: known[at].id, name: known[at].name, label: known[at].label })),
  );
}
