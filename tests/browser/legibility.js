// Runs in a step page, for tests/browser/screens.py. Gives it `faultsOf`, which shows a step and says what is wrong.
async () => {
  const scripts = document.querySelector("script[type=module]").src;
  const [{ swap }, { revealMarked }] = await Promise.all(["pages.js", "reveal.js"].map((name) => import(new URL(name, scripts))));
  await document.fonts.ready;

  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (part) => part.getBoundingClientRect();
  const named = (part) => part.id || part.getAttribute("class") || part.textContent;
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const within = (inner, outer) =>
    inner.left > outer.left - 3 && inner.right < outer.right + 3 && inner.top > outer.top - 3 && inner.bottom < outer.bottom + 3;
  const scrolls = (part) => part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1;

  /** Those that lie on an earlier one. */
  function overlapping(parts) {
    const boxes = parts.map(box);
    return parts.filter((_, at) => boxes.some((other, before) => before < at && meet(boxes[at], other)));
  }

  /** Whole, in every box that could cut it off, and under no heading that stays put. */
  function isInView(part) {
    const inner = box(part);
    for (let outer = part.parentElement; outer; outer = outer.parentElement.closest("[data-scroll]")) {
      if (!within(inner, box(outer))) return false;
    }
    const headings = part.matches("td:not(.words)") ? [nameOfRow(part), part.closest("table").tHead] : [];
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    return inner.width > 0 && within(inner, screen) && !headings.some((heading) => meet(inner, box(heading)));
  }

  const nameOfRow = (cell) => cell.parentElement.querySelector(".words:nth-child(2)") ?? cell.parentElement.cells[0];
  const sizeOf = (cell) => parseFloat(getComputedStyle(cell).fontSize);

  window.faultsOf = (page, { leastType, isWhole }) => {
    if (page) swap(page);
    revealMarked();
    const size = Math.min(...all(".sheet tbody tr:first-child td:last-child").map(sizeOf));
    const marked = all(".sheet").map((sheet) => sheet.querySelector(".selected, .picked")).filter(Boolean);
    const node = one(".picture .node-dot.as-new");
    const faults = {
      small: size < leastType - 0.01 ? [size.toFixed(1)] : [],
      clipped: all(isWhole ? "html, [data-scroll]" : "html").filter(scrolls).map(named),
      "out of view": [...all("h1, #explained .result, .picture, #previous, #next"), ...marked, ...marked.map(nameOfRow), node]
        .filter((part) => part && !isInView(part))
        .map(named),
      overlapping: [
        ...overlapping(all(".tree text")).map((label) => label.textContent),
        ...overlapping(all(".telling, .sheet, .pager, .card.working")).map(named),
        ...overlapping(all("#previous, #timeline ol, #jump, #player, #next")).map(named),
        ...all(".slanted thead span").filter((name) => !within(box(name), box(name.closest("table")))).map(named),
      ],
    };
    return Object.entries(faults).filter(([, parts]) => parts.length).map(([fault, parts]) => `${fault}: ${parts.join(", ")}`);
  };
}
