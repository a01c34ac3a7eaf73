// A lesson or a drill: redraws the figure and marks the question in place.

import { visit } from "./address.js";
import { destination, isPlain } from "./gestures.js";
import { canSwap, fetchPage, record, swap, waitFor } from "./pages.js";
import { announce, toast } from "./say.js";

const NEWS = { "#figure": "finding", "#question": "prompt", "#drill": "drill-prompt" }; // else the place itself
const byId = (id) => document.getElementById(id);
let wanted = null;
let isFetching = false;

/** One request at a time, and then only the latest wish, so that the figure keeps up with a slider. */
async function show(url) {
  wanted = url;
  if (isFetching) return;
  isFetching = true;
  while (wanted) {
    const next = wanted;
    wanted = null;
    const page = await waitFor(fetchPage(next));
    if (page?.ok && canSwap(page.document)) display(page, next.hash);
    else if (page) visit(next);
  }
  isFetching = false;
}

/** `place` is where the browser would have scrolled to without this script. */
function display(page, place) {
  const typed = byId("answer")?.value;
  swap(page.document);
  const news = byId(NEWS[place] ?? place.slice(1));
  if (!["#question", "#verdict"].includes(place) && typed !== undefined) byId("answer").value = typed;
  if (place !== "#figure") news.scrollIntoView({ block: "nearest" });
  toast("");
  announce(spoken(news));
  if (!wanted) record(page, "replace");
}

function spoken(element) {
  const parts = element.matches("p") ? [element] : [...element.children];
  return parts.map((part) => part.ariaLabel ?? part.innerText).join(" ");
}

addEventListener("click", (event) => {
  const link = event.target.closest('main a[href^="?"]');
  if (!link || !isPlain(event)) return;
  event.preventDefault();
  show(new URL(link.getAttribute("href"), document.baseURI));
});

addEventListener("submit", (event) => {
  event.preventDefault();
  show(destination(event));
});

addEventListener("input", ({ target }) => target.type === "range" && target.form.requestSubmit());
