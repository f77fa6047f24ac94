// Runs pytest in the site's own Pyodide: start.mjs ROOT RUNTIME LIBRARIES ARGUMENT...
import { readFileSync, readdirSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [root, runtime, libraries, ...args] = process.argv.slice(2);
const pyodide = await loadPyodide({ stdLibURL: `${runtime}/python_stdlib.zip.wasm` });
for (const [place, folder] of Object.entries({ "/project": root, "/tools": libraries })) {
  pyodide.FS.mkdir(place);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: folder }, place);
}
const archives = /^(runtime|decoder)-\w+\/(libraries|engine_stdlib|numpy|decoder).*\.wasm$/;
for (const name of readdirSync(`${runtime}/..`, { recursive: true })) {
  if (!archives.test(name)) continue;
  pyodide.unpackArchive(new Uint8Array(readFileSync(`${runtime}/../${name}`)), "zip", {
    extractDir: pyodide.FS.cwd(),
  });
}
pyodide.runPython(readFileSync(new URL("inside.py", import.meta.url), "utf8"));
process.exit(pyodide.globals.get("main")(...args));
