// The `!pifia` commands, and the macros that send them. Players may use only `roll` and `act`.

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
      getObj("graphic", token) ? [token] : [],
    );
  },
  undo: ([resolution = ""]) => void request("undo", { event_id: ids.undoId(resolution), resolution }),
  clear: ([token = "", condition]) => void request("act", { action: "clear", token, condition }, [token]),
  settle: ([place = "", choice = ""]) => settle(place, choice),
  end: () => void request("end_scene", {}),
  set([name = "", ...value]) {
    const { settings, pack } = saved();
    const names = ["bar", "damage", "tags", ...Object.keys(pack.attributes)];
    if (names.includes(name) && (name !== "bar" || /^[1-4]$/.test(value.join())))
      settings[name] = value.join(" ");
    tellGM(say("settings", { list: names.map((each) => `${each} = ${settings[each] || each}`).join(", ") }));
  },
};

/** @param {string} typed  As `askQuestion` writes it in a button. */
function readAnswer(typed) {
  if (typed.startsWith("=")) return typed.slice(1);
  if (typed === "true" || typed === "false") return typed === "true";
  return wholeOrNull(typed);
}

/** @param {string[]} args  A trigger or a table's id, the attacker, the target or `-`, and the damage. */
function roll([table = "", attacker = "", target = "-", ...typed]) {
  const token = getObj("graphic", attacker);
  if (!token) return tellGM(say("no_token"));
  const damage = typed.join("") || String(attributeOf(token, "damage")?.get("current") ?? "") || null;
  const about = [...new Set([attacker, target])].filter((id) => getObj("graphic", id));
  const visibility = token.get("layer") === "objects" ? "public" : "gm";
  const trigger = triggers.findTrigger(table);
  const which = trigger ? { attack: trigger.attack, outcome: trigger.outcome } : { table };
  request("roll", { ...which, attacker, target: about[1] ?? null, weapon: { damage }, visibility }, about);
}

/** @param {Roll20Message} message */
function onCommand({ type, content, playerid, who }) {
  const [mark, command = "", ...args] = String(content).trim().split(/\s+/);
  if (type !== "api" || mark !== "!pifia") return;
  const isGM = playerid !== "API" && playerIsGM(playerid);
  const token = getObj("graphic", args[1] ?? "");
  const mayUse = isGM || (token && controllersOf(token).some((id) => id === "all" || id === playerid));
  if (command === "act" && token && mayUse) {
    const about = [...new Set(args.slice(1, 3))].filter((id) => getObj("graphic", id));
    const visibility = token.get("layer") === "objects" ? "public" : "gm";
    // Only the pack's own actions: `inflict` and `clear` are the GM's.
    if (Object.keys(saved().pack.actions).includes(args[0] ?? "")) {
      request("act", { action: args[0], token: token.id, target: about[1] ?? null, visibility }, about);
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
      damage: args.slice(3).join("") || "-",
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

/** Makes or updates a token action for each thing that a token can do, and removes those that the pack has lost. */
function installMacros() {
  const gm = findObjs({ _type: "player" }).find((player) => playerIsGM(player.id));
  if (!gm) return;
  const { actions, conditions } = saved().pack;
  const [me, other] = ["@{selected|token_id}", "@{target|token_id}"];
  const attack = `?{${say("which_attack")}|${say("melee")},melee|${say("ranged")},ranged}`;
  const damage = `?{${say("ask_damage")}|}`;
  const plain = (/** @type {string} */ name) => escapeChat(name).replace(/,/g, " ");
  const choices = Object.entries(conditions).map(([id, name]) => `|${plain(name)},${id}`);
  /** @type {[string, string][]} */
  const wanted = [
    [say("critical"), `roll ${attack}-critical ${me} ${other} ${damage}`],
    [say("fumble"), `roll ${attack}-fumble ${me} - ${damage}`],
    [say("end_condition"), `clear ${me} ?{${say("condition")}${choices.join("")}}`],
  ];
  for (const [id, { name, needs_target }] of Object.entries(actions))
    wanted.push([name, `act ${id} ${me} ${needs_target ? other : ""}`]);
  const macros = new Map(
    wanted.map(([name, command]) => [
      `Pifia-${escapeChat(name).replace(/ /g, "-")}`,
      `!pifia ${command}`.trim(),
    ]),
  );
  for (const macro of findObjs({ _type: "macro" })) {
    const name = String(macro.get("name"));
    if (!name.startsWith("Pifia-") || !String(macro.get("action")).startsWith("!pifia ")) continue;
    const action = macros.get(name);
    if (action) macro.set({ action });
    else macro.remove();
    macros.delete(name);
  }
  for (const [name, action] of macros) {
    const visibleto = action.startsWith("!pifia clear") ? "" : "all";
    createObj("macro", { _playerid: gm.id, name, action, visibleto, istokenaction: true });
  }
}

on(
  "ready",
  guarded(() => {
    on("chat:message", guarded(onCommand));
    on(
      "change:campaign:turnorder",
      guarded((campaign, previous) => followTurns(previous.turnorder, String(campaign.get("turnorder")))),
    );
    installMacros();
    greet();
  }),
);
