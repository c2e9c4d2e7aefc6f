/** One traced run, unpacked from the form that RunJson writes. */
class Run {
  #locks = new Map();

  constructor(packed) {
    Object.assign(this, packed);
    const { texts } = packed;
    let effectsStart = 0;
    const calls = new Map();
    this.rows = packed.rows.map(([index, step, actor, kind, weight, nested, text, stack, effectsEnd, subject, source, line], position) => {
      const row = { position, index, step, nested, stack, effectsStart, effectsEnd, line, ...packed.failures[index] };
      // What happens inside a call belongs to the same line of the scenario.
      if (!nested) calls.set(actor, texts[source]);
      row.source = calls.get(actor);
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

  /** The `nth` row of a step, counting from 1, or the nearest to it. */
  rowAt(step, nth) {
    const last = floorPosition(this.rows, (row) => row.step, step);
    return this.rows[Math.max(0, Math.min(last, this.#lastBefore(step) + Math.max(1, nth)))];
  }

  numberInStep(row) {
    return row.position - this.#lastBefore(row.step);
  }

  locksHeld(actor, row) {
    return this.#holds(actor, row).map((locking) => locking.subject);
  }

  /** Whether an actor keeps a lock from one row to another, and does not release it in the rows between. */
  keepsLock(actor, from, to) {
    const later = this.#holds(actor, to);
    return this.#holds(actor, from).some((locking) => later.includes(locking));
  }

  #lastBefore(step) {
    return floorPosition(this.rows, (row) => row.step, step - 1);
  }

  /** The rows in which the actor took the locks that it holds. */
  #holds(actor, row) {
    const history = this.#locks.get(actor) ?? [];
    return history[floorPosition(history, ({ position }) => position, row.position)]?.held ?? [];
  }

  #noteLock(row) {
    if (!this.#locks.has(row.actor)) this.#locks.set(row.actor, []);
    const history = this.#locks.get(row.actor);
    const others = (history.at(-1)?.held ?? []).filter((locking) => locking.subject !== row.subject);
    history.push({ position: row.position, held: row.kind === "Locked" ? [...others, row] : others });
  }
}
