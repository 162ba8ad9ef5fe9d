// The Mod reads tokens, and applies what the bridge says. It has no network, so the GM's browser carries the
// messages: whispers one way, and `!pifia` commands the other.

/** All that must survive a restart of the sandbox. A game that an earlier Mod saved gains what it lacks. */
function saved() {
  if (!state.Pifia?.offers) {
    state.Pifia = {
      world: uniqueId(),
      key: "",
      settings: { bar: "1" },
      pack: { actions: {}, conditions: {}, attributes: {} },
      outbox: [],
      inbox: [],
      receipts: [],
      requested: [],
      offers: [],
      turns: [],
      markers: {},
      borne: {},
      ...state.Pifia,
    };
  }
  return state.Pifia;
}

function uniqueId() {
  return `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 10)}`;
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} [blanks]
 */
function say(key, blanks = {}) {
  return (WORDS[key] ?? key).replace(/{(\w+)}/g, (_, name) => escapeChat(blanks[name]));
}

/** @param {string} text  Already safe for chat. */
function tellGM(text) {
  sendChat("Pifia", `/w gm ${text}`);
}

/**
 * @param {string} label
 * @param {string} command
 */
function chatButton(label, command) {
  return `[${escapeChat(label)}](!pifia ${command})`;
}

/**
 * An uncaught error would stop every script in the game.
 * @template {unknown[]} A
 * @param {(...args: A) => void} handler
 * @returns {(...args: A) => void}
 */
function guarded(handler) {
  return (...args) => {
    try {
      handler(...args);
    } catch (error) {
      reportFault(error);
    }
  };
}

/** @param {unknown} error */
function reportFault(error) {
  tellGM(say("mod_fault", { error }));
}
