/**
 * Telling the GM whether this browser is keeping the campaign, and what to do if it isn't.
 *
 * @import { Engine } from "../client/engine.mjs"
 */

import { button, fill } from "../client/dom.mjs";
import { Offline } from "../client/errors.mjs";
import { jsonStore } from "../client/storage.mjs";
import { report } from "../console/failures.mjs";
import { host } from "../console/host.mjs";
import { downloadBackup } from "../console/setup/backups.mjs";
import { t } from "../console/words.mjs";
import { NAME } from "./addresses.mjs";
import { newDetail, newNotice } from "./notices.mjs";

/** Storage that may not last is the usual case, so the warning can be put off until about the next session. */
const REMIND_AFTER_MS = 6 * 24 * 3600 * 1000;

const BACKUP_TRIES = 30;

const putOffAt = jsonStore(localStorage, `pifia.reminded.${NAME}`, 0);

/** @param {Engine} engine */
export function watchStorage(engine) {
  const [failure, reminder, detail] = [newNotice("failure"), newNotice("reminder"), newDetail()];
  const letOneThrough = holdMovesWhileFull(engine);

  function remedies() {
    if (engine.status === "failed") return [button(t("try_again"), () => location.reload())];
    return [backupButton(), button(t("try_again"), letOneThrough)];
  }

  function putOff() {
    reminder.hide();
    putOffAt.save(Date.now());
  }

  engine.onChange(() => {
    const { problem, lasting } = engine;
    if (problem) failure.show(t(problem.key, { detail: problem.detail }), ...remedies());
    else failure.hide();

    const isDue = Date.now() - putOffAt.load() > REMIND_AFTER_MS;
    if (lasting === false && isDue && !problem) {
      reminder.show(t("engine_not_lasting"), backupButton(putOff), button(t("later"), putOff));
    } else reminder.hide();
    fill(detail, lasting !== null && t(lasting ? "storage_lasting" : "storage_not_lasting"));
  });

  // Firefox asks the GM, which is rude before the first click. The others say yes to a site that is installed.
  const askToLast = () => engine.lasting || void engine.askToLast();
  addEventListener("click", askToLast, { once: true });
  addEventListener("appinstalled", askToLast);
}

/**
 * A move that can't be stored makes the engine drop all its work. If the queue kept trying by itself, no backup
 * would ever be finished.
 * @param {Engine} engine
 * @returns {() => void} Lets one move be tried. If it is stored, the rest follow.
 */
function holdMovesWhileFull(engine) {
  let mayTry = false;
  let news = Promise.withResolvers();
  const wake = () => {
    news.resolve(null);
    news = Promise.withResolvers();
  };
  engine.onChange(wake);
  host.mayPlay = async () => {
    while (engine.problem?.key === "engine_full" && !mayTry) await news.promise;
    mayTry = false;
  };
  return () => {
    mayTry = true;
    wake();
  };
}

/** @param {() => void} [afterwards] */
function backupButton(afterwards) {
  async function download() {
    element.disabled = true;
    await downloadOnceConnected().then(afterwards, report);
    element.disabled = false;
  }
  const element = button(t("download_backup"), download);
  return element;
}

/** The warning that storage is full comes while the engine is still opening the campaign again. */
async function downloadOnceConnected() {
  for (let tries = 1; ; tries += 1) {
    try {
      return await downloadBackup(() => {});
    } catch (error) {
      if (!(error instanceof Offline) || tries === BACKUP_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}
