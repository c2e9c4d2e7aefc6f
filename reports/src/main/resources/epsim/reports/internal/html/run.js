/** One traced run, unpacked from the form that RunJson writes. */
class Run {
  #locks = new Map();

  constructor(packed) {
    Object.assign(this, packed);
    const { texts } = packed;
    let effectsStart = 0;
    this.rows = packed.rows.map(([index, step, actor, kind, weight, nested, text, stack, effectsEnd, subject], position) => {
      const row = { position, index, step, nested, stack, effectsStart, effectsEnd, ...packed.failures[index] };
      effectsStart = effectsEnd;
      const words = { actor: texts[actor], kind: texts[kind], weight: texts[weight], text: texts[text], subject: texts[subject] };
      return Object.assign(row, words);
    });
    this.actors = [...new Set(this.rows.map((row) => row.actor))];
    this.rows.filter((row) => row.kind === "Locked" || row.kind === "Unlocked").forEach((row) => this.#noteLock(row));
  }

  /** The row that tells the trace entry of this index. */
  rowOf(index) {
    return this.rows[floorPosition(this.rows, (row) => row.index, index)];
  }

  /** What the lanes show at a level of detail. */
  lines(level) {
    if (level === "story") return this.story.map(([index, text]) => ({ row: this.rowOf(index), text: this.texts[text] }));
    const rows = level === "calls" ? this.rows.filter((row) => row.weight !== "DETAIL") : this.rows;
    return rows.map((row) => ({ row, text: row.text }));
  }

  locksHeld(actor, row) {
    const history = this.#locks.get(actor) ?? [];
    return history[floorPosition(history, ({ position }) => position, row.position)]?.held ?? [];
  }

  #noteLock(row) {
    if (!this.#locks.has(row.actor)) this.#locks.set(row.actor, []);
    const history = this.#locks.get(row.actor);
    const others = (history.at(-1)?.held ?? []).filter((lock) => lock !== row.subject);
    history.push({ position: row.position, held: row.kind === "Locked" ? [...others, row.subject] : others });
  }
}
