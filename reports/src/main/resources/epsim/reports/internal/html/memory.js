/** Address ranges that do not overlap. */
class Ranges {
  items = [];

  at(address) {
    const below = this.items[this.#floor(address)];
    return below && address < below.address + Math.max(1, below.size) ? below : undefined;
  }

  /** Returns the ranges that the new one displaces. */
  add(range) {
    const first = this.#floor(range.address) + (this.at(range.address) ? 0 : 1);
    const last = this.#floor(range.address + Math.max(1, range.size) - 1);
    return this.items.splice(first, last - first + 1, range);
  }

  #floor(address) {
    return floorPosition(this.items, (range) => range.address, address);
  }
}

/** The blocks, pool slots and list nodes of a run, as they are after some of its effects. */
class Memory {
  blocks = new Ranges();
  nodes = new Map();
  #run;
  #applied = 0;
  #links = 0;

  constructor(run) {
    this.#run = run;
  }

  /** Goes to the state after a row. Going back starts again, which is fast enough and needs no undo. */
  seek(row) {
    if (row.effectsEnd < this.#applied) {
      this.blocks = new Ranges();
      this.nodes = new Map();
      this.#applied = 0;
    }
    for (; this.#applied < row.effectsEnd; this.#applied++) {
      const [kind, step, actor, ...details] = this.#run.effects[this.#applied];
      this[kind]({ step, actor: this.#run.texts[actor], effect: this.#applied }, ...details);
    }
  }

  allocate(when, address, size, name, isSlot) {
    const region = { address, size, name: this.#run.texts[name], freed: undefined };
    if (!isSlot) {
      region.slots = new Ranges();
      this.blocks.add(region).forEach((old) => (old.reusedBy = region));
      return;
    }
    // Nodes keep their slot, so a slot that is taken again must stay the same object.
    const known = this.#region(address, true);
    if (known) Object.assign(known, region);
    else this.blocks.at(address)?.slots.add(region);
  }

  free(when, address, size, name, isSlot) {
    const region = this.#region(address, isSlot);
    if (region) region.freed ??= when;
  }

  rename(when, address, size, name, isSlot) {
    const region = this.#region(address, isSlot);
    if (region) region.name = this.#run.texts[name];
  }

  change(when, operation, subject, list) {
    const node = this.#node(subject);
    this.#describe(node, subject);
    node.changed = when;
    node.operation = operation;
    if (list !== undefined) node.list = this.#node(list);
    if (operation === "INSERT") node.order = ++this.#links;
  }

  point(when, source, isNext, target) {
    this.#node(source)[isNext ? "next" : "prev"] = { target: this.#node(target), written: when };
  }

  #region(address, isSlot) {
    const block = this.blocks.at(address);
    return isSlot ? block?.slots.at(address) : block;
  }

  /** A `description` is a position in the run's table of nodes. */
  #node(description) {
    const [address] = this.#run.nodes[description];
    if (!this.nodes.has(address)) this.nodes.set(address, this.#describe({ address, order: 0 }, description));
    return this.nodes.get(address);
  }

  #describe(node, description) {
    const [address, owner, field, isHead] = this.#run.nodes[description];
    const block = this.blocks.at(address);
    const { texts } = this.#run;
    return Object.assign(node, { owner: texts[owner], field: texts[field], isHead, block, slot: block?.slots.at(address) });
  }
}

const nodeName = (node) => (node.isHead ? `${node.owner}.${node.field}` : node.owner);
const isFreed = (node) => Boolean(node.block?.freed ?? node.slot?.freed);
const isLinked = (node) => node.isHead || node.operation === "INSERT";

/** "dangling" leads to freed memory. "stale" leads from or to a node that is not linked, or is not returned. */
function pointerState(node, direction) {
  const { target } = node[direction];
  if (isFreed(target)) return "dangling";
  const back = target[direction === "next" ? "prev" : "next"];
  // It is sound for a node to point at itself, unless its list leads to it.
  if (target === node && !node.isHead) return direction === "next" && node.list?.next?.target === node ? "stale" : "sound";
  return isLinked(node) && isLinked(target) && back?.target === node ? "sound" : "stale";
}
