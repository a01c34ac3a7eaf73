// A walkthrough as one file: every page comes from the archive, without what would lead out of it.

import { addressed, browse, htmlReply, inside } from "./browse.js";

let archive;

export default async function start(opened, { first }) {
  archive = opened;
  const known = (url) => (isHere(url) ? url : inside(first));
  await browse(archive, (request) => htmlReply(htmlOf(known(new URL(request.url)))), known(addressed()));
}

function without(url, ...names) {
  const other = new URL(url);
  for (const name of names) other.searchParams.delete(name);
  return other;
}

const isHere = (url) => archive.has(without(url, "cell")) && archive.has(without(url, "present", "held"));
const parsed = (url) => new DOMParser().parseFromString(archive.page(url), "text/html");

function htmlOf(url) {
  const page = archive.has(url) ? parsed(url) : presentedSelection(url);
  prune(page, (link) => !link.matches("[href^='#']") && !isHere(new URL(link.getAttribute("href"), url)));
  return `<!doctype html>${page.documentElement.outerHTML}`;
}

/** A selected number is stored once, and not again for each way of presenting, which would treble the file. */
function presentedSelection(url) {
  const way = url.searchParams.get("present");
  const page = parsed(without(url, "cell"));
  const part = way === "ask" ? "work" : "step"; // Ask first has a tree of its own, which gives nothing away
  const selection = parsed(without(url, "present", "held")).getElementById(part);
  for (const link of selection.querySelectorAll("a[href*='?']")) {
    link.setAttribute("href", link.getAttribute("href").replace(/(?=&cell=|$)/, `&present=${way}`));
  }
  page.getElementById(part).replaceWith(selection);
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
