// Shows a join happening. Two rows and columns slide into one, and two subtrees meet at their new node.
// It is all worked out from what two steps show, so going back plays it in reverse.

const TIMING = { duration: 300, easing: "ease-in-out" };
const MOST_CELLS = 200;
export const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
const running = [];

/** Call it while `old` is still on show. Call what it gives once `next`, or a copy of it, has taken its place. */
export function leave(old, next) {
  cutShort();
  if (isCalm.matches) return () => {};
  const [from, to] = [matrixOf(old), matrixOf(next)];
  const [forward, back] = [merging(from, to), merging(to, from)];
  const places = forward || back ? placesOf(from) : null;
  const [oldTree, nextTree] = [old, next].map((step) => step.querySelector(".tree"));
  const grown = nextTree?.dataset.joins - oldTree?.dataset.joins;
  const isAligned = oldTree?.getAttribute("viewBox") === nextTree?.getAttribute("viewBox");
  return (shown) => {
    const tree = shown.querySelector(".tree");
    if (forward) slide(places, placesOf(matrixOf(shown)), forward, "normal");
    if (back) slide(placesOf(matrixOf(shown)), places, back, "reverse");
    if (grown === 1) grow(tree);
    else if (grown === -1 && isAligned) part(oldTree, tree);
    else if (forward || back) runAlong(tree, forward ? "normal" : "reverse");
  };
}

function cutShort() {
  for (const animation of running.splice(0)) animation.finish();
}
addEventListener("keydown", cutShort, { capture: true });

function animate(element, frames, direction = "normal") {
  const animation = element.animate(frames, { ...TIMING, direction });
  running.push(animation);
  return animation;
}

/** For what is added just to be seen moving. */
function passing(element, frames, direction) {
  animate(element, frames, direction).onfinish = () => element.remove();
}

// The tables

/** The last table of a step that has clusters along both edges. */
function matrixOf(step) {
  return [...step.querySelectorAll("table:has(thead [data-cluster]):has(tbody [data-cluster])")].at(-1);
}

/** If one cluster of `after` has taken the place of some in `before`: what each cluster becomes. */
function merging(before, after) {
  if (!before || !after || before.querySelectorAll("td").length > MOST_CELLS) return null;
  const [old, now] = [before, after].map(
    (table) => new Set([...table.querySelectorAll("[data-cluster]")].map((heading) => heading.dataset.cluster)),
  );
  const added = [...now].filter((cluster) => !old.has(cluster));
  if (added.length !== 1 || old.size <= now.size) return null;
  return (cluster) => (old.has(cluster) && !now.has(cluster) ? added[0] : cluster);
}

/** Each heading and number that is in sight, by its row's and column's clusters. */
function placesOf(table) {
  const places = new Map();
  const columns = [...table.rows[0].cells].map((heading) => heading.dataset.cluster);
  const sight = table.parentNode.getBoundingClientRect();
  for (const { cells } of table.rows) {
    for (const cell of cells) {
      const [row, column] = [cells[0].dataset.cluster, columns[cell.cellIndex]];
      const box = cell.getBoundingClientRect();
      const isSeen = box.right < sight.right + 2 && box.bottom < sight.bottom + 2 && box.left > sight.left - 2;
      const isMatrix = cell.cellIndex ? column : row;
      if (!isMatrix || !isSeen || !cell.textContent || cell.firstElementChild?.matches("span")) continue;
      const { color, font, backgroundColor } = getComputedStyle(cell);
      places.set(`${row} ${column}`, { cell, box, look: { color, font, backgroundColor, textAlign: cell.cellIndex ? "right" : "left" } });
    }
  }
  return places;
}

/** A copy of each cell travels to the cell that it becomes part of, or in reverse from there. */
function slide(apart, merged, becomes, direction) {
  const layer = Object.assign(document.createElement("div"), { className: "sliding", ariaHidden: "true" });
  for (const [key, start] of apart) {
    const [row, column] = key.split(" ").map(becomes);
    const end = merged.get(`${row} ${column}`) ?? merged.get(`${column} ${row}`);
    if (!end) continue;
    const { left, top, width, height } = start.box;
    const copy = layer.appendChild(Object.assign(document.createElement("span"), { textContent: start.cell.textContent }));
    Object.assign(copy.style, start.look, { left: `${left}px`, top: `${top}px`, width: `${width}px`, lineHeight: `${height}px` });
    const way = `${end.box.right - start.box.right}px ${end.box.top - top + (end.box.height - height) / 2}px`;
    animate(copy, { translate: ["0 0", way] }, direction);
    animate((direction === "normal" ? end : start).cell, { opacity: [0, 0, 0, 0, 1] });
  }
  passing(document.body.appendChild(layer), { opacity: [1, 1, 1, 1, 0] });
}

// The tree. Over each branch of a join lies a veil in the card's colour, whose path is 1 long.

const UNVEIL = { visibility: ["visible", "visible"], strokeDashoffset: [0, 1] };

function grow(tree) {
  for (const veil of tree.querySelectorAll(".veil")) animate(veil, UNVEIL);
  for (const mark of tree.querySelectorAll(".as-new")) animate(mark, { opacity: [0, 0, 1] });
}

function part(oldTree, tree) {
  for (const veil of oldTree.querySelectorAll(".veil")) {
    passing(tree.appendChild(veil.previousElementSibling.cloneNode()), {});
    passing(tree.appendChild(veil.cloneNode()), UNVEIL, "reverse");
  }
}

/** A bead runs from each of the joined clusters to the node that takes their place. */
function runAlong(tree, direction) {
  for (const veil of tree?.querySelectorAll(".veil") ?? []) {
    const bead = tree.appendChild(veil.cloneNode());
    bead.classList.replace("veil", "bead");
    passing(bead, { strokeDashoffset: [-0.999, 0] }, direction);
  }
}
