// Keeps whole releases for offline play, and shows pushed notices. The build puts `RELEASE` above
// this: its `version`, the `files` that it needs and the `optional` ones, each with its hash.

const PREFIX = `caro ${registration.scope} `;
const CACHE = PREFIX + RELEASE.version;
const fileName = (path) => path.split("/").pop();
const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
// A path in a folder holds a hash of its content, so any copy of it will do.
const anyCopy = (path) => path.includes("/") && caches.match(path, { ignoreVary: true });

// A host in mid-upload, or a network's log-in page, may answer 200 with something else.
async function download(path) {
  if (path.includes("/")) {
    const integrity = RELEASE.files[path] ?? RELEASE.optional[path];
    return fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: "reload" }));
  }
  const response = await fetch(path === "index.html" ? "./" : path, { cache: "no-cache" });
  const isOther =
    path === "index.html" && !(await response.clone().text()).includes(RELEASE.version);
  if (!response.ok || isOther) throw new Error(`${path} is not of this release`);
  return response;
}

// The languages and fonts that this browser has used, in any release.
async function optionalInUse() {
  const kept = await Promise.all(
    (await ownCaches()).map(async (name) => (await caches.open(name)).keys()),
  );
  const names = new Set(kept.flat().map(({ url }) => fileName(url)));
  return Object.keys(RELEASE.optional).filter((path) => names.has(fileName(path)));
}

// What a failed try has stored is not downloaded again. Open pages go on with their own release.
async function install() {
  const cache = await caches.open(CACHE);
  const keep = async (path) => cache.put(path, (await anyCopy(path)) || (await download(path)));
  const tries = await Promise.allSettled(
    [...Object.keys(RELEASE.files), ...(await optionalInUse())].map(keep),
  );
  for (const { status, reason } of tries) if (status === "rejected") throw reason;
  await skipWaiting();
}

async function answer(event, path) {
  const kept = await (async () => anyCopy(path) || (await caches.open(CACHE)).match(path))().catch(
    () => null,
  );
  if (kept) return kept;
  const response = await fetch(event.request);
  if (response.ok && path in RELEASE.optional) {
    const copy = response.clone();
    event.waitUntil(caches.open(CACHE).then((cache) => cache.put(path, copy)));
  }
  return response;
}

// A shared link, as `room/ID`, and the screen that it leads to.
const SHARED = /^(room|game|tournament|puzzle|daily)\/([\w-]+)\/?$/;
const SERVER_PATIENCE_MS = 4000;

// The server leads on into the app. If it does not answer, the app is here all the same.
async function answerSharedLink(request, [, kind, id]) {
  const silence = new Promise((resolve) => setTimeout(resolve, SERVER_PATIENCE_MS));
  const response = await Promise.race([fetch(request).catch(() => null), silence]);
  if (response && response.status < 500) return response;
  const app = new URL(`#/${kind === "daily" ? "puzzles/daily" : kind}/${id}`, registration.scope);
  // The sharer's language is only a hint: it must not replace the player's own.
  const language = new URL(request.url).searchParams.get("lang");
  if (language) app.searchParams.set("hl", language);
  return Response.redirect(app);
}

async function openPages() {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter(({ url }) => url.startsWith(registration.scope));
}

// A page tells its release as it starts. Caches are listed oldest first.
async function dropOlderReleases(pageVersion) {
  if (pageVersion !== RELEASE.version || (await openPages()).length > 1) return;
  const names = await ownCaches();
  await Promise.all(
    names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)),
  );
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(dropOlderReleases(event.data)));
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(registration.scope)) return;
  const path = url.slice(registration.scope.length).split(/[?#]/)[0] || "index.html";
  const shared = mode === "navigate" && SHARED.exec(path);
  if (shared) event.respondWith(answerSharedLink(event.request, shared));
  else if (!path.startsWith("api/")) event.respondWith(answer(event, path));
});

// A newer notice for a game has the same tag, and replaces the older. iOS would show both.
async function notify({ title, body, tag, url, badge }) {
  const icon = Object.keys(RELEASE.files).find((path) => path.endsWith("icon-192.png"));
  for (const older of await registration.getNotifications().catch(() => []))
    if (older.tag === tag) older.close();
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
