// Shows a join happening. Two rows and columns slide into one, and two subtrees meet at their new node.
// It is all worked out from what two steps show, so going back plays it in reverse.

const TIMING = { duration: 300, easing: "ease-in-out" };
const MOST_CELLS = 200;
export const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
const running = [];

/** Call it while `old` is on show, and what it gives once `next`, or a copy, has taken its place. */
export function leave(old, next) {
  cutShort();
  if (isCalm.matches) return (shown, scroll) => scroll?.();
  const [from, to] = [matrixOf(old), matrixOf(next)];
  const [forward, back] = [merging(from, to), merging(to, from)];
  const places = forward || back ? placesOf(from) : null;
  const [oldTree, nextTree] = [old, next].map((step) => step.querySelector(".tree"));
  const grown = nextTree?.dataset.joins - oldTree?.dataset.joins;
  const isAligned = oldTree?.getAttribute("viewBox") === nextTree?.getAttribute("viewBox");
  return (shown, scroll) => {
    // Adding to the tree restyles the whole step, so it comes before any layout.
    const tree = shown.querySelector(".tree");
    if (grown === 1) grow(tree);
    else if (grown === -1 && isAligned) part(oldTree, tree);
    else if (forward || back) runAlong(tree, forward ? "normal" : "reverse");
    scroll?.();
    if (forward) slide(places, placesOf(matrixOf(shown)), forward, "normal");
    if (back) slide(placesOf(matrixOf(shown)), places, back, "reverse");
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

/** Each heading and number that is in sight, by its row's and column's clusters, and where the numbers begin. */
function placesOf(table) {
  const cells = new Map();
  const columns = [...table.rows[0].cells].map((heading) => heading.dataset.cluster);
  const sight = table.parentNode.getBoundingClientRect();
  for (const cell of table.querySelectorAll("th, td")) {
    const [row, column] = [cell.parentNode.cells[0].dataset.cluster, columns[cell.cellIndex]];
    const box = cell.getBoundingClientRect();
    const isSeen = box.left > sight.left - 2 && box.right < sight.right + 2 && box.bottom < sight.bottom + 2;
    const isLevel = cell.textContent && !cell.querySelector("span");
    if (!(cell.cellIndex ? column : row) || !isSeen || !isLevel) continue;
    const { color, fontSize, fontWeight, textAlign, backgroundColor } = getComputedStyle(cell);
    const look = { color, fontSize, fontWeight, textAlign, backgroundColor: cell.matches("td") ? backgroundColor : "" };
    cells.set(`${row} ${column}`, { cell, box, look });
  }
  return { cells, corner: table.tBodies[0].rows[0].cells[1].getBoundingClientRect() };
}

/** Over the table on show, a copy of each cell travels to the cell that it becomes part of, or in reverse from there. */
function slide(apart, merged, becomes, direction) {
  const shown = direction === "normal" ? merged : apart;
  const over = ({ corner }, { right, top, height }) =>
    [right - corner.left + shown.corner.left, top + height / 2 - corner.top + shown.corner.top];
  const layer = Object.assign(document.createElement("div"), { className: "sliding", ariaHidden: "true" });
  for (const [key, start] of apart.cells) {
    const [row, column] = key.split(" ").map(becomes);
    // A number crosses the diagonal only if it stands nowhere on the other side already.
    const mayCross = start.cell.matches("td") && !apart.cells.has(key.split(" ").reverse().join(" "));
    const end = merged.cells.get(`${row} ${column}`) ?? (mayCross && merged.cells.get(`${column} ${row}`));
    if (!end || start.cell.matches(".diagonal")) continue;
    const { width, height } = start.box;
    const copy = layer.appendChild(Object.assign(document.createElement("span"), { textContent: start.cell.textContent }));
    Object.assign(copy.style, start.look, { width: `${width}px`, lineHeight: `${height}px` });
    const way = [over(apart, start.box), over(merged, end.box)].map(([x, y]) => `${x - width}px ${y - height / 2}px`);
    animate(copy, { translate: way }, direction);
    animate((shown === merged ? end : start).cell, { opacity: [0, 0, 0, 0, 1] });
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
