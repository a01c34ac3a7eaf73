// An attempt's pages: answers and moves without a reload, keys, and signs for a phone's number pad.

import { visit } from "./address.js";
import { draftOf, dropDraft, hasDrafts, keepDraft } from "./drafts.js";
import { isPlain, submitted } from "./gestures.js";
import { canSwap, fetchPage, NOT_SENT, record, swap, waitFor } from "./pages.js";
import { revealMarked } from "./reveal.js";
import { announce, toast } from "./say.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const isTouch = matchMedia("(pointer: coarse)").matches;
const byId = (id) => document.getElementById(id);
const fields = () => [...document.querySelectorAll(".answer input:not([readonly])")];
const boxes = () => [...document.querySelectorAll(".work, .scroller")];
const stepName = () => byId("step").dataset.step;

let awaited = null; // the page that is on its way
let chosen; // the key that help is for when no field has the cursor

async function show(url, options, { isPopped = false } = {}) {
  if (awaited && !isPopped) return; // the browser's Back has changed the address already, so it overrules
  const mine = (awaited = fetchPage(url, options));
  const page = await waitFor(mine, NOT_SENT);
  if (mine !== awaited) return;
  awaited = null;
  if (!page) return;
  if (page.status === 404) return visit(page.url); // expired or deleted, as that page explains
  if (page.ok && !page.document.getElementById("step")) return visit(page.url); // an exercise's overview
  if (!page.document.getElementById("step")) return toast(complaintOf(page.document));
  // After an upgrade, load the page whole as soon as that loses nothing typed: the server redirects only then.
  if (!canSwap(page.document) && (page.redirected || !hasDrafts())) return visit(page.url);
  const before = stepName();
  const scrolls = boxes().map((box) => [box.scrollLeft, box.scrollTop]);
  swap(page.document);
  toast("");
  const hasMoved = stepName() !== before;
  record(page, hasMoved && !isPopped ? "push" : "replace");
  if (hasMoved) {
    scrollTo(0, 0);
  } else {
    boxes().forEach((box, place) => box.scrollTo(...(scrolls[place] ?? [0, 0])));
    if (stepName().endsWith("branches") && !fields().length) byId("step").classList.add("growing");
  }
  prepare();
  direct(hasMoved, Boolean(options));
}

/** What an error page says. One that is not ours comes from a proxy that cannot reach the server. */
function complaintOf(source) {
  const [headline, advice] = source.querySelectorAll("main h1, main .lead");
  return advice ? `${headline.textContent}. ${advice.textContent}` : NOT_SENT;
}

function prepare() {
  revealMarked("#picture");
  for (const field of fields()) {
    restoreDraft(field);
    if (isTouch && !field.closest(".in-words")) field.inputMode = "decimal";
  }
  document.querySelector(".signs")?.toggleAttribute("hidden", !isTouch);
  chosen = document.querySelector("#about [selected]")?.value;
  aimHelp(document.activeElement.dataset.about ?? chosen);
}

function restoreDraft(field) {
  const draft = draftOf(field) ?? field.value;
  if (draft !== field.value) {
    field.value = draft;
    unmark(field);
  } else if (field.ariaInvalid) {
    dropDraft(field); // it has been checked
  }
}

function unmark(field) {
  field.parentElement.classList.remove("wrong");
  field.removeAttribute("aria-invalid");
}

function aimHelp(key) {
  const about = byId("about");
  if (!about) return;
  about.value = key;
  byId("hint").disabled = "hintsUsed" in about.selectedOptions[0].dataset;
}

function chooseHelp(key) {
  chosen = key;
  aimHelp(key);
}

function attendTo(field) {
  chooseHelp(field.dataset.about);
  // A phone has room to spell out only the sum that is being typed.
  const cutOff = (isTouch ? [field] : fields()).filter((each) => each.scrollWidth > each.clientWidth + 1);
  byId("echo").textContent = cutOff.map((each) => `${each.ariaLabel} = ${each.value}`).join("\n");
  byId("echo").hidden = !cutOff.length;
}

/** Say what happened, and put the focus where the student goes on. */
function direct(hasMoved, hasAnswered) {
  const feedback = byId("feedback");
  announce(`${feedback?.innerText ?? ""} ${hasMoved ? byId("headline").textContent : ""}`.trim());
  const field = document.querySelector(".answer [autofocus]");
  const isDone = byId("next").hasAttribute("href");
  if (isDone && hasAnswered) byId("next").focus();
  else if (field && !isTouch) field.select();
  else if (!isDone && (hasMoved || document.activeElement === document.body)) byId("headline").focus({ preventScroll: true });
  if (!hasMoved) feedback?.scrollIntoView({ block: "nearest" });
}

addEventListener("submit", (event) => {
  if (event.target.id !== "answers") return;
  event.preventDefault();
  const headers = { Prefer: "return=representation" };
  show(event.target.getAttribute("action"), { method: "POST", headers, body: submitted(event) });
});

addEventListener("click", (event) => {
  // The second half of a double click would land on the next question, and cost a try or a hint.
  if (event.detail > 1 && event.target.closest(".pick, .helps button")) return event.preventDefault();
  const link = event.target.closest(".moves a[href]");
  if (link && isPlain(event)) {
    event.preventDefault();
    show(link.href);
  }
  if (fields().includes(event.target)) attendTo(event.target);
  const sign = event.target.closest(".signs button");
  if (!sign || !fields().includes(document.activeElement)) return;
  const field = document.activeElement;
  field.setRangeText(sign.value, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

// The field keeps the focus, and so the phone keeps its number pad.
addEventListener("mousedown", (event) => event.target.closest(".signs") && event.preventDefault());

// The signs stand on top of the phone's keyboard, which covers the page rather than shrink it.
for (const type of ["resize", "scroll"]) {
  visualViewport.addEventListener(type, ({ target: { height, offsetTop } }) => {
    document.body.style.setProperty("--keyboard", `${innerHeight - height - offsetTop}px`);
  });
}

addEventListener("focusin", ({ target }) => fields().includes(target) && aimHelp(target.dataset.about));

addEventListener("input", ({ target }) => {
  if (target.id === "about") chooseHelp(target.value);
  if (!target.matches(".answer input")) return;
  keepDraft(target);
  attendTo(target);
  unmark(target);
});

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && target.matches(".answer input")) {
    const empty = fields().slice(fields().indexOf(target) + 1).find((field) => !field.value.trim());
    if (!empty || !target.value.trim()) return;
    event.preventDefault();
    empty.focus();
    attendTo(empty);
  } else if (key === "Tab" && !event.shiftKey && target === fields().at(-1)) {
    aimHelp(chosen); // the fields in between were only on the way to Hint
  } else if (key in ARROWS && target.matches(".pick, #headline") && !event.altKey) {
    const next = target.matches(".pick") ? neighbor(target, ...ARROWS[key]) : document.querySelector(".pick");
    if (next) event.preventDefault();
    next?.focus();
  }
});

function neighbor(button, down, right) {
  const cell = button.closest("td");
  const row = cell.closest("table").rows[cell.parentElement.rowIndex + down];
  return row?.cells[cell.cellIndex + right]?.querySelector(".pick");
}

addEventListener("popstate", () => show(document.baseURI, undefined, { isPopped: true }));

prepare();
