// Downloads Python with a progress bar, keeps what it downloads, and starts the page.
// The block keeps its names from the other start-up scripts, which share one scope.
{
  const STALL_MS = 30_000;
  // The share of the bar that downloading fills. The rest is for the two interpreters to start.
  const DOWNLOAD_SHARE = 0.9;
  // The next download is asked for when this much is left, so that the line never stands idle.
  const OVERLAP_BYTES = 400_000;
  const loading = document.getElementById("loading");
  const firstScreen = location.hash.slice(2).split("/")[0];
  const started = new Promise((resolve) => (caro.onStarted = resolve));
  const address = (path) => new URL(path, document.baseURI).href;
  const inRuntime = (name) => `${release.runtime}/${name}`;
  const releaseFiles = new Map(
    Object.entries(release.files).flatMap(([folder, entries]) =>
      Object.entries(entries).map(([name, [size, hash]]) => [`${folder}/${name}`, { size, hash }]),
    ),
  );
  const scripts = ["interpreter.js", "pyodide.js", "pyodide.asm.js", "pyscript.js"].map(inRuntime);
  const pageScripts = ["idiomorph.js", "engine.js"].map(inRuntime);
  const WASM = inRuntime("pyodide.asm.wasm");
  const LOCK = inRuntime("pyodide-lock.json");
  const STDLIB = inRuntime("python_stdlib.zip.wasm");
  const WORKER = `${release.app}/worker.py`;
  const forEngine = [LOCK, STDLIB, WORKER, ...release.engine, release.numpy];
  const uncounted = new Set([...scripts, ...pageScripts, WASM, ...release.page, ...forEngine]);
  const totalBytes = [...uncounted].reduce((sum, path) => sum + releaseFiles.get(path).size, 0);
  // Downloads that are not in Cache Storage: not yet, or because the browser has none.
  const held = new Map();
  const saving = [];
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

  // The service worker trusts what it finds here, so a network's log-in page must not get in.
  async function save(path, blob) {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
    if (btoa(String.fromCharCode(...digest)).startsWith(releaseFiles.get(path).hash)) {
      const cache = await caches.open(`caro ${address(".")} ${release.version}`);
      await cache.put(path, new Response(blob));
    }
    held.delete(path);
  }

  function keep(path, blob) {
    if (blob.size !== releaseFiles.get(path).size) return;
    held.set(path, blob);
    // With nowhere to save it, only what the engine's worker starts from stays in memory.
    const letGo = () => started.then(() => forEngine.includes(path) || held.delete(path));
    saving.push(save(path, blob).catch(letGo));
  }

  async function keptCopy(path) {
    if (held.has(path)) return new Response(held.get(path));
    try {
      return await caches.match(path, { ignoreVary: true });
    } catch {
      return undefined;
    }
  }

  // A file of the release crosses the network once, even in a browser that has no HTTP cache.
  // `onBytes` is told how many have come so far.
  const fetchFromHost = fetch.bind(window);
  async function fetchOnce(path, options, onBytes = () => {}) {
    const { size } = releaseFiles.get(path);
    const kept = await keptCopy(path);
    if (kept) {
      onBytes(size);
      return kept;
    }
    const response = await fetchFromHost(path, options);
    if (!response.ok) return response;
    const parts = [];
    let bytes = 0;
    const type = response.headers.get("Content-Type") ?? "";
    const copier = new TransformStream({
      transform(part, output) {
        parts.push(part);
        bytes += part.length;
        onBytes(bytes);
        output.enqueue(part);
      },
      flush: () => keep(path, new Blob(parts.splice(0), { type })),
    });
    return new Response(response.body.pipeThrough(copier));
  }

  // Python and PyScript fetch files of the release too.
  window.fetch = (path, options) =>
    releaseFiles.has(path) ? fetchOnce(path, options) : fetchFromHost(path, options);

  // Fetches a file that the progress bar counts, and gives what `read` makes of the response.
  async function download(path, read = (response) => response.blob(), onNearlyDone = () => {}) {
    const stop = new AbortController();
    let watchdog = setTimeout(() => stop.abort(), STALL_MS);
    let counted = 0;
    const count = (bytes) => {
      if (uncounted.has(path)) caro.advance((DOWNLOAD_SHARE * (bytes - counted)) / totalBytes);
      counted = bytes;
    };
    try {
      const response = await fetchOnce(path, { signal: stop.signal }, (bytes) => {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => stop.abort(), STALL_MS);
        count(bytes);
        if (releaseFiles.get(path).size - bytes < OVERLAP_BYTES) onNearlyDone();
      });
      if (!response.ok)
        throw Object.assign(new Error(`${path}: ${response.status}`), { status: response.status });
      const result = await read(response);
      uncounted.delete(path);
      return result;
    } catch (error) {
      count(0);
      throw error;
    } finally {
      clearTimeout(watchdog);
    }
  }

  // Never settles. Pyodide would swallow a failure, or go on without the file.
  const giveUp = (error) => new Promise(() => caro.fail(error));

  // The page works without the engine, and a reload with no network would lose it.
  async function downloadForEngine(path) {
    try {
      return await download(path);
    } catch (error) {
      delete root.dataset.ready;
      // The host may have only a newer release, which takes a reload.
      if (error.status) return giveUp(error);
      root.dataset.failed = "";
      await new Promise((resume) => interrupted.push(resume));
      return downloadForEngine(path);
    }
  }

  function resumeDownloads() {
    if (needsReload) return;
    delete root.dataset.failed;
    for (const resume of interrupted.splice(0)) resume();
  }

  // These two give the types themselves, since a host may not know them.
  const scriptAddress = async (path) =>
    URL.createObjectURL(new Blob([await download(path)], { type: "text/javascript" }));
  const compile = ({ body }) =>
    WebAssembly.compileStreaming(
      new Response(body, { headers: { "Content-Type": "application/wasm" } }),
    );

  const prefetch = async (path) =>
    (await fetch(path, { signal: AbortSignal.timeout(STALL_MS) })).blob();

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

  async function prepareMorph(script) {
    const { Idiomorph } = await import(script);
    const callbacks = {
      beforeAttributeUpdated: (name, node) => name !== "value" || !node.matches(":read-write"),
    };
    caro.morph = (element, markup) =>
      Idiomorph.morph(element, markup, { morphStyle: "innerHTML", callbacks });
  }

  // In the order of use, so that Python compiles and starts while the rest is on its way.
  function downloadInTurn() {
    let turn = Promise.resolve();
    const inTurn = (path, read) => {
      const before = turn;
      let pass;
      turn = new Promise((resolve) => (pass = resolve));
      return before.then(() => download(path, read, pass)).catch(giveUp);
    };
    const wasm = inTurn(WASM, compile);
    const stdlib = inTurn(STDLIB);
    const archives = turn.then(async () => {
      // Python asks for these, and deals with a failure.
      const catalogue = `${release.app}/${caro.language}.mo.wasm`;
      const soon = [catalogue, ...(release.screens[firstScreen] ?? [])];
      const prefetched = Promise.allSettled(soon.map(prefetch));
      const blobs = await Promise.all(release.page.map((path) => download(path)));
      await prefetched;
      return blobs;
    });
    return { wasm, stdlib, archives: archives.catch(giveUp) };
  }

  async function startPage() {
    const server = findServer();
    await Promise.allSettled([caro.firstScreen]);
    const downloads = downloadInTurn();
    const [[interpreter, loader, glue, pyscript, idiomorph, engine], lock] = await Promise.all([
      Promise.all([...scripts, ...pageScripts].map(scriptAddress)),
      download(LOCK, (response) => response.text()),
      server,
    ]);
    const [{ supply }, { startEngine }] = await Promise.all([
      import(interpreter),
      import(engine),
      prepareMorph(idiomorph),
    ]);
    const common = { loader, glue, lock, wasm: downloads.wasm };
    supply({ ...common, ...downloads });
    const config = { interpreter, sync_main_only: true };
    const script = Object.assign(document.createElement("script"), {
      type: "py",
      textContent: MAIN,
    });
    script.setAttribute("config", JSON.stringify(config));
    document.body.append(script);
    return { common, config, startEngine, pyScript: await import(pyscript) };
  }

  async function startAll() {
    const { common, config, startEngine, pyScript } = await startPage();
    // The page must not wait for the engine, even by sharing the line or the processor.
    await started;
    const engine = await startEngine({
      pyScript,
      config,
      script: WORKER,
      wheel: release.numpy.match(/[^/]*\.whl/)[0],
      load: () => ({
        ...common,
        script: downloadForEngine(WORKER),
        stdlib: downloadForEngine(STDLIB),
        archives: Promise.all(release.engine.map(downloadForEngine)),
        numpy: downloadForEngine(release.numpy),
      }),
      // The offline copy is made next, from what has been saved.
      onStart: () => Promise.all(saving.splice(0)).then(() => (root.dataset.ready = "")),
      onFailure: (error) => {
        delete root.dataset.ready;
        caro.fail(error);
      },
    });
    caro.onReady();
    return engine;
  }

  loading.querySelector("button").onclick = () =>
    needsReload ? location.reload() : resumeDownloads();
  addEventListener("online", resumeDownloads);
  addEventListener("unhandledrejection", ({ reason }) => caro.fail(reason));
  // It never rejects: a failure is told once, here, and whatever needs the engine goes on waiting.
  caro.engine = new Promise((resolve) => startAll().then(resolve, caro.fail));
}
