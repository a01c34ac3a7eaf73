// In a table or tree too large for its box, scrolls to what the step is about.

const MARKED = [".selected, .picked", ".as-new", ".source", ".as-a"];
const MARGIN = 80; // px of a tree that should show over and under a marked node

export function revealMarked() {
  for (const box of document.querySelectorAll(".scroller[data-scroll]")) {
    if (box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight) continue;
    const marked = MARKED.map((selector) => box.querySelector(selector)).find(Boolean);
    if (!marked) continue;
    const outer = box.getBoundingClientRect();
    const inner = marked.getBoundingClientRect();
    const offset = (start, end, least, most) => (start < least || end > most ? (start + end - least - most) / 2 : 0);
    const margin = box.closest(".picture") ? MARGIN : 0;
    box.scrollBy(
      offset(inner.left, inner.right, outer.left, outer.right),
      offset(inner.top - margin, inner.bottom + margin, outer.top, outer.bottom),
    );
  }
}
