// Keeps one whole release for offline play. The build puts `RELEASE` above this.

const PREFIX = `caro ${registration.scope} `;
const CACHE = PREFIX + RELEASE.version;

async function keep(cache, path) {
  // A file in a folder is named after its content, so any copy of it will do.
  const lasting = path.includes("/");
  const request = new Request(path === "index.html" ? "./" : path, { cache: lasting ? "default" : "no-cache" });
  const response = (lasting && (await caches.match(request))) || (await fetch(request));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  await cache.put(path, response);
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(RELEASE.files.map((path) => keep(cache, path)));
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const isPage = new URL(request.url).pathname === new URL(registration.scope).pathname;
  const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  const kept = await caches.match(isPage ? "index.html" : request, options).catch(() => null);
  return kept ?? fetch(request);
}

// Another open page would lose the files of its own release.
async function takeOverIfAlone() {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(registration.scope)).length <= 1) await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(registration.scope)) event.respondWith(answer(request));
});
