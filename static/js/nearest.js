// The hit areas of a tree's links overlap where branches are close. This gives the pointer to the nearest.

const RING = 12; // px around a fork in which it wins over the branches that meet there
const REACH = 12; // px from the middle of a length within which it wins, however small it is drawn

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

function isOnLength(link, x, y) {
  const box = link.querySelector("text")?.getBoundingClientRect();
  const isWithin = (at, start, size) => Math.abs(start + size / 2 - at) <= Math.max(size / 2, REACH);
  return box && isWithin(x, box.x, box.width) && isWithin(y, box.y, box.height);
}

function nearest({ target, clientX: x, clientY: y }) {
  if (!target.closest?.(".tree a")) return null;
  const links = document.elementsFromPoint(x, y).flatMap((part) => part.closest(".tree a") ?? []);
  const written = links.filter((link) => isOnLength(link, x, y));
  const ranked = (written.length ? written : links).map((link) => [distance(link, x, y), link]);
  return ranked.sort(([one], [other]) => one - other)[0]?.[1];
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
