// Fetches the runtime, starts the application in a worker, and shows how far that is to whoever waits for it.

import { complain, ROOT } from "./browse.js";

const FAILED = "Cladewalk could not start in this browser. Check your connection, then reload this page.";
const STOPPED = "Cladewalk has stopped in this tab, perhaps since another has a newer version. Reload this page.";
const FORGETFUL = "This browser does not let the page store anything, so a reload will lose your work.";
const DOWNLOAD_SHARE = 0.6; // of the bar; the worker's stages fill the rest
const sign = document.getElementById("starting");
const bar = sign.querySelector("progress");

/**
 * Give `answer(request)`, and a promise that it is `ready`. The worker's database outlives the page if it
 * has a name to be `keptAs`.
 */
export function startPython(archive, { runtime, edition }, keptAs) {
  const worker = new Worker(archive.asset("js/editions/worker.js"), { type: "module" });
  worker.onmessage = ({ data }) => (bar.value = DOWNLOAD_SHARE + (1 - DOWNLOAD_SHARE) * data);
  worker.onerror = () => complain(FAILED);

  const call = (name, values) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => ("error" in data ? reject(new Error(data.error)) : resolve(data.result));
      worker.postMessage({ name, values }, [port2]);
    });

  let isWaiting = true;
  const ready = download(runtime)
    .then((files) => call("start", { files, edition, keptAs, root: ROOT }))
    .finally(() => {
      isWaiting = false;
      sign.hidden = true;
    });

  async function answer(request) {
    sign.hidden = !isWaiting;
    await ready.catch(failing(FAILED));
    const { pathname, search } = new URL(request.url);
    const headers = [...request.headers];
    const body = new Uint8Array(await request.arrayBuffer());
    const values = { method: request.method, address: pathname + search, headers, body };
    const reply = await call("answer", values).catch(failing(STOPPED));
    if (reply.isUnsaved) complain(FORGETFUL);
    return reply;
  }

  return { answer, ready };
}

const failing = (message) => (error) => {
  complain(message);
  throw error;
};

async function download(runtime) {
  const total = Object.values(runtime).reduce((sum, { size }) => sum + size, 0);
  const counted = () =>
    new TransformStream({
      transform(chunk, onward) {
        bar.value += (DOWNLOAD_SHARE * chunk.length) / total;
        onward.enqueue(chunk);
      },
    });
  const fetching = Object.entries(runtime).map(async ([name, { address }]) => {
    const { body } = await fetch(address);
    return [name, await new Response(body.pipeThrough(counted())).arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(fetching));
}
