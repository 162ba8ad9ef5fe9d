/** A player's or a GM's chat. History is replayed on load, even what was sent with `noarchive`. */

import { connect, demandInert } from "./relay.mjs";

const me = new URLSearchParams(location.search).get("user");
const [log, box] = ["#textchat .content", "textarea"].map((selector) => document.querySelector(selector));
/** No source says what id a `noarchive` message has, so it has none, or `unarchivedId` for them all. */
const fake = { doubled: false, lose: null, unarchivedId: null };

/** A click on a button asks its queries and its targets, and sends the command. */
function press(command) {
  send(command.replace(/\?{.*?}|&#64;{target\|.*?}/g, (query) => prompt(query)));
}

function show({ id, user, content, noarchive }) {
  const whispered = content.startsWith("/w gm ");
  if (content.startsWith("!") || (whispered && ![user, "gm"].includes(me))) return;
  if (fake.lose && content.includes(fake.lose)) return;
  const element = Object.assign(document.createElement("div"), {
    className: `message ${whispered ? "private whisper" : "general"}`,
  });
  const shownId = noarchive ? fake.unarchivedId : id;
  if (shownId) element.dataset.messageid = shownId;
  element.append(`${whispered ? `(From ${user})` : user}:`);
  for (const [index, part] of content
    .replace("/w gm ", "")
    .split(/\[([^[\]]*)]\((![^)]*)\)/)
    .entries()) {
    if (index % 3 === 0) element.append(part);
    else if (index % 3 === 1)
      element.append(Object.assign(document.createElement("button"), { textContent: part }));
    else element.lastChild.onclick = () => press(part);
  }
  log.append(element);
  if (fake.doubled) log.append(element.cloneNode(true));
}

const send = await connect(me, (message, old) => (old ? setTimeout(show, 300, message) : show(message)));
document.querySelector("#chatSendBtn").onclick = () => {
  demandInert(box.value);
  for (let times = fake.doubled && box.value.startsWith("!") ? 2 : 1; times--;) send(box.value);
  box.value = "";
};
globalThis.fake = Object.assign(fake, { send });
