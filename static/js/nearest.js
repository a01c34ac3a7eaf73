// The hit areas of a tree's links overlap where branches are close. This gives the pointer to the nearest.

const RING = 12; // px around a fork in which it wins over the branches that meet there

/** How far a point of the screen is from the line of a link, or from the edge of its ring. */
function distance(link, x, y) {
  const path = link.firstElementChild;
  const [toScreen, length] = [path.getScreenCTM(), path.getTotalLength()];
  let least = Infinity;
  for (let along = 0; along < length + 1; along++) {
    const point = path.getPointAtLength(along).matrixTransform(toScreen);
    least = Math.min(least, Math.hypot(point.x - x, point.y - y));
  }
  return link.matches(".fork") ? least - RING : least;
}

function nearest({ target, clientX: x, clientY: y }) {
  if (!target.closest?.(".tree a")) return null;
  const under = document.elementsFromPoint(x, y).filter((part) => part.matches(".tree a > :not(.leader)"));
  const label = under.find((part) => part.matches("text, rect"));
  if (label) return label.parentNode;
  const links = under.map((part) => [distance(part.parentNode, x, y), part.parentNode]);
  return links.sort(([one], [other]) => one - other)[0]?.[1];
}

let pointedAt;
addEventListener("pointermove", (event) => {
  pointedAt?.classList.remove("nearest");
  pointedAt = nearest(event);
  pointedAt?.classList.add("nearest");
});

addEventListener(
  "click",
  (event) => {
    const link = event.isTrusted && event.detail > 0 && nearest(event); // a key press has no position
    if (!link || link.contains(event.target)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    link.focus({ preventScroll: true });
    link.dispatchEvent(new MouseEvent("click", event));
  },
  { capture: true },
);
