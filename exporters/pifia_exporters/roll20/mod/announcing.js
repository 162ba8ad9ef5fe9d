// Telling the table what happened, and putting the bridge's questions to the GM.

/** @param {import("pifia/protocol").Resolution} resolution */
function announce(resolution) {
  const { method, context, effects, rolls, warnings, questions } = resolution;
  // A card must not give away a token that the GM has hidden.
  const named = [...effects, ...rolls, ...questions].map(({ token }) => token ?? "");
  const hidden = context.hidden || anyHidden(named);
  if (hasCard(resolution) && (method !== "undo" || effects.length)) {
    sendChat("Pifia", cardFor(hidden ? { ...resolution, visibility: "gm" } : resolution, say));
  }
  const forGM = warnings.map(escapeChat);
  if (hasUndoButton(resolution)) forGM.push(chatButton(say("undo"), `undo ${receipts.eventOf(resolution)}`));
  if (forGM.length) tellGM(forGM.join(" "));
  questions.forEach(askQuestion);
}

/**
 * Stepping the tracker back undoes a turn, so a turn has a button only if it did more than run timers down.
 * @param {import("pifia/protocol").Resolution} resolution
 */
function hasUndoButton({ id, method, quiet, effects }) {
  // Another client's ids can hold anything, and a button's command can't be escaped.
  if (!/^[\w.-]+$/.test(id) || method === "undo" || method === "answer") return false;
  if (method === "turn") return effects.some(({ kind }) => kind !== "condition");
  return method !== "rolled" || !quiet;
}

/**
 * An option's value starts with `=`, so that `!pifia answer` can tell it from `true`, `skip` or a number.
 * @param {import("pifia/protocol").Question} question
 */
function askQuestion(question) {
  const answers = {
    boolean: [
      [say("yes"), "true"],
      [say("no"), "false"],
    ],
    integer: [[say("answer"), `?{${say("answer")}}`]],
    token: [[say("nobody"), "false"]],
    choice: [],
  }[question.type];
  const options = (question.options ?? []).map((option, index) => [
    question.labels?.[index] ?? option,
    `=${option}`,
  ]);
  const [token = "-"] = onBoard([question.token ?? ""]);
  const buttons = [...options, ...answers, [say("skip"), "skip"]].map(([label = "", value]) =>
    chatButton(label, `answer ${question.id} ${token} ${value}`),
  );
  tellGM([escapeChat(question.text), ...buttons].join(" "));
}
