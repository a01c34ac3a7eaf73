// The homework builder: each part's list of steps follows its data, method and level.

import { fetchPage } from "./pages.js";

const form = document.getElementById("homework");
const NO_MATTER = /^(?!data-|part-)|-(title|prompt|points|steps|waits|vary|choices|explanation|answer|tolerance|tries|hints|topic)$/;
let latest;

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
