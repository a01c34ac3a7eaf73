// What is typed into an attempt and not yet checked. The tab keeps it through a reload, and only the tab,
// since the next student may use the same computer.

const key = `drafts at ${document.baseURI.match(/.*\/attempts\/[^/]+/)}`;
const drafts = {};
const placeOf = (field) => `${field.closest("[data-step]").dataset.step} ${field.name}`;

function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A browser may deny storage to a course page's frame. Drafts then last as long as the page.
  }
}

export const draftOf = (field) => drafts[placeOf(field)];
export const hasDrafts = () => Object.keys(drafts).length > 0;

export function keepDraft(field) {
  drafts[placeOf(field)] = field.value;
  withStorage((storage) => storage.setItem(key, JSON.stringify(drafts)));
}

export function dropDraft(field) {
  delete drafts[placeOf(field)];
  withStorage((storage) => storage.setItem(key, JSON.stringify(drafts)));
}

withStorage((storage) => Object.assign(drafts, JSON.parse(storage.getItem(key))));
