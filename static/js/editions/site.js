// The static site: pages come from the archive if they were rendered ahead, and else from Python.

import { browse, htmlReply } from "./browse.js";
import { startPython } from "./python.js";

export default async function start(archive, settings) {
  let python;
  // Sites in different folders of one host keep their work apart.
  const started = () => (python ??= startPython(archive, settings, `cladewalk at ${new URL(".", location).pathname}`));
  await browse(archive, (request) => {
    const page = request.method === "GET" && archive.page(new URL(request.url));
    return page ? htmlReply(page) : started().answer(request);
  });
  // One after the other, so that the first page is not held up, and the runtime is downloaded once.
  started().ready.then(() => navigator.serviceWorker?.register("offline.js")).catch(console.warn);
}
