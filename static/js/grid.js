// The grid for typing a matrix: it mirrors itself, and takes cells pasted from a spreadsheet.

import { toast } from "./say.js";

const grid = document.querySelector("table.grid");
const form = grid.closest("form");
const size = Number(form.elements.size.value);
const fieldAt = (row, column) => (column < 0 ? `name-${row}` : `cell-${row}-${column}`);

const imageOf = (name) => grid.querySelector(`[data-mirrors="${name}"]`);

function mirror({ name, value }) {
  const image = imageOf(name);
  if (image) image[image.matches("input") ? "value" : "textContent"] = value;
}

/** A field past the grid's edge is hidden until the grid has grown. */
function field(name) {
  return form.elements[name] ?? form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name }));
}

/** Each pasted cell with its row and column. The names are column −1. */
function placed(text, target) {
  const lines = text.replace(/[\r\n]+$/, "").split(/\r?\n/).map((line) => line.split("\t").map((cell) => cell.trim()));
  const top = target.closest("tr").sectionRowIndex;
  let left = target.closest("td, th").cellIndex - 1;
  if (left < 0 && !lines[0][0] && lines.length > 1) lines.shift(); // a header, which the names repeat
  if (left === top + 1 && lines[0].length === size && /^(0|-|)$/.test(lines[0][top])) left = 0; // a whole row
  return lines.flatMap((line, i) => line.map((value, j) => [top + i, left + j, value])).filter((cell) => cell[2]);
}

grid.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (!/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  const cells = placed(text, event.target);
  const needed = cells.reduce((most, [row, column]) => Math.max(most, row + 1, column + 1), size);
  if (needed > grid.dataset.most) return toast("That is more than the grid takes. Use “Paste or upload”.", 10_000);
  const pasted = cells.map(([row, column, value]) => [field(fieldAt(row, column)), value]);
  for (const [{ name }, value] of pasted) mirror({ name, value });
  // After the mirroring, so that halves which disagree stay as they are, and are reported.
  for (const [input, value] of pasted) input.value = value;
  if (needed === size) return;
  form.elements.grow.value = needed;
  form.requestSubmit(form.elements.grow);
});

// The server turns a text into a grid and back, where the chosen tab is empty and the other is not.
form.addEventListener("change", ({ target }) => {
  if (target.name !== "source") return;
  const hasText = Boolean(form.elements.data.value.trim());
  const hasCells = [...grid.querySelectorAll("td input")].some((cell) => cell.value);
  if (hasText !== hasCells && hasText === (target.value === "grid")) form.requestSubmit(form.elements.move);
});

grid.addEventListener("input", ({ target }) => mirror(target));
addEventListener("pageshow", () => {
  for (const input of grid.querySelectorAll("input")) if (!imageOf(input.name)?.value) mirror(input);
});

// No suggestions while typing. If they were off for good, the browser's Back would not refill the cells.
grid.addEventListener("focusin", ({ target }) => target.setAttribute("autocomplete", "off"));
for (const type of ["focusout", "submit"]) {
  form.addEventListener(type, () => grid.querySelector("[autocomplete]")?.removeAttribute("autocomplete"));
}
