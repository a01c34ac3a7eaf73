// Moves between the pages of a walkthrough: in order, from a cache that is filled ahead of the reader.

import { visit } from "./address.js";
import { canSwap, fetchPage, record, swap, waitFor } from "./pages.js";
import { toast } from "./say.js";

const MOST_CACHED = 40;
const cache = new Map();
let queue = Promise.resolve();
let shownUrl = document.baseURI;
let pops = 0; // the browser's Back or Forward overrules the moves that are still under way

export function load(url) {
  const page = cache.get(url) ?? fetchPage(url);
  cache.delete(url); // so that it counts as the newest
  cache.set(url, page);
  page.then(({ ok }) => ok || cache.delete(url), () => cache.delete(url));
  if (cache.size > MOST_CACHED) cache.delete(cache.keys().next().value);
  return page;
}

/** The whole address of a link, which may be in SVG or in a page that is not on show. */
export function addressOf(link, base = shownUrl) {
  const href = link?.getAttribute("href");
  return href ? new URL(href, base).href : null;
}

/**
 * Go where `target()` says once all earlier moves are done, so that fast presses each count from
 * the page that the press before led to. `history` is "push", "replace" or "none".
 */
export function go(target, history = "push") {
  const popsBefore = pops;
  const isWanted = () => pops === popsBefore;
  queue = queue.then(() => isWanted() && show(target(), history, isWanted)).catch((error) => reportError(error));
}

async function show(url, mode, isWanted) {
  if (!url) return;
  const page = await waitFor(load(url));
  if (!page || !isWanted()) return;
  if (!canSwap(page.document)) return visit(url);

  const stepOf = (source) => source.getElementById("step").dataset.step;
  const isSameStep = stepOf(document) === stepOf(page.document);
  dispatchEvent(new CustomEvent("stepleaving", { detail: { next: page.document } }));
  swap(page.document, { keepScroll: isSameStep });
  const entry = mode === "push" && page.url === shownUrl ? "replace" : mode;
  shownUrl = page.url;
  toast("");
  const hasSelection = new URL(page.url).searchParams.has("cell");
  dispatchEvent(new CustomEvent("stepshown", { detail: { isSameStep, hasSelection } }));

  // A new address keeps the browser busy for a third of a frame, so the step is drawn first.
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  record(page, isWanted() ? entry : "none");
  prefetch(2); // a reader who has moved is likely to go on
}

export function prefetch(steps = 1) {
  const ahead = async (source, base, id, depth) => {
    const url = addressOf(source.getElementById(id), base);
    const page = url && (await load(url));
    if (page && depth > 1) await ahead(page.document, page.url, id, depth - 1);
  };
  // A failure here is no news to the reader; it is told if they go there.
  ahead(document, shownUrl, "next", steps).catch(() => {});
  ahead(document, shownUrl, "previous", 1).catch(() => {});
}

addEventListener("popstate", () => {
  pops += 1;
  const url = document.baseURI.split("#")[0];
  go(() => (url === shownUrl ? null : url), "none");
});
