/** From the top down. A folder imports only from the floors below its own: see docs/architecture.md. */
const FLOORS = {
  core: [
    ['contract'],
    ['report'],
    ['studies'],
    ['labelling'],
    ['models'],
    ['experiment'],
    ['selectors', 'evaluation', 'resampling'],
    ['learners', 'folders'],
    ['changes'],
    ['tables'],
    ['evidence'],
    ['formats', 'imaging'],
    ['data'],
    ['kernels'],
  ],
  main: [['cli'], ['handlers', 'shell'], ['workflows'], ['store', 'jobs'], ['files', 'codecs']],
};

/** Whatever is not listed below a folder is forbidden to it, so a new folder needs a floor before it can be used. */
const floorRules = Object.entries(FLOORS).flatMap(([root, floors]) =>
  floors.flatMap((floor, level) =>
    floor.map((folder) => ({
      name: `floor-of-${root}-${folder}`,
      severity: 'error',
      from: { path: `^${root}/${folder}/` },
      to: {
        path: root === 'core' ? '^core/[^/]+/' : '^main/',
        pathNot: `^${root}/(${[folder, ...floors.slice(level + 1).flat()].join('|')})/`,
      },
    })),
  ),
);

module.exports = {
  forbidden: [
    ...floorRules,
    {
      name: 'core-helpers-are-the-ground',
      severity: 'error',
      from: { path: '^core/[^/]+$' },
      to: { path: '^core/[^/]+/' },
    },
    {
      name: 'app-does-not-use-cli',
      severity: 'error',
      from: { path: '^main/index' },
      to: { path: '^main/cli/' },
    },
    {
      name: 'experiments-know-no-learner',
      severity: 'error',
      from: { path: '^core/experiment/' },
      to: { path: '^core/learners/(svm/|mlp/|forest/|logistic)' },
    },
    {
      name: 'core-is-pure',
      severity: 'error',
      from: { path: '^core/' },
      to: {
        path: '^(main|preload|renderer)/|node_modules/(electron|electron-log|better-sqlite3|vue|pinia)/',
      },
    },
    {
      name: 'no-node-in-core-or-renderer',
      severity: 'error',
      from: { path: '^(core|renderer)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'processes-stay-apart',
      severity: 'error',
      from: { path: '^(main|preload|renderer)/' },
      to: { path: '^(main|preload|renderer)/', pathNot: '^$1/' },
    },
    {
      name: 'cli-runs-on-plain-node',
      severity: 'error',
      from: { path: '^main/cli/' },
      to: { path: 'node_modules/(electron|electron-log|better-sqlite3)/', reachable: true },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
