// The results and the projector view: ask for news every few seconds, and change only what differs, so a selection stays.

import { canSwap, fetchPage, swap } from "./pages.js";
import { showLocalTimes } from "./times.js";

const PAUSE = 3000;
const STATES = {
  live: "This page updates by itself.",
  paused: "Updates wait until the dialog is closed.",
  lost: "The server cannot be reached, so this may be out of date. Still trying.",
  gone: "This link has been replaced, or its exercise deleted.",
};
const live = () => document.getElementById("live");

function report(state) {
  const element = document.getElementById("connection");
  if (element.className === state) return;
  element.className = state;
  element.textContent = STATES[state];
}

async function update() {
  const url = new URL(document.baseURI);
  url.searchParams.set("since", live().dataset.revision);
  const page = await fetchPage(url).catch(() => null);
  // An update could replace the link to which a dialog gives the focus back, or one that is being pressed.
  const isPaused = document.querySelector("dialog[open]");
  report(page?.ok ? (isPaused ? "paused" : "live") : page?.status === 404 ? "gone" : "lost");
  if (!page?.document.getElementById("live") || isPaused || live().querySelector("a:active, button:active")) return;
  if (!canSwap(page.document)) return location.reload();
  showLocalTimes(page.document);
  const { scrollX, scrollY } = window;
  swap(page.document, { keepScroll: true });
  scrollTo(scrollX, scrollY);
}

/** A busy server is asked less often, which leaves it to the students. */
async function keepUp() {
  const start = performance.now();
  if (!document.hidden) await update().catch(reportError);
  setTimeout(keepUp, PAUSE + Math.min(3 * (performance.now() - start), 4 * PAUSE));
}

report("live");
setTimeout(keepUp, PAUSE);
