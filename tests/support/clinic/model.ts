// What a workspace must hold after each action, by the manual's rules alone. It imports nothing of the product.

export const NO_LABEL = { state: 'unlabelled', name: null, basis: null, accepted: false, aided: false };
const STRENGTH = ['clinical', 'imported', 'consensus', 'histopathology'];

export const isOpen = ({ state, accepted }) => state === 'unlabelled' || accepted;

export class Model {
  /** By row. A case is 'here', 'removed', or 'undone' with the update that brought it. */
  cases = [];
  /** All that the Label screen's Undo takes back. `reads` is by pack, person and row. */
  said = { labels: [], notes: [], reads: {}, names: {} };
  changes = [];
  history = { reader: null, undo: [], redo: [] };
  reader = { name: 'Reader A', basis: 'clinical' };
  locked = false;
  /** Each has its cases' values as they were sent, and each person's answers at their own computer. */
  packs = [];
  beforeReads = [];
  everAccepted = new Set();
  prompted = new Set();
  /** Numbers the changes and the answers. */
  serial = 0;

  constructor(readonly hasSamples) {}

  get rows() {
    return this.cases.flatMap(({ status }, row) => (status === 'here' ? row : []));
  }

  labelOf = (row) => this.said.labels[row] ?? NO_LABEL;
  isLocked = (row) => this.locked && this.cases[row].cells.Site === 'north';
  shownLabel = (row) => (this.labelOf(row).accepted && this.isLocked(row) ? NO_LABEL : this.labelOf(row));

  private barrier() {
    this.history = { reader: null, undo: [], redo: [] };
  }

  step(act) {
    if (this.history.reader !== this.reader.name) this.barrier();
    const undo = [...this.history.undo, structuredClone(this.said)];
    this.history = { reader: this.reader.name, undo, redo: [] };
    act();
  }

  revert(kind) {
    const { reader, [kind]: from, [kind === 'undo' ? 'redo' : 'undo']: to } = this.history;
    if (reader !== this.reader.name || from.length === 0) return false;
    to.push(this.said);
    this.said = from.pop();
    return true;
  }

  /** Says whether `act`, which gets the change's number, changed the dataset. */
  change(act) {
    const before = structuredClone({ cases: this.cases, labels: this.said.labels, id: ++this.serial });
    act(before.id);
    const relabelled = this.said.labels.some((label) => label?.update === before.id);
    if (!relabelled && JSON.stringify(this.cases) === JSON.stringify(before.cases)) return false;
    if (relabelled || before.cases.some(({ status }, row) => status !== this.cases[row].status))
      this.barrier();
    this.changes.push(before);
    return true;
  }

  undoChange() {
    const { cases, labels, id } = this.changes.pop();
    this.cases = this.cases.map((now, row) => {
      const before = cases[row] ?? { ...now, status: 'undone', corrected: {} };
      const relabelled = this.labelOf(row).update === id;
      if (relabelled) this.said.labels[row] = labels[row];
      if (relabelled || before.status !== now.status) this.barrier();
      return before;
    });
  }

  update(lines) {
    return this.change((update) => {
      for (const { index, cells, name } of lines) {
        if (!this.cases.some((one) => one.index === index))
          this.cases.push({ index, status: 'undone', corrected: {} });
        const row = this.cases.findIndex((one) => one.index === index);
        const one = this.cases[row];
        if (one.status === 'removed') continue;
        if (one.status === 'undone') Object.assign(one, { status: 'here', cells: { ...cells } });
        for (const [column, value] of Object.entries(cells)) {
          const fix = one.corrected[column];
          const isTypoAgain = fix?.from === value && fix.to === one.cells[column];
          if (value !== null && !isTypoAgain) one.cells[column] = value;
        }
        const label = this.labelOf(row);
        if (name && !label.byReader && (label.accepted || label.name !== name))
          this.said.labels[row] = { ...NO_LABEL, state: 'labelled', name, basis: 'imported', update };
      }
    });
  }

  correct(row, column, to) {
    const { cells, corrected } = this.cases[row];
    if (cells[column] === to) return;
    this.change(() => {
      corrected[column] = { from: cells[column], ...corrected[column], to };
      cells[column] = to;
    });
  }

  mark(row, { state, name }, prompted) {
    const before = this.shownLabel(row);
    const agrees = name !== null && name === before.name && !before.accepted;
    const kept = agrees && STRENGTH.indexOf(before.basis) > STRENGTH.indexOf(this.reader.basis);
    const aided =
      prompted ||
      this.prompted.has(`${this.reader.name} ${row}`) ||
      (this.everAccepted.has(row) && !this.isLocked(row)) ||
      (agrees && before.aided);
    if (aided) this.prompted.add(`${this.reader.name} ${row}`);
    const basis = name && (kept ? before.basis : this.reader.basis);
    this.said.labels[row] = { ...NO_LABEL, state, name, basis, aided, byReader: true, marked: ++this.serial };
  }

  /** It passes over what was decided in any other way. */
  isOpenToBulk = (row) => isOpen(this.labelOf(row)) || this.labelOf(row).inBulk;

  isStale = (pack, row) =>
    Object.entries(this.packs[pack].sent[row]).some(
      ([column, value]) => this.cases[row].cells[column] !== value,
    );

  /** The rows of which a file says something new. */
  news(pack, person, answers) {
    const held = this.said.reads[pack]?.[person] ?? {};
    return this.rows.filter((row) => held[row]?.serial !== answers[row]?.serial);
  }

  bringIn(pack, person, answers, adopt) {
    const rows = this.news(pack, person, answers);
    const held = ((this.said.reads[pack] ??= {})[person] ??= {});
    for (const row of rows) {
      const [read, label, from] = [answers[row], this.labelOf(row), `${pack} ${person}`];
      held[row] = read;
      const { state, name } = read ?? NO_LABEL;
      const adopted = read && adopt && isOpen(label) && !this.isStale(pack, row);
      if (adopted || (label.from === from && !isOpen(label)))
        this.said.labels[row] = {
          ...{ ...NO_LABEL, state, name, from, byReader: true },
          basis: name && 'clinical',
        };
    }
  }

  /** By row, the class that reads are scored against. It follows the labels, so it is asked after every action. */
  references() {
    const [read, references] = [new Set(this.reads.map(({ row }) => row)), []];
    const givenIn = ({ update, marked }) => update ?? marked;
    for (const row of this.rows) {
      const [label, first] = [this.labelOf(row), this.beforeReads[row]];
      if (!read.has(row) || (givenIn(label) && givenIn(label) === givenIn(first)))
        this.beforeReads[row] = { ...label };
      const isWithdrawn = isOpen(label) || label.basis === 'imported';
      const standing = isWithdrawn ? [] : [label, this.beforeReads[row]];
      references[row] = standing.find(({ basis }) => basis === 'histopathology')?.name;
    }
    return references;
  }

  /** Every read of a current case. Only a person's first of a case can count towards a figure. */
  get reads() {
    const seen = new Set();
    return Object.entries(this.said.reads).flatMap(([pack, people]) =>
      Object.entries(people).flatMap(([person, held]) =>
        this.rows.flatMap((row) => {
          if (!held[row]) return [];
          const isFirst = !seen.has(`${person} ${row}`);
          seen.add(`${person} ${row}`);
          const [counts, stale] = [isFirst && this.packs[pack].blind, this.isStale(pack, row)];
          return { ...held[row], row, reader: this.said.names[person], counts, stale };
        }),
      ),
    );
  }
}
