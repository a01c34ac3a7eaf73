// What a student has done on the path at /learn. Only this browser keeps it.

const KEY = "cladewalk achievements";

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    // A browser may deny storage to a course page's frame. Nothing is remembered then.
  }
}

export const achievements = () => new Set(withStorage((storage) => storage.getItem(KEY)?.split(" ")));
export const forget = () => withStorage((storage) => storage.removeItem(KEY));

/** Remember what the page on show says that it achieves. */
export function noteAchievements() {
  const names = [...document.querySelectorAll("[data-achieves]")].map((each) => each.dataset.achieves);
  if (names.length) withStorage((storage) => storage.setItem(KEY, [...new Set([...achievements(), ...names])].join(" ")));
}

noteAchievements();
