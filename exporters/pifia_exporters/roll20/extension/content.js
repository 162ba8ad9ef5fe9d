// Carries messages between the GM's chat and the service worker, which alone can reach the bridge.
//
// Any player can whisper the GM, so a whisper counts only if it has a key. Chat also shows old whispers again on
// each load. The Mod gets a new key each time, so its old ones are ignored. A macro's key never changes, so a
// macro is ignored once it is five minutes old.

const RECONNECT_MS = 1000;
const OLDEST_MACRO = Date.now() - 5 * 60_000;
const PUSH_ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

const modKey = crypto.getRandomValues(new Uint32Array(4)).join("");
const fromMod = new Assembler();
/** @type {Set<string>} Chat can insert a message twice. */
const seen = new Set();
/** @type {Map<string, import("pifia/roll20").FromPage>} Sent again if the worker stops before it has them. */
const unconfirmed = new Map();
/** @type {chrome.runtime.Port | undefined} */
let port;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let callingMod;

/**
 * Sends a chat line as the GM, and puts back whatever they were typing.
 * @param {string} line
 */
function post(line) {
  const [box, send] = [
    document.querySelector("#textchat-input textarea"),
    document.querySelector("#chatSendBtn"),
  ];
  if (!(box instanceof HTMLTextAreaElement && send instanceof HTMLElement)) return;
  const { value, selectionStart, selectionEnd } = box;
  box.value = line;
  send.click();
  box.value = value;
  box.setSelectionRange(selectionStart, selectionEnd);
}

/**
 * Gives the Mod its key, and repeats that at growing intervals until it answers: chat is on the page before it
 * works, and a sleeping sandbox is slow to wake. It gives up in the end, because a game may have no Mod.
 * @param {number} waitMs
 */
function callMod(waitMs) {
  post(`!pifia link ${modKey}`);
  clearTimeout(callingMod);
  if (waitMs < 100_000) callingMod = setTimeout(callMod, waitMs, 2 * waitMs);
}

function connect() {
  port = chrome.runtime.connect();
  port.onMessage.addListener(onWorkerMessage);
  port.onDisconnect.addListener(() => {
    port = undefined;
    if (chrome.runtime?.id) setTimeout(connect, RECONNECT_MS);
  });
  for (const message of unconfirmed.values()) port.postMessage(message);
}

/** @param {import("pifia/roll20").ToPage} message */
function onWorkerMessage(message) {
  if ("confirm" in message) unconfirmed.delete(message.confirm);
  else if ("link" in message) callMod(RECONNECT_MS);
  else if ("toMod" in message) toPieces(message.toMod).forEach((piece) => post(`!pifia take ${piece}`));
  else if ("tell" in message) post(`/w gm ${escapeChat(message.tell)}`);
  else show(message.show);
}

/**
 * With no Mod, the result goes in chat and the GM edits the token.
 * @param {import("pifia/protocol").Resolution} resolution
 */
function show(resolution) {
  const { id, questions, warnings } = resolution;
  if (!sessionStorage.getItem(`pifia.${id}`)) {
    sessionStorage.setItem(`pifia.${id}`, "shown");
    if (hasCard(resolution)) post(cardFor(resolution, (key) => chrome.i18n.getMessage(key)));
    const notes = [
      ...warnings,
      ...questions.map(({ text }) => `${text} ${chrome.i18n.getMessage("answer_in_console")}`),
    ];
    if (notes.length) post(`/w gm ${escapeChat(notes.join(" "))}`);
  }
  if (resolution.apply) port?.postMessage({ shown: id });
}

/**
 * A message's id starts with the time that it was sent.
 * @param {string} id
 */
function sentAt(id) {
  return [...id.slice(0, 8)].reduce((time, digit) => time * 64 + PUSH_ID_DIGITS.indexOf(digit), 0);
}

/** @param {Element} element */
function read(element) {
  const text = element.textContent ?? "";
  const at = text.indexOf(`${MARK} `);
  if (at < 0 || !element.matches(".private, .whisper") || !(element instanceof HTMLElement)) return;
  element.style.display = "none";
  const [, key = "", ...words] = text.slice(at).trim().split(/\s+/);
  // The Mod's whispers are not archived and may have no id in chat, so each goes by its piece's own.
  const id = key === modKey ? words.slice(0, 2).join(" ") : element.getAttribute("data-messageid");
  if (!id || seen.has(id)) return;
  seen.add(id);
  if (key === modKey) {
    clearTimeout(callingMod);
    const message = /** @type {import("pifia/roll20").FromMod | undefined} */ (fromMod.take(words));
    // The Mod says it all again whenever it is linked, so this needs no confirming.
    if (message) port?.postMessage({ fromMod: message });
  } else if (sentAt(id) > OLDEST_MACRO) {
    const message = { id, key, macro: words.join(" ") };
    unconfirmed.set(id, message);
    port?.postMessage(message);
  }
}

function start() {
  const chat = document.querySelector("#textchat .content");
  if (!chat || !document.querySelector("#chatSendBtn")) return void setTimeout(start, RECONNECT_MS);
  const observer = new MutationObserver((changes) => {
    for (const { addedNodes } of changes) addedNodes.forEach((node) => node instanceof Element && read(node));
  });
  observer.observe(chat, { childList: true });
  connect();
}

start();
