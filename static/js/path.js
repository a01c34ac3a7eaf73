// Ticks off what this browser has done, and points to the next stop of each path.

import { achievements, forget } from "./achievements.js";
import { announce } from "./say.js";

function tick() {
  const done = achievements();
  for (const stop of document.querySelectorAll("[data-achievement]")) {
    stop.classList.toggle("done", done.has(stop.dataset.achievement));
  }
  document.getElementById("remembered").hidden = !done.size;
}

document.getElementById("forget").addEventListener("click", () => {
  forget();
  tick();
  announce("Your progress is cleared.");
  document.querySelector("[data-achievement] a").focus();
});

addEventListener("pageshow", tick); // Back may bring this very page back
tick();
