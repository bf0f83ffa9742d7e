import { query } from './survival';

/** Fills the history of a closed workspace with copies of its first experiment. */
export function copyExperiment(path, copies) {
  const same =
    'dataset_id, table_id, kind, with_accepted, labels_hash, app_version, status, headline, created_at';
  query(
    path,
    `WITH RECURSIVE copy (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < ${copies})
     INSERT INTO experiment (name, spec, ${same})
     SELECT 'Copy ' || n, json_set(spec, '$.seed', n), ${same} FROM experiment, copy WHERE id = 1 RETURNING id`,
  );
}
