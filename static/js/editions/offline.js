// The static site's service worker: keeps its files, so that it opens without a connection.
// `cladewalk site` writes SITE above this, with the names of the files and a version.

const FAMILY = `cladewalk at ${registration.scope} `;
const CACHE = FAMILY + SITE.version;
const PATIENCE = 3000; // for a newer shell, on a connection that is there but hardly works

async function keepFiles() {
  const cache = await caches.open(CACHE);
  // Every name but the shell's changes with its content, so the browser's own copy of those will do.
  await cache.addAll(SITE.files.map((name) => new Request(name, { cache: name === "index.html" ? "reload" : "force-cache" })));
  await skipWaiting();
}

async function dropOlderFiles() {
  for (const name of await caches.keys()) if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function shell(request) {
  // The browser's own copy may name files that an upgrade has removed.
  const asking = fetch(request, { cache: "no-cache" }).catch(() => null);
  const fresh = await Promise.race([asking, new Promise((late) => setTimeout(late, PATIENCE))]);
  if (fresh?.ok) return fresh;
  const kept = await caches.match("index.html", { cacheName: CACHE });
  return kept ? new Response(kept.body, kept) : fetch(request); // a copy, since some hosts redirect to it
}

const file = async (request) => (await caches.match(request, { cacheName: CACHE })) ?? fetch(request);

addEventListener("install", (event) => event.waitUntil(keepFiles()));
addEventListener("activate", (event) => event.waitUntil(dropOlderFiles()));
addEventListener("fetch", (event) => {
  const name = event.request.url.replace(/[?#].*/, "").replace(registration.scope, "") || "index.html";
  if (SITE.files.includes(name)) event.respondWith((name === "index.html" ? shell : file)(event.request));
});
