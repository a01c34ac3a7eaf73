// Fetches the server's pages, and shows one in place of the current one without a flash.

import { noteAchievements } from "./achievements.js";
import { setAddress } from "./address.js";
import { toast } from "./say.js";

export const ASK_FOR_PROGRESS = { Prefer: "respond-async" };
export const NOT_SENT = "The server cannot be reached. What you typed is still here: try again in a moment.";
const OFFLINE = "The server cannot be reached. Check your connection, then try again.";

/** Rejects only if no answer came. A page that is slow to make comes as its page of progress, with status 202. */
export async function fetchPage(url, options) {
  const response = await fetch(url, { signal: AbortSignal.timeout(30_000), headers: ASK_FOR_PROGRESS, ...options });
  const document = new DOMParser().parseFromString(await response.text(), "text/html");
  const moved = response.headers.get("Content-Location"); // the page that a redirect would have led to
  const { ok, status } = response;
  return { url: new URL(moved ?? "", response.url).href, ok, status, redirected: response.redirected || Boolean(moved), document };
}

/** Show that a page is on its way. If it never comes, say so and give nothing. */
export async function waitFor(fetching, apology = OFFLINE) {
  document.body.classList.add("busy");
  const page = await fetching.catch(() => toast(apology));
  document.body.classList.remove("busy");
  return page;
}

/** A page of another kind, or from a server that was upgraded meanwhile, names other stylesheets. */
export function canSwap(source) {
  const styles = (page) => [...page.querySelectorAll("link[rel=stylesheet]")].map((link) => link.getAttribute("href"));
  return String(styles(source)) === String(styles(document));
}

/**
 * Replace each [data-region], change only what differs in each [data-patch], and copy the attributes of each
 * [data-sync]. The last two stay the same elements, so that a click which began on one is not lost, and they
 * need not be laid out again. Focus stays, and with `keepScroll` so does each [data-scroll].
 */
export function swap(source, { keepScroll = false } = {}) {
  const refocus = focusFinder();
  const scrolls = keepScroll
    ? [...document.querySelectorAll("[data-scroll]")].map((box) => [box.id, box.scrollLeft, box.scrollTop])
    : [];
  for (const [mark, update] of [["[data-region]", replace], ["[data-patch]", patch], ["[data-sync]", copyAttributes]]) {
    for (const element of document.querySelectorAll(mark)) update(element, source.getElementById(element.id));
  }
  for (const [id, left, top] of scrolls) if (left || top) document.getElementById(id)?.scrollTo(left, top);
  refocus()?.focus({ preventScroll: true });
  noteAchievements();
}

/** Give the page that was swapped in its address and title. `entry` is "push", "replace" or "none". */
export function record(page, entry) {
  if (entry !== "none") setAddress(page.url, entry);
  document.title = page.document.title;
}

function replace(node, model) {
  node.replaceWith(document.importNode(model, true));
}

function patch(node, model) {
  if (node.isEqualNode(model)) return;
  const isAlike = node.tagName && node.tagName === model.tagName && node.childNodes.length === model.childNodes.length;
  if (!isAlike) return replace(node, model);
  copyAttributes(node, model);
  model.childNodes.forEach((child, place) => patch(node.childNodes[place], child));
}

function copyAttributes(element, model) {
  for (const name of element.getAttributeNames()) if (!model.hasAttribute(name)) element.removeAttribute(name);
  for (const name of model.getAttributeNames()) {
    if (element.getAttribute(name) !== model.getAttribute(name)) element.setAttribute(name, model.getAttribute(name));
  }
}

function focusFinder() {
  const focused = document.activeElement;
  const id = focused.closest(".menu")?.querySelector("summary").id ?? focused.id;
  if (id) return () => document.getElementById(id);
  // A cell has no id, which keeps large tables small; its address says which one it is.
  const box = focused.closest("[id]")?.id;
  const href = focused.getAttribute("href");
  const within = () => [...(document.getElementById(box)?.querySelectorAll("a") ?? [])];
  return () => href && (within().find((link) => link.getAttribute("href") === href) ?? document.getElementById("explained"));
}
