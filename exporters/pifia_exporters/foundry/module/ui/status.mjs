/** How things stand with the link, in the light's one word and in a sentence. */

import { host, hosting, likelyCause, link } from "../host.mjs";
import { engine, isStandalone } from "../reaching.mjs";
import { notify, t } from "../text.mjs";

/** @returns {{ state: "online" | "offline" | "starting" | "elsewhere", label: string, text: string }} */
export function status() {
  const other = host();
  if (other && !other.isSelf) return said("elsewhere", t("hosted_by", { name: other.name }));
  if (hosting.hasMoved) return { ...said("elsewhere", t("moved_away")), label: t("light_moved") };
  if (hosting.trouble) return said("offline", hosting.trouble);
  if (isStandalone()) return engineStatus();
  return link.status === "online" ? said("online", t("linked")) : said("offline", likelyCause());
}

/** @returns {ReturnType<typeof status>} */
function engineStatus() {
  const { problem, progress } = engine();
  if (problem) return { ...said("offline", problemInWords()), label: t("light_trouble") };
  if (link.status === "online") return { ...said("online", t("runs_here")), label: t("light_ready") };
  const label = t("light_starting", { percent: Math.floor(progress * 100) });
  return { state: "starting", label, text: t("starting_here") };
}

/**
 * @param {"online" | "offline" | "elsewhere"} state
 * @param {string} text
 */
function said(state, text) {
  return { state, label: t(`light_${state}`), text };
}

function problemInWords() {
  const { problem } = engine();
  return problem ? t(problem.key, { detail: problem.detail ?? "" }) : "";
}

/**
 * Calls back whenever `status` may have changed.
 * @param {() => void} listener
 * @param {AbortSignal} [until]
 */
export function onStatus(listener, until) {
  link.on("change", listener, until);
  hosting.addEventListener("change", listener, { signal: until });
  if (isStandalone()) engine().onChange(listener, until);
}

/** The light is easy to miss, so each new trouble of the engine's is also announced. */
export function announceTrouble() {
  let told = "";
  engine().onChange(() => {
    const words = problemInWords();
    if (words && words !== told) notify(words);
    told = words;
  });
}
