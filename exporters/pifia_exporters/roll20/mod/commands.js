// The `!pifia` commands. Players may use only `roll` and `act`.

const fromBrowser = new Assembler();

/** @type {Record<string, (args: string[]) => void>} */
const GM_COMMANDS = {
  link([key = ""]) {
    saved().key = /^\w{1,64}$/.test(key) ? key : "";
    greet();
  },
  take(words) {
    const message = /** @type {import("pifia/roll20").ToMod | undefined} */ (fromBrowser.take(words));
    if (!message) return;
    if ("resolution" in message) takeResult(message);
    else if ("pack" in message) {
      saved().pack = message.pack;
      installMacros();
      // Conditions that wait for the GM's review must not be drawn yet.
      if (message.bearers && !saved().inbox.length) redrawMarkers(message.bearers);
      sendNext(); // The link has just come up, and may have dropped a result on its way down.
    } else if (removeFromOutbox(message.refused)) {
      tellGM(escapeChat(message.message));
      sendNext();
    }
  },
  allow([id]) {
    const asked = saved().requested.find((other) => other.id === id);
    saved().requested = saved().requested.filter((other) => other !== asked);
    if (asked) roll(asked.args);
  },
  answer([question = "", token = "", typed = ""]) {
    const value = readAnswer(typed);
    if (value === null && typed !== "skip") return tellGM(say("not_a_number"));
    request(
      "answer",
      { event_id: ids.answerId(question), question, value, skip: value === null },
      onBoard([token]),
    );
  },
  undo: ([resolution = ""]) => requestUndo(resolution),
  play: playOffer,
  conditions: ([token = ""]) => showConditions(token),
  time(words) {
    const seconds = durations.secondsIn(words.join(" "));
    if (seconds === null) return tellGM(say("not_a_time"));
    // An extension that sends no triggers would drop the request, and hold up all that follow it.
    if (!saved().pack.triggers) return tellGM(say("old_extension"));
    request("pass_time", { seconds, context: contextFor(Object.keys(saved().borne)) });
  },
  clear: ([token = "", condition]) => void request("act", { action: "clear", token, condition }, [token]),
  settle: ([place = "", choice = ""]) => settle(place, choice),
  end: endScene,
  set([name = "", ...value]) {
    const { settings, pack } = saved();
    const names = ["bar", "damage", "tags", "attack_roll", ...Object.keys(pack.attributes)];
    if (names.includes(name) && (name !== "bar" || BARS.includes(value.join()))) {
      settings[name] = value.join(" ");
      lastHp.clear();
    }
    const list = names.map((each) => `${each} = ${settings[each] || (each === "attack_roll" ? "-" : each)}`);
    tellGM(say("settings", { list: list.join(", ") }));
  },
};

/** @param {string} typed  As `askQuestion` writes it in a button. */
function readAnswer(typed) {
  if (typed.startsWith("=")) return typed.slice(1);
  if (typed === "true" || typed === "false") return typed === "true";
  return wholeOrNull(typed);
}

/** @param {string[]} args  A trigger or a table's id, the attacker, the target or `-`, and the weapon in words. */
function roll([table = "", attacker = "", target = "-", ...typed]) {
  const token = getObj("graphic", attacker);
  if (!token) return tellGM(say("no_token"));
  withSheets([token], () => {
    const weapon = weapons.fromText(typed.join(" ") || readSheet(token, "damage"), saved().pack.damage_types);
    requestRoll({ ...tableFor(table), weapon }, attacker, target);
  });
}

/** @param {string} id  A trigger's or a table's. */
function tableFor(id) {
  const trigger = triggers.findTrigger(id);
  if (trigger) return { attack: trigger.attack, outcome: trigger.outcome };
  return id === "down" && saved().pack.triggers?.down ? { trigger: id } : { table: id };
}

/** @param {import("pifia/roll20").ChatMessage} message */
function onCommand({ type, content, playerid, who }) {
  const [mark, command = "", ...args] = String(content).trim().split(/\s+/);
  if (type !== "api" || mark !== "!pifia") return;
  const isGM = playerid !== "API" && playerIsGM(playerid);
  const token = getObj("graphic", args[1] ?? "");
  const mayUse = isGM || (token && isControlledBy(token, playerid));
  if (command === "act" && token && mayUse) {
    const about = onBoard(args.slice(1, 3));
    const [visibility, context] = [isVisible(token.id) ? "public" : "gm", contextFor(about)];
    // Only the pack's own actions: `inflict` and `clear` are the GM's.
    if (Object.keys(saved().pack.actions).includes(args[0] ?? "")) {
      request(
        "act",
        { action: args[0], token: token.id, target: about[1] ?? null, visibility, context },
        about,
      );
    }
  } else if (command === "roll" && isGM) {
    roll(args);
  } else if (command === "roll" && token && mayUse) {
    const id = uniqueId();
    saved().requested = [...saved().requested.slice(-20), { id, args }];
    const blanks = {
      who,
      what: args[0],
      token: token.get("name"),
      target: getObj("graphic", args[2] ?? "")?.get("name") ?? "-",
      damage: args.slice(3).join(" ") || "-",
    };
    tellGM(`${say("player_asks", blanks)} ${chatButton(say("allow"), `allow ${id}`)}`);
  } else if (isGM) {
    if (Object.keys(GM_COMMANDS).includes(command)) GM_COMMANDS[command]?.(args);
    else tellGM(say("help"));
  }
}

/** Tells the extension which world this is, and takes up whatever was waiting. */
function greet() {
  whisper({ world: saved().world });
  workThroughInbox();
}
