// Changes the page's address. Scripts read it from document.baseURI, and never use `location`, since an
// edition without a server can stand in for links and for `history`, but not for that.

let retry;

/** Leave for a page, as a link to it would. */
export function visit(url) {
  const link = document.body.appendChild(document.createElement("a"));
  link.href = url;
  link.click();
  link.remove();
}

/** `entry` is "push" or "replace". */
export function setAddress(url, entry, state = null) {
  clearTimeout(retry);
  try {
    history[`${entry}State`](state, "", url);
  } catch {
    // Safari refuses more than 100 changes in 10 seconds, which a slider or a held key can ask for.
    retry = setTimeout(setAddress, 500, url, entry, state);
  }
}

addEventListener("popstate", () => clearTimeout(retry));
