// Downloads Python with a progress bar, and starts the page and the engine's worker.

const STALL_MS = 30_000;
// The share of the bar that downloading fills. The rest is for the two interpreters to start.
const DOWNLOAD_SHARE = 0.9;
const loading = document.getElementById("loading");
const firstScreen = location.hash.slice(2).split("/")[0];
const started = new Promise((resolve) => (caro.onStarted = resolve));
const address = (path) => new URL(path, document.baseURI).href;
const totalBytes = Object.values({ ...release.pageFiles, ...release.engineFiles }).reduce(
  (a, b) => a + b,
);
// The engine's downloads that the network has cut off, each as the function that tries it again.
const interrupted = [];
let needsReload = false;

caro.advance = (share) => {
  const bar = loading.querySelector("progress");
  bar.value += share;
  loading.querySelector("output").value = `${Math.round(100 * bar.value)}%`;
};
caro.fail = (error) => {
  if ("ready" in root.dataset) return;
  console.error(error);
  root.dataset.failed = "";
  needsReload = true;
};

// Fills the browser's cache, from which Pyodide then reads the file.
async function download(path) {
  const stop = new AbortController();
  let watchdog = setTimeout(() => stop.abort(), STALL_MS);
  let bytes = 0;
  try {
    const response = await fetch(path, { signal: stop.signal });
    if (!response.ok)
      throw Object.assign(new Error(`${path}: ${response.status}`), { status: response.status });
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      bytes += part.value.length;
      clearTimeout(watchdog);
      watchdog = setTimeout(() => stop.abort(), STALL_MS);
      caro.advance((DOWNLOAD_SHARE * part.value.length) / totalBytes);
    }
  } catch (error) {
    caro.advance((-DOWNLOAD_SHARE * bytes) / totalBytes);
    throw error;
  } finally {
    clearTimeout(watchdog);
  }
}

// The page works without the engine, and a reload with no network would lose it.
async function downloadForEngine(path) {
  try {
    await download(path);
  } catch (error) {
    // The host may have only a newer release, which takes a reload.
    if (error.status) throw error;
    root.dataset.failed = "";
    await new Promise((resume) => interrupted.push(resume));
    await downloadForEngine(path);
  }
}

function resumeDownloads() {
  if (needsReload) return;
  delete root.dataset.failed;
  for (const resume of interrupted.splice(0)) resume();
}

const prefetch = async (path) =>
  (await fetch(path, { signal: AbortSignal.timeout(STALL_MS) })).blob();

const pythonWith = (archives) => ({
  interpreter: address(`${release.runtime}/interpreter.js`),
  files: Object.fromEntries(
    [`${release.runtime}/libraries.zip`, ...archives].map((path) => [address(path), "./*"]),
  ),
  // This plugin would print tracebacks on the page.
  plugins: ["!error"],
  sync_main_only: true,
});

// PyScript reports an exception only to the console.
const MAIN = `
import gc, js
gc.disable()  # Until main() has started the page.
try:
    from web.py.main import main
    await main()
except Exception:
    import traceback
    js.caro.fail(traceback.format_exc())`;

// The file says null on a plain static host, unless the site was built for a server elsewhere.
async function findServer() {
  const { api } = await (await fetch("server.json")).json();
  caro.server = api ? address(`${api}/`) : "";
}

async function startPage() {
  // Python asks for these, and deals with a failure.
  const soon = [
    `${release.app}/${caro.language}.mo`,
    ...[release.screens[firstScreen] ?? []].flat(),
  ];
  await Promise.all([
    findServer(),
    ...Object.keys(release.pageFiles).map(download),
    Promise.allSettled(soon.map(prefetch)),
  ]);
  const config = pythonWith(release.page);
  await import(config.interpreter);
  const { Idiomorph } = await import(address(`${release.runtime}/idiomorph.esm.js`));
  const callbacks = {
    beforeAttributeUpdated: (name, node) => name !== "value" || !node.matches(":read-write"),
  };
  caro.morph = (element, markup) =>
    Idiomorph.morph(element, markup, { morphStyle: "innerHTML", callbacks });
  const script = Object.assign(document.createElement("script"), { type: "py", textContent: MAIN });
  script.setAttribute("config", JSON.stringify(config));
  document.body.append(script);
  return import(address(`${release.runtime}/core.js`));
}

async function startEngine({ PyWorker }) {
  // A link to a room, say, must not wait for the engine, even by sharing the line or the processor.
  if (firstScreen) await started;
  // The worker's Python starts while the wheels are still on their way.
  const wheels = Object.keys(release.engineFiles).filter((path) => path.endsWith(".whl"));
  const archives = Object.keys(release.engineFiles).filter((path) => !wheels.includes(path));
  const config = pythonWith(release.engine);
  const options = { config, version: config.interpreter, async: true };
  const worker = Promise.all(archives.map(downloadForEngine)).then(() =>
    PyWorker(address(`${release.app}/worker.py`), options),
  );
  const [{ sync }] = await Promise.all([worker, ...wheels.map(downloadForEngine)]);
  await sync.start(address(`${release.runtime}/${release.numpy}`));
  return { ask: (request) => sync.ask(request), cancel: () => void sync.cancel() };
}

loading.querySelector("button").onclick = () =>
  needsReload ? location.reload() : resumeDownloads();
addEventListener("online", resumeDownloads);
addEventListener("unhandledrejection", ({ reason }) => caro.fail(reason));
// It never rejects: a failure is told once, here, and whatever needs the engine goes on waiting.
caro.engine = new Promise((resolve) => startPage().then(startEngine).then(resolve, caro.fail));
