// What every page gains from JavaScript: menus that close, copy buttons and dialogs.

import { visit } from "./address.js";
import { isPlain } from "./gestures.js";
import { watchLeaving } from "./leaving.js";
import { fetchPage, waitFor } from "./pages.js";
import { announce, toast } from "./say.js";

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu === except;
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
  } catch {
    // A room's server on plain HTTP has no clipboard API.
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    if (!document.execCommand("copy")) return toast("It is selected: copy it with your keyboard or menu.");
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  announce("Copied");
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

async function openDialog(link) {
  const page = await waitFor(fetchPage(link.href));
  if (!page) return;
  const content = page.document.querySelector("[data-dialog-content]");
  if (!content) return visit(link.href);
  const dialog = document.createElement("dialog");
  dialog.ariaLabel = content.querySelector("h1").textContent;
  dialog.innerHTML = '<form method="dialog"><button class="button small">Close</button></form>';
  dialog.append(content);
  dialog.setAttribute("closedby", "any");
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

addEventListener("click", (event) => {
  const near = (selector) => event.target.closest(selector);
  closeMenus(near("a") ? null : near(".menu"));
  if (near("[data-copy]")) copy(near("[data-copy]"));
  if (near("[data-print]")) print();
  if (near("[data-dialog]") && isPlain(event)) {
    event.preventDefault();
    openDialog(near("[data-dialog]"));
  }
});

addEventListener("popstate", () => document.querySelector("dialog")?.close());

addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  closeMenus();
  menu.querySelector("summary").focus();
});

watchLeaving();
