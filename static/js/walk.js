// The step page: keys, clicks and present mode.

import { destination, isPlain } from "./gestures.js";
import { leave } from "./motion.js";
import { addressOf, go, load, prefetch } from "./navigation.js";
import { revealMarked } from "./reveal.js";
import { announce } from "./say.js";

const KEYS = {
  ArrowRight: "next",
  PageDown: "next",
  ArrowLeft: "previous",
  PageUp: "previous",
  Home: "to-data",
  End: "to-result",
  n: "enlarge-numbers",
  t: "enlarge-tree",
};
const byId = (id) => document.getElementById(id);
const follow = (id, history) => go(() => addressOf(byId(id)), history);
const isPresenting = () => byId("stage").classList.contains("presenting");
const openMenu = () => document.querySelector(".menu[open]");
// Or a presenter's Enter would press the button again, and show what Ask first holds back.
const leavePresenterButtons = () => document.activeElement.closest("#bar [data-replace]")?.blur();

/** The link under `target` if it leads to another view of this walkthrough. Those are the relative ones. */
function stepLink(target) {
  const link = target.closest?.("#stage a[href]:not([download], [data-leave], [data-dialog])");
  return link && !/^[/#]|^\w+:/.test(link.getAttribute("href")) ? link : null;
}

// In the capture phase, while a menu that Escape is about to close is still open.
addEventListener("keydown", (event) => {
  // The buttons show their letters as capitals, so Shift may be held for those.
  const isLetter = event.key.length === 1;
  if (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && !isLetter)) return;
  if (event.target.closest("input:not([type=checkbox]), select, textarea, dialog")) return;
  // A box that was tabbed into keeps the arrows that scroll it sideways.
  const box = event.target.closest(".scroller:focus-visible");
  if (event.key.startsWith("Arrow") && box && box.scrollWidth > box.clientWidth + 1) return;
  if (event.key === "Escape" && isPresenting() && !openMenu()) follow("present", "replace");
  const id = KEYS[isLetter ? event.key.toLowerCase() : event.key];
  if (!byId(id)) return;
  event.preventDefault();
  leavePresenterButtons();
  follow(id, "replace" in byId(id).dataset ? "replace" : "push");
}, { capture: true });

addEventListener("click", (event) => {
  const link = stepLink(event.target);
  if (!link || !isPlain(event)) return;
  event.preventDefault();
  if (link.id === "next" || link.id === "previous") return follow(link.id);
  // A frame may not be allowed full screen; the large type works without it.
  if (link.id === "present" && !isPresenting()) document.documentElement.requestFullscreen?.().catch(() => {});
  if (event.detail) leavePresenterButtons(); // pressed by a pointer
  const url = addressOf(link);
  const selects = link.getAttribute("href").startsWith("?") && !link.closest(".menu");
  go(() => url, selects || "replace" in link.dataset ? "replace" : "push");
});

addEventListener("submit", (event) => {
  if (!event.target.matches("[data-swap]")) return;
  event.preventDefault();
  const url = destination(event).href;
  go(() => url, "replace");
});

addEventListener("change", ({ target }) => target.closest("[data-swap]")?.requestSubmit());

// A pointer that rests on a link is likely to press it.
let resting;
for (const type of ["pointerover", "focusin"]) {
  addEventListener(type, (event) => {
    clearTimeout(resting);
    const url = addressOf(stepLink(event.target));
    if (url) resting = setTimeout(() => load(url), 70);
  });
}

addEventListener("fullscreenchange", () => {
  if (document.fullscreenElement) return;
  // In full screen the browser takes Escape for itself, even when it was meant for a menu.
  if (openMenu()) openMenu().open = false;
  else go(() => (isPresenting() ? addressOf(byId("present")) : null), "replace");
});

let arrive;
addEventListener("stepleaving", ({ detail: { next } }) => (arrive = leave(byId("step"), next.getElementById("step"))));

addEventListener("stepshown", ({ detail: { isSameStep, hasSelection } }) => {
  if (document.fullscreenElement && !isPresenting()) document.exitFullscreen();
  const heading = byId("step").querySelector("h1").textContent;
  const working = byId("explained");
  const isSelection = isSameStep && working && hasSelection;
  announce(isSelection ? working.firstElementChild.ariaLabel : heading);
  // Scrolling lays the step out now, while the browser would only be waiting for its next frame.
  if (isSelection) return working.closest(".working")?.scrollIntoView({ block: "nearest" });
  if (isSameStep) return revealMarked();
  arrive(byId("step"), () => {
    scrollTo(0, 0);
    revealMarked();
  });
});

revealMarked();
requestAnimationFrame(() => setTimeout(prefetch, 50)); // the first frame of a page takes longest
