import Sqlite from 'better-sqlite3';

/** Fills the history of a closed workspace with copies of one experiment. */
export function copyExperiment(path, experimentId, copies) {
  const db = new Sqlite(path);
  const same =
    'dataset_id, table_id, kind, with_accepted, labels_hash, app_version, status, headline, created_at';
  db.prepare(
    `WITH RECURSIVE copy (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < :copies)
     INSERT INTO experiment (name, spec, ${same})
     SELECT 'Copy ' || n, json_set(spec, '$.seed', n), ${same} FROM experiment, copy WHERE id = :experimentId`,
  ).run({ experimentId, copies });
  db.close();
}
