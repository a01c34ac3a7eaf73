// Runs the application on Pyodide, away from the page, and answers its requests one at a time.

import { keeper } from "./keeper.js";

const DATABASE = "/store/cladewalk.sqlite3";
const EMPTY_ZIP = `data:;base64,UEsFBg${"A".repeat(24)}==`; // the standard library is among the libraries
let app;
let keeping;

const unzipped = (file, type = "") =>
  new Response(new Blob([file]).stream().pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
const imported = async (file) => import(URL.createObjectURL(await unzipped(file, "text/javascript").blob()));

async function start({ files, edition, keptAs, root }) {
  const trees = Promise.all([files.libraries, files.cladewalk].map((file) => unzipped(file).arrayBuffer()));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    [files["pyodide.mjs"], files["pyodide.asm.mjs"]].map(imported),
  );
  // Pyodide takes its WebAssembly only from fetch.
  const { fetch } = self;
  self.fetch = async (url) =>
    String(url).endsWith(".wasm") ? unzipped(files["pyodide.asm.wasm"], "application/wasm") : fetch(url);
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: root,
    env: { PYTHONPATH: "/lib/python3.14" },
    stdLibURL: EMPTY_ZIP,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    packageBaseUrl: root,
    async fsInit(FS) {
      for (const tree of await trees) unpack(FS, new Uint8Array(tree));
      // For the course packages that are made here.
      FS.mkdir("/runtime");
      for (const [name, file] of Object.entries(files)) FS.writeFile(`/runtime/${name}`, new Uint8Array(file), { canOwn: true });
    },
  });
  const stages = ["numpy", "flask", "sqlalchemy", "cladewalk.web.app"];
  stages.forEach((name, place) => {
    postMessage((place + 1) / (stages.length + 2));
    pyodide.pyimport(name);
  });
  postMessage((stages.length + 1) / (stages.length + 2));
  app = pyodide.pyimport("cladewalk.web.editions.in_browser").InBrowser(edition, root);
  const stamp = (path) => (pyodide.FS.analyzePath(path).exists && pyodide.FS.stat(path).size ? +pyodide.FS.stat(path).mtime : 0);
  keeping = await keeper(keptAs, {
    stamp: () => `${stamp(DATABASE)} ${stamp(`${DATABASE}-wal`)}`,
    read: () => (app.close_database(), pyodide.FS.readFile(DATABASE)),
    write: (content) => app.replace_database(content),
  });
}

/** Write out files that are joined as a line of names and sizes, and then their contents. */
function unpack(FS, joined) {
  let at = joined.indexOf(10) + 1;
  for (const [name, size] of Object.entries(JSON.parse(new TextDecoder().decode(joined.subarray(0, at))))) {
    FS.mkdirTree(`/${name}`.replace(/[^/]*$/, ""));
    FS.writeFile(`/${name}`, joined.subarray(at, (at += size)), { canOwn: true });
  }
}

function answer({ method, address, headers, body }) {
  return keeping(() => {
    const reply = app.answer(method, address, JSON.stringify(headers), body);
    const [status, replied, content] = reply.toJs();
    reply.destroy();
    return { status, headers: JSON.parse(replied), body: content };
  });
}

onmessage = async ({ data: { name, values }, ports: [port] }) => {
  try {
    port.postMessage({ result: await { start, answer }[name](values) });
  } catch (error) {
    port.postMessage({ error: error.message ?? String(error) });
  }
};
