/**
 * A worker for slow work. It answers each order with a report, or with null if Python has failed.
 *
 * @import { Order, Report } from "./helpers.mjs"
 */

import { Folder } from "./folder.mjs";
import { startPython } from "./runtime.mjs";

const started = startPython().then((pyodide) => ({
  python: pyodide.pyimport("pifia.engine.helper"),
  folder: new Folder(pyodide.FS),
}));

onmessage = async (/** @type {MessageEvent<Order>} */ { data }) => {
  try {
    const report = await carryOut(data);
    const buffers = report.written.map(({ content }) => /** @type {ArrayBuffer} */ (content.buffer));
    postMessage(report, { transfer: buffers });
  } catch (error) {
    console.error(error);
    postMessage(null);
  }
};

/**
 * @param {Order} order
 * @returns {Promise<Report>}
 */
async function carryOut({ job, files }) {
  const { python, folder } = await started;
  folder.reset(files);
  const result = python.run(job);
  const outcome = result.toJs();
  result.destroy();

  const before = new Map(files.map((file) => [file.path, file]));
  // The engine has its journal open, and has played on. SQLite touches these files even when it only reads.
  const after = folder.list((path) => !path.startsWith("journal.sqlite"));
  const changed = after.filter(({ path, id, modified, isFolder }) => {
    const old = before.get(path);
    return !old || (!isFolder && (old.id !== id || old.modified !== modified));
  });
  const written = folder.copy((path) => changed.some((entry) => `${entry.path}/`.startsWith(`${path}/`)));
  const left = new Set(folder.list().map(({ path }) => path));
  const removed = [...before.keys()].filter((path) => !left.has(path) && !path.startsWith("journal.sqlite"));
  folder.reset([]);
  return { outcome, written, removed };
}
