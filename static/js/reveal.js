// In a table or tree too large for its box, scrolls to what the step is about.

const MARKED = [".selected, .picked", ".node-dot.as-new", ".as-new", ".source", ".as-a"];
const MARGIN = 80; // px of a tree that should show over and under a marked node

export function revealMarked(boxes = ".scroller[data-scroll]") {
  for (const box of document.querySelectorAll(boxes)) {
    if (box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight) continue;
    const marked = MARKED.map((selector) => box.querySelector(selector)).find(Boolean);
    if (!marked) continue;
    const outer = clearPart(box, marked);
    const inner = marked.getBoundingClientRect();
    const offset = (start, end, least, most) => (start < least || end > most ? (start + end - least - most) / 2 : 0);
    const margin = box.closest(".picture") ? MARGIN : 0;
    box.scrollBy(
      offset(inner.left, inner.right, outer.left, outer.right),
      offset(inner.top - margin, inner.bottom + margin, outer.top, outer.bottom),
    );
  }
}

/** The box, without the names and the new row that stay put in a table, and could cover the cell. */
function clearPart(box, marked) {
  const { left, top, right, bottom } = box.getBoundingClientRect();
  if (!marked.matches("td")) return { left, top, right, bottom };
  const row = marked.parentElement;
  const name = row.querySelector(".words:nth-child(2)") ?? row.cells[0];
  const newRow = box.querySelector("tbody .as-new")?.parentElement;
  return {
    left: Math.max(left, name.getBoundingClientRect().right),
    top: top + box.querySelector("thead").offsetHeight,
    right,
    bottom: bottom - (newRow && newRow !== row ? newRow.offsetHeight : 0),
  };
}

// The switches that fold the notes and open the strip change the size of the panes.
addEventListener("change", ({ target }) => target.matches(".moves > [type=checkbox]") && revealMarked());
