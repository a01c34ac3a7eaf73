// The tree builder: sends each edit in its turn and shows the result in place, and draws Newick as it is typed.

import { visit } from "./address.js";
import { submitted } from "./gestures.js";
import { fetchPage, record, waitFor } from "./pages.js";
import { announce } from "./say.js";

const ARROWS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
let queue = Promise.resolve();
let pending = 0;
let pause;

/** Quick presses each count from the tree that the press before left. */
function inTurn(act) {
  pending += 1;
  queue = queue.then(act).catch(reportError).finally(() => (pending -= 1));
}

async function fetchEdit(edit) {
  const query = submitted({ target: byId("answers") });
  query.set("edit", edit);
  const page = await waitFor(fetchPage(`${byId("answers").getAttribute("action")}?${query}`));
  if (!page || !byId("builder")) return null;
  if (!page.document.querySelector("#builder [name=sketch]")) return visit(page.url); // that page says what happened
  record(page, "replace");
  return page.document;
}

async function edit({ id, value }) {
  const source = await fetchEdit(value);
  if (!source) return;
  const [fields, focused] = [all(".sketch input"), document.activeElement.id];
  const { scrollLeft, scrollTop } = byId("sketch") ?? {};
  byId("builder").replaceWith(source.getElementById("builder"));
  for (const field of fields) byId(field.id)?.setAttribute("value", field.value); // typed while the edit was away
  byId("sketch")?.scrollTo(scrollLeft, scrollTop);
  const wanted = [byId(focused || id), byId("newick"), ...all(".handle")];
  wanted.find((each) => each && !each.disabled).focus({ preventScroll: true });
  announce(byId("status")?.innerText ?? "");
}

/** Keeps what was typed in the address, and redraws the picture of Newick. */
async function refresh() {
  const preview = byId("builder") && (await fetchEdit(""))?.getElementById("preview");
  if (!preview) return;
  byId("preview")?.replaceWith(preview);
  announce(byId("fault")?.innerText ?? "");
}

addEventListener("submit", (event) => {
  const { submitter } = event;
  if (submitter?.name !== "edit" && !pending) return clearTimeout(pause);
  event.preventDefault();
  event.stopImmediatePropagation();
  if (submitter?.name === "edit") inTurn(() => edit(submitter));
  else queue.then(() => event.target.requestSubmit(submitter));
}, { capture: true });

addEventListener("input", ({ target }) => {
  if (!target.closest("#builder")) return;
  target.removeAttribute("aria-invalid");
  clearTimeout(pause);
  pause = setTimeout(() => inTurn(refresh), 300);
});

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && target.matches(".sketch input")) {
    const fields = all(".sketch input");
    const place = fields.indexOf(target);
    const empty = [...fields.slice(place), ...fields.slice(0, place)].find((field) => !field.value.trim());
    if (!empty || empty === target) return;
    event.preventDefault();
    empty.focus();
  } else if (key in ARROWS && target.matches(".handle, .building #headline") && !event.altKey) {
    event.preventDefault();
    const handles = all(".handle");
    handles.at((handles.indexOf(target) + ARROWS[key]) % handles.length)?.focus();
  } else if (key === "Escape" && target.matches(".handle")) {
    document.querySelector(".handle[aria-pressed=true]")?.click();
  }
});
