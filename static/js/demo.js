// Plays the home page's small walkthrough round and round, while it is in sight.

import { isCalm, leave } from "./motion.js";

const PACE = 2200; // ms
const demo = document.getElementById("demo");
const frames = [...demo.querySelectorAll("template")].map((template) => template.content.firstElementChild);
const button = demo.querySelector("button");
let [place, timer] = [0, null];

function advance() {
  const { top, bottom } = demo.getBoundingClientRect();
  if (document.hidden || bottom < 0 || top > innerHeight) return;
  place = (place + 1) % frames.length;
  const [old, next] = [demo.firstElementChild, document.importNode(frames[place], true)];
  const arrive = leave(old, next);
  old.replaceWith(next);
  arrive(next);
}

function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(advance, PACE) : null;
  button.textContent = isPlaying ? "Pause" : "Play";
}

button.hidden = false;
button.addEventListener("click", () => setPlaying(!timer));
setPlaying(!isCalm.matches);
