const ROW_HEIGHT = 22;

/** Browsers cannot scroll much further; a longer run moves more than a pixel for each pixel scrolled. */
const TALLEST_EXTENT = 8_000_000;

/** A lane per actor, time running down. Only the rows in sight exist, so the length of a run does not matter. */
class Lanes {
  #scroller = byId("lanes");
  #run;
  #lines = [];
  #actors = [];
  #current = 0;
  #onPick;

  constructor(onPick) {
    this.#onPick = onPick;
    this.#scroller.addEventListener("scroll", () => this.#paint());
    new ResizeObserver(() => this.#paint()).observe(this.#scroller);
  }

  /** Each line is a row of the run and the text to show for it. */
  show(run, lines) {
    this.#run = run;
    this.#lines = lines;
    const actors = new Set(lines.map(({ row }) => row.actor));
    this.#actors = [...actors].sort((a, b) => (a === run.device) - (b === run.device));
    const laneWidth = clamp(300 / actors.size, 1, 22);
    const longestName = this.#actors.reduce((longest, actor) => Math.max(longest, actor.length), 0);
    styled(byId("timeline"), { "--lane": `${laneWidth}px`, "--actor-width": `${Math.min(14, longestName) + 0.5}ch` });
    styled(byId("lane-extent"), { height: `${Math.min(TALLEST_EXTENT, lines.length * ROW_HEIGHT)}px` });
    fill(
      byId("lane-titles"),
      html("span.step", "step"),
      this.#actors.map((actor) => this.#coloured(html("span.lane", laneWidth >= 10 && html("span", actor)), actor)),
      html("span.legend", html("i.holding"), "holds a lock", html("i.switch"), "forced switch"),
    );
  }

  select(position) {
    this.#current = position;
    const first = this.#first();
    if (position < first || position >= first + this.#capacity()) {
      const wanted = position - Math.floor(this.#capacity() / 2);
      this.#scroller.scrollTop = (wanted / this.#lastFirst()) * this.#scrollRange();
    }
    this.#paint();
  }

  #capacity() {
    return Math.floor(this.#scroller.clientHeight / ROW_HEIGHT);
  }

  #lastFirst() {
    return Math.max(1, this.#lines.length - this.#capacity());
  }

  #scrollRange() {
    return Math.max(1, this.#scroller.scrollHeight - this.#scroller.clientHeight);
  }

  #first() {
    return Math.round((this.#scroller.scrollTop / this.#scrollRange()) * this.#lastFirst());
  }

  #paint() {
    const first = this.#first();
    const inSight = this.#lines.slice(first, first + this.#capacity());
    fill(byId("lane-rows"), inSight.map((line, offset) => this.#line(line, first + offset)));
  }

  #line({ row, text }, position) {
    const element = html(
      `div.row.${text.startsWith("FAULT: ") ? "Fault" : row.kind}.${row.weight}.${row.nested ? "nested" : ""}`,
      html("span.step", String(row.step)),
      this.#actors.map((actor, lane) => this.#cell(row, actor, lane)),
      this.#coloured(html("span.actor", row.actor), row.actor),
      titled(html("span.text", text), text),
    );
    element.setAttribute("role", "option");
    element.setAttribute("aria-selected", position === this.#current);
    element.addEventListener("click", () => this.#onPick(position));
    return element;
  }

  #cell(row, actor, lane) {
    const locks = this.#run.locksHeld(actor, row);
    const ends = [row.actor, row.subject].map((end) => this.#actors.indexOf(end));
    const isCrossed = row.kind === "Preempted" && (ends[1] < 0 ? lane === ends[0] : (lane - ends[0]) * (lane - ends[1]) <= 0);
    const cell = html(`span.lane.${locks.length > 0 ? "holding" : ""}`, isCrossed && html("i.switch"), actor === row.actor && html("b"));
    return this.#coloured(titled(cell, locks.length > 0 ? `${actor} holds ${locks.join(", ")}` : actor), actor);
  }

  #coloured(element, actor) {
    const colour = actor === this.#run.device ? "var(--muted)" : `var(--thread-${this.#run.actors.indexOf(actor) % 6})`;
    return styled(element, { "--actor": colour });
  }
}
