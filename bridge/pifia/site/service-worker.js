/** Keeps one whole version of the site, and serves it whether or not there is a network. */

/**
 * The export fills this in. `files` has each file's hash. The page is here and not among them, because hosts
 * redirect pages and add to them.
 * @type {{ version: string, page: string, files: Record<string, string> }}
 */
const SITE = { version: "", page: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// One host may have several sites, which all see the same caches.
const CACHE_PREFIX = `pifia ${scope} `;
const CACHE = CACHE_PREFIX + SITE.version;
const HASHES = new Map(Object.entries(SITE.files).map(([name, hash]) => [scope + name, hash]));

/** It stores all the files or none, so a version that is only half uploaded never replaces one that works. */
async function keepFiles() {
  const requests = Array.from(
    HASHES,
    ([url, integrity]) => new Request(url, { integrity, cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

async function takeOver() {
  await worker.clients.claim();
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function keptFile(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
// A new version waits until every tab has closed, or until the GM asks for it with this message.
worker.addEventListener("message", () => void worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  // Anything else in the folder is its owner's, and is left to the network.
  if (event.request.method !== "GET") return;
  if (address === scope || address === `${scope}index.html`) {
    event.respondWith(new Response(SITE.page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  } else if (HASHES.has(address)) event.respondWith(keptFile(event.request));
});
