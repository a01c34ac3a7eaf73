// The pages that judge a tree: a link or form that stays on the page changes it in place.

import { destination, isPlain } from "./gestures.js";
import { addressOf, go } from "./navigation.js";
import { revealMarked } from "./reveal.js";
import { announce } from "./say.js";

function showGalleryFromItsStart() {
  document.querySelector(".gallery > :first-child")?.scrollIntoView({ block: "nearest" });
}

addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="?"]');
  if (!link || !isPlain(event)) return;
  event.preventDefault();
  const url = addressOf(link);
  // Back undoes a change to the tree, but need not pass through every pair that was looked at.
  go(() => url, link.closest("table") ? "replace" : "push");
  if (link.closest("[data-pages]")) addEventListener("stepshown", showGalleryFromItsStart, { once: true });
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const url = destination(event).href;
  go(() => url);
});

addEventListener("stepshown", ({ detail: { hasSelection } }) => {
  const working = document.querySelector("#explained > :last-child");
  announce(working && hasSelection ? working.ariaLabel : document.querySelector("h1").textContent);
  revealMarked();
});

revealMarked();
