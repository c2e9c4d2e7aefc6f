const ROW_HEIGHT = 22;

/** Browsers cannot scroll much further; a longer run moves more than a pixel for each pixel scrolled. */
const TALLEST_EXTENT = 8_000_000;

const WIDEST_LANE = 22;
const NARROWEST_TITLED_LANE = 12;
const LONGEST_TITLE = 14;

/** The lanes leave the rest of the width to the text. */
const LANES_SHARE = 0.45;

/** A lane per actor, time running down. Only the rows in sight exist, so the length of a run does not matter. */
class Lanes {
  #scroller = byId("lanes");
  #run;
  #lines = [];
  #actors = [];
  #current = 0;
  #onPick;

  /** The elements in sight, by position. They stay while they are in sight, and so does a selection of their text. */
  #painted = new Map();

  constructor(onPick) {
    this.#onPick = onPick;
    this.#scroller.addEventListener("scroll", () => this.#paint());
    new ResizeObserver(() => {
      this.#drawTitles();
      this.select(this.#current);
    }).observe(byId("timeline"));
  }

  /** Each line is a row of the run and the text to show for it. */
  show(run, lines) {
    this.#run = run;
    this.#lines = lines;
    this.#actors = [...new Set(lines.map(({ row }) => row.actor))].sort((a, b) => (a === run.device) - (b === run.device));
    this.#painted.clear();
    fill(byId("lane-rows"));
    styled(byId("lane-extent"), { height: `${Math.min(TALLEST_EXTENT, lines.length * ROW_HEIGHT)}px` });
    this.#drawTitles();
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

  /** Slanted titles need wide lanes. In narrower ones they stand upright, and in the narrowest only the rows name actors. */
  #drawTitles() {
    const timeline = byId("timeline");
    const laneWidth = clamp(Math.floor((timeline.clientWidth * LANES_SHARE) / Math.max(1, this.#actors.length)), 1, WIDEST_LANE);
    const longestName = this.#actors.reduce((longest, actor) => Math.max(longest, actor.length), 0);
    styled(timeline, { "--lane": `${laneWidth}px`, "--actor-width": `${Math.min(LONGEST_TITLE, longestName) + 0.5}ch` });
    const isTitled = laneWidth >= NARROWEST_TITLED_LANE;
    byId("lane-titles").className = laneWidth === WIDEST_LANE ? "slanted" : isTitled ? "upright" : "";
    // Threads of one kind differ at the end of their names.
    const short = (actor) => (actor.length > LONGEST_TITLE ? `…${actor.slice(1 - LONGEST_TITLE)}` : actor);
    fill(
      byId("lane-titles"),
      html("span.step", "step"),
      this.#actors.map((actor) => this.#coloured(titled(html("span.lane", isTitled && html("span", short(actor))), actor), actor)),
      html("span.legend", html("i.holding"), "holds a lock", html("i.switch"), "forced switch"),
    );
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
    const end = Math.min(this.#lines.length, first + this.#capacity());
    for (const [position, element] of this.#painted) {
      if (position < first || position >= end) {
        element.remove();
        this.#painted.delete(position);
      }
    }
    for (let position = end - 1; position >= first; position--) {
      if (!this.#painted.has(position)) {
        const below = this.#painted.get(position + 1) ?? null;
        this.#painted.set(position, byId("lane-rows").insertBefore(this.#line(position), below));
      }
      this.#painted.get(position).setAttribute("aria-selected", position === this.#current);
    }
  }

  #line(position) {
    const { row, text } = this.#lines[position];
    const element = html(
      `div.row.${text.startsWith("FAULT: ") ? "Fault" : row.kind}.${row.weight}.${row.nested ? "nested" : ""}`,
      html("span.step", String(row.step)),
      this.#actors.map((actor, lane) => this.#cell(position, actor, lane)),
      this.#coloured(html("span.actor", row.actor), row.actor),
      titled(html("span.text", text), text),
      row.kind === "Call" && row.line > 0 && titled(html("span.line", `line ${row.line}`), row.source),
    );
    element.setAttribute("role", "option");
    element.addEventListener("click", () => this.#onPick(position));
    return element;
  }

  #cell(position, actor, lane) {
    const [above, row, below] = [-1, 0, 1].map((offset) => (this.#lines[position + offset] ?? this.#lines[position]).row);
    const locks = this.#run.locksHeld(actor, row);
    const ends = [row.actor, row.switchedTo].map((end) => this.#actors.indexOf(end));
    const isCrossed = row.kind === "Preempted" && (ends[1] < 0 ? lane === ends[0] : (lane - ends[0]) * (lane - ends[1]) <= 0);
    const cell = html("span.lane", isCrossed && html("i.switch"), actor === row.actor && html("b"));
    if (locks.length > 0) {
      // The rows that a level leaves out may release a lock and take it again, so the bar breaks there.
      cell.classList.add("holding");
      cell.classList.toggle("taken", !this.#run.keepsLock(actor, above, row));
      cell.classList.toggle("released", !this.#run.keepsLock(actor, row, below));
    }
    return this.#coloured(titled(cell, locks.length > 0 ? `${actor} holds ${locks.join(", ")}` : actor), actor);
  }

  #coloured(element, actor) {
    const colour = actor === this.#run.device ? "var(--muted)" : `var(--thread-${this.#run.actors.indexOf(actor) % 6})`;
    return styled(element, { "--actor": colour });
  }
}
