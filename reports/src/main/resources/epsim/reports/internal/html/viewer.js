const PAGE_LINES = 20;

/** Steps through one run at a time: the lanes on the left, the state after the chosen row on the right. */
class Viewer {
  #lanes = new Lanes((position) => this.#go(position));
  #run;
  #memory;
  #lines = [];
  #position = 0;

  constructor() {
    const onClick = (button, action) => button.addEventListener("click", () => action(button.id));
    for (const button of byId("landmarks").children) onClick(button, (id) => this.#goToLandmark(id));
    for (const button of byId("levels").children) onClick(button, (id) => this.#setLevel(id, this.#lines[this.#position]?.row));
    onClick(byId("back"), () => this.#go(this.#position - 1));
    onClick(byId("forward"), () => this.#go(this.#position + 1));
    byId("position").addEventListener("input", (event) => this.#go(Number(event.target.value)));
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  open(packed) {
    this.#run = new Run(packed);
    this.#memory = new Memory(this.#run);
    byId("viewer").hidden = false;
    fill(byId("run-title"), packed.title);
    fill(byId("source"), packed.source);
    for (const button of byId("landmarks").children) button.disabled = !(button.id in packed.landmarks);
    const { FAILURE } = packed.landmarks;
    this.#setLevel(packed.story.length > 0 ? "story" : "everything", FAILURE === undefined ? undefined : this.#run.rowOf(FAILURE));
  }

  #onKey(event) {
    if (!this.#run || event.ctrlKey || event.metaKey || event.altKey) return;
    const moves = { ArrowLeft: -1, ArrowRight: 1 };
    // Outside the viewer, these keys go on scrolling the page.
    if (byId("viewer").contains(event.target)) {
      Object.assign(moves, { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE_LINES, PageDown: PAGE_LINES, Home: -Infinity, End: Infinity });
    }
    const button = [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === event.key);
    if (button) button.click();
    else if (event.key in moves) this.#go(this.#position + moves[event.key]);
    else return;
    event.preventDefault();
  }

  #setLevel(level, row) {
    for (const button of byId("levels").children) button.setAttribute("aria-pressed", button.id === level);
    this.#lines = this.#run.lines(level);
    this.#lanes.show(this.#run, this.#lines);
    byId("position").max = this.#lines.length - 1;
    this.#goToEntry(row?.index ?? 0);
  }

  #goToLandmark(landmark) {
    this.#goToEntry(this.#run.landmarks[landmark]);
  }

  #goToEntry(index) {
    this.#go(floorPosition(this.#lines, ({ row }) => row.index, index));
  }

  #go(position) {
    this.#position = clamp(position, 0, this.#lines.length - 1);
    byId("position").value = this.#position;
    this.#lanes.select(this.#position);
    const row = this.#lines[this.#position]?.row;
    if (row) this.#showState(row);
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
    );
    this.#memory.seek(row);
    fill(byId("drawing"), drawMemory(run, this.#memory, row, Boolean(document.querySelector("details.others")?.open)));
    const sites = [{ title: "Stack", stack: row.stack }, ...(row.sites ?? [])];
    fill(byId("stacks"), sites.map(({ title, stack }) => stackFigure(title, run.stacks[stack])));
  }
}

function stackFigure(title, parts) {
  const frame = ([name, file]) => html("div", html("code", name), " ", html("span.muted", file));
  const part = ({ frames, times }) =>
    times > 1 ? html("div.cycle", frames.map(frame), html("div.muted", `${number(times)} times`)) : frames.map(frame);
  return parts.length > 0 && html("figure.stack", html("figcaption", title), parts.map(part));
}
