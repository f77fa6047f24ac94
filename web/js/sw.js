// Keeps one whole release for offline play, and shows pushed notices.
// The build puts `RELEASE` above this.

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

async function openPages() {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter(({ url }) => url.startsWith(registration.scope));
}

// Another open page would lose the files of its own release.
async function takeOverIfAlone() {
  if ((await openPages()).length <= 1) await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(registration.scope)) event.respondWith(answer(request));
});

// A newer notice for a game has the same tag, and so replaces the older.
async function notify({ title, body, tag, url, badge }) {
  const icon = RELEASE.files.find((path) => path.endsWith("icon-192.png"));
  await registration.showNotification(title, { body, tag, icon, renotify: true, data: url });
  await navigator.setAppBadge?.(badge).catch(() => {});
}

async function openGame(notification) {
  notification.close();
  const pages = await openPages();
  const page = pages.find(({ url }) => url.endsWith(notification.data)) ?? pages[0];
  if (!page) return clients.openWindow(new URL(notification.data, registration.scope));
  // Told rather than navigated, which could load Python afresh.
  page.postMessage(notification.data);
  return page.focus();
}

addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));
addEventListener("notificationclick", (event) => event.waitUntil(openGame(event.notification)));
