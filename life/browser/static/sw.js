/* Keeps one whole version of the site for offline use. */
const FILES = {{files}};
// Caches belong to the whole origin, which other sites and other copies of Life may share.
const PREFIX = `life:${registration.scope}:`;
const CACHE = `${PREFIX}{{version}}`;

// These folders are named for their content, so a copy in any cache is the right one.
const UNCHANGING = /^(app|runtime)-/;

// If any file is missing, or its hash shows it to be of another version, this version never takes over.
addEventListener("install", (event) => event.waitUntil(storeEverything()));

async function storeEverything() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.entries(FILES).map(async ([path, integrity]) => {
    const kept = UNCHANGING.test(path) && (await caches.match(path, { ignoreVary: true }));
    await (kept && (await hashOf(kept.clone())) === integrity ? cache.put(path, kept) : cache.add(new Request(path, { cache: "no-cache", integrity })));
  }));
}

async function hashOf(response) {
  const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}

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
  if (!current && !UNCHANGING.test(path)) return;
  event.respondWith(caches.match(registration.scope + path, { cacheName: current ? CACHE : undefined, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)));
  if (event.request.mode === "navigate") event.waitUntil(dropOlderVersions());
});
