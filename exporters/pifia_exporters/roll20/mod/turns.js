// Following the turn tracker. Another Mod's changes to it fire no event, so the Mod looks at it often.

/** How many turns the GM can step back through. */
const TURNS_KEPT = 50;

function lookAtTracker() {
  const turnorder = String(Campaign().get("turnorder") || "");
  const before = saved().turnorder ?? turnorder;
  saved().turnorder = turnorder;
  if (before === turnorder) return;
  const move = tracker.moveBetween(tracker.entriesIn(before), tracker.entriesIn(turnorder), isVisible);
  const { turns } = saved();
  if (move.endsScene) return endScene();
  // Until the first turn has ended, the order is still being rolled and sorted.
  const isSettingUp = turns.length === 1 && move.takesBack === 0;
  for (let left = isSettingUp ? 1 : (move.takesBack ?? 0); left > 0; left -= 1) {
    const latest = turns.pop();
    if (latest) requestUndo(latest.id);
    if (currentTurn() === move.resumes) break;
  }
  if (move.resumes && currentTurn() !== move.resumes) startTurn(move.resumes);
  move.starts.forEach(startTurn);
}

/** The id of the tracker's entry whose turn it is. */
function currentTurn() {
  const { turns } = saved();
  return turns[turns.length - 1]?.token;
}

/** @param {string} entry  A token's id, or that of a custom row, whose turn is nobody's. */
function startTurn(entry) {
  const { turns, borne } = saved();
  const active = onBoard([entry]);
  const ending = onBoard([currentTurn() ?? ""]).filter((id) => borne[id]);
  const context = contextFor([...active, ...ending]);
  turns.push({ token: entry, id: request("turn", { active, context }, active) });
  turns.splice(0, turns.length - TURNS_KEPT);
}

function endScene() {
  saved().turns.length = 0;
  request("end_scene", {});
}
