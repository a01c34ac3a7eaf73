// A browser within the browser: shows the application's pages in frames, and keeps their address after the #.

import { setAddress } from "../address.js";
import { jumpTo, moveTo, write } from "./frame.js";

const MOST_KEPT = 8; // frames that Back finds as they were left, with what was typed into them
const SHELL = location.href.split("#")[0];
// The pages believe that they stand here. Nothing is ever asked of it.
const ORIGIN = location.protocol.startsWith("http") ? location.origin : "https://cladewalk.invalid";

/** What the addresses that people share start with. */
export const ROOT = `${SHELL}#/`;
export const inside = (path) => new URL(`${ORIGIN}/${path}`);
const shared = (url) => (url.href.startsWith(ROOT) ? url.href : ROOT + url.href.slice(ORIGIN.length + 1));
const unshared = (url) => inside(url.slice(ROOT.length));
export const addressed = () => (location.href.startsWith(ROOT) ? unshared(location.href) : inside(""));

export const htmlReply = (body, status = 200) => ({ status, headers: { "Content-Type": "text/html" }, body });

/** Say what went wrong, over the page. An empty message takes the last one away. */
export function complain(message) {
  const close = Object.assign(document.createElement("button"), { textContent: "Close", onclick: () => complain("") });
  close.className = "button small";
  const notice = document.getElementById("failure");
  notice.replaceChildren(message, close);
  notice.hidden = !message;
}

/** `answer(request)` gives the `status`, `headers` and `body` that the server would. */
export async function browse(archive, answer, first = addressed()) {
  const frames = new Map();
  let shown;
  let latest; // the move that overrules all earlier ones

  /** As `fetch` would: follows redirects. */
  async function respond(request, redirected = false) {
    if (request.url.startsWith(ROOT)) return respond(new Request(unshared(request.url)), redirected);
    const reply = await answer(request);
    const headers = new Headers(reply.headers);
    if (headers.has("Location")) return respond(new Request(new URL(headers.get("Location"), request.url)), true);
    let body = reply.status === 204 ? null : reply.body;
    if (headers.get("Content-Type")?.startsWith("text/html") && !headers.has("Content-Disposition")) {
      body = (await new Response(body).text()).replace(/<link rel="prefetch".*?>/g, "");
      body = body.replace(/(?<=\b(?:href|src)=")\/assets\/\w+\/([^"]+)/g, (_, name) => archive.asset(name));
    }
    const response = new Response(body, { status: reply.status, headers });
    return Object.defineProperties(response, { url: { value: request.url }, redirected: { value: redirected } });
  }

  async function open(request, entry) {
    const mine = (latest = request);
    shown?.contentDocument.body.classList.add("busy");
    const response = await respond(request).finally(() => shown?.contentDocument.body.classList.remove("busy"));
    if (response.headers.has("Content-Disposition")) {
      if (shown) await save(response);
      else await open(new Request(inside("")), "replace").then(() => save(response));
      return shown.contentWindow.dispatchEvent(new Event("pagehide")); // which ends a form's sign of waiting
    }
    const frame = await load(response);
    if (mine !== latest) return frame.remove();
    const isSame = request.method === "GET" && response.url === shown?.contentDocument.baseURI;
    show(frame);
    setAddress(shared(new URL(response.url)), isSame ? "replace" : entry, frame.id);
    jumpTo(frame.contentWindow, new URL(response.url).hash);
    frame.contentDocument.querySelector("[autofocus]")?.focus();
  }

  async function load(response) {
    const html = await response.text();
    const frame = Object.assign(document.createElement("iframe"), { id: Math.random(), inert: true, allowFullscreen: true });
    document.body.append(frame);
    write(frame.contentWindow, response.url, html, {
      shared,
      fetch: respond,
      open: (request) => frame === shown && open(request, "push").catch(console.error),
      record: (url, entry) => frame === shown && setAddress(shared(new URL(url)), entry, frame.id),
    });
    frame.contentWindow.addEventListener("keydown", printInstead);
    new MutationObserver(copyTitle).observe(frame.contentDocument.head, { childList: true, subtree: true });
    await new Promise((loaded) => frame.contentWindow.addEventListener("load", loaded));
    return frame;
  }

  function show(frame) {
    // In a course page, taking the focus would scroll that page.
    const takesFocus = window === top || document.hasFocus();
    if (shown) {
      shown.inert = true;
      shown.contentWindow.dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true }));
    }
    shown = frame;
    frame.inert = false;
    if (takesFocus) frame.contentWindow.focus();
    document.getElementById("paper-styles").href = frame.contentDocument.querySelector("link[rel=stylesheet]")?.href ?? "";
    copyTitle();
    frames.delete(frame.id); // so that it counts as the newest
    frames.set(frame.id, frame);
    for (const old of [...frames.values()].slice(0, -MOST_KEPT)) {
      frames.delete(old.id);
      old.remove();
    }
  }

  function copyTitle() {
    if (shown) document.title = shown.title = shown.contentDocument.title;
  }

  addEventListener("popstate", ({ state }) => {
    const frame = frames.get(state);
    if (!frame) return open(new Request(addressed()), "replace");
    latest = null;
    const view = frame.contentWindow;
    if (frame !== shown) {
      show(frame);
      view.dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    }
    if (view.document.baseURI === addressed().href) return;
    moveTo(view, addressed());
    view.dispatchEvent(new PopStateEvent("popstate"));
  });

  // Print in the browser's menu prints the shell, where a frame would be cut off after one screen.
  const paper = document.getElementById("paper");
  addEventListener("beforeprint", () => paper.replaceChildren(...shown.contentDocument.body.cloneNode(true).children));
  addEventListener("afterprint", () => paper.replaceChildren());

  await open(new Request(first), "replace");
}

function printInstead(event) {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.view.print();
}

async function save(response) {
  const link = document.createElement("a");
  link.download = response.headers.get("Content-Disposition").match(/filename="?([^";]+)/)[1];
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}
