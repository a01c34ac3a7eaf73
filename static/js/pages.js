// Fetches the server's pages, and shows one in place of the current one without a flash.

import { toast } from "./say.js";

const OFFLINE = "The server cannot be reached. Check your connection, then try again.";

/** Rejects only if no answer came. */
export async function fetchPage(url, options) {
  const response = await fetch(url, { signal: AbortSignal.timeout(30_000), ...options });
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
 * Replace each [data-region], and copy the attributes of each [data-sync]. The latter stay the same
 * elements, so that a click which began on one is not lost. Focus stays, and with `keepScroll` so does
 * each [data-scroll].
 */
export function swap(source, { keepScroll = false } = {}) {
  const refocus = focusFinder();
  const scrolls = keepScroll
    ? [...document.querySelectorAll("[data-scroll]")].map((box) => [box.id, box.scrollLeft, box.scrollTop])
    : [];
  document.title = source.title;
  for (const region of document.querySelectorAll("[data-region]")) {
    region.replaceWith(document.importNode(source.getElementById(region.id), true));
  }
  for (const element of document.querySelectorAll("[data-sync]")) {
    const model = source.getElementById(element.id);
    for (const name of element.getAttributeNames()) if (!model.hasAttribute(name)) element.removeAttribute(name);
    for (const { name, value } of model.attributes) element.setAttribute(name, value);
  }
  for (const [id, left, top] of scrolls) if (left || top) document.getElementById(id)?.scrollTo(left, top);
  refocus()?.focus({ preventScroll: true });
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
