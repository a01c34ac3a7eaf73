// A student's page, or the QR code on the wall, learns by itself that its exercise has closed or opened.

import { visit } from "./address.js";
import { toast } from "./say.js";
import { showLocalTimes } from "./times.js";

const PAUSE = 10_000;
const NEWS = {
  open: "This exercise takes answers, and its times may have changed. Reload to see them.",
  shut: "This exercise has just closed. What you have typed here was not handed in.",
};

function hasUnsentText() {
  const fields = [...document.querySelectorAll("textarea, input:not([type])")];
  return fields.some((field) => field.value !== field.defaultValue || field.closest("form")?.querySelector("[role=alert]"));
}

async function check() {
  const shown = document.getElementById("openness");
  if (!shown || document.hidden) return;
  showLocalTimes(shown);
  const response = await fetch(shown.dataset.url).catch(() => null);
  const standing = response?.ok && (await response.text());
  if (!standing || standing === shown.dataset.standing) return;
  if (!hasUnsentText()) return visit(document.baseURI.split("#")[0]);
  toast(NEWS[standing.startsWith("open") ? "open" : "shut"], 2 * PAUSE);
}

showLocalTimes(document);
setInterval(check, PAUSE);
document.addEventListener("visibilitychange", check);
