/** Browsers refuse a page that rewrites its address too often, as a key that is held down would make it do. */
const ADDRESS_PAUSE_MS = 100;

/** Keeps a place in the part of the address after "#". A place has a `failure`, a `step`, a `row` in it and a `level`. */
class Address {
  #unwritten;
  #timer;

  constructor(onChange) {
    addEventListener("hashchange", () => {
      this.#unwritten = undefined;
      onChange();
    });
  }

  /** What is missing or is no whole number is undefined. */
  read() {
    const parts = new URLSearchParams(location.hash.slice(1));
    const whole = (name) => (/^\d+$/.test(parts.get(name)) ? Number(parts.get(name)) : undefined);
    return { failure: whole("failure"), step: whole("step"), row: whole("row"), level: parts.get("level") };
  }

  /** Adds an entry to the history, so that Back returns to the place before. */
  push(place) {
    this.#flush();
    if (this.#spell(place) !== location.hash) history.pushState(null, "", this.#spell(place));
  }

  replace(place) {
    this.#unwritten = place;
    if (this.#timer === undefined) this.#flushAndPause();
  }

  #flushAndPause() {
    this.#timer = this.#unwritten && setTimeout(() => this.#flushAndPause(), ADDRESS_PAUSE_MS);
    this.#flush();
  }

  #flush() {
    if (this.#unwritten) history.replaceState(null, "", this.#spell(this.#unwritten));
    this.#unwritten = undefined;
  }

  #spell(place) {
    return `#${new URLSearchParams(place)}`;
  }
}
