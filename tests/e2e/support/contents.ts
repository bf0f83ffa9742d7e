import { resultOf } from './experiments';

/** The recorded fixtures count accepted suggestions among the labels, where the app now keeps them apart. */
function asRecorded({ counts, classes, ...info }) {
  return {
    ...info,
    counts: { ...counts, labelled: counts.labelled + counts.accepted },
    classes: classes.map((one) => ({ ...one, count: one.count + one.accepted })),
  };
}

export async function shownCases(app, { id: datasetId, rows }) {
  const columns = { from: 0, count: 200 };
  return {
    cells: await app.call('datasets/cells', { datasetId, rows: { from: 0, count: rows }, columns }),
    cases: await app.call('labels/cases', { datasetId, rows: Array.from({ length: rows }, (_, row) => row) }),
  };
}

/** Everything that the app can show of the open workspace, as it answers over the bridge. */
export async function workspaceContents(app) {
  const contents = {
    datasets: [],
    experiments: [],
    models: await app.call('models/list'),
    validations: await app.call('models/validations', {}),
    // The key is the one in the recorded fixtures.
    desk: await app.call('labels/readerState'),
  };
  for (const info of await app.call('datasets/list')) {
    const dataset = { datasetId: info.id };
    const images = await app.call('images/list', dataset);
    contents.datasets.push({
      info: asRecorded(info),
      columns: await app.call('datasets/columns', dataset),
      notes: await app.call('datasets/notes', dataset),
      ...(await shownCases(app, info)),
      changes: await app.call('datasets/changes', dataset),
      testSet: await app.call('testSets/get', dataset),
      packs: await app.call('packs/sent', dataset),
      details: await app.call('reports/details', dataset),
      review: await app.call('review/summary', dataset),
      images: await Promise.all(images.map(({ id }) => app.call('images/get', { imageId: id }))),
    });
  }
  for (const { id: experimentId, kind, status } of await app.call('history/list')) {
    const result =
      status === 'done' &&
      (await (kind === 'run'
        ? resultOf(app, { experimentId })
        : app.call('studies/result', { experimentId })));
    contents.experiments.push({ info: await app.call('experiments/get', { experimentId }), result });
  }
  return JSON.parse(JSON.stringify(contents));
}
