import { idFinder } from '../data/identity';
import { looksNumeric } from '../data/number-text';
import { comparablePath } from '../folders/file-names';
import { argMax } from '../numbers';

const ID_HEADING =
  /(^|[\W_])id$|^(case|row|image|file|patient|subject|sample)([\W_]*(id|no\.?|number|name))?$/i;
/** Of a dataset without ids. A patient's number is no row number, even where it happens to be in range. */
const ROW_HEADING = /^(id|#|(case|row)([\W_]*(id|no\.?|number))?)$/i;

export type CaseFinder = (id: string) => number[];

/** By id, and failing that by a bare image name. */
export function caseFinder(ids: readonly string[]): CaseFinder {
  const imageName = (id: string) => (/^[\d.,]+$/.test(id) ? id : comparablePath(id).stem);
  const byId = idFinder(ids);
  const byImage = idFinder(ids.map(imageName));
  return (id) => (id && (byId(id) ?? byImage(imageName(id)))) || [];
}

/**
 * The column that names the most cases, or -1. Numbers count only under a heading that says they are ids, as
 * any measurement will hit some. `idName` is that of the dataset's own id column.
 */
export function guessIdColumn(
  headings: readonly string[],
  cellsOf: (column: number) => string[],
  find: CaseFinder,
  idName: string | null,
): number {
  const scores = headings.map((heading, column) => {
    const isOurs = heading.toLowerCase() === idName?.toLowerCase();
    const saysSo =
      isOurs || (idName === null ? ROW_HEADING : ID_HEADING).test(heading.replace(/(?<=[a-z])I[dD]$/, ' id'));
    if (!saysSo && idName === null) return 0;
    const cells = cellsOf(column).filter((cell) => saysSo || !looksNumeric(cell));
    const found = new Set(cells.flatMap((cell) => find(cell).slice(0, 1))).size;
    return found * (1 + Number(saysSo) + Number(isOurs));
  });
  const best = argMax(scores);
  return scores[best] > 0 ? best : -1;
}
