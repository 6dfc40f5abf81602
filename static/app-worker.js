// The service worker: it keeps one whole version of the site, so that the page works offline.
// cmd/build puts the two constants that it uses in front.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites may share this origin, and another copy of this one may too.
const prefix = `hiveprep ${worker.registration.scope} `;
const cacheName = prefix + VERSION;

worker.addEventListener("install", (event) => {
  // The browser's own cache may still hold the last version's files, so the server is asked about each.
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })))));
});

// A new version waits until the page asks for it, because an open page may still load parts of its own.
worker.addEventListener("message", () => worker.skipWaiting());

worker.addEventListener("activate", (event) => {
  event.waitUntil((async () => {
    for (const name of await caches.keys()) if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
    await worker.clients.claim();
  })());
});

worker.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  event.respondWith(caches.match(url, { cacheName, ignoreSearch: true, ignoreVary: true }).then((cached) => cached ?? fetch(event.request)));
});
