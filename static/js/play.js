// Plays a walkthrough by itself at a chosen pace, until it ends or the reader takes over.

import { addressOf, go } from "./navigation.js";

const [button, pace] = ["play", "pace"].map((id) => document.getElementById(id));
const addressBy = (id) => addressOf(document.getElementById(id));
let timer = null;

function setPlaying(isPlaying) {
  clearTimeout(timer);
  timer = isPlaying ? setTimeout(() => go(() => timer && addressBy("next"), "replace"), pace.value * 1000) : null;
  button.textContent = isPlaying ? "Pause" : "Play";
  pace.hidden = !isPlaying;
}

button.addEventListener("click", () => {
  if (!timer) go(() => addressBy("next") ?? addressBy("to-data"));
  setPlaying(!timer);
});

pace.addEventListener("change", () => setPlaying(true));

addEventListener("stepshown", () => timer && setPlaying(Boolean(addressBy("next"))));

for (const type of ["pointerdown", "keydown", "popstate"]) {
  addEventListener(type, ({ target, key }) => {
    const isForPlayer = target.closest?.("#pace") || (target === button && [undefined, " ", "Enter"].includes(key));
    if (timer && !isForPlayer && !["Tab", "Shift", "n", "t"].includes(key)) setPlaying(false);
  });
}
