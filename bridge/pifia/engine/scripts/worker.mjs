/**
 * The engine's worker. It starts Python, asks its page whether an engine is still wanted, takes the stored
 * folder, and serves every tab. Its page ends it, on any failure or when another engine has taken over.
 *
 * @import { FromEngine, FromWorker, Problem, Start } from "../../client/engine-messages.mjs"
 * @import { Shell } from "./pyodide.mjs"
 */

import { Folder, FOLDER } from "./folder.mjs";
import { Helpers } from "./helpers.mjs";
import { Keeper } from "./keeper.mjs";
import { startPython } from "./runtime.mjs";
import { isFull, Storage, Superseded } from "./storage.mjs";
import { Switchboard } from "./switchboard.mjs";

const tellPage = (/** @type {FromWorker} */ message) => postMessage(message);

/**
 * Never resolves, since the page is about to end this worker.
 * @param {Problem["key"]} key
 * @returns {(cause: unknown) => Promise<never>}
 */
const failWith = (key) => (cause) => {
  tellPage({ kind: "failed", problem: { key, detail: describe(cause) } });
  return new Promise(() => {});
};

/** @param {unknown} cause */
function describe(cause) {
  const text = cause instanceof Error ? cause.message || cause.name : String(cause);
  return text.trim().split("\n").at(-1) ?? ""; // Python's traceback ends with what went wrong.
}

/**
 * @param {unknown} error
 * @returns {Problem}
 */
const unstored = (error) => ({
  key: isFull(error) ? "engine_full" : "engine_unstored",
  detail: describe(error),
});

/** @returns {Promise<MessageEvent>} */
const pageMessage = () => new Promise((resolve) => (onmessage = resolve));

class Server {
  /** @type {Keeper<FromEngine> | undefined} There is none while the campaign is closed. */
  #keeper;
  #folder;
  #storage;
  #switchboard;
  #shell;

  /**
   * @param {Folder} folder
   * @param {Storage} storage
   * @param {Switchboard} switchboard
   * @param {(host: import("./pyodide.mjs").Host) => Shell} makeShell
   */
  constructor(folder, storage, switchboard, makeShell) {
    this.#folder = folder;
    this.#storage = storage;
    this.#switchboard = switchboard;
    const helpers = new Helpers(folder);
    this.#shell = makeShell({
      send: (connection, frame) => this.#keeper?.send({ kind: "frame", connection, frame }),
      close: (connection, code) => this.#keeper?.send({ kind: "closed", connection, code }),
      offload: (job, wholeCampaign) => helpers.run(job.toJs(), wholeCampaign),
    });
  }

  /** Opens the campaign as it is stored. `afresh` sets that aside, less any file that has lost blocks. */
  async open(afresh = false) {
    const { copies, incomplete } = await this.#storage.load().catch(failWith("engine_unopened"));
    if (incomplete.length && !afresh) await failWith("engine_unopened")(`(${incomplete.join(", ")})`);
    this.#folder.reset(copies);
    const refusal = this.#shell.open(afresh);
    if (refusal) await failWith("engine_unopened")(refusal);
    this.#keeper = new Keeper(this.#folder, this.#storage, {
      release: (message) => this.#switchboard.send(message),
      saved: (error) => this.#switchboard.report(error ? unstored(error) : null),
      failed: (error, unsent) => this.#goBack(error, unsent),
    });
    this.#switchboard.serve(this.#shell);
  }

  /**
   * Python now knows of things that are not stored. Nobody may hear of them, and it has to forget them.
   * @param {unknown} error
   * @param {FromEngine[]} unsent
   */
  async #goBack(error, unsent) {
    this.#keeper = undefined;
    if (error instanceof Superseded) return tellPage({ kind: "superseded" });
    const problem = unstored(error);
    this.#switchboard.report(problem);
    for (const message of unsent) {
      if (message.kind !== "frame") continue;
      const frame = this.#shell.retract(message.connection, message.frame, problem.key, problem.detail);
      if (frame) this.#switchboard.send({ ...message, frame });
    }
    this.#switchboard.pause();
    await this.#shell.close();
    await this.open();
  }
}

/** @param {Start} start */
async function run({ name, lang, seed, afresh }) {
  const onErased = () => tellPage({ kind: "superseded" });
  const storage = await Storage.open(name, onErased).catch(failWith("engine_refused"));
  const onProgress = (/** @type {number} */ fraction) => tellPage({ kind: "progress", fraction });
  const pyodide = await startPython(onProgress).catch(failWith("engine_unloaded"));
  onProgress(0.87);
  const python = pyodide.pyimport("pifia.engine.shell");
  onProgress(0.95);
  onunhandledrejection = ({ reason }) => failWith("engine_crashed")(reason);

  tellPage({ kind: "loaded" });
  await pageMessage();
  await storage.claim().catch(failWith("engine_refused"));
  tellPage({ kind: "claimed", term: storage.term });
  const switchboard = new Switchboard(name, storage.term);
  const folder = new Folder(pyodide.FS);
  const server = new Server(folder, storage, switchboard, (host) => python.Shell(host, FOLDER, lang, seed));
  await server.open(afresh);
}

pageMessage()
  .then(({ data }) => run(data))
  .catch(failWith("engine_crashed"));
