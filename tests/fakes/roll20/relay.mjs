/** What the stand-in chat and the fake sandbox share: the site's relay, and what chat makes of a line. */

import { demand } from "../strict.mjs";

const DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

export function connect(user, onMessage) {
  const socket = new WebSocket(`ws://${location.host}/socket/${user}`);
  const send = (content, { age = 0, ...more } = {}) => {
    const time = Array.from(
      { length: 8 },
      (_, i) => DIGITS[Math.floor((Date.now() - age) / 64 ** (7 - i)) % 64],
    );
    socket.send(
      JSON.stringify({ op: "chat", id: time.join("") + crypto.randomUUID().slice(0, 12), content, ...more }),
    );
  };
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => {
      const content = JSON.parse(data);
      if (Array.isArray(content)) content.forEach((old) => onMessage(old, true));
      else if (content.op === "presence") resolve(send);
      else onMessage(content, false);
    };
  });
}

/**
 * Templates and buttons are the only syntax that a line from Pifia may hold. Chat would expand `@{target|…}`
 * as it is sent, so a button spells the `@` as `&#64;`, as in the Mods Facing and Condefinition.
 */
export function demandInert(line) {
  const rest = line
    .replace(/^(\/w gm )?&{template:default}( {{[^{}]*}})+$/, (card) =>
      card.replace(/&{template:default}|{{|}}/g, ""),
    )
    .replace(/\[[^[\]]*]\(!pifia [^:)]*\)/g, (button) =>
      button.replace(/^\[|]\(|\?{\w+}|&#64;{target\|\w+\|token_id}/g, ""),
    );
  demand(!/[[\]{}<>\n]|#\w/.test(rest) && line.length < 4000, `chat would evaluate or cut short: ${line}`);
}
