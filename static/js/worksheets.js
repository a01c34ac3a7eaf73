// While the form differs from the pages below it, they are out of date, and so are Print and the link to the key.

const form = document.querySelector(".setup form");
const values = () => String(new URLSearchParams(new FormData(form)));
const printed = values();

function compare() {
  const isStale = values() !== printed;
  for (const part of document.querySelectorAll(".bar .actions, .paper")) part.inert = isStale;
  document.getElementById("update").classList.toggle("primary", isStale);
}

form.addEventListener("input", compare);

// Back may bring the page out of the browser's memory, with the form as it was sent for the next one.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  form.reset();
  compare();
});
