/**
 * Starting Python, with Pifia and its libraries in place.
 *
 * @import { FileSystem, Pyodide } from "./pyodide.mjs"
 */

import createPyodideModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";

const LIBRARY = "/lib/pifia";
/** The share of the progress that is downloading. The rest is Python's own start. */
const DOWNLOADING = 0.8;

/**
 * @param {(fraction: number) => void} [onProgress]
 * @returns {Promise<Pyodide>}
 */
export function startPython(onProgress = () => {}) {
  return new Promise((resolve, reject) => {
    // When its WebAssembly fails to load, Pyodide only logs that, and waits for ever.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...args) => {
      const instance = instantiate(...args);
      instance.catch(reject);
      return instance;
    };
    watchDownloads(onProgress, reject).then(load).then(resolve, reject);
  });
}

async function load() {
  const [pyodide, ...archives] = await Promise.all([
    loadPyodide({ indexURL: beside("./"), createPyodideModule, env: { PYDANTIC_DISABLE_PLUGINS: "1" } }),
    download("libraries.bin"),
    download("pifia.bin"),
  ]);
  for (const archive of archives) unpack(archive, pyodide.FS);
  // Importing makes little garbage, and looking for it is slow. The shell turns the collector on again.
  pyodide.runPython(`import gc, sys; gc.disable(); sys.path.insert(0, "${LIBRARY}")`);
  return pyodide;
}

/**
 * Pyodide fetches its own files and tells nobody how that goes, so this worker's `fetch` is wrapped.
 * @param {(fraction: number) => void} onProgress
 * @param {(error: unknown) => void} onFailure
 */
async function watchDownloads(onProgress, onFailure) {
  const plainFetch = fetch;
  const fetchOrFail = async (/** @type {string} */ url) => {
    const response = await plainFetch(url);
    if (!response.ok) throw new Error(`${url.split("/").at(-1)}: ${response.status}`);
    return response;
  };
  /** @type {Record<string, number>} */
  const sizes = await (await fetchOrFail(beside("sizes.json"))).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  const count = async (/** @type {Response} */ response) => {
    const reader = response.body?.getReader();
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      arrived += piece.value.length;
      onProgress(DOWNLOADING * Math.min(1, arrived / total));
    }
  };
  globalThis.fetch = async (address) => {
    const url = String(address);
    // Pyodide would leave a rejection unhandled, so after a failure it is kept waiting.
    const response = await fetchOrFail(url).catch((error) => new Promise(() => onFailure(error)));
    count(response.clone()).catch(onFailure);
    // Some hosts don't know this type, and a browser compiles nothing else as it arrives.
    const wasm = "application/wasm";
    const isMislabelled = url.endsWith(".wasm") && response.headers.get("Content-Type") !== wasm;
    return isMislabelled ? new Response(response.body, { headers: { "Content-Type": wasm } }) : response;
  };
}

/** @param {string} name */
function beside(name) {
  return new URL(name, import.meta.url).href;
}

/** @param {string} name */
async function download(name) {
  const { body } = await fetch(beside(name));
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/**
 * @param {Uint8Array} archive  A line of names and sizes, and then the files.
 * @param {FileSystem} FS
 */
function unpack(archive, FS) {
  let start = archive.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(archive.subarray(0, start)));
  const folders = new Set(index.map(([name]) => name.slice(0, name.lastIndexOf("/") + 1)));
  for (const folder of folders) FS.mkdirTree(`${LIBRARY}/${folder}`);
  for (const [name, size] of index) {
    FS.writeFile(`${LIBRARY}/${name}`, archive.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
