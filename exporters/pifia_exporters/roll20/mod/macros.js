// The buttons that a selected token shows.

/** Makes or updates a token action for each thing that a token can do, and removes those that the pack has lost. */
function installMacros() {
  const gm = findObjs({ _type: "player" }).find((player) => playerIsGM(player.id));
  if (!gm) return;
  const macros = new Map(
    wantedMacros().map(([name, command]) => [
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
    const visibleto = /^!pifia (roll|act) /.test(action) ? "all" : "";
    createObj("macro", { _playerid: gm.id, name, action, visibleto, istokenaction: true });
  }
}

/** @returns {[string, string][]} Each one's name and command. */
function wantedMacros() {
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
    [say("conditions"), `conditions ${me}`],
    [say("end_condition"), `clear ${me} ?{${say("condition")}${choices.join("")}}`],
    [say("time_passes"), `time ${durations.askDuration(say)}`],
  ];
  for (const [id, { name, needs_target }] of Object.entries(actions)) {
    wanted.push([name, `act ${id} ${me} ${needs_target ? other : ""}`]);
  }
  return wanted;
}
