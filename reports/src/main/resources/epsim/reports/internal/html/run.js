/** One traced run, unpacked from the form that RunJson writes. */
class Run {
  #locks = new Map();

  constructor(packed) {
    Object.assign(this, packed);
    const { texts } = packed;
    let effectsStart = 0;
    this.rows = packed.rows.map(([index, step, actor, kind, weight, nested, text, stack, effectsEnd, switchedTo, source, line], position) => {
      const row = { position, index, step, nested, stack, effectsStart, effectsEnd, line, ...packed.failures[index] };
      effectsStart = effectsEnd;
      const words = { actor: texts[actor], kind: texts[kind], weight: texts[weight], text: texts[text] };
      return Object.assign(row, words, { switchedTo: texts[switchedTo], source: texts[source] });
    });
    this.actors = [...new Set(this.rows.map((row) => row.actor))];
    packed.locks.forEach(([index, actor, lock, isTaken]) => this.#noteLock(index, texts[actor], texts[lock], isTaken));
  }

  /** The parts of a stack, each with its frames and how often it repeats. A frame is a function and its place. */
  stack(number) {
    return this.stacks[number].map(([times, frames]) => ({ times, frames: frames.map((frame) => frame.map((text) => this.texts[text])) }));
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
    return this.#holds(actor, row).map((hold) => hold.lock);
  }

  /** Whether an actor keeps a lock from one row to another, and does not release it in the rows between. */
  keepsLock(actor, from, to) {
    const later = this.#holds(actor, to);
    return this.#holds(actor, from).some((hold) => later.includes(hold));
  }

  #lastBefore(step) {
    return floorPosition(this.rows, (row) => row.step, step - 1);
  }

  /** One object for each time that the actor took a lock, while it holds that lock. */
  #holds(actor, row) {
    const history = this.#locks.get(actor) ?? [];
    return history[floorPosition(history, ({ index }) => index, row.index)]?.held ?? [];
  }

  #noteLock(index, actor, lock, isTaken) {
    if (!this.#locks.has(actor)) this.#locks.set(actor, []);
    const history = this.#locks.get(actor);
    const others = (history.at(-1)?.held ?? []).filter((hold) => hold.lock !== lock);
    history.push({ index, held: isTaken ? [...others, { lock }] : others });
  }
}
