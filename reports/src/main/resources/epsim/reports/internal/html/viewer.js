const PAGE_LINES = 20;
const LEVELS = ["story", "calls", "everything"];

/** Steps through one run at a time: the lanes on the left, the state after the chosen row on the right. */
class Viewer {
  #lanes = new Lanes((position) => this.#move(() => this.#go(position)));
  #run;
  #memory;
  #level;
  #lines = [];
  #position = 0;
  #onMove;

  /** `onMove` is called when the reader has chosen another row or level. */
  constructor(onMove) {
    this.#onMove = onMove;
    const onClick = (button, action) => button.addEventListener("click", () => this.#move(() => action(button.id)));
    for (const button of byId("landmarks").children) onClick(button, (id) => this.#reveal(this.#run.rowOf(this.#run.landmarks[id])));
    for (const button of byId("levels").children) onClick(button, (id) => this.#setLevel(id, this.#row()));
    onClick(byId("back"), () => this.#go(this.#position - 1));
    onClick(byId("forward"), () => this.#go(this.#position + 1));
    byId("position").addEventListener("input", (event) => this.#move(() => this.#go(Number(event.target.value))));
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** Opens a run at a `step`, a `row` in it and a `level`. Without them, it shows the failure in the story. */
  open(packed, { step, row, level }) {
    const run = new Run(packed);
    this.#run = run;
    this.#memory = new Memory(run);
    fill(byId("origin"), run.origin);
    fill(byId("run-title"), run.title);
    fill(byId("replay"), replayWays(run));
    fill(byId("failure-name"), run.kind ? run.kind[0].toUpperCase() + run.kind.slice(1) : "Failure");
    fill(byId("drawing"));
    for (const button of byId("landmarks").children) button.disabled = !(button.id in run.landmarks);
    const landmark = run.landmarks.FAILURE ?? run.landmarks.BROKEN_INVARIANT;
    const wanted = step === undefined ? run.rowOf(landmark ?? -1) : run.rowAt(step, row ?? 1);
    this.#setLevel(LEVELS.includes(level) ? level : run.story.length > 0 ? "story" : "everything", wanted);
    byId("state").scrollTop = 0;
  }

  /** What `open` needs to come back here. */
  place() {
    const row = this.#row();
    return { ...(row && { step: row.step, row: this.#run.numberInStep(row) }), level: this.#level };
  }

  #row() {
    return this.#lines[this.#position]?.row;
  }

  #move(action) {
    action();
    this.#onMove();
  }

  #onKey(event) {
    if (!this.#run || !byId("viewer").checkVisibility() || event.ctrlKey || event.metaKey || event.altKey) return;
    const moves = { ArrowLeft: -1, ArrowRight: 1 };
    // In the outcomes and in the details, these keys scroll.
    if (![byId("outcomes"), byId("state")].some((pane) => pane.contains(event.target))) {
      Object.assign(moves, { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE_LINES, PageDown: PAGE_LINES, Home: -Infinity, End: Infinity });
    }
    const button = [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === event.key);
    if (button) button.click();
    else if (event.key in moves) this.#move(() => this.#go(this.#position + moves[event.key]));
    else return;
    event.preventDefault();
  }

  #setLevel(level, row) {
    this.#level = level;
    for (const button of byId("levels").children) button.setAttribute("aria-pressed", button.id === level);
    this.#lines = this.#run.lines(level);
    fill(byId("left-out"), leftOutNote(this.#run, this.#lines));
    this.#lanes.show(this.#run, this.#lines);
    byId("position").max = this.#lines.length - 1;
    this.#go(this.#positionOf(row));
  }

  /** Goes to this very row, at the most detailed level if the present one leaves it out. */
  #reveal(row) {
    if (this.#lines[this.#positionOf(row)]?.row === row) this.#go(this.#positionOf(row));
    else this.#setLevel("everything", row);
  }

  #positionOf(row) {
    return floorPosition(this.#lines, (line) => line.row.index, row?.index ?? -1);
  }

  #go(position) {
    this.#position = clamp(position, 0, this.#lines.length - 1);
    byId("position").value = this.#position;
    this.#lanes.select(this.#position);
    if (this.#row()) this.#showState(this.#row());
    else ["moment", "drawing", "stacks"].forEach((id) => fill(byId(id)));
  }

  #showState(row) {
    const run = this.#run;
    for (const button of byId("landmarks").children) button.setAttribute("aria-pressed", run.landmarks[button.id] === row.index);
    const locks = run.locksHeld(row.actor, row);
    fill(
      byId("moment"),
      html("p.muted", `Step ${row.step}, ${row.actor}`, locks.length > 0 && `, holding ${locks.join(", ")}`),
      html(`p.statement.${row.kind}`, row.text),
      row.source && html("p.source", row.source),
    );
    this.#memory.seek(row);
    fill(byId("drawing"), drawMemory(run, this.#memory, row, Boolean(document.querySelector("details.others")?.open)));
    const sites = [{ title: "Stack", stack: row.stack }, ...(row.sites ?? [])];
    fill(byId("stacks"), sites.map(({ title, stack }) => stackFigure(title, run.stack(stack))));
  }
}

function leftOutNote(run, lines) {
  const countReal = (rows) => rows.filter((row) => row.kind !== "Gap").length;
  const shown = countReal(lines.map(({ row }) => row));
  const deeper = countReal(run.rows) - shown;
  return [
    `${counted(shown, "row")} shown.`,
    deeper > 0 && ` "Everything" has ${number(deeper)} more.`,
    run.excerpt &&
      ` This long run is cut: ${counted(run.rowsNotOnPage, "row")} are not on the page, and only the failure's memory is drawn.`,
    run.excerpt && " 'epsim replay --full-story' tells the rest.",
    run.truncated && " The run was too long to record whole: after its beginning, only its failures are here.",
  ];
}

function stackFigure(title, parts) {
  const frame = ([name, file]) => html("div", html("code", name), " ", html("span.muted", file));
  const part = ({ frames, times }) =>
    times > 1 ? html("div.cycle", frames.map(frame), html("div.muted", `${number(times)} times`)) : frames.map(frame);
  return parts.length > 0 && html("figure.stack", html("figcaption", title), parts.map(part));
}
