// Any form that takes data: whatever was given last is what counts, and a size check comes before any upload.

import { toast } from "./say.js";

const form = document.querySelector("[data-most-bytes]");
const { data, file } = form.elements;
const remove = Object.assign(document.createElement("button"), { type: "button", className: "button small remove" });

function offerRemoval() {
  remove.hidden = !file.files.length;
}

function forgetFile() {
  file.value = "";
  offerRemoval();
}

remove.textContent = "Remove the file";
file.after(remove);
offerRemoval();
addEventListener("pageshow", offerRemoval);
file.addEventListener("change", offerRemoval);
data.addEventListener("input", forgetFile);
remove.addEventListener("click", () => {
  forgetFile();
  file.focus();
});

// A server that refuses an upload part-way breaks the connection, and the browser then shows no reason.
form.addEventListener("submit", (event) => {
  if (new Blob([data.value, ...file.files]).size <= Number(form.dataset.mostBytes)) return;
  event.preventDefault();
  toast(form.dataset.tooLarge, 10_000);
});
