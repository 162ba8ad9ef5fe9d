/** Node runs this in a folder that has Pyodide and `sources.zip`. It writes `compiled.zip` there. */

import { readFileSync, writeFileSync } from "node:fs";

import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide();
pyodide.FS.writeFile("/tmp/sources.zip", readFileSync("sources.zip"));
pyodide.runPython(`
import importlib.util, marshal, zipfile

# The flag says that there is no source to check it against.
header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
with zipfile.ZipFile("/tmp/sources.zip") as sources, zipfile.ZipFile("/tmp/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        content = sources.read(name)
        if name.endswith(".py"):
            code = compile(content, name, "exec", dont_inherit=True)
            name, content = name + "c", header + marshal.dumps(code)
        compiled.writestr(name, content)
`);
writeFileSync("compiled.zip", pyodide.FS.readFile("/tmp/compiled.zip"));
