// What all the pages of exercises do.

import { showLocalTimes } from "./times.js";

// A double click is one press: the answer to a second would hide that to the first.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button:not([type=button])")) event.preventDefault();
});

const zone = document.getElementById("zone");
if (zone && !zone.value) {
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  zone.value ||= "";
}
showLocalTimes(document);

// Marks and texts that are typed but not saved are not lost to a stray click.
let isUnsaved = false;
addEventListener("input", ({ target }) => (isUnsaved ||= target.matches("[data-guarded] :not([type=radio])")));
addEventListener("submit", () => (isUnsaved = false));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
