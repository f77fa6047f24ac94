// Compiles the Python inside zip archives, in place, with the interpreter that will run it.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// Tracebacks keep their line numbers. The columns would be a sixth of the download.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
for (const path of process.argv.slice(2)) {
  pyodide.FS.writeFile("/tmp/source.zip", readFileSync(path));
  pyodide.globals.get("compile_archive")("/tmp/source.zip", "/tmp/compiled.zip");
  writeFileSync(path, pyodide.FS.readFile("/tmp/compiled.zip"));
}
