// The homework builder: each part's list of steps follows its data, method and level, and what is typed
// is kept in the browser's history, so that Back and Reload bring it back and never ask to send a form again.

import { setAddress } from "./address.js";
import { fetchPage, waitFor } from "./pages.js";

const form = document.getElementById("homework");
const NO_MATTER = /^(?!data-|part-)|-(title|prompt|points|steps|waits|vary|choices|explanation|answer|tolerance|tries|hints|topic)$/;
const draft = history.state?.draft;
let latest;

function keepDraft() {
  const fields = [...new FormData(form)].filter(([, value]) => typeof value === "string");
  const address = document.baseURI.startsWith(form.action) ? document.baseURI : form.action;
  setAddress(address, "replace", { draft: fields });
}

async function restoreDraft() {
  const body = new URLSearchParams([...draft, ["intent", "refresh"]]);
  form.inert = true;
  const page = await waitFor(fetchPage(form.action, { method: "POST", body }));
  form.inert = false;
  if (page?.ok) form.replaceChildren(...page.document.getElementById(form.id).children);
}

addEventListener("pageshow", draft ? restoreDraft : keepDraft, { once: true });
for (const type of ["input", "submit"]) form.addEventListener(type, keepDraft);

form.addEventListener("change", async ({ target }) => {
  if (NO_MATTER.test(target.name)) return;
  const body = new FormData(form);
  body.set("intent", "refresh");
  const mine = (latest = fetchPage(form.action, { method: "POST", body }).catch(() => null));
  const page = await mine;
  if (mine !== latest || !page?.ok) return;
  for (const list of form.querySelectorAll("[data-stages]")) {
    const fresh = page.document.getElementById(list.id);
    if (fresh.textContent !== list.textContent) list.replaceWith(fresh);
  }
});
