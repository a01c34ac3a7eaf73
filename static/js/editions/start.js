// Stands in the shell itself: opens the archive, and runs the edition's own script from it.

const TYPES = { css: "text/css", js: "text/javascript", svg: "image/svg+xml" };

class Archive {
  #addresses = new Map();

  constructor(content) {
    this.content = content;
  }

  has = (url) => keyOf(url) in this.content.pages;
  page = (url) => this.content.pages[keyOf(url)]?.map((piece) => this.content.pieces[piece]).join("");

  /** An address for a static file, named as the server names it after its version. */
  asset(name) {
    if (!this.#addresses.has(name)) {
      const file = new Blob([this.#text(name)], { type: TYPES[name.split(".").pop()] });
      this.#addresses.set(name, URL.createObjectURL(file));
    }
    return this.#addresses.get(name);
  }

  #text(name) {
    const sheets = name.match(/^styles\/(.*)\.css$/)?.[1].split(",");
    if (sheets) return sheets.map((sheet) => this.content.static[`css/${sheet}.css`]).join("");
    const beside = (path) => this.asset(new URL(path, `file:///${name}`).pathname.slice(1));
    return this.content.static[name].replace(/(?<=^import .*|\bfrom |\bimport\()"(\.[./\w-]+\.js)"/gm, (_, path) => `"${beside(path)}"`);
  }
}

function keyOf({ pathname, searchParams }) {
  const query = new URLSearchParams([...searchParams].filter(([, value]) => value));
  query.sort();
  return `${pathname.slice(1)}?${query}`;
}

try {
  const settings = JSON.parse(document.getElementById("settings").textContent);
  const { body } = await fetch(settings.archive);
  const archive = new Archive(await new Response(body.pipeThrough(new DecompressionStream("gzip"))).json());
  document.getElementById("icon").href = archive.asset("icon.svg");
  document.getElementById("styles").href = archive.asset("styles/base,controls,shell.css");
  const { default: start } = await import(archive.asset(`js/editions/${settings.edition}.js`));
  await start(archive, settings);
} catch (error) {
  document.getElementById("failure").hidden = false;
  throw error;
}
