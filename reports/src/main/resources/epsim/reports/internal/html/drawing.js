const BOX = { left: 116, width: 300, height: 42, pitch: 66, mostCharacters: 40 };
const NODE_SIZE = 16;
const MOST_BOXES = 7;
const MOST_SLOTS = 96;
const MOST_OTHERS = 24;

/** Draws the lists and pools as they are after `row`: first those of the failure and of the row, then the others. */
function drawMemory(run, memory, row, openOthers) {
  const nodes = [...memory.nodes.values()];
  const changed = nodes.filter((node) => node.changed?.effect >= row.effectsStart);
  const isNamed = (head) => run.suspectLists.includes(head.address) || changed.some((node) => node.list === head);
  const heads = nodes.filter((node) => node.isHead);
  const pools = memory.blocks.items.filter((block) => block.slots.items.length > 0);
  const holdsSuspect = (block) => run.suspectMemory.some((address) => memory.blocks.at(address) === block);

  const otherHeads = heads.filter((head) => !isNamed(head) && !isFreed(head) && head.next && head.next.target !== head);
  const otherPools = pools.filter((pool) => !holdsSuspect(pool) && !pool.freed);
  const drawList = (head) => listFigure(head, nodes, run, row);
  const drawPool = (pool) => poolFigure(pool, run);
  const others = html(
    "details.others",
    html("summary", `${counted(otherHeads.length, "other list")} with members, ${counted(otherPools.length, "other pool")}`),
  );
  const drawOthers = () => {
    const shown = [...otherHeads.slice(0, MOST_OTHERS).map(drawList), ...otherPools.slice(0, MOST_OTHERS).map(drawPool)];
    const hidden = otherHeads.length + otherPools.length - shown.length;
    fill(others, others.firstChild, shown, hidden > 0 && html("p.muted", `${number(hidden)} more are not drawn.`));
  };
  others.firstChild.addEventListener("click", drawOthers);
  others.open = openOthers;
  if (openOthers) drawOthers();
  return [
    heads.filter(isNamed).map(drawList),
    html("div.pools", pools.filter(holdsSuspect).map(drawPool)),
    otherHeads.length + otherPools.length > 0 && others,
  ];
}

/** The head, whatever its pointers lead to, and the nodes of the failure that were on it, in the order of linking. */
function membersOf(head, nodes, run, row) {
  const isSuspect = (node) => run.suspectNodes.includes(node.address) || node.changed?.effect >= row.effectsStart;
  const members = new Set([head, ...nodes.filter((node) => node.list === head && isSuspect(node))]);
  for (const node of members) {
    if (node === head || !isFreed(node)) directionsOf(node).forEach((direction) => members.add(node[direction].target));
  }
  members.delete(head);
  const ordered = [head, ...[...members].sort((a, b) => a.order - b.order)];
  const isOdd = (node) => directionsOf(node).some((direction) => pointerState(node, direction) !== "sound");
  return groupOrdinary(ordered, (node) => node === head || isSuspect(node) || isOdd(node));
}

const directionsOf = (node) => ["next", "prev"].filter((direction) => node[direction]);

/** Gives each box its nodes. In a long list, neighbours with nothing to show share a box. */
function groupOrdinary(nodes, standsOut) {
  if (nodes.length <= MOST_BOXES) return nodes.map((node) => [node]);
  const boxes = [];
  let isOpen = false;
  for (const node of nodes) {
    const isAlone = standsOut(node) && boxes.length < 3 * MOST_BOXES;
    if (isAlone || !isOpen) boxes.push([]);
    boxes.at(-1).push(node);
    isOpen = !isAlone;
  }
  return boxes;
}

function listFigure(head, nodes, run, row) {
  const boxes = membersOf(head, nodes, run, row);
  const places = new Map(boxes.flatMap((box, place) => box.map((node) => [node, place])));
  const pointers = [...places.keys()]
    .filter((node) => node === head || !isFreed(node))
    .flatMap((node) => directionsOf(node).map((direction) => ({ node, direction, ...node[direction] })))
    .map((pointer) => ({ ...pointer, from: places.get(pointer.node), to: places.get(pointer.target) }))
    .filter(({ from, to }) => to !== undefined && (from !== to || boxes[from].length === 1))
    .map((pointer) => ({ ...pointer, state: pointerState(pointer.node, pointer.direction) }));
  const width = 2 * BOX.left + BOX.width;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${boxes.length * BOX.pitch}`, role: "img", "aria-label": `The list ${nodeName(head)}` },
    boxes.map((box, place) => nodeBox(box, place, row)),
    pointers.map((pointer) => arrow(pointer, row)),
  );
  const faults = ["dangling", "stale"].flatMap((fault) => pointers.filter(({ state }) => state === fault)).slice(0, MOST_BOXES);
  return html("figure.list", picture, html("figcaption", faults.map(pointerSentence)));
}

function pointerSentence({ node, direction, target, state }) {
  const pointer = html("code", `${node.isHead ? node.field : node.owner}.${direction}`);
  if (target === node) {
    return html(`p.${state}`, pointer, " points to itself", node.isHead ? ", as if the list were empty" : ", so a walk never ends");
  }
  const verb = isLinked(node) ? " points to " : " still points to ";
  return html(`p.${state}`, pointer, verb, html("code", nodeName(target)), whatIsWrong(node, target));
}

function whatIsWrong(node, target) {
  if (isFreed(target)) return ", which is freed";
  if (!isLinked(target)) return ", which is not linked";
  return isLinked(node) ? ", which does not point back" : "";
}

function nodeBox(box, place, row) {
  const [node] = box;
  const [state, caption] = box.length > 1 ? ["linked", ""] : nodeState(node);
  const name = box.length > 1 ? counted(box.length, "more node") : nodeName(node);
  const holdsAccess = ({ address, size = NODE_SIZE }) => row.address >= address && row.address < address + size;
  const isHit = row.kind === "Failed" && box.some((member) => holdsAccess(member.slot ?? member));
  const fitted = (text, most) => (text.length > most ? `…${text.slice(1 - most)}` : text);
  return svg(
    `g.node.${state}.${isHit ? "hit" : ""}`,
    { transform: `translate(${BOX.left} ${place * BOX.pitch + 7})` },
    svg("title", {}, `${name}: ${caption}`),
    svg("rect", { width: BOX.width, height: BOX.height, rx: 6 }),
    svg("text.name", { x: 10, y: 17 }, fitted(name, BOX.mostCharacters - 2)),
    svg("text.caption", { x: 10, y: 33 }, fitted(caption, BOX.mostCharacters + 8)),
    isHit && svg("rect.badge", { x: BOX.width - 86, y: -7, width: 80, height: 15, rx: 7 }),
    isHit && svg("text.badge", { x: BOX.width - 46, y: 4 }, "fails here"),
  );
}

function nodeState(node) {
  const since = ({ step, actor }) => `at step ${step} by ${actor}`;
  if (node.block?.reusedBy) return ["freed", `freed, now part of ${node.block.reusedBy.name}`];
  if (node.block?.freed) return ["freed", `FREED ${since(node.block.freed)}`];
  if (node.slot?.freed) return ["freed", `slot released ${since(node.slot.freed)}`];
  if (node.isHead) return ["head", "list head"];
  if (!node.changed) return ["unlinked", "no list node"];
  const verb = { INSERT: "linked", REMOVE: "unlinked", INIT: "initialised" }[node.operation];
  return [isLinked(node) ? "linked" : "unlinked", `${verb} ${since(node.changed)}`];
}

/** A curve on the right for `next` and on the left for `prev`. It leaves below a box's middle and arrives above. */
function arrow({ direction, from, to, state, written }, row) {
  const side = direction === "next" ? 1 : -1;
  const edge = BOX.left + (side > 0 ? BOX.width : 0);
  const middle = (place) => place * BOX.pitch + 7 + BOX.height / 2;
  const lean = (to >= from ? 1 : -1) * (state === "sound" ? 6 : 14);
  const [start, end] = [middle(from) + lean, middle(to) - lean];
  const reach = Math.min(100, 22 + 24 * Math.abs(to - from) ** 1.5 + (state === "sound" ? 0 : 10));
  const [tip, bend] = [edge + side * 2, edge + side * reach];
  const isLabelled = state !== "sound" || from === 0;
  return svg(
    `g.pointer.${state}.${written.effect >= row.effectsStart ? "written" : ""}`,
    {},
    svg("path.curve", { d: `M${edge} ${start} C${bend} ${start} ${bend} ${end} ${tip + side * 6} ${end}` }),
    svg("circle", { cx: edge, cy: start, r: 3 }),
    svg("path.tip", { d: `M${tip} ${end} l${side * 9} -4.5 v9 z` }),
    isLabelled &&
      svg("text", { x: edge + side * (0.75 * reach + 6), y: (start + end) / 2 + 4, "text-anchor": side > 0 ? "start" : "end" }, direction),
  );
}

function poolFigure(pool, run) {
  const slots = pool.slots.items;
  const isSuspect = (slot) => run.suspectMemory.includes(slot.address);
  const cell = (slot) => {
    const state = pool.freed ? "freed" : slot.freed ? "released" : "taken";
    return titled(html(`span.slot.${state}`, isSuspect(slot) && slot.name), `${slot.name}: ${state}`);
  };
  const shown = slots.filter((slot, position) => position < MOST_SLOTS || isSuspect(slot));
  const caption = pool.freed
    ? `freed at step ${pool.freed.step}`
    : `${counted(slots.filter((slot) => !slot.freed).length, "slot")} in use`;
  return html(
    `figure.pool.${pool.freed ? "freed" : ""}`,
    html("figcaption", html("code", pool.name), " ", html("span.muted", caption)),
    html("div.slots", shown.map(cell), shown.length < slots.length && "…"),
  );
}
