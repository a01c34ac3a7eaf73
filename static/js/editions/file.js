// A walkthrough as one file: every page comes from the archive, without what would lead out of it.

import { addressed, browse, htmlReply, inside } from "./browse.js";

let archive;

export default async function start(opened, { first }) {
  archive = opened;
  const known = (url) => (isHere(url) ? url : inside(first));
  await browse(archive, (request) => htmlReply(htmlOf(known(new URL(request.url)))), known(addressed()));
}

function changed(url, values) {
  const other = new URL(url);
  for (const [name, value] of Object.entries(values)) other.searchParams.set(name, value);
  return other;
}

// To keep the file small, a number is selected in only one way of presenting. The others borrow from that.
const unselected = (url) => changed(url, { cell: "" });
const plainlyPresented = (url) => changed(url, { present: "on", held: "", enlarge: "" });
const isHere = (url) => archive.has(url) || (archive.has(unselected(url)) && url.searchParams.has("present") && archive.has(plainlyPresented(url)));
const parsed = (url) => new DOMParser().parseFromString(archive.page(url), "text/html");

function htmlOf(url) {
  const page = archive.has(url) ? completed(url) : borrowing(url);
  const cell = url.searchParams.get("cell");
  for (const link of cell ? page.querySelectorAll("#bar [aria-keyshortcuts]") : []) {
    link.setAttribute("href", `${link.getAttribute("href")}&${new URLSearchParams({ cell })}`);
  }
  prune(page, (link) => !link.matches("[href^='#']") && !isHere(new URL(link.getAttribute("href"), url)));
  return `<!doctype html>${page.documentElement.outerHTML}`;
}

/** A page that selects a number lacks the parts that are the same without it. */
function completed(url) {
  const page = parsed(url);
  const gaps = page.querySelectorAll("[data-borrowed]");
  const plain = gaps.length && parsed(unselected(url));
  for (const gap of gaps) gap.replaceWith(plain.querySelector(gap.dataset.borrowed));
  return page;
}

function borrowing(url) {
  const page = parsed(unselected(url));
  const work = parsed(plainlyPresented(url)).getElementById("work");
  const way = new URLSearchParams([...url.searchParams].filter(([name]) => ["present", "enlarge"].includes(name)));
  for (const link of work.querySelectorAll("a[href]")) link.setAttribute("href", link.getAttribute("href").replace("present=on", way));
  page.getElementById("work").replaceWith(work);
  return page;
}

function prune(page, leadsOut) {
  const all = (selector) => [...page.querySelectorAll(selector)];
  // The method's name stays, though no other can be chosen.
  const method = page.getElementById("method");
  method?.parentElement.replaceWith(Object.assign(page.createElement("span"), { textContent: method.textContent }));
  for (const link of all("a[href]").filter(leadsOut)) {
    if (link.matches(".note a") && isFollowed(link)) link.closest(".note")?.remove();
    else if (link.matches(".pills a:not([aria-current], .tie *)")) link.parentElement.remove();
    else if (link.matches(".button, [data-leave], [download], .definition a, .note a")) link.remove();
    else link.removeAttribute("href");
  }
  for (const offer of all("form, .bar .menu, main nav")) {
    if (!offer.querySelector("a[href]:not([aria-current])")) offer.remove();
  }
}

/** A note that goes on after a link would make no sense without it. */
const isFollowed = (link) => link.nextElementSibling || link.nextSibling?.textContent.trim();
