// Downloads Python with a progress bar, and starts the page and the engine's worker.

const STALL_MS = 30_000;
// The share of the bar that downloading fills. The rest is for the two interpreters to start.
const DOWNLOAD_SHARE = 0.9;
const loading = document.getElementById("loading");
const address = (path) => new URL(path, document.baseURI).href;
const totalBytes = Object.values({ ...release.pageFiles, ...release.engineFiles }).reduce((a, b) => a + b);

caro.advance = (share) => {
  const bar = loading.querySelector("progress");
  bar.value += share;
  loading.querySelector("output").value = `${Math.round(100 * bar.value)}%`;
};
caro.fail = (error) => {
  if ("ready" in root.dataset) return;
  console.error(error);
  root.dataset.failed = "";
};

// Fills the browser's cache, from which Pyodide then reads the file.
async function download(path) {
  const stop = new AbortController();
  let watchdog = setTimeout(() => stop.abort(), STALL_MS);
  const response = await fetch(path, { signal: stop.signal });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const reader = response.body.getReader();
  for (let part; !(part = await reader.read()).done; ) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => stop.abort(), STALL_MS);
    caro.advance((DOWNLOAD_SHARE * part.value.length) / totalBytes);
  }
  clearTimeout(watchdog);
}

const pythonWith = (...archives) => ({
  interpreter: address(`${release.runtime}/interpreter.js`),
  files: Object.fromEntries(
    [`${release.runtime}/libraries.zip`, `${release.app}/app.zip`, ...archives].map((path) => [address(path), "./*"]),
  ),
  // This plugin would print tracebacks on the page.
  plugins: ["!error"],
  sync_main_only: true,
});

// PyScript reports an exception only to the console.
const MAIN = `
import js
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
  await Promise.all([findServer(), ...Object.keys(release.pageFiles).map(download)]);
  await import(pythonWith().interpreter);
  const { Idiomorph } = await import(address(`${release.runtime}/idiomorph.esm.js`));
  const callbacks = { beforeAttributeUpdated: (name, node) => name !== "value" || !node.matches(":read-write") };
  caro.morph = (element, markup) => Idiomorph.morph(element, markup, { morphStyle: "innerHTML", callbacks });
  const script = Object.assign(document.createElement("script"), { type: "py", textContent: MAIN });
  script.setAttribute("config", JSON.stringify(pythonWith()));
  document.body.append(script);
  return import(address(`${release.runtime}/core.js`));
}

async function startEngine({ PyWorker }) {
  await Promise.all(Object.keys(release.engineFiles).map(download));
  ifPossible(() => navigator.serviceWorker.register("sw.js"));
  const config = pythonWith(`${release.data}/engine.zip`);
  const options = { config, version: config.interpreter, async: true };
  const { sync } = await PyWorker(address(`${release.app}/worker.py`), options);
  await sync.start(address(`${release.runtime}/${release.numpy}`));
  return { ask: (request) => sync.ask(request), cancel: () => void sync.cancel() };
}

// A new release waits until it can take over without disturbing a game: now, before one starts.
async function takeWaitingRelease() {
  const registration = await navigator.serviceWorker.getRegistration();
  if (!registration?.waiting || !navigator.serviceWorker.controller) return;
  navigator.serviceWorker.oncontrollerchange = () => "started" in root.dataset || location.reload();
  registration.waiting.postMessage("take over");
}

// Playing does not depend on the service worker, which blocked storage and plain HTTP rule out.
const ifPossible = async (action) => {
  try {
    await action();
  } catch (error) {
    console.info("No offline copy:", error);
  }
};

loading.querySelector("button").onclick = () => location.reload();
addEventListener("unhandledrejection", ({ reason }) => caro.fail(reason));
ifPossible(takeWaitingRelease);
ifPossible(() => (navigator.serviceWorker.onmessage = ({ data }) => (location.hash = data)));
caro.engine = startPage().then(startEngine);
caro.engine.catch(caro.fail);
