// A course page that is reloaded takes its frame back to the student link, so the tab remembers the way on.
// Only the tab, since the next student may use the same computer.

import { visit } from "./address.js";
import { NOT_SENT, waitFor } from "./pages.js";

const key = `attempt at ${document.baseURI.split(/[?#]/)[0]}`;
const form = document.querySelector(".joining");

function offer({ student, url }) {
  const resume = document.getElementById("resume");
  resume.querySelector("a").href = url;
  resume.querySelector("bdi").textContent = student;
  resume.hidden = false;
}

async function start(event) {
  event.preventDefault();
  const body = new FormData(form);
  const response = await waitFor(fetch(form.action, { method: "POST", body }), NOT_SENT);
  if (!response) return;
  if (!response.redirected) return form.submit(); // the server's own page says what is wrong
  sessionStorage[key] = JSON.stringify({ student: body.get("name"), url: response.url.replace(/\/[^/]*$/, "") });
  visit(response.url);
}

try {
  if (window !== top) {
    if (sessionStorage[key]) offer(JSON.parse(sessionStorage[key]));
    form?.addEventListener("submit", start);
  }
} catch {
  document.getElementById("forgetful").hidden = false; // the browser keeps storage from frames
}
