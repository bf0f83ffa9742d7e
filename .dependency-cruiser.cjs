module.exports = {
  forbidden: [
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
