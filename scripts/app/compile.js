// Compiles each .py in a folder to a .pyc, with the very Python that the app runs.
// node compile.js PYODIDE_FOLDER SOURCE_FOLDER

import { pathToFileURL } from "node:url";

const [indexURL, sources] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${indexURL}/pyodide.mjs`));
const pyodide = await loadPyodide({ indexURL, env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/sources", sources);
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in sorted(Path("/sources").rglob("*.py")):
    name = str(source.relative_to("/sources"))
    compile(source, f"{source}c", name, True, 2, PycInvalidationMode.UNCHECKED_HASH)
`);
