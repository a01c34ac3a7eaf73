// What a click or a form asks for, where a script does it in the browser's place.

/** A click or key press with a modifier is the browser's own: a new tab, say. */
export function isPlain(event) {
  return !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
}

/** What a submit event would send, files included. */
export function formData({ target, submitter }) {
  const data = new FormData(target); // Safari before 16.4 would ignore the submitter here
  if (submitter?.name) data.append(submitter.name, submitter.value);
  return data;
}

/** The values that a submit event would send. */
export function submitted(event) {
  return new URLSearchParams(formData(event));
}

/** Where a submit event would lead, for a form that gets a page. */
export function destination(event) {
  const url = new URL(event.target.getAttribute("action") ?? "", document.baseURI);
  url.search = submitted(event);
  return url;
}
