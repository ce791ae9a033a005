// Keeps the site for use offline. `page/build` fills in its version, so each build is a new script,
// which the browser installs by itself.

const VERSION = "%VERSION%";
const FILES = ["./", "manifest.webmanifest", "icon.svg", "icon.png"];

/** @type {any} The DOM's types lack a service worker's. */
const worker = self;
/** Two copies of the site may share one host. */
const PREFIX = `warodds ${worker.registration.scope} `;

worker.addEventListener("install", (/** @type {any} */ event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "reload" }));
  const kept = caches.open(PREFIX + VERSION).then((cache) => cache.addAll(requests));
  event.waitUntil(kept.then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (/** @type {any} */ event) => {
  const isOld = (/** @type {string} */ name) =>
    name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  const cleared = caches
    .keys()
    .then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const address = event.request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const kept = caches.match(address, { cacheName: PREFIX + VERSION, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
