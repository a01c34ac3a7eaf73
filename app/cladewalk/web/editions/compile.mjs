// node compile.mjs PYODIDE: replaces the Python under the current folder by its bytecode.

import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(`${process.argv[2]}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // columns for tracebacks are a quarter of its size
pyodide.mountNodeFS("/files", ".");
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

options = {"doraise": True, "optimize": 2, "invalidation_mode": PycInvalidationMode.UNCHECKED_HASH}
for source in list(Path("/files").rglob("*.py")):
    compile(source, source.with_suffix(".pyc"), str(source).removeprefix("/files"), **options)
    source.unlink()
`);
