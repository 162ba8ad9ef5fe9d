// Telling the table what happened, and putting the bridge's questions to the GM.

/** @param {import("pifia/protocol").Resolution} resolution */
function announce(resolution) {
  const { id, method, context, effects, warnings, questions } = resolution;
  // A card must not give away a token that the GM has hidden.
  const hidden =
    context.hidden || effects.some(({ token }) => getObj("graphic", token)?.get("layer") === "gmlayer");
  if (!resolution.quiet && (method !== "undo" || effects.length)) {
    sendChat("Pifia", cardFor(hidden ? { ...resolution, visibility: "gm" } : resolution, say));
  }
  // Another client's ids can hold anything, and a button's command can't be escaped.
  const fitsInButton = /^[\w.-]+$/.test(id);
  if (["roll", "act", "end_scene"].includes(method) && fitsInButton) {
    const undo = chatButton(say("undo"), `undo ${receipts.eventOf(resolution)}`);
    tellGM([...warnings.map(escapeChat), undo].join(" "));
  }
  questions.forEach(askQuestion);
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
  const buttons = [...options, ...answers, [say("skip"), "skip"]].map(([label = "", value]) =>
    chatButton(label, `answer ${question.id} ${question.token ?? "-"} ${value}`),
  );
  tellGM([escapeChat(question.text), ...buttons].join(" "));
}
