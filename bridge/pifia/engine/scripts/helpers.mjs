/**
 * The workers that do slow work, so that no roll waits for it. One starts when there is work, and ends when there
 * has been none for a while. It works on a copy of the files, and only a finished job changes the real ones.
 *
 * @import { Copy, Folder } from "./folder.mjs"
 */

/** Starting one takes seconds, so it outlasts a GM's pause for thought. */
const IDLE_MS = 10 * 60_000;

/** @typedef {{ job: Uint8Array, files: Copy[] }} Order */
/** @typedef {{ outcome: Uint8Array, written: Copy[], removed: string[] }} Report */

export class Helpers {
  #folder;
  /** @type {Map<Worker, ReturnType<typeof setTimeout>>} */
  #idle = new Map();

  /** @param {Folder} folder */
  constructor(folder) {
    this.#folder = folder;
  }

  /**
   * The outcome is undefined if the worker is lost. Cancelling a job that has finished does nothing.
   * @param {Uint8Array} job
   * @param {boolean} wholeCampaign  Whether it needs more than the packs.
   */
  run(job, wholeCampaign) {
    const worker = this.#take();
    const files = this.#folder.copy((path) =>
      wholeCampaign ? !path.endsWith("-shm") : path.split("/")[0] === "packs",
    );
    let isRunning = true;
    const cancel = () => {
      if (isRunning) worker.terminate();
      isRunning = false;
    };
    /** @type {Promise<Uint8Array | undefined>} */
    const outcome = new Promise((resolve) => {
      const lose = () => {
        cancel();
        resolve(undefined);
      };
      worker.onerror = (event) => {
        event.preventDefault(); // It would otherwise pass for a crash of the engine itself.
        lose();
      };
      worker.onmessage = (/** @type {MessageEvent<Report | null>} */ { data: report }) => {
        if (!report || !isRunning) return lose();
        isRunning = false;
        this.#folder.remove(report.removed);
        this.#folder.put(report.written);
        this.#rest(worker);
        resolve(report.outcome);
      };
    });
    const buffers = files.map(({ content }) => /** @type {ArrayBuffer} */ (content.buffer));
    worker.postMessage({ job, files }, buffers);
    return { outcome, cancel };
  }

  #take() {
    const [worker] = this.#idle.keys();
    if (!worker) return new Worker(new URL("helper.mjs", import.meta.url), { type: "module" });
    clearTimeout(this.#idle.get(worker));
    this.#idle.delete(worker);
    return worker;
  }

  /** @param {Worker} worker */
  #rest(worker) {
    const retire = () => {
      this.#idle.delete(worker);
      worker.terminate();
    };
    this.#idle.set(worker, setTimeout(retire, IDLE_MS));
  }
}
