/** The work that a worker can do, by name. Inputs, progress and outputs are plain, cloneable data. */
const AREAS = [
  async () => (await import('./experiments')).experimentsOperations,
  async () => (await import('./tables')).tablesOperations,
  async () => (await import('./labelling')).labellingOperations,
  async () => (await import('./models')).modelsOperations,
  async () => (await import('./images')).imagesOperations,
  async () => (await import('../show-slide')).slideOperations,
] as const;

type Area<At extends number> = Awaited<ReturnType<(typeof AREAS)[At]>>;
type Operations = Area<0> & Area<1> & Area<2> & Area<3> & Area<4> & Area<5>;
type Operation = (input: never, report: (progress: unknown) => void) => unknown;

/** Loading every area takes a tenth of a small run, so a worker loads only as far as the one that it needs. */
export async function operationNamed(name: string): Promise<Operation> {
  for (const load of AREAS) {
    const area: Record<string, Operation> = await load();
    if (name in area) return area[name];
  }
  throw new Error(`There is no operation "${name}".`);
}

export type OperationName = keyof Operations;
export type InputOf<Name extends OperationName> = Parameters<Operations[Name]>[0];
export type OutputOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]>>;
export type ProgressOf<Name extends OperationName> = Operations[Name] extends (
  input: never,
  report: (progress: infer Progress) => void,
) => unknown
  ? Progress
  : never;
