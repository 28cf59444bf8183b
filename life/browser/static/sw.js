/* Keeps one whole version of the site for offline use. */
const FILES = {{files}};
// Caches belong to the whole origin, which other sites and other copies of Life may share.
const PREFIX = `life:${registration.scope}:`;
const CACHE = `${PREFIX}{{version}}`;

// addAll stores everything or nothing, and the hashes refuse any file of another version.
addEventListener("install", (event) => {
  const requests = Object.entries(FILES).map(([path, integrity]) => new Request(path, { cache: "no-cache", integrity }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

addEventListener("message", ({ data }) => data === "take over" && skipWaiting());

addEventListener("activate", (event) => event.waitUntil(clients.claim().then(dropOlderVersions)));

/** Another tab may still be running an older version, and may yet ask for its files. */
async function dropOlderVersions() {
  if ((await clients.matchAll()).length > 1) return;
  const names = await caches.keys();
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).filter((name) => name.startsWith(PREFIX)).map((name) => caches.delete(name)));
}

addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !url.startsWith(registration.scope)) return;
  const path = url.slice(registration.scope.length) || "index.html";
  const current = Object.hasOwn(FILES, path);
  if (!current && !/^(app|runtime)-/.test(path)) return;
  event.respondWith(caches.match(registration.scope + path, { cacheName: current ? CACHE : undefined, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)));
  if (event.request.mode === "navigate") event.waitUntil(dropOlderVersions());
});
