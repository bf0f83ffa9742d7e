const SEPARATOR = '\0';
const CELLS_PER_BLOCK = 500_000;

/** Takes cells row by row and gives them back by column. They are kept joined, as a string each costs far more. */
export class CellStore {
  rows = 0;
  private pending: string[][] = [];
  private readonly blocks: string[][] = [];

  /** When `transposed`, each row that is added comes back as a column. */
  constructor(
    private readonly width: number,
    private readonly transposed = false,
  ) {}

  add(cells: string[]): void {
    this.rows++;
    if (this.transposed) this.blocks.push([cells.join(SEPARATOR)]);
    else if (this.pending.push(cells) * this.width >= CELLS_PER_BLOCK) this.flush();
  }

  column(index: number): string[] {
    if (this.blocks.length === 0) return this.pending.map((row) => row[index]);
    this.flush();
    const parts = this.transposed ? this.blocks[index] : this.blocks.map((block) => block[index]);
    return parts.join(SEPARATOR).split(SEPARATOR);
  }

  private flush(): void {
    const { pending, width } = this;
    if (pending.length === 0) return;
    this.blocks.push(Array.from({ length: width }, (_, j) => pending.map((row) => row[j]).join(SEPARATOR)));
    this.pending = [];
  }
}
