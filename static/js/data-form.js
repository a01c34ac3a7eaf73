// The form for one's own data: whatever was given last is what counts, and a size check comes before any upload.

import { gridIsEmpty } from "./grid.js";
import { toast } from "./say.js";

const form = document.querySelector("[data-most-bytes]");
const { data, file, move, source, "forget-file": forgetFile } = form.elements;

function offerToForget() {
  forgetFile.hidden = !file.files.length;
}

function forget() {
  file.value = "";
  offerToForget();
}

addEventListener("pageshow", offerToForget);
file.addEventListener("change", offerToForget);
data.addEventListener("input", forget);
forgetFile.addEventListener("click", (event) => {
  event.preventDefault();
  forget();
  file.focus();
});

// The server turns a text into a grid and back.
form.addEventListener("change", ({ target }) => {
  const hasText = Boolean(data.value.trim());
  const isLeftBehind = source.value === "grid" ? hasText && gridIsEmpty() : !hasText && !gridIsEmpty();
  if (target.name === "source" && isLeftBehind) form.requestSubmit(move);
});

// A server that refuses an upload part-way breaks the connection, and the browser then shows no reason.
form.addEventListener("submit", (event) => {
  if (new Blob([data.value, ...file.files]).size <= Number(form.dataset.mostBytes)) return;
  event.preventDefault();
  toast(form.dataset.tooLarge, 10_000);
});
