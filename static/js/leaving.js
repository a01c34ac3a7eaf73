// Holds back a form or a download until the server can answer it. Otherwise a lost connection would put the
// browser's own error page in place of what was typed, and a slow file would show no sign of coming.

import { isPlain } from "./gestures.js";
import { ASK_FOR_PROGRESS, NOT_SENT, waitFor } from "./pages.js";
import { toast } from "./say.js";

let held = null; // the form or link that waits
let isCleared = false;

/** Stop `event` until `check` says that it may go on, and then do it `again`. */
async function hold(event, element, check, again) {
  event.preventDefault();
  if (held === element) return; // a second press
  held = element;
  const mayGoOn = await check();
  held = null;
  if (!mayGoOn) return;
  isCleared = true;
  again();
  isCleared = false;
}

async function reachServer() {
  const { status } = await fetch(document.baseURI, { method: "OPTIONS", signal: AbortSignal.timeout(15_000) });
  if (status >= 502) throw new Error("A proxy answered in its place");
  return true;
}

async function prepareFile(url) {
  for (;;) {
    const response = await fetch(url, { headers: ASK_FOR_PROGRESS });
    if (response.status === 200) return response.body.cancel().then(() => toast("")).then(() => true);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    toast(page.querySelector("#progress-text, main .lead").textContent);
    if (response.status !== 202) return false;
  }
}

function showBusy(message) {
  // Not at once: to redraw this page would hold up the next.
  const timer = setTimeout(() => {
    document.body.classList.add("busy");
    toast(message, 60_000);
  }, 300);
  // The back button may bring this very page back.
  addEventListener("pagehide", () => {
    clearTimeout(timer);
    toast("");
    document.body.classList.remove("busy");
  }, { once: true });
}

function submit(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.matches("[method=dialog]")) return;
  if (!isCleared) hold(event, form, () => waitFor(reachServer(), NOT_SENT), () => form.requestSubmit(submitter));
  else if (form.dataset.busy) showBusy(form.dataset.busy);
}

function download(event) {
  const link = event.target.closest("a[download]");
  if (event.defaultPrevented || !link || !isPlain(event) || isCleared) return;
  hold(event, link, () => waitFor(prepareFile(link.href)), () => link.click());
}

export function watchLeaving() {
  // Added as the event sets out, each runs after the page's own scripts, which may act in the browser's place.
  for (const [type, act] of [["submit", submit], ["click", download]]) {
    addEventListener(type, () => addEventListener(type, act, { once: true }), { capture: true });
  }
}
