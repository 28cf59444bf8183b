// Usage: node compile.mjs PYODIDE_FOLDER OPTIMIZE ZIP...
// Replaces the .py files in each zip with bytecode. Pyodide does it, so the build needs no Python of its version.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, optimize, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
// Tracebacks keep their lines, and lose the columns that take much of the room.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
for (const archive of archives) {
  pyodide.FS.writeFile("/source.zip", readFileSync(archive));
  pyodide.runPython(`
import py_compile, zipfile
from pathlib import Path

with zipfile.ZipFile("/source.zip") as source, zipfile.ZipFile("/compiled.zip", "w") as compiled:
    for name in source.namelist():
        data = source.read(name)
        if name.endswith(".py"):
            Path("/module.py").write_bytes(data)
            py_compile.compile("/module.py", "/module.pyc", name, True, ${Number(optimize)}, py_compile.PycInvalidationMode.UNCHECKED_HASH)
            name, data = name + "c", Path("/module.pyc").read_bytes()
        compiled.writestr(zipfile.ZipInfo(name), data)
`);
  writeFileSync(archive, pyodide.FS.readFile("/compiled.zip"));
}
