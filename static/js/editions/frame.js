// Shows one of the application's pages in a frame, and stands in for the network and the history there.

import { formData, isPlain } from "../gestures.js";

/**
 * Write the page into the frame's window. The `host` has `fetch(request)`; `open(request)`, which leaves the
 * page; `record(url, entry)`, for a new address of the same page; and `shared(url)`, which works elsewhere.
 */
export function write(view, url, html, host) {
  const { document } = view;
  document.open();
  view.fetch = (address, options) => host.fetch(new Request(new URL(address, document.baseURI), options));
  for (const entry of ["push", "replace"]) {
    view.history[`${entry}State`] = (_state, _title, address) => {
      moveTo(view, address);
      host.record(document.baseURI, entry);
    };
  }
  view.visualViewport = visualViewport; // a frame's own knows nothing of a phone's keyboard
  afterThePage(view, "click", (event) => follow(event, host));
  afterThePage(view, "submit", (event) => submit(event, host));
  for (const type of ["auxclick", "contextmenu", "dragstart"]) afterThePage(view, type, (event) => letOut(event, host));
  document.write(html.replace("<head>", "<head><base>"));
  moveTo(view, url);
  document.close();
}

export function moveTo({ document }, url) {
  document.querySelector("base").href = new URL(url, document.baseURI);
}

/** Scroll to what a fragment names, and go on from there with the keyboard. */
export function jumpTo({ document }, fragment) {
  const target = document.getElementById(decodeURIComponent(fragment.slice(1)));
  if (!target) return;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.scrollIntoView();
  target.focus({ preventScroll: true, focusVisible: target.tabIndex >= 0 });
}

/** Act where the browser would: once the page's own listeners have all let the event pass. */
function afterThePage(view, type, act) {
  const last = (event) => event.defaultPrevented || act(event);
  view.addEventListener(type, () => view.addEventListener(type, last, { once: true }), { capture: true });
}

const linkOf = (event) => event.target.closest?.("a[href]");
const urlOf = (link) => new URL(link.getAttribute("href"), link.baseURI);

function follow(event, host) {
  const link = linkOf(event);
  if (!link) return;
  const url = urlOf(link);
  const here = new URL(link.baseURI);
  if (url.origin !== here.origin) return link.setAttribute("target", "_blank");
  if (!isPlain(event) || link.target === "_blank") return letOut(event, host);
  event.preventDefault();
  if (url.hash && url.pathname + url.search === here.pathname + here.search) jumpTo(event.view, url.hash);
  else host.open(new Request(url));
}

/** While the browser copies a link or opens it in a tab, it has the address that works there. */
function letOut(event, host) {
  const link = linkOf(event);
  if (!link || urlOf(link).origin !== new URL(link.baseURI).origin) return;
  const inside = link.getAttribute("href");
  link.setAttribute("href", host.shared(urlOf(link)));
  setTimeout(() => link.setAttribute("href", inside));
}

function submit(event, host) {
  const { target: form, submitter } = event;
  const asked = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
  if (asked("method") === "dialog") return;
  event.preventDefault();
  const url = new URL(asked("action"), form.baseURI);
  if (asked("method") === "post") return host.open(new Request(url, { method: "POST", body: formData(event) }));
  url.search = new URLSearchParams(formData(event));
  host.open(new Request(url));
}
